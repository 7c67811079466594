"""From the hashes of features to rows of the reader's tables."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Arrays, HashedTable, find, stored


class FeatureRows(NamedTuple):
    """`words` gives a lemma's row of the frozen vectors, and `features` holds the
    sorted hashes that have a row of the learnt table. Row 0 is for all the rest."""

    words: HashedTable
    features: NDArray[np.uint32]

    def rows(self, codes: NDArray[np.uint32]) -> NDArray[np.int32]:
        """The rows for some bunsetsu, each a row that `features` gave."""
        rows = find(self.features, codes).astype(np.int32)
        rows[:, 0] = self.words.get(codes[:, 0])
        return rows

    def to_arrays(self) -> Arrays:
        """For a model file."""
        return {
            "vocabulary.words": self.words.gaps(),
            "vocabulary.entries": self.words.values,
            "vocabulary.features": self.features,
        }

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "FeatureRows":
        """What `to_arrays` stored."""
        words = HashedTable.from_gaps(
            stored(arrays, "vocabulary.words", np.uint32),
            stored(arrays, "vocabulary.entries", np.uint16),
        )
        return cls(words, stored(arrays, "vocabulary.features", np.uint32))
