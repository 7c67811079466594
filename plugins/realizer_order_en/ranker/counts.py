"""How often two words were seen together, as a sorted table of 32-bit hashes."""

from array import array
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache, cached_property
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Arrays, HashedTable, stored
from realizer_order.plugin import Example
from realizer_order_en.ranker.vocabulary import HEAD, NONE, A, B, Vocabulary

Keys = NDArray[np.uint32]
Integers = NDArray[np.int64]

#: What is counted: a modifier before another, directly before its head, and further
#: from its head. The key of two rows is the sum of their products with these factors.
RELATIONS = (
    (0x9E3779B1, 0x85EBCA77),
    (0xC2B2AE3D, 0x27D4EB2F),
    (0x165667B1, 0xD3A2646D),
)
BEFORE, NEXT_TO, FAR_FROM = RELATIONS
#: What is looked up for a pair. Swapping a and b swaps each neighbouring two.
LOOKUPS = (
    (BEFORE, A, B),
    (BEFORE, B, A),
    (NEXT_TO, A, HEAD),
    (NEXT_TO, B, HEAD),
    (FAR_FROM, A, HEAD),
    (FAR_FROM, B, HEAD),
    (NEXT_TO, A, B),
    (NEXT_TO, B, A),
)
#: A count is a code of one byte: exact up to 100, then in steps of 6%.
VALUES = np.append(np.arange(100), np.round(100 * 1.06 ** np.arange(156))).astype(int)
_BUCKETS = 2**16


class Counts:
    """The table that `pack_counts` stored.

    The high half of a key is its bucket, and the low half is searched for in it.
    """

    def __init__(self, arrays: Arrays) -> None:
        self._starts = stored(arrays, "count_starts", np.uint32).data
        self._lows = stored(arrays, "count_lows", np.uint16).data
        self._codes = stored(arrays, "count_codes", np.uint8).data
        size = np.max(self._starts)
        if not len(self._lows) == len(self._codes) == size == self._starts[_BUCKETS]:
            raise ValueError("the count table is incomplete")

    def codes(self, row: tuple[int, ...]) -> list[int]:
        """The codes of a pair's `LOOKUPS`. For so few, Python is faster than NumPy."""
        starts, lows, codes, found = self._starts, self._lows, self._codes, []
        for (left_factor, right_factor), left, right in LOOKUPS:
            key = row[left] * left_factor + row[right] * right_factor
            bucket, low = key >> 16 & 0xFFFF, key & 0xFFFF
            end = starts[bucket + 1]
            at = bisect_left(lows, low, starts[bucket], end)
            found.append(codes[at] if at < end and lows[at] == low else 0)
        return found

    @cached_property
    def table(self) -> HashedTable:
        """The counts by their whole keys, for many lookups at once."""
        sizes = np.diff(self._starts)
        highs = np.arange(_BUCKETS, dtype=np.uint32).repeat(sizes) << 16
        return HashedTable(
            highs | np.array(self._lows), VALUES[np.pad(self._codes, (1, 0))]
        )


def keys_of(rows: Keys) -> Keys:
    """The keys of the `LOOKUPS` of many pairs."""
    factors, lefts, rights = (
        np.array(part, np.uint32) for part in zip(*LOOKUPS, strict=True)
    )
    keys: Keys = rows[:, lefts] * factors[:, 0] + rows[:, rights] * factors[:, 1]
    return keys


def sightings(examples: Mapping[Example, int], vocabulary: Vocabulary) -> Keys:
    """Each modifier with every later one, and with its head.

    The columns are the two factors of the relation, the two rows, and the count.
    """
    unit, head_of = cache(vocabulary.unit), cache(vocabulary.head)
    cells = array("I")
    for example, times in examples.items():
        count, head = min(times, 2**31), head_of(example.head)[0]
        words = [unit(text)[0] for text in example.modifiers]
        for left, right in combinations(words, 2):
            cells.extend((*BEFORE, left, right, count))
        if head != NONE:
            for place, word in enumerate(words, 1):
                relation = NEXT_TO if place == len(words) else FAR_FROM
                cells.extend((*relation, word, head, count))
    return np.array(cells, np.uint32).reshape(-1, 5)


def keyed(seen: Keys) -> tuple[Keys, Keys]:
    """The key and the count of each of the `sightings`."""
    return seen[:, 0] * seen[:, 2] + seen[:, 1] * seen[:, 3], seen[:, 4]


def pack_counts(keys: Keys, counts: Integers | Keys) -> Arrays:
    """The table, for a model. The counts of one key are added up."""
    keys, where = np.unique(keys, return_inverse=True)
    totals = np.bincount(where, counts, len(keys))
    return pack_codes(keys, VALUES.searchsorted(totals, "right") - 1)


def pack_codes(keys: Keys, codes: Integers) -> Arrays:
    """The same, from sorted keys and their codes."""
    starts = (keys >> 16).searchsorted(np.arange(_BUCKETS + 1, dtype=np.uint32))
    return {
        "count_starts": starts.astype(np.uint32),
        "count_lows": keys.astype(np.uint16),
        "count_codes": codes.astype(np.uint8),
    }
