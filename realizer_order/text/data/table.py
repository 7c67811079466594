"""The cells of CSV and TSV below the header."""

import io
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice

from realizer_order.errors import RecordError
from realizer_order.text.delimited import (
    DELIMITERS,
    HEADER_LINES,
    Cell,
    Header,
    Row,
    find_header,
    read_rows,
)
from realizer_order.text.layout import Role
from realizer_order.text.view import View

#: What stands for the delimiter of a table with one column.
_NO_DELIMITER = "\x1f"
_SENTENCE_END = (".", "!", "?", "。")


def table_values(source: str, fields: Sequence[str], usual: str) -> Iterator[View]:
    """The cells of the named columns, or of all. `usual` is the likeliest delimiter."""
    text = source.removeprefix("\ufeff")
    if not text.strip():
        return
    lines = io.StringIO(text, newline="").readlines()
    header = _header(lines[:HEADER_LINES], fields, usual)
    columns = [_column(header, field) for field in fields] or range(len(header.names))
    delimiter = header.delimiter
    if len(header.names) == 1 and delimiter != "\t":
        delimiter = _NO_DELIMITER
    offset = len(source) - len(text) + sum(map(len, lines[: header.above]))
    rows = read_rows(lines[header.above :], delimiter, header.above + 1)
    offset += len(next(rows).text)
    for row in rows:
        _check_width(row, header)
        for column in sorted(set(columns)):
            if column < len(row.cells):
                yield _cell(source, offset, row.cells[column], header.delimiter)
        offset += len(row.text)


def _header(top: Sequence[str], fields: Sequence[str], usual: str) -> Header:
    wanted = set(map(_name, fields))
    named = fields and find_header(top, lambda name: _name(name) in wanted, usual)
    return named or _first_wide_row(top, usual) or _one_column(top, usual)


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
