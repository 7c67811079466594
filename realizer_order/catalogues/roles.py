"""Which of a catalogue's columns hold the title, the head and the attributes.

Only a column that is known to be an attribute is read, so that a private one cannot
reach a title.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import chain, count
from typing import NamedTuple

from realizer_order.catalogues.house import House
from realizer_order.catalogues.layouts import PLAIN, TableLayout
from realizer_order.errors import InputError
from realizer_order.kinds import kind_key
from realizer_order.records.columns import find_column
from realizer_order.request import optional_text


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

    def adds(self, column: str) -> bool:
        """Whether the user named it as an attribute."""
        return kind_key(column) in map(kind_key, self.attributes)


class Option(NamedTuple):
    """The columns of an attribute whose kind is itself in a cell."""

    kind: str
    value: str
    shown: str


class Roles(NamedTuple):
    """Columns as the table spells them. One that it lacks is the empty string."""

    title: str
    heads: list[str]
    #: The attributes, each with its kind.
    kinds: dict[str, str]
    options: list[Option]
    passed_over: list[str]
    #: False if the user gave the whole list of attributes.
    guessed: bool


def choose_roles(
    layout: TableLayout,
    columns: Columns,
    house: House,
    written: str,
    names: tuple[str, ...],
) -> Roles:
    """`written` is a column that is about to be replaced, and is no attribute."""

    def find(wanted: str) -> str:
        return (wanted and find_column(names, wanted)) or ""

    def is_known(column: str) -> bool:
        kind = layout.kind_of(column)
        return kind is not None and house.may_say(kind)

    # Whoever names a column that is read anyway is giving the whole list.
    guessed = columns.guess and not any(map(is_known, columns.attributes))
    title = find(columns.title or layout.title)
    taken = {"", title, find(written)}
    likely = (
        n for n in map(find, layout.heads) if n not in taken and not columns.adds(n)
    )
    heads = list(filter(None, [find(columns.head)]) if columns.head else likely)
    # In a plain catalogue, `name` does not stand in for an empty `product`.
    heads = heads[:1] if layout is PLAIN else heads
    options = []
    for number in count(1):
        option = Option(*(find(pattern.format(number)) for pattern in layout.option))
        if not (option.kind and option.value):
            break
        if guessed or columns.adds(option.value):
            options.append(option)
    taken.update(heads, *options)
    kinds, passed_over = {}, []
    for name in [*map(find, chain(*layout.attributes.values())), *names]:
        if name in taken:
            continue
        taken.add(name)
        if columns.adds(name) or (guessed and (is_known(name) or house.names(name))):
            # `find` refuses a name that two columns have.
            kinds[find(name)] = layout.kind_of(name) or name
        else:
            passed_over.append(name)
    return Roles(title, heads, kinds, options, passed_over, guessed)
