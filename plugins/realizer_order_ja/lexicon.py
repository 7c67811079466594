"""Semantic classes and vectors of words, and the hashed tables that hold them."""

from collections.abc import Mapping
from typing import Any, NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import DTypeLike, NDArray

Arrays = Mapping[str, NDArray[Any]]


def code(text: str) -> int:
    return crc32(text.encode())


def find(table: NDArray[np.uint32], keys: NDArray[np.uint32]) -> NDArray[np.intp]:
    """The place of each key in a sorted table, counted from 1. A key that is not there gets 0."""
    places = table.searchsorted(keys, "right")
    return places * (table[places - 1] == keys) if len(table) else places


def stored(arrays: Arrays, name: str, dtype: DTypeLike) -> NDArray[Any]:
    """A model's array. One of the wrong type raises, as does an infinite number."""
    array = arrays[name].astype(dtype, casting="safe", copy=False)
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise ValueError(f"{name} is not finite")
    return array


class Lexicon(NamedTuple):
    """`words` holds sorted codes, and `entries[k + 1]` is the row of word k in `classes` and `vectors`.

    Row 0 stands for unknown words. `classes` has a coarse and a fine column.
    """

    words: NDArray[np.uint32]
    entries: NDArray[np.uint16]
    classes: NDArray[np.uint16]
    vectors: NDArray[np.int8]

    def rows(self, words: NDArray[np.uint32]) -> NDArray[np.uint16]:
        return self.entries[find(self.words, words)]

    def to_arrays(self) -> Arrays:
        return {f"lexicon.{name}": array for name, array in self._asdict().items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Lexicon":
        lexicon = cls(*(stored(arrays, f"lexicon.{name}", empty.dtype) for name, empty in EMPTY._asdict().items()))
        words, entries, classes, vectors = lexicon
        if entries.shape != (len(words) + 1,) or entries.max() >= min(len(classes), len(vectors)):
            raise ValueError("the arrays of the lexicon do not fit together")
        return lexicon


EMPTY = Lexicon(np.zeros(0, np.uint32), np.zeros(1, np.uint16), np.zeros((1, 2), np.uint16), np.zeros((1, 1), np.int8))
