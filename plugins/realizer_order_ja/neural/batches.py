"""Draws whole groups of pairs for training."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Floats
from realizer_order_ja.pairs import Pairs

#: Groups in a batch.
BATCH_SIZE = 512


class Batch(NamedTuple):
    """`phrases` are rows of all the pairs' codes. The other two index into it."""

    phrases: NDArray[np.intp]
    heads: NDArray[np.intp]
    places: NDArray[np.intp]


def batches(
    pairs: Pairs, counts: Floats, random: np.random.Generator
) -> Iterator[Batch]:
    """Without end. A group is drawn in proportion to the `counts` of its pairs."""
    first_pairs = np.flatnonzero(np.diff(pairs.groups, prepend=-1))
    pair_counts = np.diff(first_pairs, append=len(pairs.groups))
    first_phrases = pairs.places[first_pairs, 0]
    phrase_counts = pairs.places[first_pairs, 2] + 1 - first_phrases
    shares = counts[first_pairs] / counts[first_pairs].mean()
    while True:
        # Drawing without replacement shows every group about as often as it should be
        # seen.
        repeats = (shares + random.random(len(shares))).astype(int)
        drawn = random.permutation(np.repeat(np.arange(len(shares)), repeats))
        for groups in np.array_split(drawn, max(1, len(drawn) // BATCH_SIZE)):
            sizes = phrase_counts[groups]
            ends = sizes.cumsum()
            shifts = ends - sizes - first_phrases[groups]
            places = pairs.places[_ranges(first_pairs[groups], pair_counts[groups])]
            yield Batch(
                phrases=_ranges(first_phrases[groups], sizes),
                heads=(ends - 1).repeat(sizes),
                places=places + shifts.repeat(pair_counts[groups])[:, None],
            )


def _ranges(starts: NDArray[np.intp], lengths: NDArray[np.intp]) -> NDArray[np.intp]:
    """The numbers of several ranges, end to end."""
    shifts: NDArray[np.intp] = np.repeat(starts - lengths.cumsum() + lengths, lengths)
    return shifts + np.arange(len(shifts), dtype=np.intp)
