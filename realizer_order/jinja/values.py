"""From a template's values, which may be undefined or markup, to plain modifiers."""

from collections.abc import Iterable, Iterator, Mapping, Sized
from numbers import Number
from typing import Any

import numpy as np
from jinja2 import Environment, Undefined
from jinja2.filters import make_attrgetter

from realizer_order.errors import InputError
from realizer_order.jinja.markup import is_markup, plain_text
from realizer_order.ordering.trees import MAX_DEPTH, MAX_PHRASES
from realizer_order.request import check_pins
from realizer_order.slots import Phrase, is_missing


class Shown(str):
    """The words that a template's `value` shows, without tags."""

    value: Any


class Attributes:
    """A filter's list or record. `said` is the same as an `Orderer` takes it.

    `attribute` names the field with each item's text.
    """

    def __init__(self, items: Any, environment: Environment, attribute: Any) -> None:
        self._value_of = make_attrgetter(environment, attribute)
        self._phrases = 0
        self._items = _collection(items)
        self._read = self._modifiers(self._items, 0)
        self.said = _said(self._items, self._read)

    def pins(self, pinned: Iterable[Any] | None) -> list[Any]:
        """Pins that count in the list as written, for the list without its gaps."""
        if isinstance(self._items, Mapping):
            return [] if pinned is None else list(pinned)
        pins = check_pins(pinned, len(self._items))
        return [at for at, index in enumerate(self._read) if index in pins]

    def own(self, ordered: Any) -> Any:
        """The template's own items, for some of `said` in a new order."""
        if isinstance(ordered, Mapping):
            return {kind: self._items[kind] for kind in ordered}
        places = {id(modifier): index for index, modifier in self._read.items()}
        return [self._items[places[id(modifier)]] for modifier in ordered]

    def _modifiers(self, items: Any, depth: int) -> dict[Any, Any]:
        """What a record says by kind, or a list by its index as written."""
        if not isinstance(items, Mapping):
            read = (self._modifier(at, item, depth) for at, item in enumerate(items))
            return {at: modifier for at, modifier in enumerate(read) if modifier}
        record = {}
        for kind, item in items.items():
            entries = item if isinstance(item, list | tuple | np.ndarray) else [item]
            read = (self._modifier(kind, entry, depth) for entry in entries)
            record[kind] = list(filter(None, read))
        return record

    def _modifier(self, place: Any, item: Any, depth: int) -> Any:
        is_bare = isinstance(item, Phrase) or _is_empty(item)
        value = item if is_bare else self._value_of(item)
        if isinstance(value, Phrase):
            return self._phrase(value, depth + 1)
        if _is_empty(value):
            return None
        is_true = isinstance(value, bool | np.bool_)
        # In a record, True says its kind.
        if is_true and isinstance(place, str):
            return True
        if is_true or not (isinstance(value, str | Number) or is_markup(value)):
            raise InputError(
                f"attribute {place!r} is {type(value).__name__}, "
                "not text or a number: see attribute="
            )
        return text_of(value)

    def _phrase(self, phrase: Phrase, depth: int) -> Phrase | None:
        self._phrases += 1
        if depth > MAX_DEPTH or self._phrases > MAX_PHRASES:
            raise InputError(
                f"the tree contains itself, or is past the limits of {MAX_DEPTH} "
                f"levels and {MAX_PHRASES:,} phrases"
            )
        items, head = _collection(phrase.modifiers), text_of(phrase.head)
        read = self._modifiers(items, depth)
        if not (head or any(read.values())):
            return None
        return Phrase(head, _said(items, read), determiner=text_of(phrase.determiner))


def given(value: Any) -> Any:
    """None for an undefined argument, unless the environment is strict about those."""
    if isinstance(value, Undefined):
        str(value)  # StrictUndefined raises here.
        return None
    return value


def text_of(value: Any) -> Shown | None:
    """None for a value that is not given."""
    if given(value) is None:
        return None
    shown = Shown(plain_text(value))
    shown.value = value
    return shown


def values_in(said: Any) -> Iterator[Any]:
    """The template's values that show in a modifier, a list or a record of them."""
    if isinstance(said, Phrase):
        said = [said.determiner, said.modifiers, said.head]
    if isinstance(said, list | dict):
        for each in said.values() if isinstance(said, dict) else said:
            yield from values_in(each)
    elif said and isinstance(said, Shown):
        yield said.value


def _collection(items: Any) -> Any:
    if isinstance(items, Undefined) or is_missing(items):
        return []
    # A set's order changes from run to run, and so would every tie.
    refused = isinstance(items, str | bytes | set | frozenset)
    if refused or not isinstance(items, Iterable):
        raise InputError(
            "the filter takes a record or a list of attributes, "
            f"not {type(items).__name__}"
        )
    return items if isinstance(items, Mapping) else list(items)


def _said(items: Any, read: dict[Any, Any]) -> Any:
    return read if isinstance(items, Mapping) else list(read.values())


def _is_empty(value: Any) -> bool:
    if isinstance(value, Undefined):
        return True
    if is_markup(value):
        return not plain_text(value)
    return is_missing(value) or (isinstance(value, Sized) and not len(value))
