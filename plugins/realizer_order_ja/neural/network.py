"""A small ensemble of networks.

One `forward` serves NumPy and PyTorch, so ordering cannot drift from training.

A phrase is the sum of its attributes' embeddings and its words' vectors. One layer
joins each modifier with the head, and a second joins a pair. The layers have the
ensemble's members on their first axis.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import (
    Arrays,
    Floats,
    Tensor,
    find,
    group_sums,
    hash_text,
    relu,
    stored,
)
from realizer_order_ja.lexicon import Lexicon
from realizer_order_ja.pairs import ATTRIBUTES

#: The attributes whose words enter as vectors too.
WORDS = np.array(
    [ATTRIBUTES.index(name) for name in ("word", "first_word", "previous_word")]
)
# The same value gets its own embedding in each attribute, and another in a head.
_SALTS = np.array(
    [
        [hash_text(f"{role} {name}") for name in ATTRIBUTES]
        for role in ("modifier", "head")
    ],
    np.uint32,
)
_LAYERS = (
    "vectors",
    "own",
    "head",
    "product",
    "bias",
    "early",
    "late",
    "pair_bias",
    "alone",
    "output",
)


class Inputs(NamedTuple):
    """For each phrase: its attributes' keys, its words' rows, and its head's row."""

    keys: NDArray[np.uint32]
    words: NDArray[np.uint16]
    heads: NDArray[np.intp]


def inputs(
    attributes: NDArray[np.uint32], places: NDArray[np.intp], lexicon: Lexicon
) -> Inputs:
    """What the network needs of the phrases. A head counts as its own head."""
    rows = np.arange(len(attributes))
    heads = rows.copy()
    heads[places[:, :2]] = places[:, 2:]
    keys = attributes + _SALTS.take(heads == rows, axis=0)
    return Inputs(keys, lexicon.rows(attributes.take(WORDS, axis=1)), heads)


def forward(
    layers: Mapping[str, Tensor],
    embedded: Tensor,
    vectors: Tensor,
    heads: Tensor,
    places: Tensor,
    dropout: Callable[[Tensor], Tensor] = lambda units: units,
) -> Tensor:
    """Each member's log-odds for each pair. Swapping a pair changes only their sign."""
    members = len(layers["own"])
    own = embedded.reshape(len(embedded), members, -1).swapaxes(0, 1)
    own = relu(own + vectors.reshape(len(vectors), -1) / 8 @ layers["vectors"])
    head = own[:, heads]
    joined = own @ layers["own"] + head @ layers["head"]
    joined = joined + (own * head) @ layers["product"]
    if "others" in layers:
        joined = joined + _siblings(own, head, heads) @ layers["others"]
    joined = dropout(relu(joined + layers["bias"]))

    a, b = places[:, 0], places[:, 1]
    early = joined @ layers["early"] + layers["pair_bias"]
    late = joined @ layers["late"]
    contrast = relu(early[:, a] + late[:, b]) - relu(early[:, b] + late[:, a])
    alone = joined @ layers["alone"]
    return (contrast @ layers["output"] + (alone[:, a] - alone[:, b]))[..., 0]


def _siblings(own: Tensor, head: Tensor, heads: Tensor) -> Tensor:
    """The mean of the other modifiers, which networks of format 1 take in."""
    others = group_sums(own, heads) - own - head
    number = group_sums(own[..., :1] * 0 + 1, heads) - 2
    return others / number.clip(min=2)


class Network(NamedTuple):
    """`embeddings[k + 1]`, times `layers["step"]`, belongs to `keys[k]`.

    Row 0 is for unknown keys.
    """

    keys: NDArray[np.uint32]
    embeddings: NDArray[np.int8]
    layers: Mapping[str, Floats]

    def log_odds(
        self, attributes: NDArray[np.uint32], places: NDArray[np.intp], lexicon: Lexicon
    ) -> NDArray[Any]:
        """For each pair, the members' mean."""
        keys, words, heads = inputs(attributes, places, lexicon)
        found = self.embeddings.take(find(self.keys, keys.T), axis=0)
        embedded = np.add.reduce(found, axis=0, dtype=np.int16) * self.layers["step"]
        vectors = lexicon.vectors.take(words, axis=0).astype(np.float32)
        members = forward(self.layers, embedded, vectors, heads, places)
        odds: NDArray[Any] = np.add.reduce(members) / len(members)
        return odds

    def scaled(self, factor: float) -> "Network":
        """The same network, with its log-odds multiplied."""
        layers = dict(self.layers)
        for name in ("output", "alone"):
            layers[name] = layers[name] * np.float32(factor)
        return self._replace(layers=layers)

    def to_arrays(self) -> Arrays:
        """For a model file."""
        layers = {name: layer.astype(np.float16) for name, layer in self.layers.items()}
        arrays: Arrays = {"keys": self.keys, "embeddings": self.embeddings, **layers}
        return {f"network.{name}": array for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, *, siblings: bool) -> "Network":
        """What `to_arrays` stored. With `siblings`, it has the layer for them."""
        keys = stored(arrays, "network.keys", np.uint32)
        embeddings = stored(arrays, "network.embeddings", np.int8)
        names = (*_LAYERS, "others") if siblings else _LAYERS
        layers = {name: stored(arrays, f"network.{name}", np.float32) for name in names}
        member_counts = {len(layer) for layer in layers.values()}
        if len(embeddings) != len(keys) + 1 or len(member_counts) != 1:
            raise ValueError("the arrays of the network do not fit together")
        step = stored(arrays, "network.step", np.float32)
        return cls(keys, embeddings, layers | {"step": step})
