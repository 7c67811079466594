"""Direct evidence: the binomial test on the sightings of a pair."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, tril
from scipy.stats import binom

from realizer_order_en.evidence.scorer import DIRECT_LEVELS
from realizer_order_en.evidence.sightings import Integers

THRESHOLD = 0.5
#: The log-odds of the sightings that one level of strength spans.
LEVEL_WIDTH = 0.5
# With a majority of one, p is exactly a half, but is not computed so.
_TOLERANCE = 1e-9


class Pairs(NamedTuple):
    """Each pair once, sorted, with a > b.

    `a` came first `forward` times, and `b` did `backward` times.
    """

    a: Integers
    b: Integers
    forward: Integers
    backward: Integers


def pairs(counts: csr_array) -> Pairs:
    """The pairs that were seen in either order."""
    both = csr_array(tril(counts + counts.T, -1))
    both.sort_indices()
    a, b = (indices.astype(np.int64) for indices in both.tocoo().coords)
    forward = look_up(counts, a, b)
    return Pairs(a, b, forward, both.data - forward)


def look_up(counts: csr_array, a: Integers, b: Integers) -> Integers:
    """The cell in row `a[k]` and column `b[k]`, for each k."""
    # SciPy answers an empty index with a sparse array.
    return np.asarray(counts[a, b], np.int64) if len(a) else np.zeros(0, np.int64)


def p_value(m: Integers, n: Integers) -> NDArray[np.float64]:
    """The chance of coming first in m or more of n sightings, in arbitrary order."""
    return np.asarray(binom.sf(m - 1, n, 0.5), np.float64)


def direction(
    forward: Integers, backward: Integers, threshold: float = THRESHOLD
) -> Integers:
    """1 where the test accepts the forward order, -1 the backward one, else 0."""
    accepted = (
        p_value(np.maximum(forward, backward), forward + backward)
        <= threshold + _TOLERANCE
    )
    return np.asarray(np.sign(forward - backward) * accepted, np.int64)


def strength(forward: Integers, backward: Integers) -> Integers:
    """The direction times a level.

    The level follows the odds and not p, which is tiny for 600 against 400.
    """
    odds = np.abs(np.log(forward + 0.5) - np.log(backward + 0.5))
    level = np.clip(np.ceil(odds / LEVEL_WIDTH), 1, DIRECT_LEVELS)
    return np.asarray(direction(forward, backward) * level, np.int64)


def accepted(counts: csr_array, threshold: float = THRESHOLD) -> csr_array:
    """1 where the row's word precedes the column's, and -1 where it follows."""
    a, b, forward, backward = pairs(counts)
    lower = csr_array(
        (direction(forward, backward, threshold), (a, b)), shape=counts.shape
    )
    return csr_array(lower - lower.T)
