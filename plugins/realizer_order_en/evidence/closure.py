"""Transitive closure over the min-plus semiring, as a table for run time."""

from enum import Enum

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

from realizer_order_en.evidence import direct
from realizer_order_en.evidence.scorer import NO_PATH
from realizer_order_en.evidence.sightings import Integers

Floats = NDArray[np.float64]

_STEPS_PER_NAT = 16


class Estimate(Enum):
    """The paper's two ways to put a probability on an arc."""

    TEST = "1 - p"
    SHARE = "m / n"


def arc_probability(
    m: Integers, n: Integers, estimate: Estimate = Estimate.TEST
) -> Floats:
    """That a word goes first, if it did so in m of n sightings."""
    return 1 - direct.p_value(m, n) if estimate is Estimate.TEST else m / n


def arc_costs(pairs: direct.Pairs) -> NDArray[np.uint8]:
    """Min-plus weights in whole steps, with a row for each way: forward, then backward.

    None is free, so that a path can be read back from the table.
    """
    m = np.array([pairs.forward, pairs.backward])
    with np.errstate(divide="ignore"):
        costs = np.rint(-np.log(arc_probability(m, m.sum(axis=0))) * _STEPS_PER_NAT)
    return np.asarray(np.clip(costs, 1, NO_PATH), np.uint8)


def distance_table(
    pairs: direct.Pairs, costs: NDArray[np.uint8], size: int
) -> NDArray[np.uint8]:
    """The min-plus closure of the first `size` words, from their `arc_costs`."""
    sources = np.concatenate([pairs.a, pairs.b])
    targets = np.concatenate([pairs.b, pairs.a])
    weights = costs.ravel()
    inside = (np.maximum(sources, targets) < size) & (weights < NO_PATH)
    graph = csr_array(
        (weights[inside].astype(np.float64), (sources[inside], targets[inside])),
        shape=(size, size),
    )
    return np.asarray(np.minimum(dijkstra(graph, limit=NO_PATH), NO_PATH), np.uint8)
