"""The formats: their names, their suffixes, and the splitter of each."""

import os
from collections.abc import Iterable
from pathlib import PurePath

from realizer_order.errors import InputError
from realizer_order.language import Language
from realizer_order.markup.drafts import Draft
from realizer_order.markup.spans import Protection
from realizer_order.text.parts import Splitter
from realizer_order.text.windows import Windows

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


def splitter(
    format: str,
    fields: Iterable[str] | None,
    language: Language,
    quotes: bool,
    protected: Protection,
) -> Splitter:
    """The parsers are imported only here, so that plain text needs none."""
    names = checked_fields(format, fields)
    marks = None if quotes else language.quotation_marks
    if format == "text":
        return Windows(Draft, language, marks, protected)
    if format in DATA_FORMATS:
        from realizer_order.records.cells import TableReader
        from realizer_order.records.json import JsonLinesReader, JsonReader
        from realizer_order.records.po import PoReader
        from realizer_order.text.values import Values

        if format == "po":
            return Values(PoReader(), marks)
        if format in ("csv", "tsv"):
            return Values(TableReader(names, "," if format == "csv" else "\t"), marks)
        return Values(
            (JsonReader if format == "json" else JsonLinesReader)(names), marks
        )

    from realizer_order.markup.html import HtmlDraft
    from realizer_order.markup.markdown import MarkdownDraft, MdxDraft
    from realizer_order.markup.rst import RstDraft

    syntaxes: dict[str, type[Draft]] = {
        "markdown": MarkdownDraft,
        "mdx": MdxDraft,
        "html": HtmlDraft,
        "rst": RstDraft,
    }
    return Windows(syntaxes[format], language, marks, protected)
