"""A small network over a gap, for the combinations that no template names.

It sums embeddings of the attributes of the two neighbours and the head, and has two
hidden layers. One `forward` serves NumPy and PyTorch.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Arrays, Floats, Tensor, find, hash_text, relu, stored
from realizer_order_ja.commas.gaps import COLUMNS, Gaps
from realizer_order_ja.maxent.features import parts

_OF_NEXT = """word role tail length bunsetsu predicates commas inner_wa inner_ga
    inner_wo first_word first_tag first_type opening first_script later_role category"""
_OF_HEAD = "word role tail part_of_speech length"
#: a is the modifier before the gap, b the phrase after it, and h the head.
INPUTS = (
    *(f"a.{name}" for name in COLUMNS),
    *(f"b.{name}" for name in _OF_NEXT.split()),
    *(f"h.{name}" for name in _OF_HEAD.split()),
)
_PHRASES, _NAMES = zip(*parts(" ".join(INPUTS)), strict=True)
_COLUMNS = np.array([COLUMNS.index(name) for name in _NAMES])
# The same value gets its own embedding in each input.
_SALTS = np.array([hash_text(name) for name in INPUTS], np.uint32)
_LAYERS = ("hidden", "bias", "output", "skip")


def input_keys(gaps: Gaps) -> NDArray[np.uint32]:
    """For each gap, the key of each input's value."""
    keys: NDArray[np.uint32] = gaps.codes[gaps.places[:, _PHRASES], _COLUMNS] + _SALTS
    return keys


def forward(
    layers: Mapping[str, Tensor],
    embedded: Tensor,
    dropout: Callable[[Tensor], Tensor] = lambda units: units,
) -> Tensor:
    """The log-odds of a comma in each gap."""
    hidden = relu(dropout(relu(embedded)) @ layers["hidden"] + layers["bias"])
    return hidden @ layers["output"] + embedded @ layers["skip"]


class GapNetwork(NamedTuple):
    """`embeddings[k + 1]`, times `layers["step"]`, belongs to `keys[k]`.

    Row 0 is for unknown keys.
    """

    keys: NDArray[np.uint32]
    embeddings: NDArray[np.int8]
    layers: Mapping[str, Floats]

    def log_odds(self, gaps: Gaps) -> Floats:
        """For each gap, those of a comma."""
        found = self.embeddings.take(find(self.keys, input_keys(gaps)), axis=0)
        embedded = found.sum(axis=1, dtype=np.int16) * self.layers["step"]
        odds: Floats = forward(self.layers, embedded)
        return odds

    def scaled(self, factor: float) -> "GapNetwork":
        """The same network, with its log-odds multiplied."""
        last = {name: self.layers[name] * factor for name in ("output", "skip")}
        return self._replace(layers={**self.layers, **last})

    def to_arrays(self) -> Arrays:
        """For a model file."""
        arrays: Arrays = {
            "keys": self.keys,
            "embeddings": self.embeddings,
            **self.layers,
        }
        return {f"comma_network.{name}": array for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "GapNetwork":
        """What `to_arrays` stored."""
        keys = stored(arrays, "comma_network.keys", np.uint32)
        embeddings = stored(arrays, "comma_network.embeddings", np.int8)
        if len(embeddings) != len(keys) + 1:
            raise ValueError("the arrays of the comma network do not fit together")
        layers = {
            name: stored(arrays, f"comma_network.{name}", np.float32)
            for name in (*_LAYERS, "step")
        }
        return cls(keys, embeddings, layers)
