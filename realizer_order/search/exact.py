"""Exact search, by dynamic programming over the subsets that can open an order."""

from collections import defaultdict
from collections.abc import Iterable, Iterator

from realizer_order.search.problem import Order, Problem, log_sum_exp


def top(problem: Problem, k: int) -> list[Order]:
    layer: dict[int, list[tuple[int, Order]]] = {0: [(0, ())]}
    for slot in range(problem.size):
        grown: dict[int, list[tuple[int, Order]]] = defaultdict(list)
        for placed, item, rest in _steps(problem, layer, slot):
            cost = -sum(map(problem.gain[item].__getitem__, rest))
            grown[placed | 1 << item] += [(total + cost, (*order, item)) for total, order in layer[placed]]
        layer = {placed: sorted(openings)[:k] for placed, openings in grown.items()}
    return [order for openings in layer.values() for _, order in openings]


def log_total(problem: Problem) -> float:
    """The log of the sum of all allowed orders' products."""
    layer = {0: 0.0}
    for slot in range(problem.size):
        grown = defaultdict(list)
        for placed, item, rest in _steps(problem, layer, slot):
            grown[placed | 1 << item].append(layer[placed] + sum(map(problem.half_odds[item].__getitem__, rest)))
        layer = {placed: log_sum_exp(terms) for placed, terms in grown.items()}
    return log_sum_exp(list(layer.values()))


def _steps(problem: Problem, subsets: Iterable[int], slot: int) -> Iterator[tuple[int, int, list[int]]]:
    """Each subset with an item that may come next, and the items not yet placed."""
    pinned = problem.limits.pinned
    needs = [0] * problem.size
    for before, after in problem.limits.pairs:
        needs[after] |= 1 << before
    for placed in subsets:
        rest = [item for item in range(problem.size) if not placed >> item & 1]
        for item in rest:
            if not needs[item] & ~placed and (item == slot if slot in pinned else item not in pinned):
                yield placed, item, rest
