"""From a table's rows to products, each with its title, head and attributes."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache, partial
from itertools import chain
from typing import NamedTuple

from realizer_order.catalogues.house import House
from realizer_order.catalogues.layouts import DATA, PLAIN, decoded, layout_of
from realizer_order.catalogues.roles import Columns, Option, Roles, choose_roles
from realizer_order.errors import InputError, RecordError, at_line
from realizer_order.io.decoding import tidy
from realizer_order.kinds import flag_text, fold, usual_kind
from realizer_order.records.columns import find_column, is_bookkeeping
from realizer_order.records.tables import Record, Table
from realizer_order.request import Request
from realizer_order.slots import read_slots

Attributes = dict[str, list[str]]

#: What a spreadsheet shows for a formula that failed, in any of its languages.
_BROKEN = re.compile(r"#[¡¿]?[A-Z][A-Z/0_]+[!?]|#N/[AD]|#NV|#{3,}|Err:\d{3}")
_MONTH = (
    r"(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)\.?"
)
#: A date, an address, a price or a long text. A spreadsheet makes 03-Jan of size 1/3.
_NO_ATTRIBUTE = re.compile(
    rf"""
      (?: \d{{4}} [-/.年] \d\d? [-/.月] \d\d? 日?
        | \d\d? [-/.] \d\d? [-/.] \d{{4}}
        | (?=.*\b0) \d\d [-/.] \d\d [-/.] \d\d
        | \d\d? (?:st|nd|rd|th)? [-\s] {_MONTH} (?: ,? [-\s] \d{{2,4}} )?
        | {_MONTH} (?: -\d\d | \s \d\d? (?:st|nd|rd|th)? ,? \s \d{{4}} )
      ) (?: [T\s] \d\d?:.* )?
    | (?: https?:// | gid:// | www\. | \S+@\w+\. ) \S+
    | [$€£¥] \s? [\d.,]+ | [\d.,]+ \s? [$€£¥円]
    | .{{80,}}
    """,
    re.VERBOSE | re.IGNORECASE,
)
_UNIT_IN_NAME = re.compile(r"[(\[]([^\W\d_]{1,4})[)\]]$")
_FIGURE = re.compile(r"\d+(?:[.,]\d+)?")
_PATH_STEP = re.compile(r"\s*(?:>|&gt;)\s*")
_CELLS_NAMED = 5
_APART = "a variant stands apart from its product's first row: sort the rows by handle"


class Product(NamedTuple):
    """`lead` is the one of its `records` that has the title, or would have it.

    Each kind has one value or more. `others` are the values of the columns that were
    passed over, to be looked for in the title and never written.
    """

    records: Sequence[Record]
    lead: Record
    title: str | None
    head: str | None
    attributes: Attributes
    others: Attributes
    #: Where the title and the head are, or would be. Empty if there is no such column.
    title_column: str
    head_column: str

    def request(self, head: str) -> Request:
        """All its values, for a language to check."""
        kinds = tuple(kind for kind, values in self.attributes.items() for _ in values)
        return Request(tuple(chain(*self.attributes.values())), head, kinds=kinds)


@dataclass
class ColumnNotes:
    """What was read and what was not, for a user who may have named no column."""

    attributes: dict[str, None] = field(default_factory=dict)
    passed_over: dict[str, None] = field(default_factory=dict)
    #: How many cells were broken or held no attribute, and where the first ones are.
    bad_cells: int = 0
    first_bad_cells: list[str] = field(default_factory=list)

    def leave_out(self, cell: str) -> None:
        """Note a bad cell."""
        self.bad_cells += 1
        if self.bad_cells <= _CELLS_NAMED:
            self.first_bad_cells.append(cell)

    def warning(self) -> str | None:
        """Names the cells that were left out, if there are any."""
        if not self.bad_cells:
            return None
        more = self.bad_cells - len(self.first_bad_cells)
        cells = "; ".join(self.first_bad_cells + [f"{more:,} more"] * bool(more))
        return f"left out what is broken, or is no attribute: {cells}"


class Catalogue:
    """A table of products. `written` is a column that is about to be replaced."""

    def __init__(
        self, table: Table, columns: Columns, house: House, lang: str, written: str = ""
    ) -> None:
        self.table, self.layout = table, layout_of(table.names)
        self.notes = ColumnNotes()
        self._columns, self._house, self._lang = columns, house, lang
        self._reads_others = self.layout is PLAIN and not written
        # In JSON Lines, each row may have its own keys.
        choose = partial(choose_roles, self.layout, columns, house, written)
        self._roles = lru_cache(256)(choose)
        with at_line(table.header_line):
            self.roles = self._roles(table.names)

    def products(self, *needed: str) -> Iterator[Product]:
        """Every row is in one of them, and only one is held at a time.

        It is an error if the table lacks a `needed` column.
        """
        handles = (find_column(self.table.names, name) for name in self.layout.product)
        rows = self.table.records([*needed, *self._columns.named])
        for records in _by_product(rows, next(filter(None, handles), "")):
            with at_line(records[0].line):
                product = self._product(records)
            yield product

    def _product(self, records: Sequence[Record]) -> Product:
        roles = self._roles(tuple(records[0].fields))
        lead = next((row for row in records if row.fields.get(roles.title)), records[0])
        attributes = self._attributes(records, lead, roles)
        filled = {name: v for name in roles.passed_over if (v := lead.fields.get(name))}
        self.notes.passed_over.update(dict.fromkeys(filled))
        others = {
            name: _said(name, _texts(name, value))
            for name, value in (filled.items() if self._reads_others else ())
            if roles.guessed and isinstance(value, str) and not is_bookkeeping(name)
        }
        title, (head, column) = (
            self._one_text(lead, roles.title),
            self._head(lead, roles),
        )
        columns = roles.title, "" if column == roles.title else column
        return Product(records, lead, title, head, attributes, others, *columns)

    def _head(self, lead: Record, roles: Roles) -> tuple[str | None, str]:
        """The head, and its column. Of "Home > Lamps, Sale" it is "Lamps"."""
        for name in roles.heads:
            paths = self._choices(self._one_text(lead, name) or "")
            head = _PATH_STEP.split(paths[0])[-1]
            is_code = head.isdigit() or fold(head) in DATA["no_type"]
            if head and (self.layout is PLAIN or not is_code):
                return head, name
        return None, "".join(roles.heads[:1])

    def _attributes(
        self, records: Sequence[Record], lead: Record, roles: Roles
    ) -> Attributes:
        """What all the product's variants share."""
        found = dict(self._options(records, lead, roles.options))
        # If the colour is an option, no column knows better.
        settled = set(map(usual_kind, found)) - {None}
        for column, kind in roles.kinds.items():
            if not found.get(kind) and usual_kind(kind) not in settled:
                rows = [row for row in records if row is lead or row.fields.get(column)]
                found[kind] = self._shared(rows, column, kind)
        found = {kind: values for kind, values in found.items() if values}
        if self.layout is not PLAIN:
            found = self._house.respelt(decoded(found, self._lang))
        self.notes.attributes.update(dict.fromkeys(found))
        return found

    def _options(
        self, records: Sequence[Record], lead: Record, options: Sequence[Option]
    ) -> Iterator[tuple[str, list[str]]]:
        # A row with no option at all only adds a picture.
        variants = [r for r in records if any(r.fields.get(o.value) for o in options)]
        for option in options:
            kind = self._one_text(lead, option.kind)
            if not kind and self.layout.product and lead.fields.get(option.value):
                raise RecordError(_APART, lead.line)
            if not kind:
                continue
            is_shown = not option.shown or lead.fields.get(option.shown) != "0"
            if self._columns.adds(option.value) or (
                is_shown and self._house.may_say(kind)
            ):
                yield kind, self._shared(variants, option.value, kind)
            else:
                self.notes.passed_over[option.value] = None

    def _shared(self, rows: Sequence[Record], column: str, kind: str) -> list[str]:
        """The values that all these rows have. A buyer's choice of several is none."""
        if len({fold(str(row.fields.get(column, ""))) for row in rows}) != 1:
            return []
        values = self._values(rows[0], column, any_text=self._columns.adds(column))
        if kind != "brand":
            values = [one for one, *more in map(self._choices, values) if not more]
        return _said(kind, values)

    def _choices(self, text: str) -> list[str]:
        if not self.layout.choices:
            return [text]
        return [
            part.replace("\\,", ",") for part in re.split(self.layout.choices, text)
        ]

    def _values(self, row: Record, column: str, *, any_text: bool) -> list[str]:
        """A cell's texts, less what is broken and, unless `any_text`, a date."""
        good = []
        for text in _texts(column, row.fields.get(column)):
            is_misplaced = not any_text and _NO_ATTRIBUTE.fullmatch(text)
            if is_misplaced or _BROKEN.fullmatch(text):
                self.notes.leave_out(
                    f"{text[:40]!r} in line {row.line}, column {column!r}"
                )
            else:
                good.append(text)
        return good

    def _one_text(self, row: Record, column: str) -> str | None:
        texts = self._values(row, column, any_text=True) if column else []
        if len(texts) > 1:
            raise InputError(f"{column!r} must hold one text, not {len(texts)}")
        return texts[0] if texts else None


def _by_product(rows: Iterable[Record], column: str) -> Iterator[list[Record]]:
    """Runs of rows with one value in this column. A blank row ends none."""
    records: list[Record] = []
    last = ""
    for row in rows:
        handle = fold(str(row.fields.get(column, ""))) if column else ""
        if records and not (last and (handle == last or not row.fields)):
            yield records
            records = []
        records.append(row)
        last = handle if row.fields or len(records) == 1 else last
    if records:
        yield records


def _texts(column: str, value: object) -> list[str]:
    if isinstance(value, Mapping):
        raise InputError(
            f"{column!r} is a nested mapping, not a value: "
            "flatten it, or name the attribute columns (--attribute)"
        )
    if isinstance(value, str | bool):
        said = [str(value)]
    else:
        said = list(chain.from_iterable(read_slots({column: value}).values))
    texts = (" ".join(tidy(text).split()) for text in said)
    return [text for text in texts if text and text.casefold() not in DATA["missing"]]


def _said(kind: str, texts: list[str]) -> list[str]:
    """`organic: yes` says "organic", and 500 under `Volume (ml)` says "500 ml"."""
    if len(texts) != 1:
        return texts
    text, unit = texts[0], _UNIT_IN_NAME.search(kind)
    if text.casefold() in DATA["set"]:
        return [flag_text(kind)]
    if text in ("0", "1") and usual_kind(kind) in ("diet", "feature"):
        return [flag_text(kind)] * int(text)
    return [f"{text} {unit[1]}"] if unit and _FIGURE.fullmatch(text) else texts
