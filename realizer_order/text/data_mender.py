"""Finds the edits of a data file, whole or as its records arrive."""

import re
from collections.abc import Iterable, Iterator, Sequence

from realizer_order.markup.layout import LINE_END, Span
from realizer_order.markup.silencing import find_silence
from realizer_order.markup.spans import Protection
from realizer_order.markup.view import shifted
from realizer_order.records.json import JsonLinesReader, JsonReader
from realizer_order.records.po import PoReader
from realizer_order.records.reader import RecordReader
from realizer_order.records.table import TableReader
from realizer_order.text.anchors import Settled
from realizer_order.text.backlog import Backlog
from realizer_order.text.editor import EditOptions, Editor
from realizer_order.text.values import value_edits


def record_reader(format: str, fields: Sequence[str]) -> RecordReader:
    """A reader for one file of a data format."""
    if format == "po":
        return PoReader()
    if format in ("csv", "tsv"):
        return TableReader(fields, "," if format == "csv" else "\t")
    return JsonReader(fields) if format == "json" else JsonLinesReader(fields)


class DataMender:
    """Call `feed` for each chunk, and then `finish`."""

    def __init__(
        self,
        editor: Editor,
        options: EditOptions,
        reader: RecordReader,
        protected: Iterable[Span] = (),
    ) -> None:
        self._editor, self._options, self._reader = editor, options, reader
        self._protected = Protection(protected)
        self._backlog = Backlog()
        self._offset, self._line, self._is_off = 0, 1, False

    def feed(self, chunk: str) -> Iterator[Settled]:
        """The records that this chunk settles."""
        self._backlog.add(chunk)
        if self._backlog.is_worth_reading():
            text = self._backlog.text()
            end = self._reader.settled(text)
            self._backlog.keep(text[end:])
            if end:
                yield self._settle(text[:end], is_last=False)

    def finish(self, chunk: str = "") -> Iterator[Settled]:
        """The remaining records, with a last chunk."""
        yield self._settle(self._backlog.text() + chunk, is_last=True)

    def _settle(self, text: str, *, is_last: bool) -> Settled:
        values, comments = self._reader.read(text, self._line, is_last=is_last)
        silence = find_silence(
            text, comments, is_off=self._is_off, next_line=self._reader.next_line
        )
        start = self._offset
        found = value_edits(self._editor, values, self._options, silence.spans)
        edits = [shifted(edit, start) for edit in found]
        edits = [e for e in edits if not self._protected.touches(e.start, e.end)]
        self._offset += len(text)
        self._line += len(re.findall(LINE_END, text))
        self._is_off = silence.is_off_at(len(text))
        return Settled(start, text, edits, {})
