"""Patterns for paths, written as in a `.gitignore` file."""

import os
import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from pathspec import GitIgnoreSpec, Pattern

from realizer_order.errors import InputError

# For git a pattern speaks only of the path that it names. For pathspec it also speaks
# of all that lies below, so that "!docs/" would take back docs/generated. So patterns
# and paths both end in a mark, which only a path's last part can match.
_FILE, _FOLDER = "\x01", "\x02"


def absolute(path: str | os.PathLike[str]) -> Path:
    """The path with no "..", and with its symbolic links as the user named them."""
    return Path(os.path.normpath(Path(path).absolute()))


class Patterns(NamedTuple):
    """Patterns for what lies in the folder `base`. All paths are absolute."""

    base: Path
    lines: tuple[Pattern, ...] = ()

    @classmethod
    def given(cls, base: Path, lines: Iterable[str]) -> "Patterns":
        """From settings or flags, where a malformed pattern is an `InputError`."""
        # People also write a path as the shell completes it.
        prefix = re.compile(rf"^(!?)(?:\.|{re.escape(base.as_posix())})/")
        return cls(base, tuple(_compile(prefix.sub(r"\1/", line)) for line in lines))

    @classmethod
    def read(cls, base: Path, file: Path) -> "Patterns":
        """From one of git's files, which may be missing or have malformed lines."""
        compiled = []
        with suppress(OSError):
            for line in file.read_text("utf-8-sig", "surrogateescape").split("\n"):
                with suppress(InputError):
                    compiled.append(_compile(line))
        return cls(base, tuple(compiled))

    def verdict(self, path: Path, is_folder: bool) -> bool | None:
        """True if the path matches, False if a "!" takes it back, else None."""
        if not self.lines or self.base not in path.parents:
            return None
        name = path.relative_to(self.base).as_posix()
        name += _FOLDER if is_folder else _FILE
        matching = (line for line in reversed(self.lines) if line.match_file(name))
        return next((line.include for line in matching), None)

    def holds(self, file: Path) -> bool:
        """Whether a file matches, or else the nearest of its folders that is named."""
        verdicts = (self.verdict(path, path != file) for path in (file, *file.parents))
        return next((verdict for verdict in verdicts if verdict is not None), False)

    def sparing(self, folder: Path) -> "Patterns":
        """Without the patterns, such as "*", that rule out `folder` itself."""
        if not self.verdict(folder, True):
            return self
        kept = (
            line
            for line in self.lines
            if not Patterns(self.base, (line,)).verdict(folder, True)
        )
        return Patterns(self.base, tuple(kept))


def _compile(line: str) -> Pattern:
    bare = re.sub(r"(?<!\\) +$", "", line)
    name = re.sub(r"/\*\*$", "/**/*", bare.removesuffix("/"))
    ending = _FOLDER if bare.endswith("/") else f"[{_FILE}{_FOLDER}]"
    with suppress(ValueError, re.error):
        # With the mark, a pattern that ends in a lone backslash would look valid.
        GitIgnoreSpec.from_lines([bare])
        return GitIgnoreSpec.from_lines([name + ending]).patterns[0]
    raise InputError(f"{line!r} is no valid pattern for paths")
