"""Semantic classes and vectors of words."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Arrays, find, stored


class Lexicon(NamedTuple):
    """`words` holds sorted codes.

    `entries[k + 1]` is the row of word k in `classes` and `vectors`, and row 0 stands
    for unknown words. `classes` has a coarse and a fine column.
    """

    words: NDArray[np.uint32]
    entries: NDArray[np.uint16]
    classes: NDArray[np.uint16]
    vectors: NDArray[np.int8]

    def rows(self, words: NDArray[np.uint32]) -> NDArray[np.uint16]:
        """The row of each word's code."""
        return self.entries.take(find(self.words, words))

    def to_arrays(self) -> Arrays:
        """For a model file."""
        return {f"lexicon.{name}": array for name, array in self._asdict().items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Lexicon":
        """What `to_arrays` stored."""
        words, entries, classes, vectors = (
            stored(arrays, f"lexicon.{name}", empty.dtype)
            for name, empty in EMPTY._asdict().items()
        )
        rows = min(len(classes), len(vectors))
        if entries.shape != (len(words) + 1,) or entries.max() >= rows:
            raise ValueError("the arrays of the lexicon do not fit together")
        return cls(words, entries, classes, vectors)


EMPTY = Lexicon(
    np.zeros(0, np.uint32),
    np.zeros(1, np.uint16),
    np.zeros((1, 2), np.uint16),
    np.zeros((1, 1), np.int8),
)
