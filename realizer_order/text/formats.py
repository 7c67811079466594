"""The formats, and the edits of a whole text in any of them."""

import os
from collections.abc import Iterable, Sequence
from pathlib import PurePath
from typing import Protocol

from realizer_order.errors import InputError
from realizer_order.markup.drafts import Draft
from realizer_order.markup.layout import Span
from realizer_order.markup.spans import checked_spans
from realizer_order.results import Edit
from realizer_order.text.anchors import Settled
from realizer_order.text.editor import EditOptions, Editor
from realizer_order.text.mender import Mender

#: The formats that take `fields`.
FIELD_FORMATS = ("json", "jsonl", "csv", "tsv")
DATA_FORMATS = (*FIELD_FORMATS, "po")
FORMATS = ("text", "markdown", "mdx", "html", "rst", *DATA_FORMATS)
SUFFIXES = {
    **dict.fromkeys([".txt", ".text"], "text"),
    **dict.fromkeys([".md", ".markdown"], "markdown"),
    ".mdx": "mdx",
    **dict.fromkeys([".html", ".htm", ".xhtml"], "html"),
    ".rst": "rst",
    ".json": "json",
    **dict.fromkeys([".jsonl", ".ndjson"], "jsonl"),
    ".csv": "csv",
    ".tsv": "tsv",
    ".po": "po",
}
#: What is made from a document, and is not one to edit.
_DERIVED = {".bak", ".orig", ".rej", ".swp", ".tmp", ".part", ".patch", ".diff", ".map"}
_DERIVED |= {".gz", ".bz2", ".xz", ".br", ".zst", ".zip", ".pdf", ".png", ".js", ".py"}


class AnyMender(Protocol):
    """Finds the edits of one text, of prose or of data."""

    def feed(self, chunk: str) -> Iterable[Settled]:
        """The pieces that this chunk settles."""

    def finish(self, chunk: str = "") -> Iterable[Settled]:
        """The remaining pieces, with a last chunk."""


def format_of(name: str | os.PathLike[str]) -> str | None:
    """The format that a file's name shows, or None.

    The suffix need not be the last: page.html.j2 is HTML. But a template of a data file
    is not yet well formed, so it has no format.
    """
    suffixes = PurePath(os.fspath(name).lower()).suffixes
    for suffix in reversed(suffixes):
        if format := SUFFIXES.get(suffix):
            return None if format in DATA_FORMATS and suffix != suffixes[-1] else format
        if suffix in _DERIVED:
            break
    return None


def checked_fields(format: str, fields: Iterable[str] | None) -> list[str]:
    """A caller's `fields`, once the format is known to be one that takes them."""
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    if fields is None:
        return []
    is_list = isinstance(fields, Iterable) and not isinstance(fields, str)
    names = list(fields) if is_list else []
    if not is_list or not all(isinstance(name, str) for name in names):
        raise InputError(f"fields must be a list of names, not {fields!r:.100}")
    if names and format not in FIELD_FORMATS:
        raise InputError(
            f"{format} has no fields: they are for {', '.join(FIELD_FORMATS)}"
        )
    return names


def find_edits(
    editor: Editor,
    text: str,
    format: str,
    options: EditOptions,
    protected: Iterable[Span] = (),
    fields: Iterable[str] | None = None,
) -> list[Edit]:
    """From left to right, with offsets in `text`."""
    if not isinstance(text, str):
        raise InputError(f"text must be a string, not {type(text).__name__}")
    names = checked_fields(format, fields)
    spans = checked_spans(protected, len(text))
    pieces = new_mender(editor, format, options, names, spans).finish(text)
    return [edit for piece in pieces for edit in piece.edits]


def new_mender(
    editor: Editor,
    format: str,
    options: EditOptions,
    fields: Sequence[str],
    protected: Iterable[Span] = (),
) -> AnyMender:
    """The parsers are imported only here, so that plain text needs none."""
    if format == "text":
        return Mender(editor, options, Draft, protected)
    from realizer_order.markup.html import HtmlDraft
    from realizer_order.markup.markdown import MarkdownDraft, MdxDraft
    from realizer_order.markup.rst import RstDraft
    from realizer_order.text.data_mender import DataMender, record_reader

    if format in DATA_FORMATS:
        return DataMender(editor, options, record_reader(format, fields), protected)
    syntaxes: dict[str, type[Draft]] = {
        "markdown": MarkdownDraft,
        "mdx": MdxDraft,
        "html": HtmlDraft,
        "rst": RstDraft,
    }
    return Mender(editor, options, syntaxes[format], protected)
