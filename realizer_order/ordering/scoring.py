"""Asks a backend, checks its answers, applies the language's guards, and remembers."""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations
from types import MappingProxyType
from typing import NamedTuple

from realizer_order.backend import (
    OrderScores,
    PairScores,
    Reason,
    Scorer,
    Scores,
)
from realizer_order.errors import PluginError
from realizer_order.kit import sigmoid
from realizer_order.language import Bond, Language
from realizer_order.request import Request

#: (before, after) pairs of indices, each with a note on who wants it or why.
Pairs = Mapping[tuple[int, int], str]

NO_PAIRS: Pairs = MappingProxyType({})
#: A guard outweighs a backend's opinions, but is no constraint: pins and rules win.
_GUARD_LOG_ODDS = 27.0
#: Larger requests seldom repeat, and leaving them out bounds the cache's memory.
_CACHED_MODIFIERS, _CACHED_CHARACTERS = 8, 400


class Answer(NamedTuple):
    """A backend's scores, in which the `guarded` pairs have been made all but sure."""

    scores: Scores
    guarded: Pairs = NO_PAIRS


class _Cache:
    """Holds up to `size` entries, in two generations, and needs no lock.

    When the young generation is full, the old one is dropped, and so is every entry
    that nobody asked for meanwhile. Threads that race can only lose an entry.
    """

    def __init__(self, size: int) -> None:
        self._generation = size // 2
        self._young: dict[Request, Answer] = {}
        self._old: dict[Request, Answer] = {}

    def get(self, key: Request) -> Answer | None:
        """None if the entry is not there."""
        value = self._young.get(key)
        if value is None and (value := self._old.get(key)) is not None:
            self.put(key, value)
        return value

    def put(self, key: Request, value: Answer) -> None:
        """Add an entry."""
        if len(self._young) >= self._generation:
            self._old, self._young = self._young, {}
        self._young[key] = value


class Scoring:
    """A loaded backend. With a `cache_size`, a repeated request does not reach it."""

    def __init__(
        self,
        name: str,
        scorer: Scorer,
        language: Language | None = None,
        cache_size: int = 0,
    ) -> None:
        self.name, self.scorer, self.language = name, scorer, language or Language()
        self._cache = _Cache(cache_size) if cache_size > 1 else None

    def answer(self, request: Request) -> Answer:
        """`answers` for one request, without the bookkeeping of a batch."""
        return (self._cache and self._cache.get(request)) or self._ask([request])[0]

    def answers(self, requests: Sequence[Request]) -> list[Answer]:
        """The backend gets one batch, with the requests that are not remembered."""
        if self._cache is None:
            return self._ask(requests)
        known = {request: self._cache.get(request) for request in requests}
        new = [request for request, answer in known.items() if answer is None]
        fresh = dict(zip(new, self._ask(new), strict=True))
        return [known[request] or fresh[request] for request in requests]

    def reasons(self, request: Request) -> Sequence[Reason]:
        """The backend's reason for each pair."""
        pairs = math.comb(len(request.modifiers), 2)
        if not (pairs and hasattr(self.scorer, "explain")):
            return [Reason(self.name, "the backend gives no reasons")] * pairs
        reasons: Sequence[Reason] = self.scorer.explain(request)
        if len(reasons) != pairs:
            raise self._blame(f"must explain each of the {pairs} pairs")
        return reasons

    def _ask(self, requests: Sequence[Request]) -> list[Answer]:
        if not requests:
            return []
        given = self.scorer.score(requests)
        if not isinstance(given, (list, tuple)) or len(given) != len(requests):
            raise self._blame("must return a list with one answer for each request")
        answers = []
        for request, scores in zip(requests, given, strict=True):
            size, asked = len(request.modifiers), request
            if fault := _fault(scores, size):
                raise self._blame(f"answered {[*request.modifiers]} wrongly: {fault}")
            if isinstance(scores, PairScores) and len(scores.sides):
                scores = _with_sides(scores, self.language.sides(request))
            elif request.style:
                # With no sides, this is the order of a plain phrase, in any style.
                asked = request._replace(style=None)
            guarded = self.language.guards(asked) if size > 1 else NO_PAIRS
            if guarded:
                scores = _with_guards(scores, guarded, size)
            answers.append(Answer(scores, guarded))
            if self._cache and _is_small(request):
                self._cache.put(request, answers[-1])
        return answers

    def _blame(self, fault: str) -> PluginError:
        return PluginError(f"the backend {self.name!r} {fault}")


def _is_small(request: Request) -> bool:
    characters = sum(map(len, request.modifiers + request.kinds))
    characters += len(request.head or "") + len(request.context or "")
    few = len(request.modifiers) <= _CACHED_MODIFIERS
    return few and characters <= _CACHED_CHARACTERS


def _with_guards(scores: Scores, guarded: Pairs, size: int) -> Scores:
    """A guard that turns a pair round is tentative, so that it never edits a text."""
    bonds = [pair for pair, reason in guarded.items() if isinstance(reason, Bond)]
    if isinstance(scores, OrderScores):

        def penalty(order: tuple[int, ...]) -> float:
            gaps = {(a, b): order.index(b) - order.index(a) for a, b in guarded}
            broken = (gap > 1 if at in bonds else gap < 0 for at, gap in gaps.items())
            return _GUARD_LOG_ODDS * sum(broken)

        given = scores.scores.items()
        return OrderScores({order: score - penalty(order) for order, score in given})
    pairs = list(combinations(range(size), 2))
    first = dict(zip(pairs, scores.probabilities, strict=True))
    first |= {(b, a): 1 - first[a, b] for a, b in pairs}
    kept = [pair for pair in bonds if first[pair] >= 0.5]
    sure = {*guarded} - {*bonds} | {(b, a) for a, b in bonds if (a, b) not in kept}
    # Modifiers that agree about every other one are never parted by it. So those of
    # a unit all take the scores of its last, and share their guards.
    last = list(range(size))
    for a, b in sorted(kept, reverse=True):
        last[a] = last[b]
    for a, b in sure:
        # A shade that has its own colour needs no guard against another.
        if last[b] == b:
            first[last[a], b] = sigmoid(_GUARD_LOG_ODDS)
            first[b, last[a]] = sigmoid(-_GUARD_LOG_ODDS)
    probabilities = [
        sigmoid(_GUARD_LOG_ODDS) if last[a] == last[b] else first[last[a], last[b]]
        for a, b in pairs
    ]
    tentative = {at for at in scores.tentative if pairs[at] not in guarded}
    tentative |= {at for at, (a, b) in enumerate(pairs) if (b, a) in sure}
    return PairScores(probabilities, tentative, scores.sides)


def _with_sides(
    scores: PairScores, fixed: Mapping[int, tuple[bool, str]]
) -> PairScores:
    sides = list(map(float, scores.sides))
    for at, (is_before, _) in fixed.items():
        sides[at] = sigmoid(_GUARD_LOG_ODDS if is_before else -_GUARD_LOG_ODDS)
    return scores._replace(sides=sides)


def _fault(answer: object, size: int) -> str | None:
    try:
        if isinstance(answer, PairScores):
            return _pair_fault(answer, size)
        if isinstance(answer, OrderScores):
            return _order_fault(answer.scores, list(range(size)))
    except (TypeError, ValueError, AttributeError) as error:
        return str(error)
    return f"it must be PairScores or OrderScores, not {type(answer).__name__}"


def _pair_fault(scores: PairScores, size: int) -> str | None:
    if len(scores.probabilities) != (pairs := size * (size - 1) // 2):
        return f"PairScores needs {pairs} probabilities, one for each pair"
    if len(scores.sides) not in (0, size):
        return f"PairScores needs {size} sides, one for each modifier, or none"
    for probability in (*scores.probabilities, *scores.sides):
        if not 0 <= probability <= 1:
            return f"{probability} is no probability"
    return None


def _order_fault(
    scores: Mapping[tuple[int, ...], float], indices: list[int]
) -> str | None:
    permutations = all(sorted(order) == indices for order in scores)
    if scores and permutations and all(map(math.isfinite, scores.values())):
        return None
    return "OrderScores needs permutations with finite scores"
