"""The cells of CSV and TSV below the header."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from realizer_order.errors import RecordError
from realizer_order.markup.layout import Role, Span
from realizer_order.markup.view import View
from realizer_order.records.delimited import (
    DELIMITERS,
    HEADER_LINES,
    Cell,
    Header,
    Row,
    find_header,
    read_rows,
)
from realizer_order.records.reader import RecordReader, whole_lines

#: What stands for the delimiter of a table with one column.
_NO_DELIMITER = "\x1f"
_SENTENCE_END = (".", "!", "?", "。")


class TableReader(RecordReader):
    """The cells of the named columns, or of all. `usual` is the likeliest delimiter."""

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
            for row in read_rows(watched(lines), _delimiter(header)):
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
        named = {_column(header, field) for field in self._fields}
        above = 0 if self._header else header.above
        rows = read_rows(lines, _delimiter(header), first_line + above)
        if not self._header:
            offset += len(next(rows).text)
        self._header = header
        values = []
        for row in rows:
            _check_width(row, header)
            for column, cell in enumerate(row.cells):
                if column in named or not named:
                    values.append(_cell(source, offset, cell, header.delimiter))
            offset += len(row.text)
        return values, []

    def _shows_header(self, source: str) -> bool:
        """Whether later lines cannot change which header is found."""
        if self._header:
            return True
        lines = _lines(source.removeprefix("\ufeff"))
        if not "".join(lines).strip():
            return False
        return len(lines) >= HEADER_LINES or bool(_plain_header(lines[0], self._fields))

    def _from_header(self, source: str) -> tuple[Header, int, list[str]]:
        """The header, and the offset and the lines of all that is not above it."""
        if self._header:
            return self._header, 0, _lines(source)
        lines = _lines(source.removeprefix("\ufeff"))
        header = _header(lines[:HEADER_LINES], self._fields, self._usual)
        rest = lines[header.above :]
        return header, len(source) - sum(map(len, rest)), rest


def _lines(text: str) -> list[str]:
    return io.StringIO(text, newline="").readlines()


def _delimiter(header: Header) -> str:
    has_one_column = len(header.names) == 1 and header.delimiter != "\t"
    return _NO_DELIMITER if has_one_column else header.delimiter


def _header(top: Sequence[str], fields: Sequence[str], usual: str) -> Header:
    if plain := _plain_header(top[0], fields):
        return plain
    wanted = set(map(_name, fields))
    named = fields and find_header(top, lambda name: _name(name) in wanted, usual)
    return named or _first_wide_row(top, usual) or _one_column(top, usual)


def _plain_header(line: str, fields: Sequence[str]) -> Header | None:
    """A first line that can be nothing else, so that a stream need not wait."""
    delimiters = [delimiter for delimiter in DELIMITERS if delimiter in line]
    if len(delimiters) != 1 or delimiters[0] + " " in line or line.count('"') % 2:
        return None
    rows = _rows([line], delimiters[0])
    if not rows or not _may_be_header(rows, is_first=True):
        return None
    names = [name.strip() for name in rows[0]]
    has_fields = set(map(_name, fields)) <= set(map(_name, names))
    return Header(0, delimiters[0], names) if has_fields else None


def _first_wide_row(top: Sequence[str], usual: str) -> Header | None:
    """A title above the header has text in its first cell alone."""
    for above in range(len(top)):
        found = []
        for delimiter in dict.fromkeys(usual + DELIMITERS):
            rows = _rows(top[above:], delimiter)
            if rows and _may_be_header(rows, is_first=not above):
                found.append((_agreement(rows), delimiter, rows[0]))
        if found:
            _, delimiter, names = max(found, key=lambda candidate: candidate[0])
            return Header(above, delimiter, [name.strip() for name in names])
    return None


def _rows(lines: Sequence[str], delimiter: str) -> list[list[str]]:
    """The rows up to any fault, since these lines may end inside a cell."""
    rows = []
    with suppress(RecordError):
        for row in islice(read_rows(lines, delimiter), HEADER_LINES):
            rows.append(row.values)
    return rows


def _may_be_header(rows: list[list[str]], *, is_first: bool) -> bool:
    names, *below = rows
    if not "".join(names[1:]).strip():
        return False
    # A title or a sentence has a space after its comma, and other rows differ from it.
    is_spaced = any(name.startswith(" ") for name in names[1:])
    widths = [len(row) for row in below if "".join(row).strip()]
    if is_spaced and widths and widths.count(len(names)) * 2 <= len(widths):
        return False
    is_sentence = is_spaced and names[-1].rstrip().endswith(_SENTENCE_END)
    return is_first or not is_sentence


def _agreement(rows: list[list[str]]) -> tuple[int, int]:
    """How many rows are as wide as the first, and how wide that is."""
    return sum(len(row) == len(rows[0]) for row in rows), len(rows[0])


def _one_column(top: Sequence[str], usual: str) -> Header:
    above = next((at for at, line in enumerate(top) if line.strip()), 0)
    name = next(read_rows(top[above:], usual, above + 1)).values[0]
    return Header(above, usual, [name.strip()])


def _name(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _column(header: Header, field: str) -> int:
    places = [at for at, name in enumerate(header.names) if _name(name) == _name(field)]
    if len(places) == 1:
        return places[0]
    problem = (
        f"{len(places)} columns are named {field!r}: rename all but one"
        if places
        else f"no column {field!r} among {header.names!s:.300}"
    )
    raise RecordError(problem, header.above + 1)


def _check_width(row: Row, header: Header) -> None:
    width = len(header.names)
    if "".join(row.values[width:]).strip():
        raise RecordError(
            f"the row has {len(row.cells)} fields, but the header has {width}", row.line
        )


def _cell(source: str, offset: int, cell: Cell, delimiter: str) -> View:
    start, end = offset + cell.start, offset + cell.end
    view = View(source, partial(_escape, quoted=cell.quoted, delimiter=delimiter))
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
