"""A search problem: weights for the pairs, and the constraints on what is allowed."""

import math
from collections.abc import Collection, Iterable, Sequence, Set
from itertools import combinations
from typing import NamedTuple

Order = tuple[int, ...]

# Log-odds are compared in whole steps, so that rounding noise cannot break a tie, and
# sums are exact.
_STEP = 1e-4
TIE = 1 / (1 + math.exp(_STEP / 2))
_SUREST = 1 - 1e-12


class Constraints(NamedTuple):
    """Indices that keep their place, and (before, after) pairs."""

    pinned: Set[int] = frozenset()
    pairs: Collection[tuple[int, int]] = ()

    def allow(self, order: Order) -> bool:
        """Whether this order keeps every pin and pair."""
        place = {item: slot for slot, item in enumerate(order)}
        pins_kept = all(place[pin] == pin for pin in self.pinned)
        return pins_kept and all(place[a] < place[b] for a, b in self.pairs)


FREE = Constraints()


class Problem:
    """`gain[a][b]` is what a before b adds to an order's merit, and is `-gain[b][a]`.

    Merit ranks orders by their product, then by fewest inversions. `half_odds` is the
    same without rounding or the tie-break: summed over an order's pairs, it is the log
    of the product, up to a constant.
    """

    def __init__(
        self, pair_odds: Iterable[float], size: int, constraints: Constraints
    ) -> None:
        self.size, self.constraints = size, constraints
        self.gain = [[0] * size for _ in range(size)]
        self.half_odds = [[0.0] * size for _ in range(size)]
        for (a, b), odds in zip(combinations(range(size), 2), pair_odds, strict=True):
            # The 1 breaks ties towards the input; all of them add up to under a step.
            gain = quantum(odds) * size * size + 1
            self.gain[a][b], self.gain[b][a] = gain, -gain
            self.half_odds[a][b], self.half_odds[b][a] = odds / 2, -odds / 2

    def given_as(self, order: Order) -> "Problem":
        """The same problem, had the modifiers come in this order, pins in place."""
        place = {item: slot for slot, item in enumerate(order)}
        pairs = {(place[a], place[b]) for a, b in self.constraints.pairs}
        odds = (2 * self.half_odds[a][b] for a, b in combinations(order, 2))
        return Problem(odds, self.size, self.constraints._replace(pairs=pairs))

    def merit(self, order: Order) -> int:
        """The whole number by which orders are ranked."""
        return sum(self.gain[a][b] for a, b in combinations(order, 2))

    def log_product(self, order: Order) -> float:
        """The log of the product of the pairs' probabilities, up to a constant."""
        return sum(self.half_odds[a][b] for a, b in combinations(order, 2))


def quantum(log_value: float) -> int:
    """The value in whole steps."""
    return round(log_value / _STEP)


def log_odds(probability: float) -> float:
    """Finite even for 0 and 1."""
    # A float32 cannot tell the surest probability from 1.
    probability = min(max(float(probability), 1 - _SUREST), _SUREST)
    return math.log(probability / (1 - probability))


def log_sum_exp(values: Sequence[float]) -> float:
    """The log of the sum of the values' exponentials, without overflow."""
    top = max(values, default=-math.inf)
    if top == -math.inf:
        return top
    return top + math.log(sum(math.exp(value - top) for value in values))


def inversions(order: Order) -> int:
    """How many pairs this order turns round."""
    return sum(a > b for a, b in combinations(order, 2))
