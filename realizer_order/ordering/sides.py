"""Puts the head among the modifiers: the search, with the sides of the head.

A backend that places the head has it searched for as one more item. For any other, the
language cuts the order that the search found. Rules and pins never count the head.
"""

from collections.abc import Mapping, Set
from itertools import accumulate, combinations
from typing import NamedTuple

from realizer_order.backend import PairScores
from realizer_order.errors import RulesError
from realizer_order.ordering import engine, search
from realizer_order.ordering.engine import ScoredRequest
from realizer_order.ordering.hooks import WithinSide
from realizer_order.ordering.search import FREE, Constraints, Order
from realizer_order.ordering.search.problem import log_odds


class Arrangement(NamedTuple):
    """An order of the modifiers, of which the first `before` precede the head."""

    order: Order
    before: int


def choose(
    scored: ScoredRequest, pinned: Set[int] = frozenset(), min_confidence: float = 0.0
) -> Order:
    """The order of `arrange`, without the work of placing the head where that can be
    spared."""
    if pinned or min_confidence or scored.ruled or scored.ruled_sides or scored.sides:
        return arrange(scored, pinned, min_confidence).order
    return search.best(scored.scores, len(scored.request.modifiers)) or ()


def arrange(
    scored: ScoredRequest, pinned: Set[int] = frozenset(), min_confidence: float = 0.0
) -> Arrangement:
    """The best arrangement, but in the given order unless the change is sure enough."""
    free = _free(scored)
    if not (pinned or min_confidence or scored.ruled or scored.ruled_sides):
        return free
    scored, constraints, front = _constrained(scored, pinned, free)
    order = engine.best_order(scored, constraints, min_confidence)
    return Arrangement(order, _cut(scored, order, front))


def rank(
    scored: ScoredRequest, pinned: Set[int], k: int
) -> list[tuple[Arrangement, float]]:
    """The k best arrangements that are allowed, with their probabilities."""
    size = len(scored.request.modifiers)
    if scored.sides and not (pinned or scored.ruled or scored.ruled_sides):
        found = search.ranked(_with_head(scored), size + 1, FREE, k)
        return [(_without_head(order), probability) for order, probability in found]
    constraints, front = FREE, None
    if pinned or scored.ruled or scored.ruled_sides:
        scored, constraints, front = _constrained(scored, pinned, _free(scored))
    found = engine.ranked_orders(scored, constraints, k)
    return [(Arrangement(order, _cut(scored, order, front)), p) for order, p in found]


def _free(scored: ScoredRequest) -> Arrangement:
    """The best arrangement, were there no pins and no rules."""
    size = len(scored.request.modifiers)
    if scored.sides:
        return _without_head(search.best(_with_head(scored), size + 1) or ())
    order = search.best(scored.scores, size) or ()
    return Arrangement(order, _cut(scored._replace(ruled_sides={}), order, None))


def _with_head(scored: ScoredRequest) -> PairScores:
    """The scores of the modifiers and then the head, as items alike."""
    size, sides = len(scored.request.modifiers), scored.sides
    pairs = iter(search.pair_probabilities(scored.scores, size))
    items = combinations(range(size + 1), 2)
    return PairScores([sides[a] if b == size else next(pairs) for a, b in items])


def _without_head(order: Order) -> Arrangement:
    before = order.index(len(order) - 1)
    return Arrangement(order[:before] + order[before + 1 :], before)


def _constrained(
    scored: ScoredRequest, pinned: Set[int], free: Arrangement
) -> tuple[ScoredRequest, Constraints, Set[int]]:
    """What the rules demand once the sides are known, the constraints that keep those
    sides, and the modifiers that precede the head."""
    size, fixed = len(free.order), scored.ruled_sides
    front = _front(set(free.order[: free.before]), scored)
    across = [(a, b) for a in front for b in range(size) if b not in front]
    ruled = {
        pair: source
        for pair, source in scored.ruled.items()
        if not (isinstance(pair, WithinSide) and pair[::-1] in across)
    }
    hard = ruled | {(a, b): fixed[a][1] for a, b in across if a in fixed and b in fixed}
    demanded = {
        (a, b): (fixed.get(a) or fixed[b])[1]
        for a, b in across
        if a in fixed or b in fixed
    }
    kept = Constraints(pinned, {*ruled, *across})
    # Pins may not leave every modifier on its side.
    if pinned and search.best(scored.scores, size, kept) is None:
        return scored._replace(ruled=hard), Constraints(pinned, hard), front
    return scored._replace(ruled=demanded | hard), kept, front


def _front(front: set[int], scored: ScoredRequest) -> set[int]:
    """Those that precede the head, once the rules have had their way.

    A modifier that is ruled before one that precedes the head precedes it too, unless a
    rule holds it behind the head. It then takes the other along.
    """
    pairs = [pair for pair in scored.ruled if not isinstance(pair, WithinSide)]
    wanted = {at for at, (is_before, _) in scored.ruled_sides.items() if is_before}
    behind = _reached(scored.ruled_sides.keys() - wanted, pairs)
    if clash := behind & wanted:
        modifier = scored.request.modifiers[min(clash)]
        raise RulesError(
            f"{modifier!r} is ruled before the head, and also after a modifier that is "
            "ruled behind it"
        )
    return _reached((front | wanted) - behind, [pair[::-1] for pair in pairs])


def _reached(starts: Set[int], steps: list[tuple[int, int]]) -> set[int]:
    reached = set(starts)
    while further := {b for a, b in steps if a in reached} - reached:
        reached |= further
    return reached


def _cut(scored: ScoredRequest, order: Order, front: Set[int] | None) -> int:
    """How many modifiers of this order precede the head: `front`, if they lead it."""
    if front is not None and front == set(order[: len(front)]):
        return len(front)
    fixed: Mapping[int, tuple[bool, str]] = scored.ruled_sides
    ruled = [(at, fixed[item][0]) for at, item in enumerate(order) if item in fixed]
    least = max((at + 1 for at, is_before in ruled if is_before), default=0)
    most = min((at for at, is_before in ruled if not is_before), default=len(order))
    if not scored.sides:
        cut = scored.language.place_head(scored.request.reordered(order))
        return max(least, min(cut, most))
    gains = [0.0, *accumulate(log_odds(scored.sides[item]) for item in order)]
    return max(range(most, least - 1, -1), key=gains.__getitem__, default=most)
