"""Embedding tables at one byte a number."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]


def quantise(name: str, table: Floats) -> dict[str, NDArray[Any]]:
    """Two arrays for a model: the rows as bytes, and a scale for each row."""
    scale = np.maximum(np.abs(table).max(axis=1, keepdims=True) / 127, 1e-4).astype(np.float16)
    return {name: np.clip(np.round(table / scale), -127, 127).astype(np.int8), f"{name}_scale": scale}


def restore(name: str, arrays: Mapping[str, NDArray[Any]]) -> Floats:
    table: Floats = arrays[name].astype(np.float32)
    table *= arrays[f"{name}_scale"].astype(np.float32)
    return table
