"""Learns log-linear weights from examples, or adapts those that there are."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Floats, find
from realizer_order.plugin import InputError
from realizer_order_ja.maxent.design import MIN_COUNT, Design, design
from realizer_order_ja.maxent.features import BOTH_PHRASES, Featuriser
from realizer_order_ja.maxent.fitting import Progress, maximise
from realizer_order_ja.maxent.weights import Weights

#: The precision of the Gaussian prior, chosen on held-back rows.
PRECISION = 15.0
# In adapting, a habit with two phrases or two types should go to the feature that names
# both, and not spread.
_HABIT_PRECISION = {BOTH_PHRASES: 0.05, "a.type b.type": 1.0}
# However much text the base model saw, the user's must be able to move it.
_MAX_CURVATURE = 80.0


class Observations(NamedTuple):
    """Each row of `places` gives the rows of a, b and h in `attributes`.

    `counts` weighs it. `truths` is 0 for a negative example; an attested pair is always
    a positive one.
    """

    attributes: NDArray[np.uint32]
    places: NDArray[np.intp]
    counts: Floats
    truths: Floats | float = 1.0


def learn(
    featuriser: Featuriser,
    seen: Observations,
    *,
    precision: float = PRECISION,
    progress: Progress = lambda done, total: None,
) -> Weights:
    """Weights from the observations alone."""
    keys, _, blocks = _design(featuriser, seen)
    prior = np.full(len(keys), precision, np.float32)
    values, curvature = maximise(
        blocks, seen.counts, prior, truths=seen.truths, progress=progress
    )
    return Weights(featuriser, keys, np.pad(values, (1, 0)), np.pad(curvature, (1, 0)))


def adapt(
    base: Weights, offsets: Floats, seen: Observations, progress: Progress
) -> Weights:
    """The base model is the prior, and `offsets` are its log-odds for the observations.

    It holds each weight as firmly as its own data did (a Laplace approximation).
    """
    keys, templates, blocks = _design(base.featuriser, seen)
    habits = [_HABIT_PRECISION.get(name, 0) for name in base.featuriser.templates]
    habit = np.array(habits)[templates]
    resistance = np.minimum(base.curvature[find(base.keys, keys)], _MAX_CURVATURE)
    precision = np.where(habit, habit, PRECISION + resistance).astype(np.float32)
    changes, curvature = maximise(
        blocks,
        seen.counts,
        precision,
        offsets=offsets,
        truths=seen.truths,
        progress=progress,
    )
    merged = np.union1d(base.keys, keys)
    old = np.append(0, find(base.keys, merged))
    new = np.append(0, find(keys, merged))
    return Weights(
        base.featuriser,
        merged,
        base.values[old] + np.pad(changes, (1, 0))[new],
        base.curvature[old] + np.pad(curvature, (1, 0))[new],
    )


def _design(featuriser: Featuriser, seen: Observations) -> Design:
    found = design(featuriser, seen.attributes, seen.places, seen.counts)
    if not any(rows.nnz for rows in found.blocks):
        raise InputError(
            "too little to learn from: no feature that tells two orders apart occurs "
            f"{MIN_COUNT} times"
        )
    return found
