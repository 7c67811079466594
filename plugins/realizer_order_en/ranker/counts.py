"""How often two words were seen together, as a sorted table of 32-bit hashes."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from realizer_order.kit import HashedTable
from realizer_order_en.ranker.vocabulary import HEAD_SLOTS, UNIT_SLOTS

Keys = NDArray[np.uint32]
Integers = NDArray[np.int64]

#: A pair's row holds the slots of a, of b and of the head.
A, B, HEAD, SLOTS = 0, UNIT_SLOTS, 2 * UNIT_SLOTS, 2 * UNIT_SLOTS + HEAD_SLOTS
#: What is counted: a modifier before another, directly before its head, and further
#: from its head.
BEFORE, NEXT_TO, FAR_FROM = range(3)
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
#: The lookups that involve the head.
HEAD_LOOKUPS = slice(2, 6)
_MULTIPLIERS = np.array(
    [[0x9E3779B1, 0x85EBCA77], [0xC2B2AE3D, 0x27D4EB2F], [0x165667B1, 0xD3A2646D]],
    np.uint32,
)
#: A count is one byte: exact up to 100, then in steps of 6%.
_VALUES = np.concatenate(
    [np.arange(100), np.round(100 * 1.06 ** np.arange(156))]
).astype(np.int64)
#: The last is for a key that is not in the table.
_LOGS = np.log1p([*_VALUES, 0]).astype(np.float32)
_STRIDE = 2**16 - 1
#: A bucket holds about 2 ** `_BUCKET_BITS` keys. Up to `_MAX_BUCKET` neighbouring keys
#: differ in their low 24 bits, since none is more than `_STRIDE` from the next.
_BUCKET_BITS, _MAX_BUCKET = 4, 255


def _hashing() -> Keys:
    matrix = np.zeros((SLOTS, len(LOOKUPS)), np.uint32)
    for column, (relation, left, right) in enumerate(LOOKUPS):
        matrix[[left, right], column] = _MULTIPLIERS[relation]
    return matrix


#: `rows @ HASHING` gives the keys of all of a pair's lookups.
HASHING = _hashing()


def keys_of(relation: int, left: Keys, right: Keys) -> Keys:
    """The keys under which pairs of rows are counted in this relation."""
    keys: Keys = left * _MULTIPLIERS[relation, 0] + right * _MULTIPLIERS[relation, 1]
    return keys


class _Buckets:
    """Finds a key by its top bits: a binary search misses the cache at each step.

    An entry has the low 24 bits of a key, and then its code.
    """

    def __init__(self, keys: Keys, codes: NDArray[np.uint8]) -> None:
        self._shift = np.uint32(32 - len(keys).bit_length() + _BUCKET_BITS + 1)
        lowest = np.arange(0, 2**32, 2 ** int(self._shift)).astype(np.uint32)
        starts = keys.searchsorted(lowest)
        width = np.diff(starts, append=len(keys)).max()
        if width > _MAX_BUCKET:
            raise ValueError("the keys of the count table are no hashes")
        self._starts = starts.clip(max=len(keys) - width).astype(np.int32)
        entries = keys << 8
        entries |= codes
        self._windows = sliding_window_view(entries, width)

    def codes(self, keys: Keys) -> Keys:
        """The code of each key, or a number above 255."""
        windows = self._windows[self._starts.take(keys >> self._shift)]
        # Only the key's own entry is left with nothing but its code.
        windows ^= (keys << 8)[..., None]
        codes: Keys = np.minimum.reduce(windows, -1)
        return codes


class Counts:
    """The table that `pack_counts` stored."""

    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        self._codes = HashedTable.from_gaps(
            arrays["count_gaps"], np.pad(arrays["count_codes"], (1, 0))
        )
        if self._codes.keys[-1] != 2**32 - 1:
            raise ValueError("the count table is incomplete")
        self._buckets = _Buckets(self._codes.keys, arrays["count_codes"])

    def logs(self, keys: Keys) -> NDArray[np.float32]:
        """log(1 + count), for the few keys of a phrase."""
        return _LOGS.take(self._buckets.codes(keys), mode="clip")

    def counts(self, keys: Keys) -> Integers:
        """The count of each key, or 0."""
        return _VALUES.take(self._codes.get(keys))

    def items(self) -> tuple[Keys, Integers]:
        """All keys, and their counts."""
        return self._codes.keys, _VALUES[self._codes.values[1:]]


def total(keys: Keys, counts: Integers) -> tuple[Keys, Integers]:
    """Each key once, in order, with the sum of its counts."""
    distinct, where = np.unique(keys, return_inverse=True)
    return distinct, np.bincount(where, counts, len(distinct)).astype(np.int64)


def pack_counts(keys: Keys, counts: Integers) -> dict[str, NDArray[Any]]:
    """The table as gaps between keys.

    Empty entries keep each gap within two bytes, and close the table.
    """
    filler = np.append(np.arange(0, 2**32, _STRIDE), 2**32 - 1).astype(np.uint32)
    keys, counts = total(
        np.concatenate([keys, filler]),
        np.concatenate([counts, np.zeros(len(filler), np.int64)]),
    )
    codes = _VALUES.searchsorted(counts, "right") - 1
    return {
        "count_gaps": np.diff(keys, prepend=keys[:1]).astype(np.uint16),
        "count_codes": codes.astype(np.uint8),
    }
