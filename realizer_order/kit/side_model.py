"""A log-linear model of where modifiers stand on both sides of their head.

Each feature has three weights. The first pulls a modifier in front of the head. The
other two pull it to the left among those before the head, and among those after it,
since many languages order one side as the mirror image of the other.

It knows no language, as the caller supplies the features, and it trains with SciPy.
"""

from array import array
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations, repeat
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.backend import PairScores
from realizer_order.kit.arrays import Arrays, stored
from realizer_order.kit.calibration import sigmoid
from realizer_order.kit.hashing import HashedTable, hash_texts

#: The columns of the weights.
_SIDE, _BEFORE, _AFTER = range(3)
#: Weights are whole multiples of this, so that a sum is the same in any order.
_UNIT = 1 / 128
_DIGIT = 2**21


class Traits(NamedTuple):
    """What the model sees of one modifier in one phrase.

    `features` are any strings, such as "ending=ique" or "kind=size head=shirt". Each of
    `crossed` is also joined with the one at the same place in every other modifier's,
    which tells of their order and lets neighbours sway each other's side. `numbers` are
    dense features, of about unit size.
    """

    features: Sequence[str]
    crossed: Sequence[str] = ()
    numbers: Sequence[float] = ()


class Attested(NamedTuple):
    """Modifiers in their attested order, of which the first `before` precede the head.

    With None, the sides are not known.
    """

    modifiers: Sequence[Traits]
    before: int | None = None
    weight: float = 1.0


#: Features, and the value that all of them have.
_Terms = list[tuple[Sequence[str], float]]


def _own_terms(modifier: Traits, sign: float) -> _Terms:
    numbers = enumerate(modifier.numbers)
    return [(modifier.features, sign), *(((f"#{k}",), sign * x) for k, x in numbers)]


def _crossings(modifier: Traits, other: Traits) -> list[str]:
    pairs = zip(modifier.crossed, other.crossed, strict=True)
    return [f"{own} beside {others}" for own, others in pairs]


def _side_terms(modifiers: Sequence[Traits], at: int, sign: float = 1.0) -> _Terms:
    """What bears on a modifier's side. Its neighbours together count as one."""
    others = [*modifiers[:at], *modifiers[at + 1 :]]
    crossed = [(_crossings(modifiers[at], x), sign / len(others)) for x in others]
    return [*_own_terms(modifiers[at], sign), *crossed]


def _pair_terms(first: Traits, second: Traits) -> _Terms:
    """What bears on whether `first` precedes `second`, when they share a side."""
    crossed = [(_crossings(first, second), 1.0), (_crossings(second, first), -1.0)]
    return [*_own_terms(first, 1.0), *_own_terms(second, -1.0), *crossed]


def _hashes(features: Sequence[str]) -> NDArray[np.uint32]:
    return np.array(hash_texts(features), np.uint32)


@dataclass(frozen=True)
class SideModel:
    """The weights. `SideModel()` has none, and `learn` gives one that knows more."""

    table: HashedTable = HashedTable(  # noqa: RUF009
        np.zeros(0, np.uint32), np.zeros((1, 3), np.int16)
    )

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str = "sides") -> "SideModel":
        """The model that `to_arrays` stored under this name."""
        weights = stored(arrays, f"{name}_weights", np.int16).reshape(3, -1).T
        gaps = stored(arrays, f"{name}_keys", np.uint32)
        return cls(HashedTable.from_gaps(gaps, np.ascontiguousarray(weights)))

    def to_arrays(self, name: str = "sides") -> dict[str, NDArray[Any]]:
        """Arrays for a `Model`. Weights compress best a column at a time."""
        weights = np.ascontiguousarray(self.table.values.T)
        return {f"{name}_keys": self.table.gaps(), f"{name}_weights": weights}

    def score(self, modifiers: Sequence[Traits]) -> PairScores:
        """Each modifier's side, and each pair's order with both on their likelier
        sides."""
        size = len(modifiers)
        own = [self._sums(modifier.features) for modifier in modifiers]
        if size and (width := len(modifiers[0].numbers)):
            dense = self.table.get(_hashes([f"#{k}" for k in range(width)])) * _UNIT
            own = (np.dot([x.numbers for x in modifiers], dense) + own).tolist()
        sides = [sums[_SIDE] for sums in own]
        crossed = []
        for a, b in combinations(range(size), 2):
            forth = self._sums(_crossings(modifiers[a], modifiers[b]))
            back = self._sums(_crossings(modifiers[b], modifiers[a]))
            sides[a] += forth[_SIDE] / (size - 1)
            sides[b] += back[_SIDE] / (size - 1)
            crossed.append((a, b, forth, back))
        odds = []
        for a, b, forth, back in crossed:
            if at := _shared_side(sides[a], sides[b]):
                odds.append(own[a][at] - own[b][at] + forth[at] - back[at])
            else:
                odds.append(sides[a] - sides[b])
        return PairScores([*map(sigmoid, odds)], (), [*map(sigmoid, sides)])

    def side_evidence(self, modifiers: Sequence[Traits], at: int) -> dict[str, float]:
        """The log-odds that each known feature adds for a place before the head."""
        return self._evidence(_side_terms(modifiers, at), _SIDE)

    def pair_evidence(
        self, modifiers: Sequence[Traits], a: int, b: int
    ) -> dict[str, float] | None:
        """The log-odds that each known feature adds for `a` before `b`, or None if the
        head stands between them."""
        sides = (sum(self.side_evidence(modifiers, at).values()) for at in (a, b))
        if column := _shared_side(*sides):
            return self._evidence(_pair_terms(modifiers[a], modifiers[b]), column)
        return None

    def learn(
        self,
        phrases: Iterable[Attested],
        *,
        penalty: float = 1.0,
        min_count: int = 1,
        progress: Callable[[int, int], None] = lambda done, total: None,
    ) -> "SideModel":
        """This model, with its weights moved to fit the phrases.

        `penalty` is the price of a move (L2). A feature that takes part in fewer than
        `min_count` decisions stays as it is, and so does one that takes part in none.
        """
        decisions = [_Decisions() for _ in range(3)]
        has_sides = self.has_sides
        for modifiers, before, weight in phrases:
            if before is not None:
                for at in range(len(modifiers)):
                    terms = _side_terms(modifiers, at, 1 if at < before else -1)
                    decisions[_SIDE].add(terms, weight)
            guess = self.score(modifiers).sides if before is None and has_sides else ()
            for a, b in combinations(range(len(modifiers)), 2):
                if before is not None and a < before <= b:
                    continue
                terms = _pair_terms(modifiers[a], modifiers[b])
                if before is None or b < before:
                    decisions[_BEFORE].add(terms, weight)
                if before is None or a >= before:
                    decisions[_AFTER].add(terms, weight)
                if guess and guess[a] < 0.5 <= guess[b]:
                    # This order cannot be had unless one of the two changes its side.
                    terms = _side_terms(modifiers, a) + _side_terms(modifiers, b, -1)
                    decisions[_SIDE].add(terms, weight)
        moves = []
        for column, made in enumerate(decisions):
            progress(column, len(decisions))
            known = HashedTable(self.table.keys, self.table.values[:, column] * _UNIT)
            moves.append(made.fit(known, penalty, min_count))
        keys = np.unique(np.concatenate([self.table.keys, *(x.keys for x in moves)]))
        moved = np.stack([move.get(keys) for move in moves], axis=1) / _UNIT
        weights = (self.table.get(keys) + moved.round()).clip(-32767, 32767)
        used = weights.any(axis=1)
        values = np.vstack([np.zeros(3), weights[used]]).astype(np.int16)
        return SideModel(HashedTable(keys[used], values))

    @property
    def has_sides(self) -> bool:
        """Whether it has learnt anything of sides."""
        return bool(self.table.values[:, _SIDE].any())

    @cached_property
    def _packed(self) -> dict[int, int]:
        """Each feature's three weights as the digits of one number.

        One `sum` then adds them all, which for one phrase is faster than NumPy.
        """
        packed = self.table.values[1:] @ _DIGIT ** np.arange(3, dtype=np.int64)
        return dict(zip(self.table.keys.tolist(), packed.tolist(), strict=True))

    def _sums(self, features: Sequence[str]) -> tuple[float, float, float]:
        """The three weights of all the features together."""
        total = sum(map(self._packed.get, hash_texts(features), repeat(0)))
        # A digit may be negative, so each is raised by half its range to be read.
        half = _DIGIT // 2
        rest, side = divmod(total + half + half * _DIGIT, _DIGIT)
        after, before = divmod(rest, _DIGIT)
        return (side - half) * _UNIT, (before - half) * _UNIT, after * _UNIT

    def _evidence(self, terms: _Terms, column: int) -> dict[str, float]:
        found: dict[str, float] = {}
        for features, value in terms:
            weights = self.table.get(_hashes(features))[:, column] * _UNIT * value
            for feature, weight in zip(features, weights.tolist(), strict=True):
                found[feature] = found.get(feature, 0.0) + weight
        return {feature: weight for feature, weight in found.items() if weight}


def _shared_side(first: float, second: float) -> int | None:
    """The column that orders two modifiers with these log-odds of preceding the head,
    or None if the head parts them."""
    if (first >= 0) != (second >= 0):
        return None
    return _BEFORE if first >= 0 else _AFTER


class _Decisions:
    """The rows of one logistic regression, each signed so that its answer is yes."""

    def __init__(self) -> None:
        self._keys, self._values = array("I"), array("f")
        self._ends, self._weights = array("q", [0]), array("d")

    def add(self, terms: _Terms, weight: float) -> None:
        for features, value in terms:
            self._keys.extend(hash_texts(features))
            self._values.extend([value] * len(features))
        self._ends.append(len(self._keys))
        self._weights.append(weight)

    def fit(self, known: HashedTable, penalty: float, min_count: int) -> HashedTable:
        """How far each feature's weight should move from the `known` one."""
        from scipy import optimize, sparse, special

        keys, columns = np.unique(np.asarray(self._keys), return_inverse=True)
        weights = np.asarray(self._weights)
        parts = (np.asarray(self._values, np.float64), columns, self._ends)
        rows = sparse.csr_array(parts, shape=(len(weights), len(keys)))
        # What both of a pair have in common cancels out.
        rows.sum_duplicates()
        rows.eliminate_zeros()
        start = rows @ known.get(keys)
        free = np.bincount(rows.indices, minlength=len(keys)) >= min_count
        if not free.any():
            return HashedTable(keys[free], np.zeros(1))
        # With common and rare features on one scale, the search takes far fewer steps.
        scale = (penalty + rows[:, free].power(2).T @ weights / 20) ** -0.5
        rows = (rows[:, free] * scale).tocsr()

        def loss(scaled: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
            odds, move = start + rows @ scaled, scaled * scale
            value = weights @ np.logaddexp(0, -odds) + penalty * (move @ move) / 2
            errors = weights * special.expit(-odds)
            return value, penalty * move * scale - rows.T @ errors

        options = {"maxiter": 300, "ftol": 1e-6, "maxcor": 5}
        best = optimize.minimize(
            loss, np.zeros(len(scale)), jac=True, method="L-BFGS-B", options=options
        )
        return HashedTable(keys[free], np.concatenate([[0.0], best.x * scale]))
