"""From a template's values, which may be undefined or markup, to plain modifiers."""

from collections.abc import Iterable, Mapping, Sized
from numbers import Number
from typing import Any, NamedTuple

import numpy as np
from jinja2 import Environment, Undefined
from jinja2.filters import make_attrgetter

from realizer_order.errors import InputError
from realizer_order.jinja.markup import is_markup, plain_text
from realizer_order.ordering.trees import MAX_DEPTH, MAX_PHRASES
from realizer_order.request import check_pins
from realizer_order.slots import Phrase, is_missing


class Attributes(NamedTuple):
    """A list or a record, as the template gave it and as an `Orderer` takes it.

    `items` has the template's objects that say something, by their kind or their index
    as written. `parts` has, for each, the values that show in the phrase.
    """

    said: list[Any] | dict[str, Any]
    items: dict[Any, Any]
    parts: dict[Any, list[Any]]
    size: int

    def pins(self, pinned: Iterable[Any] | None) -> Iterable[Any]:
        """Pins that count in the list as written, for the list without its gaps."""
        if isinstance(self.said, Mapping):
            return () if pinned is None else list(pinned)
        pins = check_pins(pinned, self.size)
        return [at for at, index in enumerate(self.items) if index in pins]


class Reader:
    """Reads one filter's input. `attribute` names the field with each item's text."""

    def __init__(self, environment: Environment, attribute: str | int | None) -> None:
        self._value_of = make_attrgetter(environment, attribute)
        self._phrases = 0

    def read(self, items: Any, depth: int = 0) -> Attributes:
        """From a list, a record, or nothing."""
        if _is_nothing(items):
            return Attributes([], {}, {}, 0)
        if isinstance(items, Mapping):
            return self._record(items, depth)
        # A set's order changes from run to run, and so would every tie.
        refused = isinstance(items, str | bytes | set | frozenset)
        if refused or not isinstance(items, Iterable):
            raise InputError(
                "the filter takes a record or a list of attributes, "
                f"not {type(items).__name__}"
            )
        listed = list(items)
        said, present, parts = [], {}, {}
        for index, item in enumerate(listed):
            modifier, shown = self._modifier(index, item, depth)
            if modifier is not None:
                said.append(modifier)
                present[index], parts[index] = item, shown
        return Attributes(said, present, parts, len(listed))

    def _record(self, record: Mapping[Any, Any], depth: int) -> Attributes:
        said, present, parts = {}, {}, {}
        for kind, item in record.items():
            entries = item if isinstance(item, list | tuple | np.ndarray) else [item]
            read = [self._modifier(kind, entry, depth) for entry in entries]
            said[kind] = [modifier for modifier, _ in read if modifier is not None]
            if said[kind]:
                present[kind] = item
                parts[kind] = [part for _, shown in read for part in shown]
        return Attributes(said, present, parts, len(record))

    def _modifier(
        self, place: Any, item: Any, depth: int
    ) -> tuple[str | Phrase | None, list[Any]]:
        """What an item says, if anything, and the values that show."""
        is_bare = isinstance(item, Phrase) or _is_empty(item)
        value = item if is_bare else self._value_of(item)
        if isinstance(value, Phrase):
            return self._phrase(value, depth + 1)
        if _is_empty(value):
            return None, []
        is_text = isinstance(value, str | Number) or is_markup(value)
        if value is True or not is_text:
            raise InputError(
                f"attribute {place!r} is {type(value).__name__}, "
                "not text or a number: see attribute="
            )
        return text_of(value), [value]

    def _phrase(self, phrase: Phrase, depth: int) -> tuple[Phrase | None, list[Any]]:
        self._phrases += 1
        if depth > MAX_DEPTH or self._phrases > MAX_PHRASES:
            raise InputError(
                f"the tree contains itself, or is past the limits of {MAX_DEPTH} "
                f"levels and {MAX_PHRASES:,} phrases"
            )
        inner = self.read(phrase.modifiers, depth)
        head, determiner = text_of(phrase.head), text_of(phrase.determiner)
        if not (head or inner.items):
            return None, []
        shown = [part for parts in inner.parts.values() for part in parts]
        shown = [phrase.determiner, *shown, phrase.head]
        return Phrase(head, inner.said, determiner=determiner), shown


def given(value: Any) -> Any:
    """None for an undefined argument, unless the environment is strict about those."""
    if isinstance(value, Undefined):
        str(value)  # StrictUndefined raises here.
        return None
    return value


def text_of(value: Any) -> str | None:
    """The words that a value shows, without tags."""
    return None if given(value) is None else plain_text(value)


def _is_nothing(items: Any) -> bool:
    return isinstance(items, Undefined) or is_missing(items)


def _is_empty(value: Any) -> bool:
    if isinstance(value, Undefined):
        return True
    if is_markup(value):
        return not plain_text(value)
    return is_missing(value) or (isinstance(value, Sized) and not len(value))
