"""CSV and TSV: rows as they are written, with the place of each cell.

The `csv` module gives values alone, and cannot tell a TSV cell that merely opens with
a quotation mark from a quoted one.
"""

import re
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from realizer_order.errors import RecordError

DELIMITERS = ",\t;|"
#: A header is looked for this far down, since exports may open with a title.
HEADER_LINES = 20
MAX_CELL = 10_000_000

_OPENING_QUOTE = re.compile(' *"')
_UP_TO_CLOSING_QUOTE = re.compile('(?:[^"]++|"")*+"')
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
    names: list[str]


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
    top: Sequence[str], wanted: Callable[[str], bool], prefer: str = ","
) -> Header | None:
    """The first of these lines that has a wanted name, with the delimiter that shows
    it. A header of one column has the delimiter `prefer`."""
    for above, line in enumerate(top):
        for delimiter in dict.fromkeys(prefer + DELIMITERS):
            # A name may hold a line break, so the row may run on.
            with suppress(RecordError):
                row = next(read_rows([line, *top[above + 1 :]], delimiter))
                names = [value.strip() for value in row.values]
                if any(map(wanted, names)):
                    return Header(above, delimiter, names)
    return None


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
