"""The ranker's grounds for a pair, in words.

The network weighs many things at once, and some may speak against its decision. A
reason gives only those that speak for it; `details` has them all.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from realizer_order.kit import sigmoid
from realizer_order.plugin import Reason
from realizer_order_en.lexicon import CLASSES

#: The log-odds from which a habit or a kind is worth a mention.
_NOTABLE = 0.5
#: The sightings from which two modifiers count as a phrase of their own.
_PHRASE = 3


class Steps(NamedTuple):
    """The log-odds of a pair after each step of the scoring."""

    values: float
    kinds: float
    house: float
    habits: float


class Grounds(NamedTuple):
    """All that is known of a pair. Every figure is for the first before the second."""

    pair: Sequence[str]
    known: Sequence[bool]
    #: Empty, unless the modifiers are a record's.
    kinds: Sequence[str]
    #: Empty, unless the model knows classes.
    classes: Sequence[str]
    head: str | None
    #: The counts of `LOOKUPS`.
    seen: Sequence[int]
    #: The log-odds without the counts or the head.
    alone: float
    steps: Steps

    def reversed(self) -> "Grounds":
        """The same for the second before the first."""
        return self._replace(
            pair=self.pair[::-1],
            known=self.known[::-1],
            kinds=self.kinds[::-1],
            classes=self.classes[::-1],
            seen=[self.seen[at ^ 1] for at in range(len(self.seen))],
            alone=-self.alone,
            steps=Steps._make(-odds for odds in self.steps),
        )


def reason(grounds: Grounds) -> Reason:
    """The source is that of the first ground which speaks for the decision."""
    steps = grounds.steps
    known = dict(zip(grounds.pair, grounds.known, strict=True))
    unknown = [word for word in grounds.pair if not known[word]]
    details: dict[str, object] = {}
    if any(grounds.known):
        forward, backward, a_next, b_next = grounds.seen[:4]
        details["counts"] = [forward, backward]
        details["next_to_head"] = [a_next, b_next]
        details["likeness"] = sigmoid(grounds.alone)
    details |= {"unknown": unknown, "habit": steps.habits - steps.kinds}
    if grounds.classes and any(grounds.known):
        details["classes"] = grounds.classes
    if grounds.kinds:
        details["kinds"] = steps.kinds - steps.values
    if steps.habits == 0:
        text = "the two are alike" if any(grounds.known) else "neither word is known"
        return Reason("none", text, details)

    decided = grounds if steps.habits > 0 else grounds.reversed()
    support = [*_from_records_and_habits(decided), *_from_corpora(decided)]
    sources, texts = zip(*(support or [_on_balance(decided)]), strict=True)
    if len(unknown) == 1:
        texts += (f"{unknown[0]!r} is unknown, and judged by its spelling",)
    return Reason(sources[0], "; ".join(texts), details)


def _from_records_and_habits(grounds: Grounds) -> Iterator[tuple[str, str]]:
    values, kinds, house, habits = grounds.steps
    if _speaks_for(house, habits):
        yield "habit", f"your own text favours {grounds.pair[0]!r} first"
    if grounds.kinds:
        order = "the kind {!r} before the kind {!r}".format(*grounds.kinds)
        if house != kinds and house > 0:
            yield "habit", f"your own records put {order}"
        elif kinds != values and kinds > 0:
            yield "kinds", f"with such values, people put {order}"


def _speaks_for(before: float, after: float) -> bool:
    """Whether a step adds notably to the log-odds, or tips them."""
    return after - before >= _NOTABLE or before <= 0 < after


def _from_corpora(grounds: Grounds) -> Iterator[tuple[str, str]]:
    if not any(grounds.known):
        return
    a, b = grounds.pair
    forward, backward, a_next, b_next, _, _, a_of_b, b_of_a = grounds.seen
    if forward > backward:
        sightings = f"{_times(forward)}, and after it {_times(backward)}"
        yield "counts", f"{a!r} was seen before {b!r} {sightings}"
    if grounds.alone > 0:
        share = f"{sigmoid(grounds.alone):.0%}"
        places = [list(CLASSES).index(name) for name in grounds.classes]
        if places and places[0] < places[1]:
            yield "likeness", "{} comes before {}".format(*grounds.classes)
        yield "likeness", f"words like {a!r} come before words like {b!r} ({share})"
    if b_next > a_next:
        sightings = f"{b!r} was seen {_times(b_next)} and {a!r} {_times(a_next)}"
        yield "head", f"next to {grounds.head!r}, {sightings}"
    if a_of_b >= _PHRASE and a_of_b > b_of_a:
        yield "counts", f"'{a} {b}' is itself a phrase, seen {_times(a_of_b)}"


def _on_balance(grounds: Grounds) -> tuple[str, str]:
    """For a decision that no single ground explains."""
    first = grounds.pair[0]
    if grounds.head is None:
        return "likeness", f"on balance, the two words' usage favours {first!r} first"
    return "head", f"on balance, {first!r} goes first before {grounds.head!r}"


def _times(count: int) -> str:
    if count == 1:
        return "once"
    return f"{count} times" if count < 100 else f"about {round(count, -1):,} times"
