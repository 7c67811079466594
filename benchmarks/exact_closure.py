"""The exact transitive closure over the three semirings of the 1999 paper.

It is too slow for run time.
"""

from enum import Enum

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, dijkstra

from realizer_order_en.evidence import direct
from realizer_order_en.evidence.closure import Estimate, Floats, arc_probability
from realizer_order_en.evidence.sightings import Integers

_TOLERANCE = 1e-9
_SOURCES_AT_A_TIME = 128


class Semiring(Enum):
    """How the arcs of a path, and several paths, are combined."""

    OR_AND = "or-and"
    MAX_MIN = "max-min"
    MIN_PLUS = "min-plus"


def exact_direction(
    counts: csr_array,
    a: Integers,
    b: Integers,
    semiring: Semiring,
    *,
    estimate: Estimate = Estimate.TEST,
    threshold: float = direct.THRESHOLD,
) -> Integers:
    """1 where the closure puts `a[k]` before `b[k]`, -1 where after, else 0."""
    sources, targets = np.concatenate([a, b]), np.concatenate([b, a])
    if semiring is Semiring.OR_AND:
        accepted = direct.accepted(counts, threshold) > 0
        merit = _reaches(accepted, sources, targets).astype(np.float64)
    else:
        arcs = counts.tocoo()
        backward = direct.look_up(counts, *arcs.coords[::-1])
        probability = arc_probability(arcs.data, arcs.data + backward, estimate)
        graph = csr_array((probability, arcs.coords), shape=counts.shape)
        graph.eliminate_zeros()
        best_path = _widest if semiring is Semiring.MAX_MIN else _likeliest
        merit = best_path(graph, sources, targets)
    there, back = np.split(merit, 2)
    tied = np.isclose(there, back, rtol=_TOLERANCE, atol=0)
    return np.asarray(np.sign(there - back) * ~tied, np.int64)


def _reaches(
    graph: csr_array, sources: Integers, targets: Integers
) -> NDArray[np.bool_]:
    graph = graph.astype(np.float64)  # which SciPy would otherwise do for each source
    reached = np.zeros(len(sources), np.bool_)
    for source in np.unique(sources):
        asked = sources == source
        reached[asked] = breadth_first_order(graph, source)[1][targets[asked]] >= 0
    return reached


def _widest(graph: csr_array, sources: Integers, targets: Integers) -> Floats:
    """The strength of the weakest arc on the best path.

    It is the highest level such that the arcs of at least that strength still lead from
    source to target, and is found by bisection.
    """
    widths = np.zeros(len(sources))
    todo = [(np.sort(graph.data), np.arange(len(sources)))]
    while todo:
        levels, asked = todo.pop()
        if len(levels) and len(asked):
            level = levels[len(levels) // 2]
            reached = _reaches(graph >= level, sources[asked], targets[asked])
            widths[asked[reached]] = level
            todo += (
                (levels[levels > level], asked[reached]),
                (levels[levels < level], asked[~reached]),
            )
    return widths


def _likeliest(graph: csr_array, sources: Integers, targets: Integers) -> Floats:
    """The product along the shortest path under -log."""
    weights = csr_array(
        (np.abs(np.log(graph.data)), graph.indices, graph.indptr), shape=graph.shape
    )
    distinct, rows = np.unique(sources, return_inverse=True)
    lengths = np.zeros(len(sources))
    for start in range(0, len(distinct), _SOURCES_AT_A_TIME):
        asked = (start <= rows) & (rows < start + _SOURCES_AT_A_TIME)
        table = dijkstra(weights, indices=distinct[start : start + _SOURCES_AT_A_TIME])
        lengths[asked] = table[rows[asked] - start, targets[asked]]
    return np.exp(-lengths)
