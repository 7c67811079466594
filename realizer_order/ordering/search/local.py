"""Local search, for groups too large for the exact one.

A move takes one modifier to another free place.
"""

from collections.abc import Collection, Iterator, Sequence

from realizer_order.ordering.search.problem import Order, Problem


def best(problem: Problem) -> Order | None:
    """The best order found, or None when no order is allowed.

    Where there are ties, a climb depends on the input order. So the search is repeated
    from its own result until that stays put, and ordering twice changes nothing. Each
    further round raises the product, so this ends.
    """
    order = given = tuple(range(problem.size))
    while (peak := _highest_peak(problem.given_as(order))) != given:
        if peak is None:
            return None
        order = tuple(order[item] for item in peak)
    return order


def neighbourhood(problem: Problem, centre: Order) -> dict[Order, float]:
    """The centre, then the orders one move from it, best first.

    Each comes with its log-probability relative to the centre's.
    """
    found = {
        _moved(problem, centre, item, place): change
        for item in centre
        for change, place in _moves(problem, problem.half_odds, centre, item)
    }
    return {centre: 0.0} | dict(sorted(found.items(), key=lambda entry: -entry[1]))


def _highest_peak(problem: Problem) -> Order | None:
    """The better of two climbs: from the input, and from the order by pairs won."""

    def standing(item: int) -> tuple[int, int]:
        gains = problem.gain[item]
        return -sum(gain > 0 for gain in gains), -sum(gains)

    given = range(problem.size)
    wishes = (given, sorted(given, key=standing))
    starts = [_allowed_like(problem, wish) for wish in wishes]
    peaks = [_climb(problem, start) for start in starts if start is not None]
    return max(peaks, key=problem.merit, default=None)


def _climb(problem: Problem, order: Order) -> Order:
    while True:
        start = order
        for item in start:
            moves = _moves(problem, problem.gain, order, item)
            change, place = max(moves, default=(0, 0))
            if change > 0:
                order = _moved(problem, order, item, place)
        if order == start:
            return order


def _moves(
    problem: Problem, weights: Sequence[Sequence[float]], order: Order, item: int
) -> Iterator[tuple[float, int]]:
    """Each other place that the item may take, with the change in total weight."""
    pinned, pairs = problem.constraints
    if item in pinned:
        return
    here = order.index(item)
    for step in (1, -1):
        change = 0.0
        # Moving the item shifts each modifier on its way by one free place. Pinned ones
        # stay, so the next free modifier after them has to cross them.
        crossed_pins: list[int] = []
        for place in range(here + step, problem.size if step > 0 else -1, step):
            other = order[place]
            if pairs and _forbidden(item, other, step, pairs):
                break
            change -= 2 * step * weights[item][other]
            if other in pinned:
                crossed_pins.append(other)
                continue
            if crossed_pins:
                if any(_forbidden(pin, other, step, pairs) for pin in crossed_pins):
                    break
                change -= 2 * step * sum(weights[pin][other] for pin in crossed_pins)
                crossed_pins = []
            yield change, place


def _forbidden(
    mover: int, passed: int, step: int, pairs: Collection[tuple[int, int]]
) -> bool:
    """Whether a constraint stops `mover` passing `passed`; `step` 1 is rightwards."""
    return ((mover, passed) if step > 0 else (passed, mover)) in pairs


def _moved(problem: Problem, order: Order, item: int, place: int) -> Order:
    pinned = problem.constraints.pinned
    moved = [other for other in order if other != item and other not in pinned]
    for slot in sorted({*pinned, place}):
        moved.insert(slot, item if slot == place else slot)
    return tuple(moved)


def _allowed_like(problem: Problem, wish: Sequence[int]) -> Order | None:
    """An allowed order that follows the wish where it can.

    An item's deadline is the last slot that leaves room for the pins after it. Placing
    the earliest deadline first finds an allowed order whenever there is one.
    """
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
        free = [item for item in wish if item not in pinned and item not in order]
        choices = [slot] if slot in pinned else free
        ready = [item for item in choices if needs[item] <= order.keys()]
        if not ready:
            return None
        order[min(ready, key=deadline.__getitem__)] = None
    return tuple(order)
