"""Local search, for groups too large for the exact one. A move takes one modifier to another free place."""

from collections.abc import Iterator, Sequence

from realizer_order.search.problem import Order, Problem


def best(problem: Problem) -> Order | None:
    """Climb from the input, and from the order of the modifiers' total weights.

    The result is a local optimum and no worse than the second climb, so searching again from it stays put.
    """
    by_weight = sorted(range(problem.size), key=lambda item: -sum(problem.half_odds[item]))
    starts = [_allowed_like(problem, start) for start in (range(problem.size), by_weight)]
    peaks = [_climb(problem, start) for start in starts if start is not None]
    return max(peaks, key=problem.merit, default=None)


def neighbourhood(problem: Problem, centre: Order) -> dict[Order, float]:
    """The log-products of an order and of those one move from it."""
    base = problem.log_product(centre)
    found = {centre: base}
    for item in centre:
        found |= {order: base + change for change, order in _moves(problem, problem.half_odds, centre, item)}
    return found


def _climb(problem: Problem, order: Order) -> Order:
    while True:
        start = order
        for item in start:
            change, moved = max(_moves(problem, problem.gain, order, item), default=(0, order))
            if change > 0:
                order = moved
        if order == start:
            return order


def _moves(
    problem: Problem, weights: Sequence[Sequence[float]], order: Order, item: int
) -> Iterator[tuple[float, Order]]:
    """The allowed orders with the item elsewhere, and the change in their sum of weights."""
    limits = problem.limits
    if item in limits.pinned:
        return
    for step in (1, -1):
        moved, here, change = list(order), order.index(item), 0.0
        for there in range(here + step, problem.size if step > 0 else -1, step):
            if there in limits.pinned:
                continue
            left, right = min(here, there), max(here, there)
            a, b, between = moved[left], moved[right], moved[left + 1 : right]
            turned = [(a, b), *((a, pin) for pin in between), *((pin, b) for pin in between)]
            if any(pair in limits.pairs for pair in turned):
                break
            change -= 2 * sum(weights[first][second] for first, second in turned)
            moved[left], moved[right], here = b, a, there
            yield change, tuple(moved)


def _allowed_like(problem: Problem, wish: Sequence[int]) -> Order | None:
    """An allowed order that follows the wish where it can: scheduling by earliest deadline, which finds one
    whenever there is one."""
    size, (pinned, pairs) = problem.size, problem.limits
    if problem.limits.allow(tuple(wish)):
        return tuple(wish)
    deadline = [item if item in pinned else 2 * size for item in range(size)]
    for _ in range(size):
        for before, after in pairs:
            deadline[before] = min(deadline[before], deadline[after] - 1)
    order: list[int] = []
    for slot in range(size):
        waiting = {after for before, after in pairs if before not in order}.union(order)
        choices = [slot] if slot in pinned else [item for item in wish if item not in pinned]
        ready = [item for item in choices if item not in waiting]
        if not ready:
            return None
        order.append(min(ready, key=deadline.__getitem__))
    return tuple(order)
