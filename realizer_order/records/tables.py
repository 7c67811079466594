"""CSV, TSV and JSON Lines as rows of named values, and where a new value goes."""

import json
import re
from abc import ABC, abstractmethod
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import Any, NamedTuple

from realizer_order.errors import InputError, RecordError, at_line
from realizer_order.io.files import StrPath, suffix_of
from realizer_order.records.columns import find_column, no_column
from realizer_order.records.delimited import (
    FORMULA_STARTS,
    HEADER_LINES,
    Cell,
    find_header,
    quote,
)

TABLE_FORMATS = ("csv", "tsv", "jsonl")
TABLE_SUFFIXES = {
    ".csv": "csv",
    ".tsv": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
}
#: The keys of so many lines stand for a header.
KEY_LINES = 100
#: In JSON Lines, the key of an object whose members count as columns.
ATTRIBUTES_KEY = "attributes"

_SPREADSHEETS = (".xlsx", ".xlsm", ".xlsb", ".xls", ".ods", ".numbers")
_ESCAPED_STARTS = tuple(f"'{start}" for start in FORMULA_STARTS)
_USUAL = json.JSONDecoder()
_NUMBERS_AS_TEXT = json.JSONDecoder(parse_float=str, parse_int=str)
_NEXT_KEY = re.compile(r'\s*[{,]\s*(?=")')
_COLON = re.compile(r"\s*:\s*")


class Record(NamedTuple):
    """`text` is the row as it is written. A blank row has no `fields`."""

    line: int
    text: str
    fields: Mapping[str, object]
    cells: Sequence[Cell] = ()


class Splice(NamedTuple):
    """`text` takes the place of a record's characters from `start` to `end`."""

    start: int = 0
    end: int = 0
    text: str = ""


class Table(ABC):
    """Read it once, from top to bottom."""

    #: The header's names; in JSON Lines, the keys of the first rows.
    names: tuple[str, ...]
    header_line = 1

    @abstractmethod
    def records(self, needed: Sequence[str] = ()) -> Iterator[Record]:
        """The rows. It is an error if the table lacks a `needed` column."""

    @abstractmethod
    def put(self, record: Record, column: str, text: str | None) -> Splice:
        """How to give a row this value, or None to keep its own. A new one is last."""

    def heading(self, column: str) -> tuple[str, Splice]:
        """All that stands above the rows, and how it gains this column if need be."""
        return "", Splice()


def refuse_spreadsheet(path: StrPath) -> None:
    """Say what to do with a workbook, which is no text in any encoding."""
    if suffix_of(path) in _SPREADSHEETS:
        raise InputError(f"{path} is a workbook: save its sheet as CSV, in UTF-8")


def open_table(
    lines: Iterator[str], format: str, wanted: Iterable[Collection[str]]
) -> Table:
    """`lines` have their line ends. `wanted` is as for `find_header`."""
    if format == "jsonl":
        return JsonLinesTable(lines)
    return DelimitedTable(lines, "\t" if format == "tsv" else ",", wanted)


class DelimitedTable(Table):
    """A cell is read without the apostrophe that keeps it from being a formula."""

    def __init__(
        self, lines: Iterator[str], usual: str, wanted: Iterable[Collection[str]]
    ) -> None:
        top = list(islice(lines, HEADER_LINES))
        self._header = header = find_header(top, wanted, usual)
        self.names = tuple(map(_unescaped, header.names))
        self.header_line = header.above + 1
        self._above = "".join(top[: header.above])
        self._rows = header.rows(chain(top[header.above :], lines), self.header_line)
        self._first = next(self._rows, None)

    def records(self, needed: Sequence[str] = ()) -> Iterator[Record]:
        """A row that lacks its last cells has empty ones."""
        for name in needed:
            self._header.place(name)
        for row in self._rows:
            values = [_unescaped(cell.value.strip()) for cell in row.cells]
            fields = dict.fromkeys(self.names if any(values) else (), "")
            fields.update(zip(self.names if fields else (), values, strict=False))
            yield Record(row.line, row.text, fields, row.cells)

    def heading(self, column: str) -> tuple[str, Splice]:
        """The header, with any title above it."""
        assert self._first
        header = Record(self._first.line, self._first.text, {}, self._first.cells)
        is_new = find_column(self.names, column) is None
        start, end, text = self.put(header, column, column if is_new else None)
        offset = len(self._above)
        return self._above + header.text, Splice(offset + start, offset + end, text)

    def put(self, record: Record, column: str, text: str | None) -> Splice:
        """A cell keeps its quotes, and a new one has them if all before it do."""
        cells, delimiter = record.cells, self._header.delimiter
        name = find_column(self.names, column)
        if text is None and (name is not None or not record.text.strip("\r\n")):
            return Splice()
        place = len(self.names) if name is None else self.names.index(name)
        if name is not None and place < len(cells):
            old = cells[place]
            written = quote(text or "", delimiter, always=old.quoted)
            return Splice(old.start, old.end, written)
        before, last = cells[:place], cells[:place][-1]
        # A short row is filled up with empty cells.
        written = delimiter * (place - len(before) + 1)
        written += quote(text or "", delimiter, always=all(c.quoted for c in before))
        if delimiter in last.value and not last.quoted:
            # A lone column needed no quotes until now.
            return Splice(last.start, last.end, quote(last.value, delimiter) + written)
        return Splice(last.end, last.end, written)


class JsonLinesTable(Table):
    """Any row may leave out any key. A number keeps its spelling, as text."""

    def __init__(self, lines: Iterator[str]) -> None:
        records = (_json_record(*numbered) for numbered in enumerate(lines, 1))
        top = list(islice(records, KEY_LINES))
        self.names = tuple({key: None for record in top for key in record.fields})
        self._records = chain(top, records)

    def records(self, needed: Sequence[str] = ()) -> Iterator[Record]:
        """Only the end shows that a key is misspelt, and not just left out."""
        for record in self._records:
            with at_line(record.line):
                needed = [key for key in needed if not find_column(record.fields, key)]
            yield record
        if needed and self.names:
            raise RecordError(no_column(needed[0], self.names), 1)

    def put(self, record: Record, column: str, text: str | None) -> Splice:
        """A line that has nothing but ASCII stays so."""
        if text is None:
            return Splice()
        line, key = record.text, find_column(record.fields, column)
        dumps = partial(json.dumps, ensure_ascii=line.isascii())
        if key is None:
            space = " " if '": ' in line else ""
            end = len(line.rstrip().removesuffix("}").rstrip())
            return Splice(end, end, f",{space}{dumps(column)}:{space}{dumps(text)}")
        spans = _value_spans(line, 0)
        if key not in spans:
            spans = _value_spans(line, spans[ATTRIBUTES_KEY][0])
        return Splice(*spans[key], dumps(text))


def json_object(line: str, decoder: json.JSONDecoder = _USUAL) -> dict[str, Any]:
    """The object on a line of JSON Lines."""
    try:
        value = decoder.decode(line.removeprefix("\ufeff"))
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


def _json_record(number: int, line: str) -> Record:
    with at_line(number):
        fields = json_object(line, _NUMBERS_AS_TEXT) if line.strip() else {}
    if isinstance(fields.get(ATTRIBUTES_KEY), Mapping):
        for key, value in fields.pop(ATTRIBUTES_KEY).items():
            fields.setdefault(key, value)
    return Record(number, line, fields)


def _value_spans(line: str, at: int) -> dict[str, tuple[int, int]]:
    """Where each value stands in the valid object at this offset."""
    spans = {}
    while member := _NEXT_KEY.match(line, at):
        key, at = _USUAL.raw_decode(line, member.end())
        colon = _COLON.match(line, at)
        assert colon
        _, at = _NUMBERS_AS_TEXT.raw_decode(line, colon.end())
        spans[key] = (colon.end(), at)
    return spans


def _unescaped(value: str) -> str:
    return value[1:] if value.startswith(_ESCAPED_STARTS) else value
