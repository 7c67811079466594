"""The rows of CSV, TSV and JSON Lines tables, checked, with their line numbers."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, islice
from typing import Any

from realizer_order.corpus.columns import find_column
from realizer_order.errors import InputError, RecordError
from realizer_order.records.delimited import HEADER_LINES, Row, find_header, read_rows

_USUAL = json.JSONDecoder()
_NUMBERS_AS_TEXT = json.JSONDecoder(parse_float=str, parse_int=str)


class CsvTable:
    """A table whose header is the first line with a name that passes a test.

    The tests are tried in turn. If no line passes, the error says `missing` and
    `remedy`.
    """

    def __init__(
        self,
        lines: Iterator[str],
        format: str,
        tests: Sequence[Callable[[str], bool]],
        missing: str,
        remedy: str,
    ) -> None:
        top = list(islice(lines, HEADER_LINES))
        prefer = "\t" if format == "tsv" else ","
        headers = (find_header(top, test, prefer) for test in tests)
        header = next(filter(None, headers), None)
        if header is None:
            first = next((line.strip() for line in top if line.strip()), "")
            raise RecordError(f"{missing} in {first[:200]!r}: {remedy}", 1)
        self.delimiter, self.names = header.delimiter, tuple(header.names)
        #: The lines above the header.
        self.above = top[: header.above]
        rest = chain(top[header.above :], lines)
        self._rows = read_rows(rest, self.delimiter, header.above + 1)
        self.header = next(self._rows)

    def place(self, wanted: str) -> int | None:
        """The index of the column with this name, if there is one."""
        with at_line(self.header.line):
            name = find_column(self.names, wanted)
        return None if name is None else self.names.index(name)

    def require(self, names: Iterable[str]) -> None:
        """Refuse a table that lacks one of these columns."""
        for name in names:
            if self.place(name) is None:
                raise RecordError(no_column(name, self.names), self.header.line)

    def rows(self, least_width: int = 0) -> Iterator[Row]:
        """The rows below the header, blank ones too.

        A row may lack its last cells, down to `least_width`.
        """
        width = len(self.names)
        for row in self._rows:
            too_long = any(cell.value.strip() for cell in row.cells[width:])
            if too_long or (len(row.cells) < least_width and not is_blank(row)):
                raise RecordError(
                    f"the row has {len(row.cells)} fields, but the header has {width}",
                    row.line,
                )
            yield row

    def fields(self, row: Row) -> dict[str, str]:
        """The row's values by their columns' names."""
        padded = row.values + [""] * len(self.names)
        return dict(zip(self.names, padded, strict=False))


def is_blank(row: Row) -> bool:
    """Whether no cell of the row holds anything."""
    return not any(cell.value.strip() for cell in row.cells)


def no_column(wanted: str, names: Iterable[str]) -> str:
    """The message for a column that the user named and the table lacks."""
    return f"no column {wanted!r} among {list(names)!s:.300}"


def json_object(line: str, *, numbers_as_text: bool = False) -> dict[str, Any]:
    """The object on a line of JSON Lines. As text, 2.50 keeps its spelling."""
    try:
        value = (_NUMBERS_AS_TEXT if numbers_as_text else _USUAL).decode(line)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        raise InputError(
            f"malformed JSON ({cause}): each line must hold one whole object"
        ) from error
    if not isinstance(value, dict):
        raise InputError(
            f"each line must hold a JSON object, not {type(value).__name__}"
        )
    return value


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Give the block's complaint about its input a line."""
    try:
        yield
    except RecordError:
        raise
    except InputError as error:
        raise RecordError(str(error), number) from error
