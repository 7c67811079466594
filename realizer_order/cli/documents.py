"""The files that `fix` and `check` read, and the forms in which their edits are shown."""

import difflib
import io
import os
import re
import sys
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from realizer_order.contracts.results import Edit
from realizer_order.errors import InputError
from realizer_order.files import replacing
from realizer_order.text.editor import apply_edits

STDIN = "-"
_CONTEXT = 3
_BOM = "\ufeff"


@dataclass(frozen=True)
class Document:
    """`text` keeps its line ends, and is what follows the byte order mark, if there is
    one."""

    name: str
    data: bytes
    encoding: str
    bom: str
    text: str

    def mended(self, edits: Sequence[Edit]) -> bytes:
        if not edits:
            return self.data
        try:
            if (self.bom + self.text).encode(self.encoding) == self.data:
                return (self.bom + apply_edits(self.text, edits)).encode(self.encoding)
        except UnicodeError as error:
            raise InputError(
                f"cannot write {self.name} as {self.encoding}: {error}"
            ) from error
        raise InputError(
            f"{self.name} would change outside its edits if written as {self.encoding}: give its exact --encoding "
            "(such as utf-16-be for utf-16, or utf-8 for utf-8-sig), or convert it to UTF-8"
        )

    def diff(self, edits: Sequence[Edit]) -> bytes:
        """A unified diff that `patch` applies."""
        if not edits:
            return b""
        old, new = (
            io.StringIO(self.bom + text, newline="\n").readlines()
            for text in (self.text, apply_edits(self.text, edits))
        )
        lines = [f"--- {self.name}\n", f"+++ {self.name}\n", *_hunks(old, new)]
        diff = "".join(
            line if line.endswith("\n") else f"{line}\n\\ No newline at end of file\n"
            for line in lines
        )
        return diff.encode(self.encoding, "backslashreplace")

    def findings(self, edits: Sequence[Edit]) -> list[dict[str, Any]]:
        """Each edit with its file, line and column, which count from 1."""
        starts = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", self.text))]
        lines = (bisect_right(starts, edit.start) for edit in edits)
        return [
            {
                "file": self.name,
                "line": line,
                "column": edit.start - starts[line - 1] + 1,
            }
            | asdict(edit)
            for line, edit in zip(lines, edits, strict=True)
        ]


def _hunks(old: list[str], new: list[str]) -> Iterator[str]:
    """Where edits keep the number of lines, as ours do, compare by position: difflib's
    search is quadratic."""
    if len(old) != len(new):
        yield from islice(difflib.unified_diff(old, new), 2, None)
        return
    spans: list[list[int]] = []
    for at in (at for at, line in enumerate(old) if line != new[at]):
        if not spans or spans[-1][1] < at - _CONTEXT:
            spans.append([max(at - _CONTEXT, 0), 0])
        spans[-1][1] = min(at + _CONTEXT + 1, len(old))
    for start, end in spans:
        yield f"@@ -{start + 1},{end - start} +{start + 1},{end - start} @@\n"
        for at in range(start, end):
            yield from (
                [f" {old[at]}"]
                if old[at] == new[at]
                else [f"-{old[at]}", f"+{new[at]}"]
            )


def read(path: str, encoding: str) -> Document:
    name = "<stdin>" if path == STDIN else path
    try:
        data = sys.stdin.buffer.read() if path == STDIN else Path(path).read_bytes()
        text = data.decode(encoding)
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error
    except (UnicodeError, LookupError) as error:
        raise InputError(
            f"cannot read {name} as {encoding}: {error}; give its encoding with --encoding"
        ) from error
    return Document(
        name,
        data,
        encoding,
        _BOM if text.startswith(_BOM) else "",
        text.removeprefix(_BOM),
    )


def write(path: str, data: bytes) -> None:
    # A rename would replace a read-only file, a device or a named pipe without asking.
    if Path(path).exists() and not (Path(path).is_file() and os.access(path, os.W_OK)):
        raise InputError(f"cannot write {path}: it is read-only, or no regular file")
    try:
        with replacing(Path(path)) as file:
            file.write(data)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from error
