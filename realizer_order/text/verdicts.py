"""Decides a group's new order: from the house rules, the language's proposals and the
backend's scores."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import NamedTuple

from realizer_order.backend import OrderScores, PairScores, Scores
from realizer_order.errors import RulesError
from realizer_order.kit.calibration import logit, sigmoid
from realizer_order.language import Group, Proposal
from realizer_order.ordering import engine, search
from realizer_order.ordering.engine import ScoredRequest
from realizer_order.ordering.search import Constraints, Order

#: Where the backend decides alone, a change is suggested from so many log-odds below
#: `min_confidence`.
LEEWAY = 1.0
#: Backends differ in scale, so a second opinion counts for these log-odds at most.
MAX_OPINION = 8.0


class Verdict(NamedTuple):
    """A new order for a group, and the language's `proposal` for it, if there is one.

    `demanded` says that a rule or a plugin asks for it.
    """

    order: Order
    confidence: float
    source: str
    safe: bool = True
    demanded: bool = False
    proposal: Proposal | None = None


def verdicts(
    scored: ScoredRequest, group: Group, threshold: float, is_custom: bool = False
) -> list[Verdict]:
    """The changes that are sure enough to make or to suggest, best first.

    `is_custom` says that the scores come from the user's own model or backend.
    """
    scored = scored._replace(scores=_without_guesses(scored.scores))
    broken = [
        source for (before, after), source in scored.ruled.items() if before > after
    ]
    if group.proposals is None or scored.dictated:
        found = list(_from_backend(scored, group, threshold))
        demanded = bool(broken) or scored.dictated
        return [verdict._replace(demanded=demanded) for verdict in found]

    found = list(_from_proposals(scored, group.proposals, threshold))
    if is_custom and group.defers and not broken:
        found += _from_backend(scored, group, threshold)
    found.sort(key=lambda verdict: (not verdict.safe, -verdict.confidence))
    if not broken:
        return found
    # A safe proposal that satisfies the rules mends all at once. Failing that, the
    # group changes as little as the rules allow.
    found = [verdict for verdict in found if verdict.safe]
    found += _from_backend(scored, group, 1.0)
    return [Verdict(verdict.order, 1.0, broken[0], demanded=True) for verdict in found]


def opinion(scores: Scores, order: Order) -> float:
    """The backend's log-odds for an order against the given one, as an edit counts
    them."""
    if isinstance(scores, OrderScores) and order not in scores.scores:
        return -MAX_OPINION
    advantage = search.advantage(_without_guesses(scores), order)
    return max(-MAX_OPINION, min(advantage, MAX_OPINION))


def turned_pairs(order: Order) -> list[tuple[int, int]]:
    """The (first, second) pairs of a new order that stood the other way round."""
    return [pair for pair in combinations(order, 2) if pair[0] > pair[1]]


def _from_proposals(
    scored: ScoredRequest, proposals: Sequence[Proposal], threshold: float
) -> Iterator[Verdict]:
    # A guard that the text meets must stay met, unless a rule says otherwise.
    guards = [(a, b) for a, b in scored.guarded if a < b and (b, a) not in scored.ruled]
    rules = Constraints(pairs=[*scored.ruled, *guards])
    bar = logit(threshold)
    for proposal in proposals:
        if not rules.allow(proposal.order):
            continue
        log_odds = proposal.log_odds
        if proposal.backend_weight:
            second_opinion = opinion(scored.scores, proposal.order)
            if second_opinion < proposal.veto:
                continue
            log_odds += proposal.backend_weight * second_opinion
        if log_odds >= bar - proposal.leeway and log_odds > -math.inf:
            safe = proposal.safe and log_odds >= bar
            source = scored.source if proposal.backend_weight else "reader"
            yield Verdict(
                proposal.order, sigmoid(log_odds), source, safe, proposal=proposal
            )


def _from_backend(
    scored: ScoredRequest, group: Group, threshold: float
) -> Iterator[Verdict]:
    constraints = Constraints(pairs={*scored.ruled, *_kept(scored, group)})
    for bar in threshold, sigmoid(logit(threshold) - LEEWAY):
        try:
            change = engine.propose(scored, constraints, bar, group.caution)
        except RulesError:
            return
        if turned_pairs(change.order):
            safe = bar == threshold
            yield Verdict(change.order, change.confidence, change.source, safe)
            return


def _kept(scored: ScoredRequest, group: Group) -> list[tuple[int, int]]:
    """The user's word counts for more than the language's caution about the modifiers
    that it names."""
    if scored.dictated:
        return []
    named = {index for pair in scored.ruled if pair[0] > pair[1] for index in pair}
    return [pair for pair in group.keep if named.isdisjoint(pair)]


def _without_guesses(scores: Scores) -> Scores:
    """A tentative score may answer `order`, but says nothing about a text."""
    if not (isinstance(scores, PairScores) and scores.tentative):
        return scores
    numbered = enumerate(scores.probabilities)
    return PairScores([0.5 if at in scores.tentative else p for at, p in numbered])
