"""A log-linear model on NumPy."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Arrays, Floats, HashedTable, find, stored
from realizer_order_ja.maxent.features import Featuriser


class Weights(NamedTuple):
    """`keys` is sorted, and `values[k + 1]` is the weight of feature k.

    `values[0]` is 0, for unknown features. `curvature` is aligned with `values`: how
    much the training data would resist a change of that weight.
    """

    featuriser: Featuriser
    keys: NDArray[np.uint32]
    values: Floats
    curvature: Floats

    def terms(self, attributes: NDArray[np.uint32], places: NDArray[np.intp]) -> Floats:
        """What each template adds to the log-odds, in the shape (pairs, templates)."""
        features = self.featuriser.keys(attributes, places)
        weights = self.values.take(find(self.keys, features))
        if self.featuriser.sides == 1:
            return weights[:, 0]
        return weights[:, 0] - weights[:, 1]

    def scaled(self, factor: float) -> "Weights":
        """The same model, with its log-odds multiplied."""
        return self._replace(values=self.values * np.float32(factor))

    def pruned(self, size: int) -> "Weights":
        """The `size` features that matter most to the likelihood."""
        importance = self.values[1:] ** 2 * self.curvature[1:]
        kept = np.sort(np.argsort(-importance, kind="stable")[:size])
        rows = np.append(0, kept + 1)
        return Weights(
            self.featuriser, self.keys[kept], self.values[rows], self.curvature[rows]
        )

    def to_arrays(self, prefix: str) -> Arrays:
        """For a model file, under names that start with `prefix`."""
        # Gaps between sorted hashes compress, and curvature is needed only to within a
        # factor of two.
        exponents = np.round(np.log2(1 + self.curvature))
        return {
            f"{prefix}.gaps": HashedTable(self.keys, self.values).gaps(),
            f"{prefix}.weights": self.values.astype(np.float16),
            f"{prefix}.firmness": exponents.astype(np.uint8),
        }

    @classmethod
    def from_arrays(
        cls, featuriser: Featuriser, arrays: Arrays, prefix: str
    ) -> "Weights":
        """What `to_arrays` stored."""
        keys, values = HashedTable.from_gaps(
            stored(arrays, f"{prefix}.gaps", np.uint32),
            stored(arrays, f"{prefix}.weights", np.float32),
        )
        exponents = stored(arrays, f"{prefix}.firmness", np.uint8)
        curvature = np.exp2(exponents, dtype=np.float32) - np.float32(1)
        fit = values.shape == curvature.shape and values.ndim == 1
        if not featuriser.templates or not fit:
            raise ValueError("the features and their weights do not fit together")
        return cls(featuriser, keys, values, curvature)
