"""Learns log-linear weights from pairs, or adapts those that there are."""

from collections.abc import Callable, Collection

import numpy as np
from numpy.typing import NDArray

from realizer_order.plugin import InputError
from realizer_order_ja.lexicon import find
from realizer_order_ja.maxent.features import BOTH_PHRASES, Featuriser, templates
from realizer_order_ja.maxent.fitting import MIN_COUNT, Floats, design, maximise
from realizer_order_ja.maxent.weights import Weights

#: The precision of the Gaussian prior, chosen on held-back rows.
PRECISION = 15.0
# In adapting, a habit with particular words should be learnt by the feature that names them, and not spread.
_HABIT_PRECISION = 0.05
# How far the base model's evidence counts against the user's: a few hundred sentences can overturn a general order.
_RESISTANCE = 0.015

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
    values, firmness = maximise(matrix, counts, np.full(len(keys), precision, np.float32), progress=progress)
    return Weights(featuriser, keys, np.pad(values, (1, 0)), np.pad(firmness, (1, 0)))


def adapt(
    base: Weights,
    offsets: Floats,
    attributes: NDArray[np.uint32],
    places: NDArray[np.intp],
    counts: Floats,
    progress: Progress,
) -> Weights:
    """The base model is the prior, and holds each weight in proportion to its evidence (a Laplace approximation).

    `offsets` are the base model's log-odds for the pairs.
    """
    keys, owners, matrix = design(base.featuriser, attributes, places, counts)
    _demand_evidence(matrix.nnz)
    habit = np.array([template == BOTH_PHRASES for template in base.featuriser.templates])[owners]
    precision = np.where(habit, _HABIT_PRECISION, PRECISION + _RESISTANCE * base.firmness[find(base.keys, keys)])
    changes, firmness = maximise(matrix, counts, precision.astype(np.float32), offsets, progress=progress)
    merged = np.union1d(base.keys, keys)
    old, new = (np.append(0, find(table, merged)) for table in (base.keys, keys))
    return Weights(
        base.featuriser,
        merged,
        base.values[old] + np.pad(changes, (1, 0))[new],
        base.firmness[old] + np.pad(firmness, (1, 0))[new],
    )


def _demand_evidence(entries: int) -> None:
    if not entries:
        raise InputError(f"too little to learn from: no feature that tells two orders apart occurs {MIN_COUNT} times")
