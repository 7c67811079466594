"""The log-linear model on NumPy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Arrays, HashedTable, find, stored
from realizer_order.plugin import Model
from realizer_order_ja.maxent.features import Featuriser


class Weights(NamedTuple):
    """`keys` is sorted, and `values[k + 1]` is the weight of feature k; `values[0]` is
    0, for unknown features.

    `curvature` is aligned with `values`: how much the training data would resist a
    change of that weight.
    """

    featuriser: Featuriser
    keys: NDArray[np.uint32]
    values: NDArray[np.float32]
    curvature: NDArray[np.float32]

    def terms(
        self, attributes: NDArray[np.uint32], places: NDArray[np.intp]
    ) -> NDArray[np.float32]:
        """What each template adds to the log-odds of each pair's order: shape (pairs,
        templates)."""
        weights = self.values[find(self.keys, self.featuriser.keys(attributes, places))]
        return weights[:, 0] - weights[:, 1]

    def scaled(self, factor: float) -> "Weights":
        return self._replace(values=self.values * np.float32(factor))

    def to_arrays(self) -> Arrays:
        # Gaps between sorted hashes compress, and curvature is needed only to within a
        # factor of two.
        return {
            "features.gaps": HashedTable(self.keys, self.values).gaps(),
            "features.weights": self.values.astype(np.float16),
            "features.firmness": np.round(np.log2(1 + self.curvature)).astype(np.uint8),
        }

    @classmethod
    def from_model(cls, model: Model) -> "Weights":
        names: Sequence[str] = model.meta["templates"]
        gaps = stored(model.arrays, "features.gaps", np.uint32)
        keys, values = HashedTable.from_gaps(
            gaps, stored(model.arrays, "features.weights", np.float32)
        )
        curvature = np.exp2(
            stored(model.arrays, "features.firmness", np.uint8), dtype=np.float32
        ) - np.float32(1)
        if not names or values.shape != curvature.shape or values.ndim != 1:
            raise ValueError("the features and their weights do not fit together")
        return cls(Featuriser(names), keys, values, curvature)
