"""Tables keyed by 32-bit hashes, which hold millions of features and none of their
text."""

from collections.abc import Sequence
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray


def hash_text(text: str) -> int:
    """The same in every process, unlike `hash`."""
    return crc32(text.encode("utf-8", "surrogatepass"))


def hash_texts(texts: Sequence[str]) -> list[int]:
    """The `hash_text` of each, in half the time."""
    try:
        return list(map(crc32, map(str.encode, texts)))
    except UnicodeEncodeError:
        return list(map(hash_text, texts))


def find(sorted_keys: NDArray[np.uint32], keys: NDArray[np.uint32]) -> NDArray[np.intp]:
    """The place of each key, counted from 1. A key that is not there gets 0."""
    places = sorted_keys.searchsorted(keys, "right")
    return (
        places * (sorted_keys.take(places - 1) == keys) if len(sorted_keys) else places
    )


class HashedTable(NamedTuple):
    """`keys` is sorted, and `values[k + 1]` belongs to `keys[k]`.

    `values[0]` answers for every other key.
    """

    keys: NDArray[np.uint32]
    values: NDArray[Any]

    def get(self, keys: NDArray[np.uint32]) -> NDArray[Any]:
        """The value of each key, in the shape of `keys`."""
        return self.values.take(find(self.keys, keys), axis=0)

    def gaps(self) -> NDArray[np.uint32]:
        """The differences between the keys, which compress better than they do."""
        return np.diff(self.keys, prepend=np.uint32(0))

    @classmethod
    def from_gaps(cls, gaps: NDArray[Any], values: NDArray[Any]) -> "HashedTable":
        """The table whose `gaps` were stored."""
        if values.shape[:1] != (len(gaps) + 1,):
            raise ValueError("a table's keys and values do not fit together")
        return cls(gaps.cumsum(dtype=np.uint32), values)
