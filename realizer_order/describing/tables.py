"""Where the new cell goes in a row of CSV, TSV or JSON Lines."""

import json
import re
from collections.abc import Mapping
from functools import partial

from realizer_order.corpus.catalogues import KeysSeen
from realizer_order.corpus.columns import (
    ATTRIBUTES_KEY,
    choose_roles,
    find_column,
    flattened,
    is_head_name,
    same_name,
)
from realizer_order.corpus.tables import CsvTable, at_line, is_blank, json_object
from realizer_order.describing.copying import Change, Copier
from realizer_order.describing.describer import Describer
from realizer_order.records.delimited import Row, quote

NAME_THE_HEAD = "name the column that says what each thing is (--head)"

_KEY_START = re.compile('["}]')
_VALUE_START = re.compile(r"[^\s:]")
_DECODER = json.JSONDecoder(parse_int=str)


def describe_csv(copier: Copier, format: str, describer: Describer) -> None:
    """A new column is the last. Lines above the header stay as they are."""
    head = describer.columns.head
    table = CsvTable(
        copier.lines(),
        format,
        tests=[partial(same_name, head) if head else is_head_name],
        missing=f"no column {head!r}" if head else "no column such as 'product'",
        remedy=NAME_THE_HEAD,
    )
    table.require(describer.needed)
    place = table.place(describer.column)
    with at_line(table.header.line):
        choose_roles(table.names, describer.columns)
        if place is not None:
            describer.allow_existing()
        copier.copy("".join(table.above))
        name = describer.column if place is None else None
        copier.copy(table.header.text, _cell_change(table, table.header, place, name))
    for row in table.rows():
        with at_line(row.line):
            text = None
            if not is_blank(row):
                old = "" if place is None else "".join(row.values[place : place + 1])
                text = describer.text_for(
                    table.fields(row), is_filled=bool(old.strip())
                )
            copier.copy(row.text, _cell_change(table, row, place, text))


def describe_jsonl(copier: Copier, name: str, describer: Describer) -> None:
    """A new key is the last of its object."""
    keys = KeysSeen(describer.needed)
    for number, line in enumerate(copier.lines(), 1):
        with at_line(number):
            change = None
            if line.strip():
                members = json_object(line, numbers_as_text=True)
                fields = flattened(members)
                keys.add(fields)
                change = _member_change(line, members, fields, describer)
            copier.copy(line, change)
    keys.check(name)


def _cell_change(
    table: CsvTable, row: Row, place: int | None, text: str | None
) -> Change | None:
    """Write `text` at `place`, or in a new cell after the header's last column."""
    cells, delimiter = row.cells, table.delimiter
    if text is None and (place is not None or not row.text.strip("\r\n")):
        return None
    if place is not None and place < len(cells):
        old = cells[place]
        written = quote(text or "", delimiter, always=old.quoted)
        return Change(old.start, old.end, written)
    column = len(table.names) if place is None else place
    before = cells[:column]
    # A short row is filled up with empty cells.
    delimiters = delimiter * (column - len(before) + 1)
    written = quote(text or "", delimiter, always=all(cell.quoted for cell in before))
    return Change(before[-1].end, before[-1].end, delimiters + written)


def _member_change(
    line: str,
    members: dict[str, object],
    fields: Mapping[str, object],
    describer: Describer,
) -> Change | None:
    """`fields` are the line's `members`, flattened."""
    key = find_column(list(fields), describer.column)
    if key is not None:
        describer.allow_existing()
    old = None if key is None else fields[key]
    is_filled = old is not None and bool(str(old).strip())
    text = describer.text_for(fields, is_filled=is_filled)
    if text is None:
        return None
    dumps = partial(json.dumps, ensure_ascii=line.isascii())
    if key is not None:
        start = 0 if key in members else _value_span(line, ATTRIBUTES_KEY, 0)[0]
        return Change(*_value_span(line, key, start), dumps(text))
    space = " " if '": ' in line else ""
    end = len(line.rstrip().removesuffix("}").rstrip())
    return Change(end, end, f",{space}{dumps(describer.column)}:{space}{dumps(text)}")


def _value_span(line: str, wanted: str, opening: int) -> tuple[int, int]:
    """Of a member of the object at `opening`. Of repeated keys the last one counts."""

    def find(pattern: re.Pattern[str], at: int) -> int:
        found = pattern.search(line, at)
        assert found, "the line was read as JSON before"
        return found.start()

    span = (0, 0)
    at = find(_KEY_START, opening)
    while line[at] != "}":
        key, key_end = _DECODER.raw_decode(line, at)
        start = find(_VALUE_START, key_end)
        _, end = _DECODER.raw_decode(line, start)
        if key == wanted:
            span = (start, end)
        at = find(_KEY_START, end)
    return span
