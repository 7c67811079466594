"""The layers that score a pair, for NumPy and PyTorch alike."""

from collections.abc import Mapping

from realizer_order.kit import Tensor, relu

#: A pair is one of two modifiers, of three, or of more. The taller the stack, the more
#: closely people keep to the grammars' order.
STACKS = 3


def stack_of(modifiers: int) -> int:
    """Which of the `STACKS` a phrase with so many modifiers is."""
    return min(modifiers - 2, STACKS - 1)


def forward(
    layers: Mapping[str, Tensor], vectors: Tensor, logs: Tensor, bias: Tensor
) -> Tensor:
    """The log-odds of a before b: the score of that order less that of the reverse.

    `first` gives the hidden units of both orders side by side, and `out` weighs the two
    with opposite signs. `bias` is the row of `first_bias` for each pair's stack.
    """
    pairs = len(vectors)
    hidden = vectors.reshape(pairs, -1) @ layers["first"]
    hidden = hidden + logs @ layers["first_counts"] + bias
    hidden = (
        relu(hidden).reshape(2 * pairs, -1) @ layers["second"] + layers["second_bias"]
    )
    return relu(hidden).reshape(pairs, -1) @ layers["out"]
