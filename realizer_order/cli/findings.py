"""Edits with their places in a file, and the forms in which `check` prints them."""

import json
import os
import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from realizer_order.io.decoding import Document
from realizer_order.results import Edit

_LINE_END = re.compile(r"\r\n?|\n")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029]")
_MESSAGE_ESCAPES = {"%": "%25", "\r": "%0D", "\n": "%0A"}
_PROPERTY_ESCAPES = _MESSAGE_ESCAPES | {":": "%3A", ",": "%2C"}


class Place(NamedTuple):
    """Both count from 1, and the column counts characters."""

    line: int
    column: int


@dataclass(frozen=True)
class Finding:
    """An edit, with the places of its first character and of the one after its last."""

    file: str
    start: Place
    end: Place
    edit: Edit


def locate(document: Document, edits: Sequence[Edit]) -> list[Finding]:
    """A finding for each edit."""
    if not edits:
        return []
    line_starts = [0, *(match.end() for match in _LINE_END.finditer(document.text))]

    def place(offset: int) -> Place:
        line = bisect_right(line_starts, offset)
        return Place(line, offset - line_starts[line - 1] + 1)

    return [
        Finding(document.name, place(edit.start), place(edit.end), edit)
        for edit in edits
    ]


def as_text(finding: Finding) -> str:
    """One line, which starts with the place as editors and terminals link it."""
    line, column = finding.start
    text = f"{finding.file}:{line}:{column}: {_message(finding.edit)}"
    return _CONTROL.sub(lambda match: ascii(match[0]).strip("'"), text)


def as_record(finding: Finding) -> dict[str, Any]:
    """An element of the JSON array."""
    return {"file": finding.file, **finding.start._asdict(), **finding.edit.as_dict()}


def as_annotation(finding: Finding) -> str:
    """A workflow command, which GitHub Actions shows beside the line."""
    start, end = finding.start, finding.end
    properties = {
        "title": "Modifier order",
        "file": _in_workspace(finding.file),
        "line": start.line,
        "endLine": end.line,
    }
    # GitHub takes columns only within one line.
    if start.line == end.line:
        properties |= {"col": start.column, "endColumn": end.column}
    listed = ",".join(
        f"{key}={_escape(str(value), _PROPERTY_ESCAPES)}"
        for key, value in properties.items()
    )
    level = "error" if finding.edit.safe else "warning"
    return f"::{level} {listed}::{_escape(_message(finding.edit), _MESSAGE_ESCAPES)}"


def _message(edit: Edit) -> str:
    before = json.dumps(edit.before, ensure_ascii=False)
    after = json.dumps(edit.after, ensure_ascii=False)
    change = f"{before} -> {after} (confidence {edit.confidence:.3f})"
    label = "" if edit.safe else "[suggestion]"
    return " ".join(part for part in (change, label, edit.reason) if part)


def _escape(text: str, escapes: dict[str, str]) -> str:
    return text.translate(str.maketrans(escapes))


def _in_workspace(name: str) -> str:
    """GitHub finds a file from the repository's root, wherever the step runs."""
    path = Path(os.path.realpath(name))
    root = os.path.realpath(os.environ.get("GITHUB_WORKSPACE", "."))
    return path.relative_to(root).as_posix() if path.is_relative_to(root) else name
