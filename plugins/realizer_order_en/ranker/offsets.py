"""What a user's own text adds to the network's log-odds: a shift for a word, and one
for a pair."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from realizer_order.plugin import Model, pack_words, unpack_words
from realizer_order_en.ranker.vocabulary import fold


@dataclass(frozen=True)
class DomainOffsets:
    """`weights` is keyed by a unit, or by two in alphabetical order with a tab between.

    Positive means earlier.
    """

    weights: Mapping[str, float]

    @classmethod
    def of(cls, model: Model) -> "DomainOffsets":
        if "habits" not in model.arrays:
            return cls({})
        shifts = model.arrays["habit_weights"].astype(float).clip(-50, 50).tolist()
        return cls(
            dict(
                zip(
                    unpack_words(model.arrays["habits"]),
                    map(float, shifts),
                    strict=True,
                )
            )
        )

    def arrays(self) -> dict[str, NDArray[Any]]:
        keys = sorted(self.weights)
        return {
            "habits": pack_words(keys),
            "habit_weights": np.array([self.weights[key] for key in keys], np.float32),
        }

    def shift(self, a: str, b: str) -> float:
        """Added to the log-odds of a before b."""
        a, b, weight = key(a), key(b), self.weights.get
        return (
            weight(a, 0.0)
            - weight(b, 0.0)
            + weight(f"{a}\t{b}", 0.0)
            - weight(f"{b}\t{a}", 0.0)
        )

    def apply(
        self,
        modifiers: Sequence[str],
        scores: Sequence[float],
        tentative: Sequence[int],
    ) -> tuple[list[float], list[int]]:
        """The scores of a request's pairs, and those that are still tentative: the
        user's words are known ones."""
        shifts = [self.shift(a, b) for a, b in combinations(modifiers, 2)]
        return [score + shift for score, shift in zip(scores, shifts, strict=True)], [
            at for at in tentative if abs(shifts[at]) < 1
        ]


def key(unit: str) -> str:
    return " ".join(fold(unit).split())
