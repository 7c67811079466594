"""Finds the edits of a text in any format."""

from collections.abc import Iterable

from realizer_order.contracts.results import Edit
from realizer_order.errors import InputError
from realizer_order.text.editor import EditOptions, Editor
from realizer_order.text.protection import checked_spans

FORMATS = ("text", "markdown", "html")


def find_edits(
    editor: Editor,
    text: str,
    format: str,
    options: EditOptions,
    protected: Iterable[tuple[int, int]],
) -> list[Edit]:
    """From left to right, with offsets in `text`."""
    if not isinstance(text, str):
        raise InputError(f"text must be a string, not {type(text).__name__}")
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    spans = checked_spans(protected, len(text))
    if format == "text":
        return [aligned.edit for aligned in editor.find(text, options, protected=spans)]
    # The parsers are imported here so that plain text needs none.
    from realizer_order.text import markup

    layout = (
        markup.markdown_layout(text)
        if format == "markdown"
        else markup.html_layout(text)
    )
    return markup.edits(editor, layout, options, spans)
