"""Local search, for groups too large for the exact one.

A move takes one modifier to another free place.
"""

from collections.abc import Iterator, Sequence

from realizer_order.ordering.search.problem import Order, Problem


def best(problem: Problem) -> Order | None:
    """Search again from the result until it stays put, so that ordering twice changes
    nothing.

    The starts depend on the input order wherever there are ties. Each further round
    raises the product, so this ends.
    """
    order = given = tuple(range(problem.size))
    while (peak := _highest_peak(problem.given_as(order))) != given:
        if peak is None:
            return None
        order = tuple(order[item] for item in peak)
    return order


def neighbourhood(problem: Problem, centre: Order) -> dict[Order, float]:
    """An order, then those one move from it, best first, with their log-products less
    that of the centre."""
    found = {
        _moved(problem, centre, item, place): change
        for item in centre
        for change, place in _moves(problem, problem.half_odds, centre, item)
    }
    return {centre: 0.0} | dict(sorted(found.items(), key=lambda entry: -entry[1]))


def _highest_peak(problem: Problem) -> Order | None:
    """Climb from the input, and from the order by pairs won, which is the best one if
    all pairs agree."""
    given = range(problem.size)
    by_wins = sorted(
        given,
        key=lambda item: (
            -sum(gain > 0 for gain in problem.gain[item]),
            -sum(problem.gain[item]),
        ),
    )
    starts = [_allowed_like(problem, wish) for wish in (given, by_wins)]
    return max(
        (_climb(problem, start) for start in starts if start is not None),
        key=problem.merit,
        default=None,
    )


def _climb(problem: Problem, order: Order) -> Order:
    while True:
        start = order
        for item in start:
            change, place = max(
                _moves(problem, problem.gain, order, item), default=(0, 0)
            )
            if change > 0:
                order = _moved(problem, order, item, place)
        if order == start:
            return order


def _moves(
    problem: Problem, weights: Sequence[Sequence[float]], order: Order, item: int
) -> Iterator[tuple[float, int]]:
    """The change in an order's sum of weights for each other place that the item may
    take."""
    pinned, pairs = problem.constraints
    if item in pinned:
        return
    here = order.index(item)
    for step in (1, -1):
        change = 0.0
        # The item passes everything on its way. A free modifier that it passes after
        # pins jumps back over those.
        jumped: list[int] = []
        for place in range(here + step, problem.size if step > 0 else -1, step):
            other = order[place]
            if pairs and (item, other)[::step] in pairs:
                break
            change -= 2 * step * weights[item][other]
            if other in pinned:
                jumped.append(other)
                continue
            if jumped:
                if any((pin, other)[::step] in pairs for pin in jumped):
                    break
                change -= 2 * step * sum(weights[pin][other] for pin in jumped)
                jumped = []
            yield change, place


def _moved(problem: Problem, order: Order, item: int, place: int) -> Order:
    pinned = problem.constraints.pinned
    moved = [other for other in order if other != item and other not in pinned]
    for slot in sorted({*pinned, place}):
        moved.insert(slot, item if slot == place else slot)
    return tuple(moved)


def _allowed_like(problem: Problem, wish: Sequence[int]) -> Order | None:
    """An allowed order that follows the wish where it can: scheduling by earliest
    deadline, which finds one whenever there is one."""
    size, (pinned, pairs) = problem.size, problem.constraints
    if problem.constraints.allow(tuple(wish)):
        return tuple(wish)
    needs: list[set[int]] = [set() for _ in range(size)]
    for before, after in pairs:
        needs[after].add(before)
    deadline = [item if item in pinned else 2 * size for item in range(size)]
    for _ in range(size):
        for before, after in pairs:
            if deadline[before] >= deadline[after]:
                deadline[before] = deadline[after] - 1
    order: dict[int, None] = {}
    for slot in range(size):
        choices = (
            [slot]
            if slot in pinned
            else [item for item in wish if item not in pinned and item not in order]
        )
        ready = [item for item in choices if needs[item] <= order.keys()]
        if not ready:
            return None
        order[min(ready, key=deadline.__getitem__)] = None
    return tuple(order)
