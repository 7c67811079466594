"""CSV and TSV: rows as they are written, with the place of each cell, and the header.

The `csv` module gives values alone, and cannot tell a TSV cell that merely opens with
a quotation mark from a quoted one.
"""

import re
from collections import deque
from collections.abc import Collection, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from realizer_order.errors import InputError, RecordError, at_line
from realizer_order.kinds import kind_key
from realizer_order.records.columns import find_column, no_column

DELIMITERS = ",\t;|"
#: A header is looked for this far down, since exports may open with a title.
HEADER_LINES = 20
MAX_CELL = 10_000_000
#: A spreadsheet takes a cell that starts with one of these for a formula.
FORMULA_STARTS = ("=", "+", "-", "@")

_OPENING_QUOTE = re.compile(' *"')
_UP_TO_CLOSING_QUOTE = re.compile('(?:[^"]++|"")*+"')
_SENTENCE = re.compile(r"(?:\s\S+){3}[.!?]$|。$")
_AMBIGUOUS_TSV = (
    "ambiguous TSV: a quoted cell with tabs and line breaks could also be several "
    "rows; save the file as CSV"
)


class Cell(NamedTuple):
    """`row.text[start:end]` is the cell as it is written, with its quotes."""

    start: int
    end: int
    value: str
    quoted: bool


class Row(NamedTuple):
    """`text` has the row's line end, and `line` is its first line, from 1."""

    line: int
    text: str
    cells: list[Cell]

    @property
    def values(self) -> list[str]:
        """What each cell holds."""
        return [cell.value for cell in self.cells]


class Header(NamedTuple):
    """`above` is the number of lines that come before the header."""

    above: int
    delimiter: str
    names: tuple[str, ...]

    def rows(self, lines: Iterable[str], first_line: int) -> Iterator[Row]:
        """This table's rows. One may lack its last cells, but not have too many."""
        width = len(self.names)
        # A list of one column is often written with no quotes round its commas.
        delimiter = "\0" if width == 1 and self.delimiter != "\t" else self.delimiter
        for row in read_rows(lines, delimiter, first_line):
            if any(cell.value.strip() for cell in row.cells[width:]):
                raise self.misfit(row)
            yield row

    def place(self, wanted: str) -> int:
        """The index of a column that the user named."""
        with at_line(self.above + 1):
            if (name := find_column(self.names, wanted)) is None:
                raise InputError(no_column(wanted, self.names))
        return self.names.index(name)

    def misfit(self, row: Row) -> RecordError:
        """The error for a row of the wrong width."""
        found, width = len(row.cells), len(self.names)
        message = f"the row has {found} fields, but the header has {width}"
        return RecordError(message, row.line)


def read_rows(
    lines: Iterable[str], delimiter: str, first_line: int = 1
) -> Iterator[Row]:
    """Every row, blank ones too, of lines that have their line ends.

    Quotes that do not pair are a `RecordError` in CSV. In TSV, which most programs
    write with no quoting, they are part of the cell. Lines that fit the table both as
    rows and as one quoted cell are a `RecordError`.
    """
    return _Reader(lines, delimiter, first_line).rows()


def find_header(
    top: Sequence[str], wanted: Iterable[Collection[str]], usual: str
) -> Header:
    """The header among a table's first lines. `usual` is the likeliest delimiter.

    It is the line that has all the names of a `wanted` set, which are tried in turn.
    Failing that, it is the first that looks like a header, or else the first of all.
    """
    likely: list[Header] = []
    others: list[Header] = []
    for above in (at for at, line in enumerate(top) if line.strip()):
        readings = {
            delimiter: _rows_before_a_fault(top[above:], delimiter)
            for delimiter in usual + DELIMITERS
        }
        delimiter = max(readings, key=lambda delimiter: _fit(readings[delimiter]))
        rows = readings[delimiter] or [[top[above]]]
        header = Header(above, delimiter, tuple(map(str.strip, rows[0])))
        is_likely = _looks_like_header(rows, top[:above], delimiter)
        (likely if is_likely else others).append(header)
    for names in wanted:
        for header in likely + others:
            if set(map(kind_key, names)) <= set(map(kind_key, header.names)):
                return header
    return next(iter(likely + others), Header(0, usual, ()))


def _rows_before_a_fault(lines: Sequence[str], delimiter: str) -> list[list[str]]:
    """The first lines of a table may end inside a cell."""
    rows = []
    with suppress(RecordError):
        for row in read_rows(lines, delimiter):
            if row.text.strip():
                rows.append(row.values)
    return rows


def _fit(rows: list[list[str]]) -> tuple[int, int]:
    """If the first row has several cells: how many rows have as many, and how many."""
    width = len(rows[0]) if rows else 0
    return (sum(len(row) == width for row in rows), width) if width > 1 else (0, 0)


def _looks_like_header(
    rows: list[list[str]], above: Sequence[str], delimiter: str
) -> bool:
    """Whether the first row is neither a title nor a cell of a lone column."""
    names = rows[0]
    if not "".join(names[1:]).strip():
        return False
    # Prose has a space after its comma or bar, and the next lines have fewer or more.
    is_spaced = any(name.startswith(" ") for name in names[1:])
    agree = 2 * sum(len(row) == len(names) for row in rows[1:]) >= len(rows)
    if not "".join(above).strip():
        return not is_spaced or agree or len(rows) == 1
    is_sentence = any(_SENTENCE.search(name.strip()) for name in names)
    if is_spaced and (is_sentence or not agree):
        return False
    # A title has an empty line below it, or a spreadsheet's empty cells beside it.
    is_set_apart = not above[-1].strip() or delimiter in above[0]
    return is_set_apart or not (is_spaced or is_sentence)


def quote(value: str, delimiter: str, *, always: bool = False) -> str:
    """The value as a cell, in quotes only where it needs them."""
    # Readers of TSV, quoting or not, agree on a quotation mark inside a bare cell.
    has_quote = value.startswith('"') if delimiter == "\t" else '"' in value
    if always or has_quote or any(mark in value for mark in (delimiter, "\r", "\n")):
        return '"' + value.replace('"', '""') + '"'
    return value


def _look_like_rows(lines: Sequence[str]) -> bool:
    """Whether each line has tabs, and as many as the others."""
    tabs = {line.count("\t") for line in lines}
    return len(tabs) == 1 and 0 not in tabs


class _Reader:
    def __init__(self, lines: Iterable[str], delimiter: str, first_line: int) -> None:
        self._lines, self._delimiter = iter(lines), delimiter
        self._bare_cell = re.compile(f"[^{re.escape(delimiter)}\r\n]*")
        self._cell_end = re.compile(f" *(?=[{re.escape(delimiter)}\r\n]|$)")
        #: Lines that were read in search of a closing quote, and belong to later rows.
        self._ahead: deque[str] = deque()
        self._number = first_line
        #: The lines of the current row; the last is the one being cut into cells.
        self._row: list[str] = []
        #: Where that last line starts in the row's text.
        self._offset = 0

    def rows(self) -> Iterator[Row]:
        while (line := self._next_line()) is not None:
            self._row, self._offset = [line], 0
            cells = [self._cell(0)]
            while self._row[-1].startswith(self._delimiter, self._column(cells[-1])):
                cells.append(self._cell(self._column(cells[-1]) + 1))
            yield Row(self._number, "".join(self._row), cells)
            self._number += len(self._row)

    def _next_line(self) -> str | None:
        return self._ahead.popleft() if self._ahead else next(self._lines, None)

    def _column(self, cell: Cell) -> int:
        return cell.end - self._offset

    def _cell(self, column: int) -> Cell:
        line = self._row[-1]
        opening = _OPENING_QUOTE.match(line, column)
        if opening and (cell := self._quoted_cell(column, opening.end())):
            return cell
        bare = self._bare_cell.match(line, column)
        assert bare
        return Cell(self._offset + column, self._offset + bare.end(), bare[0], False)

    def _quoted_cell(self, column: int, content: int) -> Cell | None:
        """None for a TSV cell that is not quoted after all."""
        line = self._row[-1]
        closing = _UP_TO_CLOSING_QUOTE.match(line, content)
        further: list[str] = []
        size = 0
        while not closing and size <= MAX_CELL:
            if (following := self._next_line()) is None:
                break
            further.append(following)
            size += len(following)
            closing = _UP_TO_CLOSING_QUOTE.match(following)
        end = closing and self._cell_end.match(closing.string, closing.end())
        if not (closing and end):
            return self._not_quoted(further, closed=closing is not None)
        earlier = [line[content:], *further[:-1]] if further else []
        value = "".join([*earlier, closing[0][:-1]]).replace('""', '"')
        may_be_rows = further and self._delimiter == "\t" and "\t" in value
        if may_be_rows and _look_like_rows([line, *further]):
            # The closing quote may be the inch mark of a later row.
            if line.count("\t", 0, column) == closing[0].count("\t"):
                raise RecordError(_AMBIGUOUS_TSV, self._number)
            return self._not_quoted(further, closed=True)
        start = self._offset + column
        for following in further:
            self._offset += len(self._row[-1])
            self._row.append(following)
        return Cell(start, self._offset + end.end(), value, True)

    def _not_quoted(self, further: list[str], *, closed: bool) -> Cell | None:
        if self._delimiter == "\t":
            self._ahead.extendleft(reversed(further))
            return None
        cause = (
            "text follows a cell's closing quote"
            if closed
            else f"a quoted cell is not closed, or is over {MAX_CELL:,} characters"
        )
        raise RecordError(f"malformed CSV: {cause}", self._number)
