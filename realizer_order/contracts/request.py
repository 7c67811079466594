"""What a backend is asked, and the checks that make a caller's arguments into it."""

from collections.abc import Callable, Iterable, Mapping, Set
from itertools import islice
from numbers import Integral, Real
from typing import Any, NamedTuple, TypeVar

from realizer_order.errors import InputError

MAX_MODIFIERS = 64
MAX_CHARACTERS = 10_000

T = TypeVar("T")


class Request(NamedTuple):
    """One group to order.

    No modifier is blank, and a blank head or context arrives as None.

    If the caller gave a record, `kinds` has the kind of each modifier, as the caller
    spelt it. Otherwise it is empty.
    """

    modifiers: tuple[str, ...]
    head: str | None = None
    context: str | None = None
    kinds: tuple[str, ...] = ()


def make_request(
    modifiers: Iterable[T],
    head: str | None,
    context: str | None,
    key: Callable[[T], str] | None,
) -> tuple[list[T], Request]:
    """The caller's items as a list, and the request that stands for them."""
    items = _items(modifiers)
    labels: tuple[Any, ...] = tuple(items if key is None else map(key, items))
    for position, label in enumerate(labels):
        if not isinstance(label, str):
            remedy = (
                "pass key= to give its text"
                if key is None
                else "key must return its text"
            )
            remedy = "leave a missing attribute out" if label is None else remedy
            raise InputError(
                f"modifier {position} is {type(label).__name__}, not a string: {remedy}"
            )
        if not label or label.isspace():
            raise InputError(f"modifier {position} is blank")
        if len(label) > MAX_CHARACTERS:
            raise InputError(
                f"modifier {position} has {len(label):,} characters; the limit is {MAX_CHARACTERS:,}"
            )
    head, context = optional_text("head", head), optional_text("context", context)
    if head and len(head) > MAX_CHARACTERS:
        raise InputError(
            f"the head has {len(head):,} characters; the limit is {MAX_CHARACTERS:,}"
        )
    return items, Request(labels, head, context and context[-MAX_CHARACTERS:])


def _items(modifiers: Iterable[T]) -> list[T]:
    if type(modifiers) is not list:
        if isinstance(modifiers, str | bytes):
            raise InputError(
                f"modifiers must be a list, not a bare string: write [{modifiers[:40]!r}]"
            )
        # A set's order changes from run to run, and so would every tie.
        if isinstance(modifiers, Mapping | set | frozenset) or not isinstance(
            modifiers, Iterable
        ):
            raise InputError(
                f"modifiers must be a list, not {type(modifiers).__name__}"
            )
    items = list(islice(modifiers, MAX_MODIFIERS + 1))
    if len(items) > MAX_MODIFIERS:
        raise InputError(f"too many modifiers: the limit is {MAX_MODIFIERS}")
    return items


def optional_text(name: str, value: object) -> str | None:
    if value is None:
        return None
    if not isinstance(value, str):
        raise InputError(f"{name} must be a string or None, not {type(value).__name__}")
    return value if value and not value.isspace() else None


def is_index(value: object, size: int) -> bool:
    return (
        isinstance(value, Integral)
        and not isinstance(value, bool)
        and 0 <= int(value) < size
    )


def check_pins(pinned: Iterable[int] | None, size: int) -> Set[int]:
    if pinned is None or (type(pinned) is tuple and not pinned):
        return frozenset()
    if isinstance(pinned, str) or not isinstance(pinned, Iterable):
        raise InputError(
            f"pinned must be a list of indices, not {type(pinned).__name__}"
        )
    pins = set()
    for pin in pinned:
        if not is_index(pin, size):
            raise InputError(
                f"pinned index {pin!r} is not the index of one of the {size} modifiers"
            )
        pins.add(int(pin))
    return pins


def check_confidence(value: float) -> float:
    if not (isinstance(value, (float, Real)) and 0 <= value <= 1):
        raise InputError(f"min_confidence must be a number from 0 to 1, not {value!r}")
    return value
