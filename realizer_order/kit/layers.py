"""Operations that take NumPy arrays and PyTorch tensors alike.

A network is one function of its weights and inputs, written with these and with what
the two libraries share: arithmetic, `@`, indexing, `reshape` and `sum`. It is trained
on tensors and run on arrays, so the two cannot drift.
"""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from realizer_order.errors import require

#: A NumPy array or a PyTorch tensor.
Tensor: TypeAlias = Any


def relu(units: Tensor) -> Tensor:
    """Negative numbers become zero."""
    return np.maximum(units, 0) if isinstance(units, np.ndarray) else units.relu()


def concatenate(parts: Sequence[Tensor], axis: int = -1) -> Tensor:
    """The parts side by side."""
    if isinstance(parts[0], np.ndarray):
        return np.concatenate(parts, axis)
    return require("torch", extra="train").cat(parts, axis)


def convolve(state: Tensor, filters: Tensor, bias: Tensor, dilation: int) -> Tensor:
    """A convolution over the rows of `state`, padded with zeros.

    `filters` holds three matrices: for the row `dilation` places before, for the row
    itself, and for the one after.
    """
    before, here, after = filters
    result = state @ here + bias
    result[dilation:] += state[:-dilation] @ before
    result[:-dilation] += state[dilation:] @ after
    return result


def group_sums(units: Tensor, groups: Tensor) -> Tensor:
    """For each row of the second axis, the sum over the rows of its group.

    A group is numbered by one of its rows.
    """
    if not isinstance(units, np.ndarray):
        totals = units.new_zeros(units.shape).index_add(1, groups, units)
        return totals.index_select(1, groups)
    sums = np.zeros_like(units)
    np.add.at(sums.swapaxes(0, 1), groups, units.swapaxes(0, 1))
    return sums[:, groups]
