"""Pairs that a corpus nearly never parts or turns, such as a term or an idiom.

A language decides what a pair's two keys are (words, classes, a word and its head) and
when a pair has had the chance to be parted.
"""

import math
from collections.abc import Iterable, Mapping

import numpy as np

from realizer_order.kit.arrays import Arrays, stored
from realizer_order.kit.hashing import hash_text

Pair = tuple[str, str]


def nearly_always(times: int, chances: int, share: float) -> bool:
    """Whether the true rate is at least `share`, with 95% confidence (Wilson's bound).

    So rare things need more: for a share of 0.8, 11 times of 11, or 87 of 100.
    """
    z = 1.645
    spread = z * math.sqrt(times * (chances - times) / max(chances, 1) + z**2 / 4)
    return times + z**2 / 2 - spread >= share * (chances + z**2)


def find_bound_pairs(
    together: Mapping[Pair, int], apart: Mapping[Pair, int], share: float
) -> list[Pair]:
    """The pairs that stand side by side in their order `nearly_always`.

    `together` counts those sightings, and `apart` the ones with something between the
    two, or with the second first.
    """
    return [
        pair
        for pair, times in together.items()
        if nearly_always(times, times + apart.get(pair, 0), share)
    ]


class BoundPairs:
    """A set of ordered pairs, at under four bytes each in a model file.

    It holds hashes and no text, so of N pairs, one query in 2**32 / N finds one that is
    not there.
    """

    def __init__(self, pairs: Iterable[Pair] = ()) -> None:
        self._keys = frozenset(map(_key, pairs))

    def __contains__(self, pair: Pair) -> bool:
        return _key(pair) in self._keys

    def __len__(self) -> int:
        return len(self._keys)

    def to_arrays(self, name: str) -> Arrays:
        """For a model file. The gaps between sorted hashes compress."""
        return {name: np.diff(sorted(self._keys), prepend=0).astype(np.uint32)}

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str) -> "BoundPairs":
        """What `to_arrays` stored."""
        table = cls()
        table._keys = frozenset(stored(arrays, name, np.uint32).cumsum().tolist())
        return table


def _key(pair: Pair) -> int:
    return hash_text("\t".join(pair))
