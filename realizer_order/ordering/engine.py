"""From requests to orders: plugins first, then the backend's scores, and the search."""

import math
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import combinations
from types import MappingProxyType
from typing import NamedTuple

from realizer_order.backend import OrderScores, PairScores, Reason, Scores
from realizer_order.errors import RulesError
from realizer_order.kit import sigmoid
from realizer_order.language import Language
from realizer_order.ordering import search
from realizer_order.ordering.hooks import Hooks
from realizer_order.ordering.scoring import NO_PAIRS, Answer, Pairs, Scoring
from realizer_order.ordering.search import Constraints, Order
from realizer_order.request import Request
from realizer_order.results import PairDecision, SideDecision

_OVERRULING = ("order_modifiers", "order_constraints", "order_sides")


class ScoredRequest(NamedTuple):
    """All that is known about a request.

    `ruled` holds the constraints, with the plugins that set them, and `guarded` the
    language's guards, with their reasons. When a plugin `dictated` the order, `scores`
    holds that order alone. `ruled_sides` has the modifiers that a plugin puts before
    the head (True) or after it.
    """

    request: Request
    scores: Scores
    source: str
    language: Language
    ruled: Pairs = NO_PAIRS
    dictated: bool = False
    guarded: Pairs = NO_PAIRS
    ruled_sides: Mapping[int, tuple[bool, str]] = MappingProxyType({})

    @property
    def sides(self) -> Sequence[float]:
        """The backend's P(i before the head) for each modifier, if it gave them."""
        return self.scores.sides if isinstance(self.scores, PairScores) else ()

    def demander(self) -> str | None:
        """The plugin, or "rules", that may not let the given order stand."""
        unmet = (source for (a, b), source in self.ruled.items() if a > b)
        return self.source if self.dictated else next(unmet, None)


class Engine:
    """Plugins and rules are asked every time, since their answers may change."""

    def __init__(
        self, scoring: Scoring, hooks: Hooks | None = None, places_head: bool = False
    ) -> None:
        self.scoring, self._language = scoring, scoring.language
        overrules = hooks and any(map(hooks.has, _OVERRULING))
        self._hooks = hooks if overrules else None
        self._least = 1 if places_head else 2

    @property
    def has_overrides(self) -> bool:
        """Whether a rule or a plugin may have something to say."""
        return self._hooks is not None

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

    def side_decisions(
        self, scored: ScoredRequest, front: Sequence[int]
    ) -> list[SideDecision]:
        """For each modifier, why it is among those in `front` of the head, or not."""
        request = scored.request
        grammar = self._language.sides(request)
        explain = getattr(self.scoring.scorer, "explain_sides", None)
        reasons = explain(request) if explain and scored.sides else None
        decisions = []
        for at, modifier in enumerate(request.modifiers):
            is_before, probability = at in front, 1.0
            if scored.sides:
                probability = scored.sides[at] if is_before else 1 - scored.sides[at]
            if at in scored.ruled_sides:
                probability, source = 1.0, scored.ruled_sides[at][1]
                why = "a rule fixes its side"
            elif at in grammar and grammar[at][0] == is_before:
                source, why = "guard", grammar[at][1]
            elif at in grammar or probability < 0.5:
                source, why = "order", "its place among the others puts it there"
            elif reasons:
                source, why = reasons[at].source, reasons[at].text
            elif scored.sides:
                source, why = scored.source, "the backend gives no reasons"
            else:
                source, why = "language", "that is its usual side"
            why = "; ".join(filter(None, [why, self._language.remark(modifier)]))
            decisions.append(
                SideDecision(modifier, is_before, probability, source, why)
            )
        return decisions

    def _settled(self, request: Request) -> ScoredRequest | None:
        """The answer to a request that needs no backend."""
        size, hooks = len(request.modifiers), self._hooks
        if size < self._least:
            return self._with_rules(request, Answer(PairScores(())))
        if (
            hooks
            and size > 1
            and (taken := hooks.takeover(request, self._language.name))
        ):
            scores, plugin = OrderScores({taken[0]: 0.0}), taken[1]
            return ScoredRequest(request, scores, plugin, self._language, dictated=True)
        return None

    def _with_rules(self, request: Request, answer: Answer) -> ScoredRequest:
        (scores, guarded), language = answer, self._language
        known = request, scores, self.scoring.name, language
        if not (self._hooks and request.modifiers):
            return ScoredRequest(*known, NO_PAIRS, False, guarded)
        has_pairs = len(request.modifiers) > 1
        ruled = (
            self._hooks.constraints(request, language.name) if has_pairs else NO_PAIRS
        )
        sides = self._hooks.sides(request, language.name)
        return ScoredRequest(*known, ruled, False, guarded, sides)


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


def ranked_orders(
    scored: ScoredRequest, constraints: Constraints, k: int
) -> list[tuple[Order, float]]:
    """The k best orders that are allowed, with their probabilities."""
    scores = _around_pins(scored, constraints.pinned)
    orders = search.ranked(scores, len(scored.request.modifiers), constraints, k)
    if not orders:
        raise _impossible(scored, constraints.pinned)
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
