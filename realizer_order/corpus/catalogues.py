"""A catalogue as training input: a table of titles, with the attributes in each.

It is read in the main process, which can tell when a whole file gives nothing.
"""

import json
import logging
from collections.abc import Iterable, Iterator
from contextlib import suppress

from realizer_order.corpus.columns import (
    DEFAULT_TITLE,
    Columns,
    Entry,
    choose_roles,
    flattened,
    read_entry,
    same_name,
)
from realizer_order.corpus.records import check_unicode
from realizer_order.corpus.tables import (
    CsvTable,
    at_line,
    is_blank,
    json_object,
    no_column,
)
from realizer_order.corpus.titles import attested_orders
from realizer_order.errors import InputError
from realizer_order.language import Language
from realizer_order.request import MAX_MODIFIERS, Example, Request


def csv_entries(table: CsvTable, columns: Columns) -> Iterator[Entry]:
    """The rows of a CSV or TSV catalogue."""
    table.require(columns.named)
    with at_line(table.header.line):
        choose_roles(table.names, columns)
    title = table.place(columns.title or DEFAULT_TITLE) or 0
    for row in table.rows(least_width=title + 1):
        if not is_blank(row):
            with at_line(row.line):
                entry = read_entry(table.fields(row), columns)
            yield entry


def jsonl_entries(lines: Iterable[str], columns: Columns, name: str) -> Iterator[Entry]:
    """The rows of a JSON Lines catalogue, any of which may lack any key."""
    keys = KeysSeen([columns.title or DEFAULT_TITLE, *columns.named])
    for number, line in enumerate(lines, 1):
        if line.strip():
            with at_line(number):
                fields = flattened(json_object(line, numbers_as_text=True))
                entry = read_entry(fields, columns)
            keys.add(fields)
            yield entry
    keys.check(name)


class KeysSeen:
    """Tells a misspelt key from one that some rows leave out."""

    def __init__(self, wanted: Iterable[str]) -> None:
        self._unseen = list(wanted)
        self._first_keys: list[str] = []

    def add(self, keys: Iterable[str]) -> None:
        """Note the keys of a row."""
        self._first_keys = self._first_keys or list(keys)
        self._unseen = [
            wanted
            for wanted in self._unseen
            if not any(same_name(wanted, key) for key in keys)
        ]

    def check(self, name: str) -> None:
        """Refuse a file in which no row had one of the wanted keys."""
        if self._unseen and self._first_keys:
            raise InputError(f"{name}: {no_column(self._unseen[0], self._first_keys)}")


def example_lines(entries: Iterable[Entry], name: str) -> Iterator[str]:
    """A line of JSON for each order that the titles attest."""
    first_title, rows, useful = None, 0, 0
    for title, head, attributes in entries:
        first_title = first_title or title
        examples = attested_orders(title, head, attributes) if title else []
        for example in examples:
            yield json.dumps([example.modifiers, example.kinds, example.head]) + "\n"
        rows += 1
        useful += bool(examples)
    if not useful:
        such_as = f", such as {first_title[:80]!r}" if first_title else ""
        raise InputError(
            f"{name}: no value of an attribute column is found in the titles{such_as}. "
            "Name the columns (--title, --attribute), "
            "or read the titles as plain text (--column)"
        )
    if useful < rows:
        logging.getLogger("realizer_order").warning(
            "skipped %d of the %d rows in %s: no title, or no value found in it",
            rows - useful,
            rows,
            name,
        )


def read_examples(text: str, language: Language) -> Iterator[Example]:
    """From `example_lines`.

    A row that `order` would refuse is left out, as a brand in another script is no
    fault of a catalogue.
    """
    for line in text.splitlines():
        values, kinds, head = json.loads(line)
        request = Request(tuple(values), head, kinds=tuple(kinds))
        with suppress(InputError):
            check_unicode(*values, *kinds, head)
            language.check(request)
            if len(values) <= MAX_MODIFIERS:
                yield Example(request.modifiers, head, kinds=request.kinds)
