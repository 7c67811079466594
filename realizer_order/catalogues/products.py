"""From a table's rows to products, each with its title, head and attributes.

Only a column that is known to be an attribute is read, so that a private one cannot
reach a title.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import chain, count
from typing import NamedTuple

from realizer_order.catalogues.house import House
from realizer_order.catalogues.layouts import DATA, PLAIN, decoded, layout_of
from realizer_order.errors import InputError, RecordError, at_line
from realizer_order.io.decoding import tidy
from realizer_order.kinds import flag_text, fold, kind_key, usual_kind
from realizer_order.language import Language
from realizer_order.records.columns import find_column, is_bookkeeping
from realizer_order.records.tables import Record, Table
from realizer_order.request import Request, optional_text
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
_CELLS_NAMED = 5


@dataclass(frozen=True)
class Columns:
    """The columns that the user named. Without `guess`, no other is an attribute."""

    title: str | None = None
    head: str | None = None
    attributes: tuple[str, ...] = ()
    guess: bool = True

    @classmethod
    def checked(
        cls,
        title: str | None,
        head: str | None,
        attributes: Iterable[str] | None,
        guess: bool,
    ) -> "Columns":
        """From a caller's arguments."""
        is_list = isinstance(attributes, Iterable) and not isinstance(attributes, str)
        names = tuple(attributes or ()) if is_list else ()
        are_names = all(isinstance(name, str) and name.strip() for name in names)
        if attributes is not None and not (is_list and are_names):
            raise InputError("attributes must be a list of column names")
        title, head = optional_text("title", title), optional_text("head", head)
        return cls(title, head, names, guess)

    @property
    def named(self) -> list[str]:
        """Every name that the user gave."""
        return [name for name in (self.title, self.head, *self.attributes) if name]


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

    def refusal(self, language: Language, head: str | None) -> str:
        """Why it cannot be in this language, if it cannot."""
        kinds = tuple(kind for kind, values in self.attributes.items() for _ in values)
        values = tuple(chain.from_iterable(self.attributes.values()))
        try:
            language.check(Request(values, head, kinds=kinds))
        except InputError as error:
            return str(error)
        return ""


@dataclass
class ColumnNotes:
    """What was read and what was not, for a user who may have named no column."""

    attributes: dict[str, None] = field(default_factory=dict)
    passed_over: dict[str, None] = field(default_factory=dict)
    #: How many cells were broken or held no attribute, and where the first ones are.
    bad_cells: int = 0
    first_bad_cells: list[str] = field(default_factory=list)

    def warning(self) -> str | None:
        """Names the cells that were left out, if there are any."""
        if not self.bad_cells:
            return None
        more = self.bad_cells - len(self.first_bad_cells)
        cells = "; ".join(self.first_bad_cells + [f"{more:,} more"] * bool(more))
        return f"left out what is broken, or is no attribute: {cells}"


class _Roles(NamedTuple):
    """Columns as the table spells them. `kinds` has those that are attributes."""

    title: str | None
    heads: list[str]
    kinds: dict[str, str]
    options: list[tuple[str, str, str | None]]
    others: list[str]


class Catalogue:
    """A table of products. `written` is a column that is about to be replaced."""

    def __init__(
        self,
        table: Table,
        columns: Columns,
        house: House,
        lang: str,
        written: str | None = None,
    ) -> None:
        self.table, self.layout, self.notes = (
            table,
            layout_of(table.names),
            ColumnNotes(),
        )
        self._written = written
        self._columns, self._house, self._lang = columns, house, lang
        self._named = set(map(kind_key, columns.attributes))
        # Whoever names a column that is read anyway is giving the whole list.
        self._guesses = columns.guess and not any(map(self._known, columns.attributes))
        # In JSON Lines, each row may have its own keys.
        self._roles = lru_cache(256)(self._choose_roles)
        with at_line(table.header_line):
            self.roles = self._roles(table.names)

    def products(self, *needed: str) -> Iterator[Product]:
        """Every row is in one of them, and only one is held at a time.

        It is an error if the table lacks a `needed` column.
        """
        names = self.table.names
        handle = next(
            filter(None, (find_column(names, n) for n in self.layout.product)), ""
        )
        rows = self.table.records([*needed, *self._columns.named])
        for records in _by_product(rows, handle):
            with at_line(records[0].line):
                product = self._product(records)
            yield product

    def _known(self, column: str) -> str | None:
        kind = self.layout.kind_of(column)
        return kind if kind and self._house.may_say(kind) else None

    def _choose_roles(self, names: tuple[str, ...]) -> _Roles:
        layout, head = self.layout, self._columns.head
        title = find_column(names, self._columns.title or layout.title)
        own = (title, self._written and find_column(names, self._written))
        free = [n for n in names if n not in own and kind_key(n) not in self._named]
        heads = [find_column(names, head)] if head else []
        heads = heads or [find_column(free, wanted) for wanted in layout.heads]
        found = list(filter(None, heads))[: 1 if layout is PLAIN else None]
        options = []
        for number in count(1):
            parts = layout.option, layout.option_value, layout.option_shown
            kind, value, shown = (find_column(names, p.format(number)) for p in parts)
            if not (kind and value):
                break
            if self._guesses or kind_key(value) in self._named:
                options.append((kind, value, shown))
        used = {*own, *found, *chain.from_iterable(options)}
        kinds, others = {}, []
        listed = chain.from_iterable(layout.attributes.values())
        for name in dict.fromkeys([*(find_column(names, n) for n in listed), *names]):
            if not name or name in used:
                continue
            is_guessed = self._guesses and (
                self._known(name) or self._house.names(name)
            )
            if is_guessed or kind_key(name) in self._named:
                find_column(names, name)  # Refuses a name that two columns have.
                kinds[name] = layout.kind_of(name) or name
            else:
                others.append(name)
        return _Roles(title, found, kinds, options, others)

    def _product(self, records: Sequence[Record]) -> Product:
        roles = self._roles(tuple(records[0].fields))
        titled = (row for row in records if row.fields.get(roles.title or ""))
        lead = next(titled, records[0])
        attributes = self._attributes(records, lead, roles)
        filled = [name for name in roles.others if lead.fields.get(name)]
        self.notes.passed_over.update(dict.fromkeys(filled))
        others = {}
        if self._guesses and self.layout is PLAIN and not self._written:
            for name in filled:
                if isinstance(lead.fields[name], str) and not is_bookkeeping(name):
                    others[name] = _said(name, _texts(name, lead.fields[name]))
        title = self._one_text(lead, roles.title)
        head, column = self._head(lead, roles)
        columns = roles.title or "", "" if column == roles.title else column
        return Product(records, lead, title, head, attributes, others, *columns)

    def _head(self, lead: Record, roles: _Roles) -> tuple[str | None, str]:
        """The head, and its column."""
        for name in roles.heads:
            # Of "Home > Lamps, Sale", the last part of the first path.
            text = self._one_text(lead, name) or ""
            path = re.split(self.layout.choices or "$", text)[0].replace("\\,", ",")
            head = path.rpartition(" > ")[2].strip()
            is_code = head.isdigit() or fold(head) in ("uncategorized", "uncategorised")
            if head and (self.layout is PLAIN or not is_code):
                return head, name
        return None, "".join(roles.heads[:1])

    def _attributes(
        self, records: Sequence[Record], lead: Record, roles: _Roles
    ) -> Attributes:
        """What all the product's variants share."""
        variants = [
            r for r in records if any(r.fields.get(o[1]) for o in roles.options)
        ]
        found: Attributes = {}
        for kind_column, column, shown in roles.options:
            kind = self._one_text(lead, kind_column)
            if not kind and self.layout.product and lead.fields.get(column):
                raise RecordError(_APART, lead.line)
            if not kind:
                continue
            is_public = lead.fields.get(shown or "") != "0" and self._house.may_say(
                kind
            )
            if is_public or kind_key(column) in self._named:
                found[kind] = self._shared(variants, column, kind)
            else:
                self.notes.passed_over[column] = None
        options = set(map(usual_kind, found)) - {None}
        for column, kind in roles.kinds.items():
            if not found.get(kind) and usual_kind(kind) not in options:
                rows = [row for row in records if row is lead or row.fields.get(column)]
                found[kind] = self._shared(rows, column, kind)
        found = {kind: values for kind, values in found.items() if values}
        if self.layout is not PLAIN:
            found = self._house.respelt(decoded(found, self._lang))
        self.notes.attributes.update(dict.fromkeys(found))
        return found

    def _shared(self, rows: Sequence[Record], column: str, kind: str) -> list[str]:
        if len({fold(str(row.fields.get(column, ""))) for row in rows}) != 1:
            return []
        values = self._values(rows[0], column)
        if choices := self.layout.choices:
            single = (v for v in values if kind == "brand" or not re.search(choices, v))
            values = [value.replace("\\,", ",") for value in single]
        return _said(kind, values)

    def _values(self, row: Record, column: str, *, any_text: bool = False) -> list[str]:
        """A cell's texts. Only in a column that the user named is a date one."""
        any_text = any_text or kind_key(column) in self._named
        good = []
        for text in _texts(column, row.fields.get(column)):
            if _BROKEN.fullmatch(text) or (
                not any_text and _NO_ATTRIBUTE.fullmatch(text)
            ):
                self.notes.bad_cells += 1
                if len(self.notes.first_bad_cells) < _CELLS_NAMED:
                    place = f"{text[:40]!r} in line {row.line}, column {column!r}"
                    self.notes.first_bad_cells.append(place)
            else:
                good.append(text)
        return good

    def _one_text(self, row: Record, column: str | None) -> str | None:
        texts = self._values(row, column, any_text=True) if column else []
        if len(texts) > 1:
            raise InputError(f"{column!r} must hold one text, not {len(texts)}")
        return texts[0] if texts else None


_APART = "a variant stands apart from its product's first row: sort the rows by handle"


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
