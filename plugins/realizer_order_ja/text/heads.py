"""Which bunsetsu depends on which, from the reader's states.

The reader learns heads on disordered sentences too, so it does not hang a phrase that
comes too early on the nearest word, as a parser of good writing does.
"""

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Tensor, relu

_HIDDEN, _MATCH = 128, 48
#: Distances to a head, in bunsetsu, at which a new class of distance begins.
_DISTANCES = (2, 3, 4, 6, 9)


def weight_shapes(width: int) -> dict[str, tuple[int, int]]:
    """The layer's weights, on top of a reader whose states have `width` numbers."""
    columns = 2 * _MATCH + len(_DISTANCES) + 1
    return {"heads.hidden": (width, _HIDDEN), "heads.exit": (_HIDDEN, columns)}


def bunsetsu_scores(weights: Mapping[str, Tensor], states: Tensor) -> Tensor:
    """For each bunsetsu: its query as a dependent, its key as a head, and its liking
    for each class of distance."""
    return relu(states @ weights["heads.hidden"]) @ weights["heads.exit"]


def arc_scores(scores: Tensor) -> Tensor:
    """From `bunsetsu_scores` by [sentence, bunsetsu] to [sentence, dependent, head].

    The scores of heads that do not follow their dependent mean nothing.
    """
    queries, keys = scores[..., :_MATCH], scores[..., _MATCH : 2 * _MATCH]
    likings = scores[..., 2 * _MATCH :]
    places = np.arange(scores.shape[1])
    distances = np.searchsorted(_DISTANCES, places - places[:, None], "right")
    matches = queries @ keys.swapaxes(1, 2) / _MATCH**0.5
    return matches + likings[:, places[:, None], distances]


def head_probabilities(
    weights: Mapping[str, Tensor], states: NDArray[np.float32]
) -> NDArray[np.float64]:
    """For one sentence, by [dependent, head]. The last bunsetsu's row is zero."""
    arcs = arc_scores(bunsetsu_scores(weights, states)[None])[0].astype(float)
    odds = np.triu(np.exp(arcs.clip(-200, 200)), 1)
    odds[:-1] /= odds[:-1].sum(axis=1, keepdims=True)
    # The last digits vary with the other sentences of a batch.
    rounded: NDArray[np.float64] = odds.round(4)
    return rounded


def best_heads(probabilities: NDArray[np.float64]) -> list[int]:
    """A tree without crossing arcs, in which the last bunsetsu has the head -1.

    From right to left, each takes the likeliest of its neighbour and that one's
    ancestors.
    """
    rows = probabilities.tolist()
    heads = [-1] * len(rows)
    reachable = [len(rows) - 1]
    for at in range(len(rows) - 2, -1, -1):
        heads[at] = max(reachable, key=rows[at].__getitem__)
        reachable[reachable.index(heads[at]) + 1 :] = [at]
    return heads
