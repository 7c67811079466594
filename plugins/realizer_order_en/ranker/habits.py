"""What a user's own examples add to the log-odds: shifts for words and for kinds."""

from collections.abc import Iterable
from itertools import combinations
from typing import Self

import numpy as np

from realizer_order.kit import Arrays
from realizer_order.plugin import pack_words, unpack_words

#: Under these names a model holds the shifts of units, and those of kinds.
UNITS, KINDS = "habit", "house_kind"
#: A house's kinds weigh the general log-odds by this, so that an unusual value cannot
#: overturn a firm order.
TRUST = "house_kind_trust"
_LARGEST = 50


class Shifts(dict[str, float]):
    """Log-odds for single keys, and for two joined by a tab. Positive is earlier."""

    @classmethod
    def read(cls, arrays: Arrays, name: str) -> Self:
        """The shifts that `arrays` stored under this name, if any."""
        if f"{name}s" not in arrays:
            return cls()
        shifts = arrays[f"{name}_weights"].astype(float).clip(-_LARGEST, _LARGEST)
        keys = unpack_words(arrays[f"{name}s"])
        return cls(zip(keys, map(float, shifts.tolist()), strict=True))

    def arrays(self, name: str) -> Arrays:
        """For a model."""
        keys = sorted(self)
        shifts = np.array([self[key] for key in keys], np.float32)
        return {f"{name}s": pack_words(keys), f"{name}_weights": shifts}

    def of_pairs(self, keys: Iterable[str]) -> list[float]:
        """What is added to the log-odds of each pair of the keys."""
        shift = self.get
        return [
            shift(a, 0) - shift(b, 0) + shift(f"{a}\t{b}", 0) - shift(f"{b}\t{a}", 0)
            for a, b in combinations(keys, 2)
        ]


def house_key(kind: str) -> str:
    """The key of a kind's shifts in a model, whatever its case and punctuation."""
    return "".join(filter(str.isalnum, kind.casefold())) or ascii(kind)
