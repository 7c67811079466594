"""The shared search: the allowed orders with the highest product over all pairs.

Among equally likely orders it takes the one with the fewest inversions from the input.
"""

import math
from collections.abc import Mapping, Sequence
from itertools import combinations

from realizer_order.backend import OrderScores, PairScores, Scores
from realizer_order.ordering.search import exact, local
from realizer_order.ordering.search.problem import (
    FREE,
    TIE,
    Constraints,
    Order,
    Problem,
    inversions,
    log_odds,
    log_sum_exp,
    quantum,
)

__all__ = [
    "FREE",
    "Constraints",
    "Order",
    "advantage",
    "best",
    "pair_probabilities",
    "ranked",
]

EXACT_LIMIT = 12


def best(scores: Scores, size: int, constraints: Constraints = FREE) -> Order | None:
    """The likeliest order, or None when no order is allowed."""
    if isinstance(scores, OrderScores):
        return next((order for order, _ in ranked(scores, size, constraints, 1)), None)
    order = _unanimous(scores.probabilities, size)
    if order is not None and (constraints is FREE or constraints.allow(order)):
        return order
    problem = Problem(map(log_odds, scores.probabilities), size, constraints)
    if size > EXACT_LIMIT:
        return local.best(problem)
    return next(iter(exact.top(problem, 1)), None)


def ranked(
    scores: Scores, size: int, constraints: Constraints, k: int
) -> list[tuple[Order, float]]:
    """The k best orders with their probabilities.

    Past the exact limit both come from the best order's neighbourhood: the orders that
    one move reaches.
    """
    if isinstance(scores, OrderScores):
        return _ranked_whole(scores, constraints, k)
    problem = Problem(map(log_odds, scores.probabilities), size, constraints)
    if size <= EXACT_LIMIT:
        orders, total = exact.top(problem, k), exact.log_total(problem)
        return [
            (order, min(1.0, math.exp(problem.log_product(order) - total)))
            for order in orders
        ]
    centre = best(scores, size, constraints)
    near = {} if centre is None else local.neighbourhood(problem, centre)
    return _normalised(list(near)[:k], near)


def advantage(scores: Scores, order: Order) -> float:
    """log P(order) - log P(as given): the log-odds of the confidence of a change."""
    if isinstance(scores, OrderScores):
        as_given = scores.scores.get(tuple(range(len(order))), -math.inf)
        return scores.scores[order] - as_given
    place = sorted(range(len(order)), key=order.__getitem__)
    pairs = zip(combinations(place, 2), scores.probabilities, strict=True)
    return -sum(log_odds(probability) for (i, j), probability in pairs if i > j)


def pair_probabilities(scores: Scores, size: int) -> Sequence[float]:
    """P(i before j) for each pair; of scored orders, the share in which it does."""
    if isinstance(scores, PairScores):
        return scores.probabilities
    orders = ranked(scores, size, FREE, len(scores.scores))
    return [
        sum(p for order, p in orders if order.index(i) < order.index(j))
        for i, j in combinations(range(size), 2)
    ]


def _ranked_whole(
    scores: OrderScores, constraints: Constraints, k: int
) -> list[tuple[Order, float]]:
    given = scores.scores.items()
    allowed = {order: score for order, score in given if constraints.allow(order)}

    def precedence(order: Order) -> tuple[int, int, Order]:
        return -quantum(allowed[order]), inversions(order), order

    return _normalised(sorted(allowed, key=precedence)[:k], allowed)


def _normalised(
    orders: Sequence[Order], log_products: Mapping[Order, float]
) -> list[tuple[Order, float]]:
    total = log_sum_exp(list(log_products.values()))
    return [(order, math.exp(log_products[order] - total)) for order in orders]


def _unanimous(probabilities: Sequence[float], size: int) -> Order | None:
    """The order that every pair agrees with, if there is one.

    This is the usual case, and needs no search.
    """
    if size == 2:
        return (0, 1) if probabilities[0] >= TIE else (1, 0)
    losses = [0] * size
    pairs = combinations(range(size), 2)
    for (i, j), probability in zip(pairs, probabilities, strict=True):
        losses[j if probability >= TIE else i] += 1
    if len(set(losses)) < size:
        return None
    return tuple(sorted(range(size), key=losses.__getitem__))
