"""Weighs the changes that a group could get, and decides what becomes of each.

A change is a `Proposal`, whoever wants it: the language's reader, the backend, or a
house rule.
"""

import math
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from enum import IntEnum
from itertools import combinations

from realizer_order.backend import OrderScores, PairScores, Scores
from realizer_order.errors import RulesError
from realizer_order.kit.calibration import logit, sigmoid
from realizer_order.language import Group, Proposal
from realizer_order.ordering import engine, search
from realizer_order.ordering.engine import Engine, ScoredRequest
from realizer_order.ordering.search import Constraints, Order

#: Where the backend decides alone, a change is suggested from so many log-odds below
#: `min_confidence`.
LEEWAY = 1.0
#: Models differ in scale, so the opinion of a backend or a judge is cut off here.
MAX_OPINION = 8.0
_LONGEST_QUOTE = 40


class Verdict(IntEnum):
    """What becomes of a proposal."""

    DROPPED = 0
    SUGGESTED = 1
    MADE = 2


def decide(proposal: Proposal, min_confidence: float) -> Verdict:
    """The one decision, on log-odds to which every opinion has been added."""
    bar = logit(min_confidence)
    if proposal.log_odds < bar - proposal.leeway or proposal.log_odds == -math.inf:
        return Verdict.DROPPED
    is_safe = proposal.safe and proposal.log_odds >= bar
    return Verdict.MADE if is_safe else Verdict.SUGGESTED


def weigh(
    group: Group, scored: ScoredRequest, min_confidence: float, is_custom: bool
) -> list[tuple[Proposal, str]]:
    """The group's proposals with the backend's opinion added, each with its source.

    `is_custom` says that the scores come from the user's own model or backend.
    """
    scored = scored._replace(scores=_without_guesses(scored.scores))
    heard = [] if scored.dictated else list(_with_backend(group, scored))
    if demander := scored.demander():
        # A safe proposal that satisfies the rules mends all at once. Failing that, a
        # group that the language has judged changes as little as the rules allow.
        heard.sort(key=lambda proposal: -proposal.log_odds)
        orders = [p.order for p in heard if decide(p, min_confidence) is Verdict.MADE]
        bar = min_confidence if group.proposals is None else 1.0
        orders += _searched(group, scored, sigmoid(logit(bar) + group.caution))
        return [(_demanded(order, scored, demander), demander) for order in orders]
    found = [(p, scored.source if p.backend_weight else "reader") for p in heard]
    if group.proposals is None or (is_custom and group.defers):
        for order in _searched(group, scored, 0.0):
            log_odds = search.advantage(scored.scores, order) - group.caution
            own = Proposal(order=order, log_odds=log_odds, leeway=LEEWAY)
            # A house's own model gets its way, whatever a judge thinks of its habits.
            own = replace(own, judge_weight=0.0) if is_custom else own
            found.append((own, scored.source))
    return found


def with_judge(proposal: Proposal, log_odds: float) -> Proposal:
    """The proposal with a judge's log-odds for the new words added."""
    added = proposal.judge_offset + proposal.judge_weight * _capped(log_odds)
    return replace(proposal, log_odds=proposal.log_odds + added)


def opinion(scores: Scores, order: Order) -> float:
    """The backend's log-odds for an order against the given one, as an edit counts
    them."""
    if isinstance(scores, OrderScores) and order not in scores.scores:
        return -MAX_OPINION
    return _capped(search.advantage(_without_guesses(scores), order))


def backend_reason(order: Order, scored: ScoredRequest, engine: Engine) -> str:
    """A sentence for the writer, on the pair of which the backend is surest."""
    modifiers = scored.request.modifiers
    turned = [(modifiers[a], modifiers[b]) for a, b in _turned(order)]
    if not turned:
        return "This reads more clearly."
    agreeing = [d for d in engine.decisions(scored) if (d.first, d.second) in turned]
    if not agreeing:
        first, second = map(_quoted, turned[0])
        return f"The phrase reads better with {first} before {second}."
    surest = max(agreeing, key=lambda decision: decision.probability)
    claim = f"{_quoted(surest.first)} usually comes before {_quoted(surest.second)}"
    if hasattr(engine.scoring.scorer, "explain"):
        return f"{claim}: {surest.reason.rstrip('.')}."
    return f"{claim}."


def _with_backend(group: Group, scored: ScoredRequest) -> Iterator[Proposal]:
    """The language's proposals, but for those that a rule or the backend forbids."""
    # A guard that the text meets must stay met, unless a rule says otherwise.
    guards = [(a, b) for a, b in scored.guarded if a < b and (b, a) not in scored.ruled]
    rules = Constraints(pairs=[*scored.ruled, *guards])
    behind = {at for at, (is_before, _) in scored.ruled_sides.items() if not is_before}
    for proposal in group.proposals or ():
        if not rules.allow(proposal.order) or behind.intersection(proposal.fronts):
            continue
        if not proposal.backend_weight:
            yield proposal
        elif (log_odds := opinion(scored.scores, proposal.order)) >= proposal.veto:
            total = proposal.log_odds + proposal.backend_weight * log_odds
            yield replace(proposal, log_odds=total)


def _searched(
    group: Group, scored: ScoredRequest, min_confidence: float
) -> list[Order]:
    """The order that the search finds, if there is one and it is a new one."""
    # The user's word counts for more than the language's caution about what it names.
    named = {index for pair in scored.ruled if pair[0] > pair[1] for index in pair}
    kept = [] if scored.dictated else [p for p in group.keep if named.isdisjoint(p)]
    with suppress(RulesError):
        constraints = Constraints(pairs={*scored.ruled, *kept})
        order = engine.best_order(scored, constraints, min_confidence)
        if _turned(order):
            return [order]
    return []


def _demanded(order: Order, scored: ScoredRequest, demander: str) -> Proposal:
    turned = _turned(order)
    pair = next((pair for pair in turned if pair in scored.ruled), turned[0])
    first, second = (_quoted(scored.request.modifiers[index]) for index in pair)
    who = "house rules put" if demander == "rules" else f"plugin {demander} puts"
    reason = f"The {who} {first} before {second}."
    return Proposal(order=order, log_odds=math.inf, judge_weight=0.0, reason=reason)


def _turned(order: Order) -> list[tuple[int, int]]:
    """The (first, second) pairs of a new order that stood the other way round."""
    return [pair for pair in combinations(order, 2) if pair[0] > pair[1]]


def _without_guesses(scores: Scores) -> Scores:
    """A tentative score may answer `order`, but says nothing about a text."""
    if not (isinstance(scores, PairScores) and scores.tentative):
        return scores
    numbered = enumerate(scores.probabilities)
    return PairScores([0.5 if at in scores.tentative else p for at, p in numbered])


def _capped(log_odds: float) -> float:
    return max(-MAX_OPINION, min(log_odds, MAX_OPINION))


def _quoted(modifier: str | None) -> str:
    words = " ".join((modifier or "").split())
    if len(words) > _LONGEST_QUOTE:
        words = words[: _LONGEST_QUOTE - 1] + "…"
    return f'"{words}"'
