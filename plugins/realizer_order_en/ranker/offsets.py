"""What a user's own examples add to the log-odds: shifts for words and for kinds."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Arrays, stored
from realizer_order.plugin import pack_words, unpack_words

#: Under these names a model holds the offsets of units, and those of kinds.
UNITS, KINDS = "habit", "house_kind"
_LARGEST = 50


@dataclass(frozen=True)
class DomainOffsets:
    """Shifts for single keys, and for the `pair_key` of two. Positive means earlier."""

    weights: Mapping[str, float] = field(default_factory=dict)

    @classmethod
    def read(cls, arrays: Arrays, name: str) -> Self:
        """The offsets that `arrays` stored under this name, if any."""
        if f"{name}s" not in arrays:
            return cls()
        keys = unpack_words(arrays[f"{name}s"])
        shifts = arrays[f"{name}_weights"].astype(float).clip(-_LARGEST, _LARGEST)
        return cls(dict(zip(keys, map(float, shifts.tolist()), strict=True)))

    def arrays(self, name: str) -> dict[str, NDArray[Any]]:
        """For a model."""
        keys = sorted(self.weights)
        shifts = np.array([self.weights[key] for key in keys], np.float32)
        return {f"{name}s": pack_words(keys), f"{name}_weights": shifts}

    def shift(self, a: str, b: str) -> float:
        """What is added to the log-odds of a before b."""
        weight = self.weights.get
        own = weight(a, 0.0) - weight(b, 0.0)
        return own + weight(f"{a}\t{b}", 0.0) - weight(f"{b}\t{a}", 0.0)


@dataclass(frozen=True)
class HouseOrder:
    """A house's order of kinds.

    For two kinds that the house has shown, the general log-odds count for the share
    `trust` only, so that an unusual value cannot overturn a firm order.
    """

    offsets: DomainOffsets
    trust: float

    @classmethod
    def read(cls, arrays: Arrays) -> Self:
        """A model that has learnt from no records gives an empty one."""
        offsets = DomainOffsets.read(arrays, KINDS)
        if not offsets.weights:
            return cls(offsets, 1.0)
        return cls(offsets, stored(arrays, f"{KINDS}_trust", np.float32).item())

    def arrays(self) -> dict[str, NDArray[Any]]:
        """For a model."""
        trust = np.array([self.trust], np.float32)
        return self.offsets.arrays(KINDS) | {f"{KINDS}_trust": trust}

    def apply(self, a: str, b: str, log_odds: float) -> float:
        """The log-odds of a value of kind a before one of kind b."""
        known = self.offsets.weights
        if a == b or a not in known or b not in known:
            return log_odds
        return self.trust * log_odds + self.offsets.shift(a, b)


def pair_key(a: str, b: str) -> tuple[str, int]:
    """The key of a pair's own shift, and its sign for a before b."""
    return (f"{a}\t{b}", 1) if a < b else (f"{b}\t{a}", -1)
