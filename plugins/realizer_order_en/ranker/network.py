"""The layers that score a pair, for NumPy and PyTorch alike."""

from collections.abc import Mapping

from realizer_order.kit import Tensor, relu


def forward(layers: Mapping[str, Tensor], vectors: Tensor, logs: Tensor) -> Tensor:
    """The log-odds of a before b: the score of that order less that of the reverse.

    `first` gives the hidden units of both orders side by side, and `out` weighs the two
    with opposite signs.
    """
    pairs = len(vectors)
    hidden = (
        vectors.reshape(pairs, -1) @ layers["first"]
        + logs @ layers["first_counts"]
        + layers["first_bias"]
    )
    hidden = (
        relu(hidden).reshape(2 * pairs, -1) @ layers["second"] + layers["second_bias"]
    )
    return relu(hidden).reshape(pairs, -1) @ layers["out"]
