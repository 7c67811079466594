"""What should change in a file, and the forms in which that is shown."""

import json
import os
import re
from bisect import bisect_right
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from realizer_order.io.decoding import Document
from realizer_order.markup.layout import line_starts
from realizer_order.results import Edit
from realizer_order.review.diffs import unified_diff
from realizer_order.review.sources import Source
from realizer_order.text.splicing import apply_edits

_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_MESSAGE_ESCAPES = str.maketrans({"%": "%25", "\r": "%0D", "\n": "%0A"})
_NAME_ESCAPES = _MESSAGE_ESCAPES | str.maketrans({":": "%3A", ",": "%2C"})


class Finding(NamedTuple):
    """An edit, from its first character to the one after its last.

    Lines and columns count characters from 1.
    """

    file: str
    edit: Edit
    line: int
    column: int
    end_line: int
    end_column: int

    def as_text(self) -> str:
        """One line, which starts with the place as editors and terminals link it."""
        text = f"{self.file}:{self.line}:{self.column}: {self._message()}"
        return _CONTROL.sub(lambda match: ascii(match[0]).strip("'"), text)

    def as_dict(self) -> dict[str, Any]:
        """As JSON data."""
        place = {"file": self.file, "line": self.line, "column": self.column}
        return place | self.edit.as_dict()

    def as_annotation(self) -> str:
        """A workflow command, which GitHub Actions shows beside the line."""
        # GitHub finds a file from the repository's root, wherever the step runs.
        path, file = Path(os.path.realpath(self.file)), self.file
        root = os.path.realpath(os.environ.get("GITHUB_WORKSPACE", "."))
        if path.is_relative_to(root):
            file = path.relative_to(root).as_posix()
        place = f"file={file.translate(_NAME_ESCAPES)}"
        place += f",line={self.line},endLine={self.end_line}"
        # GitHub takes columns only within one line.
        if self.line == self.end_line:
            place += f",col={self.column},endColumn={self.end_column}"
        level = "error" if self.edit.safe else "warning"
        message = self._message().translate(_MESSAGE_ESCAPES)
        return f"::{level} title=Modifier order,{place}::{message}"

    def _message(self) -> str:
        edit = self.edit
        before = json.dumps(edit.before, ensure_ascii=False)
        after = json.dumps(edit.after, ensure_ascii=False)
        change = f"{before} -> {after} (confidence {edit.confidence:.3f})"
        label = "" if edit.safe else "[suggestion]"
        return " ".join(filter(None, [change, label, edit.reason]))


@dataclass
class Review:
    """A file as it was read, and its edits."""

    source: Source
    document: Document
    edits: list[Edit]

    @cached_property
    def mended(self) -> bytes:
        """The file with the edits made, and every other byte as it was."""
        return self.document.encode(apply_edits(self.document.text, self.edits))

    def diff(self) -> bytes:
        """A unified diff that `patch -p0` applies."""
        return unified_diff(self.source.name, self.document.data, self.mended)

    def findings(self) -> list[Finding]:
        """The edits with their places."""
        starts = line_starts(self.document.text) if self.edits else []

        def place(offset: int) -> tuple[int, int]:
            line = bisect_right(starts, offset)
            return line, offset - starts[line - 1] + 1

        return [
            Finding(self.source.name, edit, *place(edit.start), *place(edit.end))
            for edit in self.edits
        ]
