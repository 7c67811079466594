"""A small ensemble of networks.

One `forward` serves NumPy and PyTorch, so ordering cannot drift from training.

A phrase is the sum of its attributes' embeddings and its words' vectors. One layer
joins each modifier with the head and the other modifiers, and a second joins a pair.
The layers have the ensemble's members on their first axis.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Arrays, find, group_sums, hash_text, relu, stored
from realizer_order_ja.lexicon import Lexicon
from realizer_order_ja.pairs import ATTRIBUTES

#: The attributes whose words enter as vectors too.
WORDS = [ATTRIBUTES.index(name) for name in ("word", "first_word", "previous_word")]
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
    "others",
    "bias",
    "early",
    "late",
    "pair_bias",
    "alone",
    "output",
)


class Inputs(NamedTuple):
    """For each phrase: its attributes as keys, its words as rows of the lexicon, and
    the row of its head."""

    keys: NDArray[np.uint32]
    words: NDArray[np.uint16]
    heads: NDArray[np.intp]


def inputs(
    attributes: NDArray[np.uint32], places: NDArray[np.intp], lexicon: Lexicon
) -> Inputs:
    rows = np.arange(len(attributes))
    heads = rows.copy()
    heads[places[:, :2]] = places[:, 2:]
    return Inputs(
        attributes + _SALTS.take(heads == rows, axis=0),
        lexicon.rows(attributes[:, WORDS]),
        heads,
    )


def forward(
    layers: Mapping[str, Any],
    embedded: Any,
    vectors: Any,
    heads: Any,
    places: Any,
    dropout: Callable[[Any], Any] = lambda units: units,
) -> Any:
    """Each member's log-odds for each pair. Swapping a pair changes only their sign."""
    own = embedded.reshape(len(embedded), len(layers["own"]), -1).swapaxes(0, 1)
    own = relu(own + vectors.reshape(len(vectors), -1) @ layers["vectors"] / 8)
    head = own[:, heads]
    # Divided so that a group of 64 stays in the range that training saw.
    others = (group_sums(own, heads) - own - head) / (
        group_sums(own[..., :1] * 0 + 1, heads) - 2
    ).clip(min=2)
    joined = (
        own @ layers["own"]
        + head @ layers["head"]
        + (own * head) @ layers["product"]
        + others @ layers["others"]
    )
    joined = dropout(relu(joined + layers["bias"]))
    early, late = (
        joined @ layers["early"] + layers["pair_bias"],
        joined @ layers["late"],
    )
    alone = joined @ layers["alone"]
    a, b = places[:, 0], places[:, 1]
    contrast = relu(early[:, a] + late[:, b]) - relu(early[:, b] + late[:, a])
    return (contrast @ layers["output"] + (alone[:, a] - alone[:, b]))[..., 0]


class Network(NamedTuple):
    """`embeddings[k + 1]`, times `layers["step"]`, belongs to `keys[k]`; row 0 is for
    unknown keys."""

    keys: NDArray[np.uint32]
    embeddings: NDArray[np.int8]
    layers: Mapping[str, NDArray[np.float32]]

    def log_odds(
        self, attributes: NDArray[np.uint32], places: NDArray[np.intp], lexicon: Lexicon
    ) -> NDArray[Any]:
        keys, words, heads = inputs(attributes, places, lexicon)
        embedded = (
            self.embeddings[find(self.keys, keys)].sum(axis=1, dtype=np.int16)
            * self.layers["step"]
        )
        members = forward(
            self.layers,
            embedded,
            lexicon.vectors[words].astype(np.float32),
            heads,
            places,
        )
        odds: NDArray[Any] = members.sum(axis=0) / len(members)
        return odds

    def scaled(self, factor: float) -> "Network":
        last = {
            name: self.layers[name] * np.float32(factor) for name in ("output", "alone")
        }
        return self._replace(layers={**self.layers, **last})

    def to_arrays(self) -> Arrays:
        layers = {name: layer.astype(np.float16) for name, layer in self.layers.items()}
        arrays: Arrays = {"keys": self.keys, "embeddings": self.embeddings, **layers}
        return {f"network.{name}": array for name, array in arrays.items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "Network":
        keys, embeddings = (
            stored(arrays, "network.keys", np.uint32),
            stored(arrays, "network.embeddings", np.int8),
        )
        layers = {
            name: stored(arrays, f"network.{name}", np.float32) for name in _LAYERS
        }
        if (
            len(embeddings) != len(keys) + 1
            or len({len(layer) for layer in layers.values()}) != 1
        ):
            raise ValueError("the arrays of the network do not fit together")
        return cls(
            keys,
            embeddings,
            layers | {"step": stored(arrays, "network.step", np.float32)},
        )
