"""Patterns for paths, written as in a `.gitignore` file."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from pathspec import GitIgnoreSpec

from realizer_order.errors import InputError


def absolute(path: str | Path) -> Path:
    """The path with no "..", and with its symbolic links as the user named them."""
    return Path(os.path.normpath(Path(path).absolute()))


@dataclass(frozen=True)
class Patterns:
    """Patterns for what lies in the folder `base`. All paths are absolute."""

    base: Path
    spec: GitIgnoreSpec

    @classmethod
    def given(cls, base: Path, lines: Iterable[str]) -> "Patterns":
        """From settings or flags, where a malformed pattern is an `InputError`."""
        # People also write a path as the shell completes it.
        prefix = re.compile(rf"^(!?)(?:\.|{re.escape(base.as_posix())})/")
        anchored = [prefix.sub(r"\1/", line) for line in lines]
        for line in anchored:
            if not _is_valid(line):
                raise InputError(f"{line!r} is no valid pattern for paths")
        return cls(base, _compile(anchored))

    @classmethod
    def read(cls, base: Path, file: Path) -> "Patterns":
        """From one of git's files, whose malformed lines git passes over."""
        lines = file.read_text("utf-8-sig", "surrogateescape").split("\n")
        return cls(base, _compile(filter(_is_valid, lines)))

    def verdict(self, path: Path, is_folder: bool = False) -> bool | None:
        """True if the path matches, False if a "!" takes it back, else None."""
        if self.base not in path.parents:
            return None
        name = self._relative(path, is_folder)
        if not is_folder:
            return self.spec.check_file(name).include
        # For git the last pattern wins. pathspec ranks "*" above a later "!*/".
        matching = [line for line in self.spec.patterns if line.match_file(name)]
        return matching[-1].include if matching else None

    def sparing(self, folder: Path) -> "Patterns":
        """Without the patterns that rule out the whole of `folder`."""
        if not self.verdict(folder, is_folder=True):
            return self
        name = self._relative(folder, is_folder=True)
        kept = [
            pattern
            for pattern in self.spec.patterns
            if not (pattern.include and pattern.match_file(name))
        ]
        return Patterns(self.base, GitIgnoreSpec(kept))

    def _relative(self, path: Path, is_folder: bool) -> str:
        return path.relative_to(self.base).as_posix() + ("/" if is_folder else "")


def first_verdict(layers: Iterable[Patterns], path: Path, is_folder: bool) -> bool:
    """Whether the path matches, by the first of `layers` that speaks of it."""
    verdicts = (patterns.verdict(path, is_folder) for patterns in layers)
    return next((verdict for verdict in verdicts if verdict is not None), False)


def _compile(lines: Iterable[str]) -> GitIgnoreSpec:
    # For git "a/**" is what lies in a. pathspec matches the folder itself too, and a
    # later "!a/kept.md" would never be reached.
    return GitIgnoreSpec.from_lines(
        f"{line}/*" if line.endswith("/**") else line for line in lines
    )


def _is_valid(line: str) -> bool:
    try:
        _compile([line])
    except (ValueError, re.error):
        return False
    return True
