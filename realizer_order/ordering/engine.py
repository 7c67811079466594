"""From requests to orders: plugins first, then the backend's scores, and the search."""

import math
from collections.abc import Iterable, Sequence, Set
from itertools import combinations
from typing import NamedTuple

from realizer_order.backend import OrderScores, PairScores, Reason, Scores
from realizer_order.errors import RulesError
from realizer_order.kit import sigmoid
from realizer_order.ordering import search
from realizer_order.ordering.overrides import Overrides
from realizer_order.ordering.scoring import NO_PAIRS, Answer, Pairs, Scoring
from realizer_order.ordering.search import Constraints, Order
from realizer_order.request import Request
from realizer_order.results import PairDecision


class ScoredRequest(NamedTuple):
    """All that is known about a request.

    `ruled` holds the constraints, with the plugins that set them, and `guarded` the
    language's guards, with their reasons. When a plugin `dictated` the order, `scores`
    holds that order alone.
    """

    request: Request
    scores: Scores
    source: str
    ruled: Pairs = NO_PAIRS
    dictated: bool = False
    guarded: Pairs = NO_PAIRS

    def demander(self) -> str | None:
        """The plugin, or "rules", that may not let the given order stand."""
        unmet = (source for (a, b), source in self.ruled.items() if a > b)
        return self.source if self.dictated else next(unmet, None)

    def ordered(self, min_confidence: float = 0.0) -> tuple[str, ...]:
        """The modifiers as `order` gives them."""
        order = choose(self, min_confidence=min_confidence)
        return tuple(self.request.modifiers[index] for index in order)


class Engine:
    """Plugins and rules are asked every time, since their answers may change."""

    def __init__(self, scoring: Scoring, overrides: Overrides | None = None) -> None:
        self.scoring, self._overrides = scoring, overrides

    @property
    def has_overrides(self) -> bool:
        """Whether a rule or a plugin may have something to say."""
        return self._overrides is not None

    def score(self, requests: Sequence[Request]) -> list[ScoredRequest]:
        """Ask the plugins about each request, and the backend about the rest."""
        settled = [(request, self._settled(request)) for request in requests]
        asked = [request for request, scored in settled if scored is None]
        answers = iter(self.scoring.answers(asked))
        return [
            scored or self._with_rules(request, next(answers))
            for request, scored in settled
        ]

    def score_one(self, request: Request) -> ScoredRequest:
        """The same for one request, which saves a tenth of an `order` call."""
        settled = self._settled(request)
        return settled or self._with_rules(request, self.scoring.answer(request))

    def decisions(self, scored: ScoredRequest) -> list[PairDecision]:
        """For each pair, who decided, how surely and why."""
        modifiers = scored.request.modifiers
        pairs = list(combinations(range(len(modifiers)), 2))
        reasons: Sequence[Reason]
        if scored.dictated:
            dictation = Reason(scored.source, "the plugin gave the whole order")
            reasons = [dictation] * len(pairs)
        else:
            reasons = self.scoring.reasons(scored.request)
        odds = search.pair_probabilities(scored.scores, len(modifiers))
        decisions = []
        for (i, j), probability, reason in zip(pairs, odds, reasons, strict=True):
            if ruler := scored.ruled.get((i, j)) or scored.ruled.get((j, i)):
                probability = float((i, j) in scored.ruled)
                reason = Reason(ruler, "a constraint fixes this pair")
            elif guard := scored.guarded.get((i, j)) or scored.guarded.get((j, i)):
                reason = Reason("guard", guard)
            pair = (modifiers[i], modifiers[j])
            decisions.append(_decision(pair, probability, reason))
        return decisions

    def _settled(self, request: Request) -> ScoredRequest | None:
        """The answer to a request that needs no backend."""
        if len(request.modifiers) < 2:
            return ScoredRequest(request, PairScores(()), self.scoring.name)
        if self._overrides and (takeover := self._overrides.takeover(request)):
            order, plugin = takeover
            scores = OrderScores({order: 0.0})
            return ScoredRequest(request, scores, plugin, dictated=True)
        return None

    def _with_rules(self, request: Request, answer: Answer) -> ScoredRequest:
        ruled = self._overrides.constraints(request) if self._overrides else NO_PAIRS
        scores, guarded = answer
        return ScoredRequest(request, scores, self.scoring.name, ruled, False, guarded)


def choose(
    scored: ScoredRequest, pinned: Set[int] = frozenset(), min_confidence: float = 0.0
) -> Order:
    """The best order, or the given one if the change is not sure enough."""
    if not (pinned or scored.ruled or min_confidence):
        return search.best(scored.scores, len(scored.request.modifiers)) or ()
    return best_order(scored, Constraints(pinned, scored.ruled), min_confidence)


def best_order(
    scored: ScoredRequest,
    constraints: Constraints,
    min_confidence: float,
) -> Order:
    """The best order if it is sure enough.

    Otherwise the smallest change that the rules demand, which may be none.
    """
    size = len(scored.request.modifiers)
    scores = _around_pins(scored, constraints.pinned)
    order = search.best(scores, size, constraints)
    if order is None:
        raise _impossible(scored, constraints.pinned)
    advantage = search.advantage(scores, order)
    if not scored.demander():
        return order if sigmoid(advantage) >= min_confidence else tuple(range(size))
    if isinstance(scores, PairScores):
        indifferent = PairScores([0.5] * len(scores.probabilities))
        smallest = search.best(indifferent, size, constraints) or order
        further_gain = advantage - search.advantage(scores, smallest)
        if sigmoid(further_gain) < min_confidence:
            order = smallest
    return order


def rank(scored: ScoredRequest, pinned: Set[int], k: int) -> list[tuple[Order, float]]:
    """The k best orders that are allowed, with their probabilities."""
    scores, size = _around_pins(scored, pinned), len(scored.request.modifiers)
    orders = search.ranked(scores, size, Constraints(pinned, scored.ruled), k)
    if not orders:
        raise _impossible(scored, pinned)
    return orders


def _around_pins(scored: ScoredRequest, pinned: Set[int]) -> Scores:
    """A plugin is not told of pins, so its order fills the places that they leave."""
    if not (pinned and scored.dictated and isinstance(scored.scores, OrderScores)):
        return scored.scores
    (dictated,) = scored.scores.scores
    free = (index for index in dictated if index not in pinned)
    slots = range(len(dictated))
    order = tuple(slot if slot in pinned else next(free) for slot in slots)
    return OrderScores({order: 0.0})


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
    why = (reason.source, reason.text, reason.details)
    if math.isclose(probability, 0.5, abs_tol=1e-5):
        return PairDecision(pair, None, None, 0.5, *why)
    first, second = pair if probability > 0.5 else pair[::-1]
    sureness = float(max(probability, 1 - probability))
    return PairDecision(pair, first, second, sureness, *why)
