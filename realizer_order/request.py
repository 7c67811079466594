"""What a backend is asked, and the checks that make a caller's arguments into it."""

from collections.abc import Callable, Iterable, Mapping, Sequence, Set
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
    spelt it. Otherwise it is empty. `style` is the one that the phrase is wanted in.
    """

    modifiers: tuple[str, ...]
    head: str | None = None
    context: str | None = None
    kinds: tuple[str, ...] = ()
    style: str | None = None

    def reordered(self, order: Sequence[int]) -> "Request":
        """The request for the modifiers that have these indices."""
        return self._replace(
            modifiers=tuple([self.modifiers[at] for at in order]),
            kinds=self.kinds and tuple([self.kinds[at] for at in order]),
        )


class Example(NamedTuple):
    """Modifiers in an attested order, for training.

    `labels` is the language's own note on them, such as parts of speech; it is empty
    for a user's ready order row. `kinds` and `style` are as in `Request`. The first
    `before` modifiers precede the head; with None, it says nothing of sides.
    """

    modifiers: tuple[str, ...]
    head: str | None = None
    context: str | None = None
    labels: str = ""
    kinds: tuple[str, ...] = ()
    before: int | None = None
    style: str | None = None

    @property
    def shows_order(self) -> bool:
        """Whether it has two different modifiers, or one whose side is known."""
        return len(set(self.modifiers)) > (self.before is None)


def make_request(
    modifiers: Iterable[T],
    head: str | None,
    context: str | None,
    key: Callable[[T], str] | None,
) -> tuple[list[T], Request]:
    """The caller's items as a list, and the request that stands for them."""
    items = items_of(modifiers)
    labels = tuple(items if key is None else map(key, items))
    for position, label in enumerate(labels):
        check_label(label, position, key is not None)
    return items, request_for(labels, head, context)


def request_for(
    labels: tuple[Any, ...],
    head: str | None,
    context: str | None,
    kinds: tuple[str, ...] = (),
    style: str | None = None,
) -> Request:
    """The request for modifiers that are checked already."""
    head, context = optional_text("head", head), optional_text("context", context)
    if head and len(head) > MAX_CHARACTERS:
        raise _too_long("the head", head)
    return Request(labels, head, context and context[-MAX_CHARACTERS:], kinds, style)


def check_label(label: object, place: int | str, keyed: bool) -> None:
    """Raise unless this can be a modifier's text. `keyed` says that `key` gave it."""
    if not isinstance(label, str):
        if label is None:
            remedy = "leave a missing attribute out"
        elif keyed:
            remedy = "key must return its text"
        else:
            remedy = "pass key= to give its text"
        given = type(label).__name__
        raise InputError(f"modifier {place!r} is {given}, not a string: {remedy}")
    if not label or label.isspace():
        raise InputError(f"modifier {place!r} is blank")
    if len(label) > MAX_CHARACTERS:
        raise _too_long(f"modifier {place!r}", label)


def items_of(modifiers: Iterable[T]) -> list[T]:
    """A list of the modifiers. An endless iterable is refused, not read to its end."""
    if type(modifiers) is not list:
        if isinstance(modifiers, str | bytes):
            raise InputError(
                "modifiers must be a list, not a bare string: "
                f"write [{modifiers[:40]!r}]"
            )
        # A set's order changes from run to run, and so would every tie.
        unordered = isinstance(modifiers, Mapping | set | frozenset)
        if unordered or not isinstance(modifiers, Iterable):
            given = type(modifiers).__name__
            raise InputError(f"modifiers must be a list, not {given}")
    items = list(islice(modifiers, MAX_MODIFIERS + 1))
    if len(items) > MAX_MODIFIERS:
        raise InputError(f"too many modifiers: the limit is {MAX_MODIFIERS}")
    return items


def _too_long(name: str, text: str) -> InputError:
    return InputError(
        f"{name} has {len(text):,} characters; the limit is {MAX_CHARACTERS:,}"
    )


def optional_text(name: str, value: object) -> str | None:
    """The argument if it says something, and None if it is blank."""
    if value is None:
        return None
    if not isinstance(value, str):
        raise InputError(f"{name} must be a string or None, not {type(value).__name__}")
    return value if value and not value.isspace() else None


def is_index(value: object, size: int) -> bool:
    """Whether this is a whole number below `size`. True and False are not."""
    return (
        isinstance(value, Integral)
        and not isinstance(value, bool)
        and 0 <= int(value) < size
    )


def check_pins(pinned: Iterable[Any] | None, size: int) -> Set[int]:
    """The pins as a set of indices."""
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
    """The value, if it can be a `min_confidence`."""
    if not (isinstance(value, (float, Real)) and 0 <= value <= 1):
        raise InputError(f"min_confidence must be a number from 0 to 1, not {value!r}")
    return value
