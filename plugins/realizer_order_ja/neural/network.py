"""A small ensemble of networks.

One `forward` serves NumPy and PyTorch, so ordering cannot drift from training.

A phrase is the sum of its attributes' embeddings and its words' vectors. One layer
joins each modifier with the head, and a second joins a pair. The layers have the
ensemble's members on their first axis.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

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
from realizer_order_ja.pairs import ATTRIBUTES, WordVectors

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
_OF_MODIFIERS = ("vectors", "own", "head", "product", "bias")
_LAYERS = (*_OF_MODIFIERS, "early", "late", "pair_bias", "alone", "output")


def inputs(
    attributes: NDArray[np.uint32], places: NDArray[np.intp], lexicon: WordVectors
) -> tuple[NDArray[np.uint32], NDArray[np.uint16], NDArray[np.intp]]:
    """For each phrase: its attributes' keys, its words' rows, and its head's row.

    A head counts as its own head.
    """
    rows = np.arange(len(attributes))
    heads = rows.copy()
    heads[places[:, :2]] = places[:, 2:]
    keys = attributes + _SALTS.take(heads == rows, axis=0)
    return keys, lexicon.rows(attributes.take(WORDS, axis=1)), heads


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


@dataclass(frozen=True)
class EmbeddingNetwork:
    """A network that begins by summing embeddings, as those of pairs and commas do.

    `embeddings[k + 1]`, times `layers["step"]`, belongs to `keys[k]`. Row 0 is for
    unknown keys.
    """

    keys: NDArray[np.uint32]
    embeddings: NDArray[np.int8]
    layers: Mapping[str, Floats]

    def embed(self, keys: NDArray[np.uint32]) -> Floats:
        """The sum for each row of keys."""
        found = self.embeddings.take(find(self.keys, keys.T), axis=0)
        sums: Floats = np.add.reduce(found, 0, np.int16) * self.layers["step"]
        return sums

    def scaled(self, factor: float) -> Self:
        """The same network, with its log-odds multiplied."""
        last = self.layers.keys() & {"output", "alone", "skip"}
        scaled = {name: self.layers[name] * np.float32(factor) for name in last}
        return replace(self, layers={**self.layers, **scaled})

    def to_arrays(self, prefix: str, precision: type[np.floating[Any]]) -> Arrays:
        """For a model file, under names that start with `prefix`."""
        layers = {name: layer.astype(precision) for name, layer in self.layers.items()}
        arrays: Arrays = {"keys": self.keys, "embeddings": self.embeddings, **layers}
        return {f"{prefix}.{name}": array for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str, layers: Sequence[str]) -> Self:
        """What `to_arrays` stored of a network with these layers."""
        keys = stored(arrays, f"{prefix}.keys", np.uint32)
        embeddings = stored(arrays, f"{prefix}.embeddings", np.int8)
        if len(embeddings) != len(keys) + 1:
            raise ValueError(f"the arrays of the {prefix} do not fit together")
        names = (*layers, "step")
        found = {name: stored(arrays, f"{prefix}.{name}", np.float32) for name in names}
        return cls(keys, embeddings, found)


class PairNetwork(EmbeddingNetwork):
    """The ensemble, on NumPy."""

    def log_odds(
        self,
        attributes: NDArray[np.uint32],
        places: NDArray[np.intp],
        lexicon: WordVectors,
    ) -> NDArray[Any]:
        """For each pair, the members' mean."""
        keys, words, heads = inputs(attributes, places, lexicon)
        vectors = lexicon.vectors.take(words, axis=0).astype(np.float32)
        members = forward(self.layers, self.embed(keys), vectors, heads, places)
        odds: NDArray[Any] = np.add.reduce(members) / len(members)
        return odds

    @classmethod
    def opened(cls, arrays: Arrays, *, siblings: bool) -> "PairNetwork":
        """That of a model file. With `siblings`, it has the layer for them."""
        names = (*_LAYERS, "others") if siblings else _LAYERS
        network = cls.from_arrays(arrays, "network", names)
        if len({len(network.layers[name]) for name in names}) != 1:
            raise ValueError("the layers of the network differ in their members")
        return network
