"""What callers get back."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, Generic, TypeVar

T = TypeVar("T")


@dataclass(frozen=True)
class Ordering(Generic[T]):
    """`modifiers[k]` is the input's item `indices[k]`.

    The first `before` of them precede the head. The probability is normalised over the
    allowed orders.
    """

    #: For a record, a dict like that of `order`.
    modifiers: list[T] | Any
    indices: list[int]
    probability: float
    source: str
    before: int = 0


@dataclass(frozen=True)
class PairDecision:
    """Which of two modifiers goes first.

    When undecided, `first` and `second` are None and the probability is 0.5.
    """

    pair: tuple[str, str]
    first: str | None
    second: str | None
    probability: float
    source: str
    reason: str
    details: Mapping[str, Any] = field(default_factory=dict)

    def __str__(self) -> str:
        verdict = (
            " ? ".join(self.pair)
            if self.first is None
            else f"{self.first} < {self.second}"
        )
        return f"{verdict}  {self.probability:.3f}  {self.source}: {self.reason}"


@dataclass(frozen=True)
class SideDecision:
    """Whether a modifier stands `before` the head, how surely, and why."""

    modifier: str
    before: bool
    probability: float
    source: str
    reason: str

    def __str__(self) -> str:
        side = "before" if self.before else "after"
        why = f"{self.probability:.3f}  {self.source}: {self.reason}"
        return f"{self.modifier} {side} the head  {why}"


@dataclass(frozen=True)
class Explanation(Generic[T]):
    """The best ordering, and the decision on each pair and on each modifier's side."""

    ordering: Ordering[T]
    pairs: list[PairDecision]
    sides: list[SideDecision] = field(default_factory=list)

    def __str__(self) -> str:
        """A line for each pair, and then for each side unless all were taken for
        granted."""
        is_plain = all(s.before and s.source == "language" for s in self.sides)
        return "\n".join(
            map(str, self.pairs if is_plain else [*self.pairs, *self.sides])
        )


@dataclass(frozen=True)
class Edit:
    """Replace `text[start:end]`, which is `before`, with `after`.

    An edit that is not `safe` is a suggestion, which a person should look at first.
    """

    start: int
    end: int
    before: str
    after: str
    confidence: float
    source: str
    safe: bool = True
    reason: str = ""
    #: For each character of `after`, its offset in the old text, or -1 if it is new.
    origins: tuple[int, ...] = field(default=(), compare=False, repr=False)

    def shifted(self, by: int) -> "Edit":
        """The same edit, in a text that has `by` more characters before it."""
        origins = tuple(at if at < 0 else at + by for at in self.origins)
        return replace(self, start=self.start + by, end=self.end + by, origins=origins)

    def as_dict(self) -> dict[str, Any]:
        """The fields that people read, as JSON data: all but `origins`."""
        return {name: value for name, value in vars(self).items() if name != "origins"}
