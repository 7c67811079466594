"""Exact search, by dynamic programming over the subsets that can open an order."""

import heapq
import math
from collections.abc import Callable, Sequence

from realizer_order.ordering.search.problem import Order, Problem, log_sum_exp

#: For each subset that can open an order, smaller ones first: the items that may come next, and what each adds.
_Steps = dict[int, list[tuple[int, float]]]


def top(problem: Problem, k: int) -> list[Order]:
    """The merit of each opening's best ending is known, so whole orders leave the queue best first."""
    steps = _steps(problem, problem.gain)
    ending = _endings(steps, problem.size, lambda merits: max(merits, default=-math.inf))
    queue: list[tuple[float, Order, int]] = [(-ending[0], (), 0)]
    orders: list[Order] = []
    while queue and len(orders) < k and queue[0][0] < math.inf:
        cost, order, placed = heapq.heappop(queue)
        if len(order) == problem.size:
            orders.append(order)
        for item, gain in steps[placed]:
            grown = placed | 1 << item
            heapq.heappush(queue, (cost + ending[placed] - gain - ending[grown], (*order, item), grown))
    return orders


def log_total(problem: Problem) -> float:
    """The log of the sum of all allowed orders' products."""
    return _endings(_steps(problem, problem.half_odds), problem.size, log_sum_exp)[0]


def _endings(steps: _Steps, size: int, combine: Callable[[list[float]], float]) -> dict[int, float]:
    """For each opening, the combined weight of the ways to end it."""
    ending: dict[int, float] = {}
    for placed, options in reversed(steps.items()):
        weights = [weight + ending[placed | 1 << item] for item, weight in options]
        ending[placed] = 0 if placed.bit_count() == size else combine(weights)
    return ending


def _steps(problem: Problem, weights: Sequence[Sequence[float]]) -> _Steps:
    pinned = problem.constraints.pinned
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
                if not needs[item] & ~placed and (item == slot if slot in pinned else item not in pinned)
            ]
        layer = {placed | 1 << item for placed in layer for item, _ in steps[placed]}
    return steps
