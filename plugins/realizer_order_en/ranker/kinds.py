"""Places the attributes of a record by what the names of their kinds mean."""

import re
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from itertools import combinations

import numpy as np

from realizer_order.kit import Arrays, Floats, Tensor, dequantise, relu
from realizer_order.plugin import unpack_words
from realizer_order_en.plurals import singular

#: "screenSize" and "SKUName" have a break before their last capital.
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_WORD = re.compile(r"[^\W\d_]+")
_MIN_GLUED, _MAX_NAME = 3, 100
_CACHED_NAMES = 4096


def name_words(kind: str, known: Container[str]) -> list[str]:
    """The known words of a column's name, in the singular."""
    words = []
    for word in _WORD.findall(_CAMEL.sub(" ", kind[:_MAX_NAME]).casefold()):
        base = singular(word, known)
        words += [base] if base in known else _unglued(word, known)
    return words


def _unglued(word: str, known: Container[str]) -> list[str]:
    """The two known words in "brandname", if there are two."""
    for cut in range(len(word) - _MIN_GLUED, _MIN_GLUED - 1, -1):
        first, second = word[:cut], singular(word[cut:], known)
        if first in known and second in known:
            return [first, second]
    return []


def name_vector(vectors: Tensor, weights: Tensor) -> Tensor:
    """The weighted mean of the vectors of a name's words.

    The weights are learnt: in `brand_name`, "name" says little.
    """
    return (vectors * weights).sum(-2) / (weights.sum(-2) + 1e-6)


def forward(layers: Mapping[str, Tensor], names: Tensor, values: Tensor) -> Tensor:
    """For each attribute: how early it stands, and how far its value's order counts."""
    hidden = relu(values @ layers["kind_values"] + names)
    return hidden @ layers["kind_out"]


class Kinds:
    """The `kind_` arrays of a model."""

    def __init__(self, arrays: Arrays) -> None:
        words = unpack_words(arrays["kind_words"])
        self._table = dequantise("kind_table", arrays)
        self._weights = arrays["kind_weights"].astype(np.float32)
        if not len(words) == len(self._table) == len(self._weights):
            raise ValueError("the words of kinds and their vectors do not fit together")
        self._rows = {word: row for row, word in enumerate(words)}
        self._layers = arrays
        # A catalogue has few columns, and every row repeats them.
        self._name = lru_cache(_CACHED_NAMES)(self._read_name)

    def apply(
        self, kinds: Sequence[str], values: Floats, log_odds: Sequence[float]
    ) -> list[float]:
        """The log-odds of each pair, from those of the values alone.

        `values` has the vectors of each value in turn. Between two kinds that mean
        the same, or nothing that is known, the values decide.
        """
        meanings, names = zip(*map(self._name, kinds), strict=True)
        values = values.reshape(len(kinds), -1)
        places = forward(self._layers, np.array(names), values).tolist()
        pairs = combinations(zip(meanings, places, strict=True), 2)
        result = []
        for (first, second), odds in zip(pairs, log_odds, strict=True):
            a, (lead_a, trust_a) = first
            b, (lead_b, trust_b) = second
            trust = abs(trust_a + trust_b)
            result.append(odds if a == b else trust * odds + lead_a - lead_b)
        return result

    def _read_name(self, kind: str) -> tuple[list[int], Floats]:
        rows = [self._rows[word] for word in name_words(kind, self._rows)]
        weights = self._weights[rows, :1]
        # A word has another weight at the end of a name, where the head noun stands.
        weights[-1:] = self._weights[rows[-1:], 1:]
        vector = name_vector(self._table[rows], weights)
        return rows, vector + self._layers["kind_bias"]
