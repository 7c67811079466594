"""The cells of CSV and TSV as prose to mend."""

import re
from collections.abc import Iterator, Sequence
from functools import partial

from realizer_order.errors import RecordError
from realizer_order.io.decoding import split_lines
from realizer_order.kinds import kind_key
from realizer_order.markup.layout import Role, Span
from realizer_order.markup.view import View
from realizer_order.records.columns import is_identifier
from realizer_order.records.delimited import (
    DELIMITERS,
    FORMULA_STARTS,
    HEADER_LINES,
    Cell,
    Header,
    find_header,
)
from realizer_order.records.reader import RecordReader, whole_lines
from realizer_order.results import Edit


class TableReader(RecordReader):
    """The cells of the named columns, or of all but identifiers.

    `usual` is the likeliest delimiter.
    """

    def __init__(self, fields: Sequence[str], usual: str) -> None:
        self._fields, self._usual = fields, usual
        #: Known once the first part has been read.
        self._header: Header | None = None

    def settled(self, source: str) -> int:
        """The rows that have ended, once there are enough lines to find the header."""
        text = whole_lines(source)
        if not self._shows_header(text):
            return 0
        end = 0
        ran_out = False

        def watched(lines: list[str]) -> Iterator[str]:
            nonlocal ran_out
            yield from lines
            ran_out = True

        try:
            header, offset, lines = self._from_header(text)
            for row in header.rows(watched(lines), 1):
                if ran_out:
                    # It looked for a closing quote, which may still come.
                    break
                end = offset = offset + len(row.text)
        except RecordError:
            # Unless more lines could put it right, `read` raises it with its line.
            return end if ran_out else len(text)
        # The first part must hold all the lines that the header was found in.
        return end if self._shows_header(text[:end]) else 0

    def read(
        self, source: str, first_line: int, *, is_last: bool
    ) -> tuple[list[View], list[Span]]:
        """The chosen cells. There are no comments."""
        if not source.removeprefix("\ufeff").strip():
            return [], []
        header, offset, lines = self._from_header(source)
        chosen = set(map(header.place, self._fields)) or {
            at for at, name in enumerate(header.names) if not is_identifier(name)
        }
        rows = header.rows(lines, first_line + (0 if self._header else header.above))
        if not self._header:
            offset += len(next(rows).text)
        self._header = header
        values: list[View] = []
        for row in rows:
            cells = (cell for at, cell in enumerate(row.cells) if at in chosen)
            values += (_cell(source, offset, cell, header.delimiter) for cell in cells)
            offset += len(row.text)
        return values, []

    def _shows_header(self, source: str) -> bool:
        """Whether later lines cannot change which header is found."""
        if self._header:
            return True
        lines = split_lines(source.removeprefix("\ufeff"))
        if not "".join(lines).strip():
            return False
        return len(lines) >= HEADER_LINES or self._is_plain_header(lines[0])

    def _is_plain_header(self, line: str) -> bool:
        """Whether a first line can be nothing else, so that a stream need not wait."""
        found = [delimiter for delimiter in DELIMITERS if delimiter in line]
        if len(found) != 1 or found[0] + " " in line or line.count('"') % 2:
            return False
        keys = list(map(kind_key, find_header([line], [], found[0]).names))
        return any(keys[1:]) and set(map(kind_key, self._fields)) <= set(keys)

    def _from_header(self, source: str) -> tuple[Header, int, list[str]]:
        """The header, and the offset and the lines of all that is not above it."""
        if self._header:
            return self._header, 0, split_lines(source)
        lines = split_lines(source.removeprefix("\ufeff"))
        top = lines[: 1 if self._is_plain_header(lines[0]) else HEADER_LINES]
        header = find_header(top, ([field] for field in self._fields), self._usual)
        rest = lines[header.above :]
        return header, len(source) - sum(map(len, rest)), rest


class _CellView(View):
    def carry(self, edit: Edit) -> Edit | None:
        """No edit may bring "+8" to the front, where it would make a formula."""
        opens_cell = not self.read()[: edit.start].strip()
        is_formula = opens_cell and edit.after.startswith(FORMULA_STARTS)
        return None if is_formula else super().carry(edit)


def _cell(source: str, offset: int, cell: Cell, delimiter: str) -> View:
    start, end = offset + cell.start, offset + cell.end
    view = _CellView(source, partial(_escape, quoted=cell.quoted, delimiter=delimiter))
    if cell.quoted:
        start, end = source.index('"', start) + 1, source.rindex('"', start, end)
        for doubled in re.compile('""').finditer(source, start, end):
            view.add(start, doubled.start(), Role.PROSE)
            view.add(*doubled.span(), Role.CHARACTER, '"')
            start = doubled.end()
    view.add(start, end, Role.PROSE)
    return view


def _escape(character: str, *, quoted: bool, delimiter: str) -> str | None:
    if quoted:
        return character.replace('"', '""')
    return None if character in f'{delimiter}"\r\n' else character
