"""From requests to decisions: plugins first, then the backend's scores, the constraints
and the search."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import combinations
from types import MappingProxyType
from typing import NamedTuple

from realizer_order.contracts.backend import (
    OrderScores,
    PairScores,
    Reason,
    Scorer,
    Scores,
)
from realizer_order.contracts.request import Request
from realizer_order.contracts.results import PairDecision
from realizer_order.errors import PluginError, RulesError
from realizer_order.kit import sigmoid
from realizer_order.ordering import search
from realizer_order.ordering.overrides import Overrides
from realizer_order.ordering.search import Constraints, Order

_NO_RULES: Mapping[tuple[int, int], str] = MappingProxyType({})


class ScoredRequest(NamedTuple):
    """All that is known about a request.

    `ruled` holds the constraints with the plugins that set them.

    When a plugin took the request over, `scores` holds its order alone.
    """

    request: Request
    scores: Scores
    source: str
    ruled: Mapping[tuple[int, int], str] = _NO_RULES
    dictated: bool = False

    def ordered(self, min_confidence: float = 0.0) -> tuple[str, ...]:
        """The modifiers as `order` gives them."""
        return tuple(
            self.request.modifiers[index]
            for index in choose(self, min_confidence=min_confidence)
        )


class Change(NamedTuple):
    """The confidence is 1 where a rule or a plugin demands the order."""

    order: Order
    confidence: float
    source: str


class Engine:
    def __init__(self, name: str, scorer: Scorer, overrides: Overrides | None) -> None:
        self._name, self._scorer, self._overrides = name, scorer, overrides

    def score(self, requests: Sequence[Request]) -> list[ScoredRequest]:
        """Ask the plugins about each request, and the backend about the rest in one
        batch."""
        settled = [self._settled(request) for request in requests]
        asked = [
            request
            for request, scored in zip(requests, settled, strict=True)
            if scored is None
        ]
        scores = iter(self._score(asked))
        return [
            scored
            or ScoredRequest(
                request, next(scores), self._name, self._constraints(request)
            )
            for request, scored in zip(requests, settled, strict=True)
        ]

    def score_one(self, request: Request) -> ScoredRequest:
        """The same without the bookkeeping of a batch, which would be a tenth of an
        `order` call."""
        return self._settled(request) or ScoredRequest(
            request, self._score([request])[0], self._name, self._constraints(request)
        )

    def decisions(self, scored: ScoredRequest) -> list[PairDecision]:
        modifiers = scored.request.modifiers
        pairs = list(combinations(range(len(modifiers)), 2))
        if pairs and not scored.dictated and hasattr(self._scorer, "explain"):
            reasons = self._scorer.explain(scored.request)
            if len(reasons) != len(pairs):
                raise PluginError(
                    f"the backend {self._name!r} must explain each of the {len(pairs)} pairs"
                )
        else:
            text = (
                "the plugin gave the whole order"
                if scored.dictated
                else "the backend gives no reasons"
            )
            reasons = [Reason(scored.source, text)] * len(pairs)
        decisions = []
        probabilities = search.pair_probabilities(scored.scores, len(modifiers))
        for (i, j), probability, reason in zip(
            pairs, probabilities, reasons, strict=True
        ):
            if ruler := scored.ruled.get((i, j)) or scored.ruled.get((j, i)):
                probability, reason = (
                    float((i, j) in scored.ruled),
                    Reason(ruler, "a constraint fixes this pair"),
                )
            decisions.append(
                _decision((modifiers[i], modifiers[j]), probability, reason)
            )
        return decisions

    def _settled(self, request: Request) -> ScoredRequest | None:
        if len(request.modifiers) < 2:
            return ScoredRequest(request, PairScores(()), self._name)
        if self._overrides and (answer := self._overrides.takeover(request)):
            return ScoredRequest(
                request, OrderScores({answer[0]: 0.0}), answer[1], dictated=True
            )
        return None

    def _constraints(self, request: Request) -> Mapping[tuple[int, int], str]:
        return self._overrides.constraints(request) if self._overrides else _NO_RULES

    def _score(self, requests: Sequence[Request]) -> Sequence[Scores]:
        if not requests:
            return ()
        answers = self._scorer.score(requests)
        if not isinstance(answers, (list, tuple)) or len(answers) != len(requests):
            raise PluginError(
                f"the backend {self._name!r} must return a list with one answer for each request"
            )
        for request, answer in zip(requests, answers, strict=True):
            if fault := _fault(answer, len(request.modifiers)):
                raise PluginError(
                    f"the backend {self._name!r} answered {list(request.modifiers)} wrongly: {fault}"
                )
        return answers


def choose(
    scored: ScoredRequest, pinned: Set[int] = frozenset(), min_confidence: float = 0.0
) -> Order:
    """The best order, or the given one if the change is not sure enough."""
    if not (pinned or scored.ruled or min_confidence):
        return search.best(scored.scores, len(scored.request.modifiers)) or ()
    return propose(scored, Constraints(pinned, scored.ruled), min_confidence).order


def propose(
    scored: ScoredRequest,
    constraints: Constraints,
    min_confidence: float,
    caution: float = 0.0,
) -> Change:
    """The best order if it is sure enough, with `caution` log-odds to spare; else the
    least that the rules demand."""
    size = len(scored.request.modifiers)
    scores = _around_pins(scored, constraints.pinned)
    order = search.best(scores, size, constraints)
    if order is None:
        raise _impossible(scored, constraints.pinned)
    broken = next(
        (source for (before, after), source in scored.ruled.items() if before > after),
        None,
    )
    advantage, least = search.advantage(scores, order), tuple(range(size))
    if broken is None:
        sure = sigmoid(advantage - caution) >= min_confidence
        return (
            Change(order, sigmoid(advantage), scored.source)
            if sure
            else Change(least, 0.5, scored.source)
        )
    if isinstance(scores, PairScores):
        least = (
            search.best(
                PairScores([0.5] * len(scores.probabilities)), size, constraints
            )
            or order
        )
        if (
            sigmoid(advantage - search.advantage(scores, least) - caution)
            < min_confidence
        ):
            order = least
    return Change(order, 1.0, broken)


def rank(scored: ScoredRequest, pinned: Set[int], k: int) -> list[tuple[Order, float]]:
    orders = search.ranked(
        _around_pins(scored, pinned),
        len(scored.request.modifiers),
        Constraints(pinned, scored.ruled),
        k,
    )
    if not orders:
        raise _impossible(scored, pinned)
    return orders


def _around_pins(scored: ScoredRequest, pinned: Set[int]) -> Scores:
    """A plugin is not told of the caller's pins, so its order fills the places that
    they leave."""
    if not (pinned and scored.dictated and isinstance(scored.scores, OrderScores)):
        return scored.scores
    (order,) = scored.scores.scores
    free = (index for index in order if index not in pinned)
    return OrderScores(
        {
            tuple(
                slot if slot in pinned else next(free) for slot in range(len(order))
            ): 0.0
        }
    )


def _impossible(scored: ScoredRequest, pinned: Iterable[int]) -> RulesError:
    words = scored.request.modifiers
    demands = [
        f"{words[a]} < {words[b]} ({source})" for (a, b), source in scored.ruled.items()
    ]
    demands += [f"{words[pin]} pinned at {pin}" for pin in sorted(pinned)]
    return RulesError(
        f"no order of {list(words)} satisfies all of: {', '.join(demands)}"
    )


def _decision(
    pair: tuple[str, str], probability: float, reason: Reason
) -> PairDecision:
    if math.isclose(probability, 0.5, abs_tol=1e-5):
        return PairDecision(
            pair, None, None, 0.5, reason.source, reason.text, reason.details
        )
    first, second = pair if probability > 0.5 else pair[::-1]
    sureness = float(max(probability, 1 - probability))
    return PairDecision(
        pair, first, second, sureness, reason.source, reason.text, reason.details
    )


def _fault(answer: object, size: int) -> str | None:
    try:
        if isinstance(answer, PairScores):
            if len(answer.probabilities) != size * (size - 1) // 2:
                return f"PairScores needs {size * (size - 1) // 2} probabilities, one for each pair"
            for probability in answer.probabilities:
                if not 0 <= probability <= 1:
                    return f"{probability} is no probability"
            return None
        if isinstance(answer, OrderScores):
            indices = list(range(size))
            sound = all(
                sorted(order) == indices and math.isfinite(score)
                for order, score in answer.scores.items()
            )
            return (
                None
                if answer.scores and sound
                else "OrderScores needs permutations with finite scores"
            )
    except (TypeError, ValueError, AttributeError) as error:
        return str(error)
    return f"it must be PairScores or OrderScores, not {type(answer).__name__}"
