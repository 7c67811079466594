"""A caller's modifiers, as a list or a record, read into slots to be ordered."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from dataclasses import dataclass, field
from itertools import islice
from numbers import Number
from typing import Any, NamedTuple

import numpy as np

from realizer_order.errors import InputError
from realizer_order.kinds import flag_text
from realizer_order.request import (
    MAX_CHARACTERS,
    MAX_MODIFIERS,
    Request,
    check_label,
    check_pins,
    items_of,
    request_for,
)

#: Gives the text of one of the caller's own objects.
Key = Callable[[Any], Any] | None


@dataclass(frozen=True)
class Phrase:
    """A modifier that has modifiers of its own, as a list or a record."""

    head: str | None
    modifiers: Iterable[Any] = ()
    determiner: str | None = field(default=None, kw_only=True)


class Slots(NamedTuple):
    """The modifiers that have something to say.

    `items` are the caller's objects. `values` has what each one says: one text or
    `Phrase`, or several for a kind that holds a list. `keys` has every key of a record,
    the missing too, and is None for a list.
    """

    items: list[Any]
    values: Sequence[Sequence[Any]]
    kinds: tuple[str, ...] = ()
    keys: list[str] | None = None
    has_phrases: bool = False

    def request(
        self, head: str | None, context: str | None = None, style: str | None = None
    ) -> Request:
        """A kind's first value stands for all of its values."""
        labels = tuple([values[0] for values in self.values])
        return request_for(labels, head, context, self.kinds, style)

    def arranged(self, order: Sequence[int]) -> Any:
        """The caller's objects in this order: a dict for a record, or else a list."""
        if self.keys is None:
            return [self.items[slot] for slot in order]
        return {self.kinds[slot]: self.items[slot] for slot in order}

    def places(self, order: Sequence[int]) -> list[int]:
        """Where each of these slots stood in the input, missing values counted."""
        if self.keys is None:
            return list(order)
        return [self.keys.index(self.kinds[slot]) for slot in order]

    def pins(self, pinned: Iterable[int | str] | None) -> Set[int]:
        """The pinned slots. In a record, a pin is a key or the index of one."""
        if self.keys is None or isinstance(pinned, str):
            return check_pins(pinned, len(self.items))
        if isinstance(pinned, Iterable):
            pinned = [_place_of(pin, self.keys) for pin in pinned]
        kinds = {self.keys[pin] for pin in check_pins(pinned, len(self.keys))}
        return {slot for slot, kind in enumerate(self.kinds) if kind in kinds}


def read_slots(modifiers: Iterable[Any], key: Key = None) -> Slots:
    """Raises `InputError` for what is neither a list of modifiers nor a record."""
    if type(modifiers) is not list and isinstance(modifiers, Mapping):
        return _read_record(modifiers, key)
    items = items_of(modifiers)
    values = []
    has_phrases = False
    for position, item in enumerate(items):
        value = item if key is None or isinstance(item, Phrase) else key(item)
        if isinstance(value, Phrase):
            has_phrases = True
        else:
            check_label(value, position, key is not None)
        values.append((value,))
    return Slots(items, values, (), None, has_phrases)


def is_missing(value: object) -> bool:
    """Whether a value says nothing. Zero says something.

    False comes from `flag and "organic"`, and NaN or NA from a data frame's empty cell.
    """
    if isinstance(value, str):
        return not value or value.isspace()
    if isinstance(value, bool | np.bool_):
        return not value
    if isinstance(value, Number):
        return value != value
    return value is None or type(value).__name__ in ("NAType", "NaTType")


def _read_record(record: Mapping[Any, Any], key: Key) -> Slots:
    items, values, kinds = [], [], []
    count = 0
    for kind, item in record.items():
        if not isinstance(kind, str):
            raise InputError(f"a record's kinds must be strings, not {kind!r:.40}")
        if len(kind) > MAX_CHARACTERS:
            raise InputError(f"a kind is longer than the limit of {MAX_CHARACTERS:,}")
        if said := _values(kind, item, key):
            items.append(item)
            values.append(said)
            kinds.append(kind)
            count += len(said)
        if count > MAX_MODIFIERS:
            raise InputError(f"too many values: the limit is {MAX_MODIFIERS}")
    has_phrases = any(isinstance(value, Phrase) for said in values for value in said)
    return Slots(items, values, tuple(kinds), list(record), has_phrases)


def _values(kind: str, item: object, key: Key) -> list[str | Phrase]:
    """What one kind says. With a `key`, a tuple is the caller's own object."""
    several = list if key else (list, tuple, np.ndarray)
    entries: Any = item if isinstance(item, several) else [item]
    present = (entry for entry in entries if not is_missing(entry))
    said = []
    for entry in islice(present, MAX_MODIFIERS + 1):
        value = entry if key is None or isinstance(entry, Phrase) else key(entry)
        if not is_missing(value):
            said.append(_text(kind, value))
    return said


def _text(kind: str, value: object) -> str | Phrase:
    if isinstance(value, str):
        check_label(value, kind, False)
        return value
    if isinstance(value, Phrase):
        return value
    if isinstance(value, bool | np.bool_):
        return _text(kind, flag_text(kind))
    if isinstance(value, Number):
        return str(value)
    if isinstance(value, Mapping):
        fault = "a nested mapping: give each of its entries a kind of its own"
    else:
        fault = f"{type(value).__name__}: give a string, a number or a list of them"
    raise InputError(f"the value of {kind!r} is {fault}")


def _place_of(pin: int | str, keys: list[str]) -> int:
    if not isinstance(pin, str):
        return pin
    if pin not in keys:
        raise InputError(f"the pinned kind {pin!r} is not in the record")
    return keys.index(pin)
