"""The reader's network, for PyTorch and NumPy alike.

Residual convolutions give each token a state. A move is scored from the states on both
sides of its three edges, and from how well the tokens fit that it makes neighbours.
"No edit" scores 0, so a move's score is its log-odds against leaving the sentence.
"""

from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from realizer_order.kit.layers import Tensor, concatenate, relu


class Shape(NamedTuple):
    """The sizes of a reader. It is JSON data, for a model's `meta`.

    The embedding table has `rows` of `depth` numbers. A token's state has `width`
    numbers, and a move's `hidden`. There is a layer for each of the `dilations`.
    `shorter` and `longer` limit a move's two spans, in units. `labels` has the number
    of classes of each tagging task that is learnt on the side.
    """

    rows: int
    depth: int = 48
    width: int = 96
    hidden: int = 48
    dilations: tuple[int, ...] = (1, 2, 1, 2, 4, 1)
    shorter: int = 3
    longer: int = 3
    labels: tuple[int, ...] = ()

    def label_columns(self) -> list[slice]:
        """Where each tagging task has its scores."""
        ends = np.cumsum(self.labels, dtype=int).tolist()
        sized = zip(ends, self.labels, strict=True)
        return [slice(end - size, end) for end, size in sized]


def weight_shapes(shape: Shape, vector_size: int) -> dict[str, tuple[int, ...]]:
    """The shape of each weight, if the frozen vectors have `vector_size` numbers."""
    layers, width, hidden = len(shape.dilations), shape.width, shape.hidden
    return {
        "table": (shape.rows, shape.depth),
        "entry": (shape.depth + vector_size, width),
        "filters": (layers, 3 * width, width),
        "biases": (layers, width),
        "edges": (3, 2 * width, hidden),
        "joints": (2, width, hidden),
        "sizes": (2, shape.longer, hidden),
        "exit": (hidden,),
        "labels": (width, sum(shape.labels)),
        "label_biases": (sum(shape.labels),),
    }


def embed(weights: Mapping[str, Tensor], rows: Tensor) -> Tensor:
    """Each token's first state.

    If the weights hold frozen `vectors`, column 0 of `rows` is for those alone.
    """
    if "vectors" not in weights:
        return _sum_rows(weights["table"], rows) @ weights["entry"]
    frozen = _take(weights["vectors"], rows[:, 0])
    learnt = _sum_rows(weights["table"], rows[:, 1:])
    return concatenate([learnt, frozen]) @ weights["entry"]


def encode(
    weights: Mapping[str, Tensor],
    shape: Shape,
    rows: Tensor,
    present: Tensor,
    windows: Mapping[int, Tensor],
) -> Tensor:
    """Each token's state in its sentence. `present` and `windows` are a batch's."""
    state = embed(weights, rows) * present
    layers = zip(shape.dilations, weights["filters"], weights["biases"], strict=True)
    for dilation, filters, bias in layers:
        seen = _take(state, windows[dilation].reshape(-1)).reshape(len(state), -1)
        state = state + relu(seen @ filters + bias) * present
    return state


def score_labels(weights: Mapping[str, Tensor], state: Tensor) -> Tensor:
    """Each token's scores for the classes of all tagging tasks."""
    return state @ weights["labels"] + weights["label_biases"]


def score_moves(
    weights: Mapping[str, Tensor], state: Tensor, cuts: Tensor, moves: Tensor
) -> Tensor:
    """The log-odds of each move. Its edges are given as places in `cuts`."""
    before, after = _take(state, cuts - 1), _take(state, cuts)
    sides = concatenate([before, after])
    edges = [moves[:, 0], moves[:, 1], moves[:, 2]]
    left_sizes, right_sizes = weights["sizes"]
    units = _take(left_sizes, moves[:, 3] - 1) + _take(right_sizes, moves[:, 4] - 1)
    for edge, matrix in zip(edges, weights["edges"], strict=True):
        units = units + _take(sides @ matrix, edge)

    # After the move, what stood before one edge is followed by what stood after the
    # next edge, the three taken in a circle.
    leading, following = before @ weights["joints"][0], after @ weights["joints"][1]
    for edge, next_edge in zip(edges, edges[1:] + edges[:1], strict=True):
        units = units + _take(leading, edge) * _take(following, next_edge)
    return relu(units) @ weights["exit"]


def by_cuts(moves: Tensor) -> tuple[Tensor, Tensor]:
    """The edges that some move has, and the moves with their edges as places in those.

    This is the form in which `score_moves` takes them, so that it works on no other
    token.
    """
    cuts, places = np.unique(moves[:, :3], return_inverse=True)
    return cuts, np.column_stack([places.reshape(-1, 3), moves[:, 3:]])


def _take(table: Tensor, rows: Tensor) -> Tensor:
    """`table[rows]`, by the call that is fastest in each library."""
    if isinstance(table, np.ndarray):
        return table.take(rows, axis=0)
    return table.index_select(0, rows)


def _sum_rows(table: Tensor, rows: Tensor) -> Tensor:
    by_column = _take(table, rows.T.reshape(-1))
    return by_column.reshape(rows.shape[1], rows.shape[0], -1).sum(0)
