"""A model's arrays: checked as they are read, and stored at one byte a number."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

Arrays = Mapping[str, NDArray[Any]]
Floats = NDArray[np.float32]


def stored(arrays: Arrays, name: str, dtype: DTypeLike) -> NDArray[Any]:
    """A model's array. One of the wrong type raises, as does an infinite number."""
    array = arrays[name].astype(dtype, casting="safe", copy=False)
    if array.dtype.kind == "f" and not np.isfinite(array).all():
        raise ValueError(f"{name} is not finite")
    return array


def quantise(
    name: str, table: Floats, *, axis: int | None = 1, levels: int = 127
) -> dict[str, NDArray[Any]]:
    """The table as integers up to `levels` under `name`, and their unit under
    `name_scale`.

    Each row has its own scale, or with `axis=None` all share one.
    """
    largest = np.abs(table).max(axis=axis, keepdims=True)
    scale = np.maximum(largest / levels, 1e-4).astype(np.float16)
    integers = np.round(table / scale).clip(-levels, levels).astype(np.int8)
    return {name: integers, f"{name}_scale": scale}


def dequantise(name: str, arrays: Arrays) -> Floats:
    """The table that `quantise` stored under this name."""
    table: Floats = arrays[name].astype(np.float32)
    table *= stored(arrays, f"{name}_scale", np.float32)
    return table
