"""The edits of a data file's string values, each of which is a text of its own."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, islice
from typing import NamedTuple

from realizer_order.markup.layout import Layout, Role, Span
from realizer_order.markup.markdown import markdown_layout
from realizer_order.markup.prose import Prose
from realizer_order.markup.silencing import DIRECTIVE, find_silence
from realizer_order.markup.spans import Protection
from realizer_order.markup.view import View, shifted
from realizer_order.results import Edit
from realizer_order.text.anchors import anchor_of, linked_anchors
from realizer_order.text.editor import AlignedEdit, EditOptions, Editor

_BATCH = 500
_BETWEEN = "\n\n"
#: A value with none of these needs no parser.
_MAY_BE_MARKUP = re.compile(r"[\r\n\\`*_~\[<>{$%&#:]|www\.")
#: A spreadsheet's formula, a path from a root, or a file's name with its extension.
_FORMULA_OR_PATH = re.compile(
    r"=\w+\(.*|(?:[A-Za-z]:\\|\\\\|[.~]{0,2}/\w).*|[^\r\n<>]*\w\.[A-Za-z][A-Za-z0-9]{1,3}"
)


class _Value(NamedTuple):
    #: From the file to the value without its escapes.
    view: View
    layout: Layout
    prose: Prose


def value_edits(
    editor: Editor,
    values: Iterable[View],
    options: EditOptions,
    guarded: Iterable[Span],
) -> list[Edit]:
    """Edits of the file that the values are views of. None touches a guarded span."""
    protection = Protection(guarded)
    worded = (_read(view, options) for view in values if _is_prose(view.read()))
    edits: list[Edit] = []
    while batch := list(islice(worded, _BATCH)):
        edits += _batch_edits(editor, batch, options)
    return [edit for edit in edits if not protection.touches(edit.start, edit.end)]


def _is_prose(text: str) -> bool:
    """Most values are numbers, codes and single words."""
    has_words = not text.isascii() or len(text.split(maxsplit=1)) > 1
    return has_words and not _FORMULA_OR_PATH.fullmatch(text.strip())


def _read(view: View, options: EditOptions) -> _Value:
    """Values hold code, HTML and placeholders, all of which Markdown's reader knows."""
    text = view.read()
    has_markup = _MAY_BE_MARKUP.search(text)
    layout = markdown_layout(text) if has_markup else Layout.filled(text, Role.PROSE)
    directives = (directive.span() for directive in DIRECTIVE.finditer(text))
    guarded = find_silence(text, directives).spans
    if not options.quotes:
        guarded += layout.quotations
    return _Value(view, layout, Prose(layout, guarded, wrap="\n"))


def _batch_edits(
    editor: Editor, values: Sequence[_Value], options: EditOptions
) -> Iterator[Edit]:
    """The models are much faster on many values at once."""
    texts = [value.prose.text + _BETWEEN for value in values]
    starts = [0, *accumulate(map(len, texts[:-1]))]
    protected = [
        (at + start, at + end)
        for at, value in zip(starts, values, strict=True)
        for start, end in value.prose.protected
    ]
    for edit, origins in editor.find(
        "".join(texts), options, protected=protected, fresh=starts
    ):
        index = bisect_right(starts, edit.start) - 1
        start, value = starts[index], values[index]
        if edit.end > start + len(value.prose.text):
            continue
        origins = [origin - start if origin >= 0 else -1 for origin in origins]
        in_value = value.prose.carry(AlignedEdit(shifted(edit, -start), origins))
        if not in_value or _is_linked(in_value.edit, value.layout):
            continue
        if in_file := value.view.carry(in_value):
            yield in_file.edit


def _is_linked(edit: Edit, layout: Layout) -> bool:
    name = anchor_of(edit, layout)
    return name is not None and name in linked_anchors(layout.source)
