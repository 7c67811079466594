"""Exact search, by dynamic programming over the sets of items already placed.

A set is a bit mask, in which bit k stands for item k.
"""

import heapq
import math
from collections.abc import Callable, Sequence

from realizer_order.ordering.search.problem import Order, Problem, log_sum_exp

#: For each set, smaller ones first: the items that may come next, and what each adds.
_Steps = dict[int, list[tuple[int, float]]]


def top(problem: Problem, k: int) -> list[Order]:
    """The k best orders, by A* search.

    Its estimate for the rest of an order is exact, so the best come out first.
    """
    steps = _steps(problem, problem.gain)
    rest = _completions(
        steps, problem.size, lambda gains: max(gains, default=-math.inf)
    )
    queue: list[tuple[float, Order, int]] = [(-rest[0], (), 0)]
    orders: list[Order] = []
    while queue and len(orders) < k and queue[0][0] < math.inf:
        cost, order, placed = heapq.heappop(queue)
        if len(order) == problem.size:
            orders.append(order)
        for item, gain in steps[placed]:
            grown = placed | 1 << item
            shortfall = rest[placed] - gain - rest[grown]
            heapq.heappush(queue, (cost + shortfall, (*order, item), grown))
    return orders


def log_total(problem: Problem) -> float:
    """The log of the sum of all allowed orders' products."""
    steps = _steps(problem, problem.half_odds)
    return _completions(steps, problem.size, log_sum_exp)[0]


def _completions(
    steps: _Steps, size: int, combine: Callable[[list[float]], float]
) -> dict[int, float]:
    """For each set, the combined weight of all the ways to order the other items."""
    rest: dict[int, float] = {}
    for placed, options in reversed(steps.items()):
        weights = [weight + rest[placed | 1 << item] for item, weight in options]
        rest[placed] = 0 if placed.bit_count() == size else combine(weights)
    return rest


def _steps(problem: Problem, weights: Sequence[Sequence[float]]) -> _Steps:
    pinned = problem.constraints.pinned
    # For each item, the set that must be placed before it.
    needs = [0] * problem.size
    for before, after in problem.constraints.pairs:
        needs[after] |= 1 << before
    steps: _Steps = {}
    layer = {0}
    for slot in range(problem.size + 1):
        for placed in layer:
            rest = [item for item in range(problem.size) if not placed >> item & 1]
            steps[placed] = [
                (item, sum(map(weights[item].__getitem__, rest)))
                for item in rest
                if not needs[item] & ~placed
                and (item == slot if slot in pinned else item not in pinned)
            ]
        layer = {placed | 1 << item for placed in layer for item, _ in steps[placed]}
    return steps
