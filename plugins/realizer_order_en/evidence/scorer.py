"""What a model holds, the three stages as look-ups in it, and their reasons."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields
from functools import cached_property
from itertools import combinations
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.plugin import (
    Model,
    ModelSource,
    PairScores,
    Reason,
    Request,
    open_model,
    pack_words,
    unpack_words,
)
from realizer_order_data import FOLDER
from realizer_order_en.evidence.base_forms import known_forms

VERSION = 1
_SHIPPED = FOLDER / "en-evidence.model"
NO_PATH = 255
DIRECT_LEVELS = 14
#: Where each level of the closure's strength starts, in how much cheaper the winning
#: direction is.
MARGINS = (1, 2, 3, 5, 8, 12, 20, 40)
#: For each stage. The closure's last level is for a path with none back.
LEVELS = {"direct": DIRECT_LEVELS, "closure": len(MARGINS) + 1, "clustering": 1}
_MAX_NEIGHBOURS = 32
#: The rows of `costs`: for arcs from a word to an earlier one, and for those back.
_OUTWARD, _INWARD = 0, 1

Array = NDArray[Any]


class Outcome(NamedTuple):
    """`strength` is a level from 1, and is negative if `b` goes first."""

    stage: str
    strength: int
    a: int
    b: int

    def turned(self) -> "Outcome":
        """The same, said of the pair the other way round."""
        return Outcome(self.stage, -self.strength, self.b, self.a)


class Route(NamedTuple):
    """A cheapest path's cost, and where it enters and leaves the table of distances."""

    cost: int
    entry: int = 0
    exit: int = 0


@dataclass(frozen=True, kw_only=True, eq=False)
class Tables:
    """The scorer. Its words are indices, the most often paired first.

    The pairs of word a with earlier words b are `starts[a]:starts[a + 1]` of
    `partners`, `strengths`, `counts` and `costs`; the last two have a row for a before
    b, and one for b before a. `distances` is the closure of the first words.
    `accuracies` has a row for each stage, by level.
    """

    words: list[str]
    forms: dict[str, str]
    starts: Array
    partners: Array
    strengths: Array
    counts: Array
    costs: Array
    distances: Array
    classes: Array
    votes: Array
    accuracies: Array

    def to_model(self) -> Model:
        """The tables as arrays."""
        arrays = {field.name: getattr(self, field.name) for field in fields(self)}
        arrays["words"] = pack_words(self.words)
        arrays["forms"] = pack_words(
            [word for pair in self.forms.items() for word in pair]
        )
        return Model(backend="evidence", lang="en", version=VERSION, arrays=arrays)

    @classmethod
    def from_model(cls, model: Model) -> "Tables":
        """Raises if the arrays do not fit together."""
        arrays: dict[str, Any] = dict(model.arrays)
        words = unpack_words(arrays.pop("words"))
        forms = unpack_words(arrays.pop("forms"))
        tables = cls(
            words=words, forms=dict(zip(forms[::2], forms[1::2], strict=True)), **arrays
        )
        tables._check()
        return tables

    def score(self, requests: Sequence[Request], /) -> list[PairScores]:
        """A pair that only clustering orders is tentative."""
        answers = []
        for request in requests:
            outcomes = list(self._verdicts(request))
            tentative = [
                at
                for at, one in enumerate(outcomes)
                if one and one.stage == "clustering"
            ]
            answers.append(PairScores([*map(self._probability, outcomes)], tentative))
        return answers

    def explain(self, request: Request) -> list[Reason]:
        """The sightings, the path or the classes that decided each pair."""
        pairs = combinations(request.modifiers, 2)
        return [
            self._reason(outcome) if outcome else self._undecided(pair)
            for pair, outcome in zip(pairs, self._verdicts(request), strict=True)
        ]

    def decide(self, firsts: list[int], seconds: list[int]) -> Outcome | None:
        """The outcome of the first stage that has one.

        `firsts` may stand for one modifier and `seconds` for the other, the best first.
        """
        pairs = [(a, b) for a in firsts for b in seconds if a != b]
        for stage in LEVELS:
            for a, b in pairs:
                if strength := getattr(self, stage)(a, b):
                    return Outcome(stage, strength, a, b)
        return None

    def direct(self, a: int, b: int) -> int:
        """The strength of the direct evidence for a before b."""
        at = self._find(a, b)
        return 0 if at is None else int(self.strengths[at]) * (1 if a > b else -1)

    def sightings(self, a: int, b: int) -> tuple[int, int]:
        """How often a came before b, and after it."""
        at = self._find(a, b)
        forward, backward = (0, 0) if at is None else self.counts[:, at].tolist()
        return (forward, backward) if a > b else (backward, forward)

    def closure(self, a: int, b: int) -> int:
        """The strength of the closure for a before b."""
        there, back = self.route(a, b).cost, self.route(b, a).cost
        level = (
            LEVELS["closure"]
            if max(there, back) == NO_PATH
            else bisect_right(MARGINS, abs(there - back))
        )
        return level * ((there < back) - (back < there))

    def clustering(self, a: int, b: int) -> int:
        """1 if a's class precedes b's, -1 if it follows, else 0."""
        return int(np.sign(self.votes[self.classes[a], self.classes[b]]))

    def route(self, a: int, b: int) -> Route:
        """A word outside the table is joined to it through its neighbours."""
        if max(a, b) < len(self.distances):
            return Route(int(self.distances[a, b]), a, b)
        entries, to_entry = self._neighbours(a, _OUTWARD)
        exits, from_exit = self._neighbours(b, _INWARD)
        if not (len(entries) and len(exits)):
            return Route(NO_PATH)
        costs = self.distances[entries[:, None], exits] + to_entry[:, None] + from_exit
        row, column = divmod(int(costs.argmin()), len(exits))
        return Route(
            min(int(costs[row, column]), NO_PATH), int(entries[row]), int(exits[column])
        )

    def path(self, a: int, b: int) -> list[int]:
        """The words along the cheapest path from a to b."""
        _, entry, last = self.route(a, b)
        path = [entry]
        remaining = self.distances[:, last].astype(np.int16)
        while path[-1] != last and len(path) < NO_PATH:
            path.append(int((self._arcs[path[-1]] + remaining).argmin()))
        return list(dict.fromkeys([a, *path, b]))

    def _probability(self, outcome: Outcome | None) -> float:
        """That `outcome.a` goes first."""
        if outcome is None:
            return 0.5
        stage = list(LEVELS).index(outcome.stage)
        accuracy = float(self.accuracies[stage, abs(outcome.strength) - 1])
        return accuracy if outcome.strength > 0 else 1 - accuracy

    def rows(self) -> Array:
        """The later word of each pair."""
        return np.repeat(np.arange(len(self.words)), np.diff(self.starts))

    @cached_property
    def _index(self) -> dict[str, int]:
        index = {word: at for at, word in enumerate(self.words)}
        return index | {form: index[base] for form, base in self.forms.items()}

    def _verdicts(self, request: Request) -> Iterator[Outcome | None]:
        words = [
            [self._index[form] for form in known_forms(unit, self._index)]
            for unit in request.modifiers
        ]
        for a, b in combinations(words, 2):
            # Which stand-ins are tried first must not depend on the order of the input.
            outcome = self.decide(*sorted([a, b])) if a != b else None
            yield outcome.turned() if outcome and a > b else outcome

    def _reason(self, outcome: Outcome) -> Reason:
        stage, _, a, b = outcome if outcome.strength > 0 else outcome.turned()
        first, second = words = [self.words[a], self.words[b]]
        if stage == "direct":
            counts = list(self.sightings(a, b))
            share = f"{counts[0]:,} of {sum(counts):,}"
            text = f"{first} came before {second} in {share} sightings"
            return Reason(stage, text, {"words": words, "counts": counts})
        if stage == "closure":
            path = [self.words[word] for word in self.path(a, b)]
            text = f"the cheapest path is {' < '.join(path)}"
            return Reason(stage, text, {"words": words, "path": path})
        x, y = classes = self.classes[[a, b]].tolist()
        votes = int(self.votes[x, y])
        text = (
            f"{first} is in class {x} and {second} in class {y}, "
            f"which it precedes by {votes:,} votes"
        )
        return Reason(stage, text, {"words": words, "classes": classes, "votes": votes})

    def _undecided(self, pair: Sequence[str]) -> Reason:
        text = "no stage orders this pair"
        if unknown := [unit for unit in pair if not known_forms(unit, self._index)]:
            text = f"never seen with another modifier: {', '.join(unknown)}"
        return Reason("none", text, {"unknown": unknown})

    def _find(self, a: int, b: int) -> int | None:
        row, column = max(a, b), min(a, b)
        start, end = self.starts[row : row + 2].tolist()
        at = bisect_left(self.partners, column, start, end)
        return at if at < end and self.partners[at] == column else None

    def _neighbours(self, word: int, way: int) -> tuple[Array, Array]:
        """The table's words that this one has its cheapest arcs with, and the costs."""
        if word < len(self.distances):
            return np.array([word]), np.zeros(1, np.int16)
        start, end = self.starts[word : word + 2].tolist()
        end = bisect_left(self.partners, len(self.distances), start, end)
        costs = self.costs[way, start:end]
        cheapest = costs.argsort(kind="stable")[:_MAX_NEIGHBOURS]
        return self.partners[start:end][cheapest], costs[cheapest].astype(np.int16)

    @cached_property
    def _arcs(self) -> Array:
        arcs = np.full(self.distances.shape, NO_PATH, np.uint8)
        inside = slice(self.starts[len(arcs)])
        a, b = self.rows()[inside], self.partners[inside]
        arcs[a, b], arcs[b, a] = self.costs[:, inside]
        return arcs

    def _check(self) -> None:
        words, pairs = len(self.words), len(self.partners)
        core, classes = len(self.distances), len(self.votes)
        fits = (
            all(
                array.dtype.kind in "iu"
                for array in (self.starts, self.partners, self.classes)
            )
            and (self.partners.ndim, self.votes.ndim) == (1, 2)
            and self.starts.shape == (words + 1,)
            and np.diff(self.starts, prepend=0, append=pairs).min() >= 0
            and self.partners.max(initial=-1) < words
            and self.strengths.shape == (pairs,)
            and np.abs(self.strengths).max(initial=0) <= DIRECT_LEVELS
            and self.counts.shape == self.costs.shape == (2, pairs)
            and self.distances.shape == (core, min(core, words))
            and self.classes.shape == (words,)
            and self.classes.max(initial=0) < classes == self.votes.shape[1]
            and self.accuracies.shape == (len(LEVELS), DIRECT_LEVELS)
            and set(self.forms.values()) <= self._index.keys()
            and ((self.accuracies > 0.5) & (self.accuracies < 1)).all()
        )
        if not fits:
            raise ValueError("its tables do not fit each other")


def load(model: ModelSource | None) -> Tables:
    """The shipped model is opened once for the whole process."""
    return open_model(
        model or _SHIPPED,
        Tables.from_model,
        backend="evidence",
        version=VERSION,
        shipped=_SHIPPED,
    )
