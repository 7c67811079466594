"""Classes of words that stand on the same side of other words, and their order."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from realizer_order_en.evidence.sightings import Integers

MIN_SEEN = 50
#: The dissimilarities are a full matrix.
MAX_MEMBERS = 4000
CLASS_COUNTS = (2, 4, 8, 16, 32)


class Classes(NamedTuple):
    """`of[word]` is its class, from 1, or 0 for none.

    `votes[x, y]` is the net vote for class x before class y.
    """

    of: Integers
    votes: Integers

    def direction(self, a: Integers, b: Integers) -> Integers:
        """1 where a's class precedes b's, -1 where it follows, else 0."""
        return np.asarray(np.sign(self.votes[self.of[a], self.of[b]]), np.int64)


def members(seen: Integers, accepted: csr_array) -> Integers:
    """The words to partition: common ones, that are ordered relative to some other."""
    is_ordered = abs(accepted).sum(axis=1) > 0
    return np.flatnonzero((seen >= MIN_SEEN) & is_ordered)[:MAX_MEMBERS]


def dissimilarities(sides: csr_array) -> NDArray[np.float32]:
    """Near 0 for two words that always agree, and near 1 for two that never do.

    `sides` has the side, 1 or -1, on which each word stands of each other word.
    """
    sides = sides.astype(np.float32)
    similarity = (sides @ sides.T).toarray()
    shared = (abs(sides) @ abs(sides).T).toarray()
    result = np.asarray((1 - similarity / (shared + 1)) / 2, np.float32)
    np.fill_diagonal(result, 0)
    return result


def exchange(dissimilarity: NDArray[np.float32], count: int) -> Integers:
    """Späth's exchange method.

    One word at a time moves to the class that most lowers the sum of dissimilarities
    within classes, until no move lowers it.
    """
    classes = np.arange(len(dissimilarity)) % count
    sums = np.array(
        [
            dissimilarity[classes == number].sum(axis=0, dtype=np.float64)
            for number in range(count)
        ]
    )
    moved = True
    while moved:
        moved = False
        for word, row in enumerate(dissimilarity):
            old, new = classes[word], sums[:, word].argmin()
            if sums[new, word] < sums[old, word] - 1e-6:
                sums[old] -= row
                sums[new] += row
                classes[word], moved = new, True
    return classes


def cluster(
    accepted: csr_array,
    words: Integers,
    transitive: NDArray[np.int8],
    counts: tuple[int, ...],
) -> list[Classes]:
    """A partition of `words` for each class count.

    `transitive` is the closure's direction for each pair of them.
    """
    sides = accepted[words]
    dissimilarity = dissimilarities(sides)
    directly = sides[:, words].astype(np.int8).toarray()
    ordered = np.where(directly, directly, transitive).astype(np.float32)
    partitions = []
    for count in counts:
        of = np.zeros(accepted.shape[0], np.int64)
        of[words] = exchange(dissimilarity, count) + 1
        belongs = np.eye(count + 1, dtype=np.float32)[of[words]]
        partitions.append(Classes(of, (belongs.T @ ordered @ belongs).astype(np.int64)))
    return partitions


def best_partition(
    partitions: list[Classes], first: Integers, second: Integers
) -> Classes:
    """The one with the most held-back pairs right, less those wrong."""
    return max(
        partitions, key=lambda classes: int(classes.direction(first, second).sum())
    )
