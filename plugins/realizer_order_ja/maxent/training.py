"""Learns log-linear weights from pairs, or adapts those that there are."""

from collections.abc import Callable, Collection

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Floats, find
from realizer_order.plugin import InputError
from realizer_order_ja.maxent.features import BOTH_PHRASES, Featuriser, templates
from realizer_order_ja.maxent.fitting import MIN_COUNT, design, maximise
from realizer_order_ja.maxent.weights import Weights

#: The precision of the Gaussian prior, chosen on held-back rows.
PRECISION = 15.0
# In adapting, a habit with two phrases or two types should go to the feature that names
# both, and not spread.
_HABIT_PRECISION = {BOTH_PHRASES: 0.05, "a.type b.type": 1.0}
# However much text the base model saw, the user's must be able to move it.
_MAX_CURVATURE = 80.0

Progress = Callable[[int, int], None]


def learn(
    attributes: NDArray[np.uint32],
    places: NDArray[np.intp],
    counts: Floats,
    *,
    without: Collection[str] = (),
    precision: float = PRECISION,
    progress: Progress = lambda done, total: None,
) -> Weights:
    """`without` switches feature groups off."""
    featuriser = Featuriser(templates(without))
    keys, _, matrix = design(featuriser, attributes, places, counts)
    _demand_evidence(matrix.nnz)
    values, curvature = maximise(
        matrix, counts, np.full(len(keys), precision, np.float32), progress=progress
    )
    return Weights(featuriser, keys, np.pad(values, (1, 0)), np.pad(curvature, (1, 0)))


def adapt(
    base: Weights,
    offsets: Floats,
    attributes: NDArray[np.uint32],
    places: NDArray[np.intp],
    counts: Floats,
    progress: Progress,
) -> Weights:
    """The base model is the prior, and holds each weight as firmly as its own data did
    (a Laplace approximation).

    `offsets` are the base model's log-odds for the pairs.
    """
    keys, owners, matrix = design(base.featuriser, attributes, places, counts)
    _demand_evidence(matrix.nnz)
    habit = np.array(
        [_HABIT_PRECISION.get(template, 0) for template in base.featuriser.templates]
    )[owners]
    resistance = np.minimum(base.curvature[find(base.keys, keys)], _MAX_CURVATURE)
    precision = np.where(habit, habit, PRECISION + resistance)
    changes, curvature = maximise(
        matrix, counts, precision.astype(np.float32), offsets, progress=progress
    )
    merged = np.union1d(base.keys, keys)
    old, new = (np.append(0, find(table, merged)) for table in (base.keys, keys))
    return Weights(
        base.featuriser,
        merged,
        base.values[old] + np.pad(changes, (1, 0))[new],
        base.curvature[old] + np.pad(curvature, (1, 0))[new],
    )


def _demand_evidence(entries: int) -> None:
    if not entries:
        raise InputError(
            f"too little to learn from: no feature that tells two orders apart occurs {MIN_COUNT} times"
        )
