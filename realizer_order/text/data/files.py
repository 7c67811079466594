"""The edits of a data file, whole or, for JSON Lines, as its lines arrive."""

import re
from collections.abc import Iterable, Iterator, Sequence

from realizer_order.contracts.results import Edit
from realizer_order.text.anchors import Settled
from realizer_order.text.data.json import JsonReader
from realizer_order.text.data.po import NEXT_ENTRY, read_po
from realizer_order.text.data.table import table_values
from realizer_order.text.data.values import value_edits
from realizer_order.text.editor import EditOptions, Editor
from realizer_order.text.layout import LINE_END, Span
from realizer_order.text.silencing import find_silence
from realizer_order.text.view import View


def data_edits(
    editor: Editor,
    source: str,
    format: str,
    options: EditOptions,
    protected: list[Span],
    fields: Sequence[str],
) -> list[Edit]:
    """Raises `RecordError` for a malformed file, before any model is run."""
    values: Iterable[View]
    silenced: list[Span] = []
    if format == "po":
        values, comments = read_po(source)
        silenced = find_silence(source, comments, next_line=NEXT_ENTRY).spans
    elif format in ("csv", "tsv"):
        values = list(table_values(source, fields, "," if format == "csv" else "\t"))
    else:
        reader = JsonReader(fields)
        values = list((reader.document if format == "json" else reader.lines)(source))
        reader.check_fields()
        silenced = find_silence(source, reader.comments).spans
    return value_edits(editor, values, options, protected + silenced)


class LineMender:
    """Mends JSON Lines, each line as soon as it is whole."""

    def __init__(self, editor: Editor, options: EditOptions, fields: Sequence[str]):
        self._editor, self._options = editor, options
        self._reader = JsonReader(fields)
        self._chunks: list[str] = []
        self._line = 1

    def feed(self, chunk: str) -> Iterator[Settled]:
        """The lines that this chunk ends."""
        lines, end, rest = chunk.rpartition("\n")
        if end:
            yield self._mend(lines + end)
        self._chunks.append(rest)

    def finish(self) -> Iterator[Settled]:
        """The last line."""
        yield self._mend("")
        self._reader.check_fields()

    def _mend(self, last_chunk: str) -> Settled:
        text, self._chunks = "".join([*self._chunks, last_chunk]), []
        values = self._reader.lines(text, self._line)
        edits = value_edits(self._editor, values, self._options, [])
        self._line += len(re.findall(LINE_END, text))
        return Settled(0, text, edits, {})
