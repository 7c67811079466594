"""What the names of a record's kinds add to its values.

Anywhere, a kind is evidence about the class of its value. A shop's product also has
kinds with places of their own, such as brand and pack size, learnt from titles.
"""

import re
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache
from itertools import combinations
from typing import Any

import numpy as np

from realizer_order.kit import Arrays, Floats, dequantise, relu
from realizer_order.plugin import unpack_words
from realizer_order_en.plurals import singular
from realizer_order_en.ranker.habits import Shifts, house_key

BRAND = "brand"
#: Beside a shop's habit, the values' log-odds count for this share.
SHOP_TRUST = 0.2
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


class ShopRoles:
    """The role of each kind that a model knows: see recipes/en_kinds.toml."""

    def __init__(self, meta: Mapping[str, Any]) -> None:
        self._names: Mapping[str, str] = meta["kinds"]
        self._evidence: Mapping[str, Mapping[str, Any]] = meta["roles"]
        self._order = Shifts(meta["shop_order"])
        # A catalogue has few columns, and every row repeats them.
        self.role = lru_cache(_CACHED_NAMES)(self._read_role)

    def example(self, role: str, value_class: str | None) -> str | None:
        """A typical value of the role, if one of this class is not typical."""
        evidence = self._evidence.get(role)
        if evidence is None or value_class in evidence["classes"]:
            return None
        return str(evidence["example"])

    def apply(self, kinds: Sequence[str], log_odds: list[float]) -> list[float]:
        """The log-odds of each pair, from those of the values alone.

        Only a record with a brand is taken for a shop's. Even there, the values decide
        between two roles that describe, and beside a role that the titles lack.
        """
        roles = [*map(self.role, kinds)]
        if BRAND not in roles:
            return log_odds
        pairs = zip(combinations(roles, 2), self._order.of_pairs(roles), strict=True)
        return [
            SHOP_TRUST * odds + shift if self._is_placed(a, b) else odds
            for ((a, b), shift), odds in zip(pairs, log_odds, strict=True)
        ]

    def _is_placed(self, a: str, b: str) -> bool:
        """Whether shops have a habit for these two roles."""
        if a == b or (a in self._evidence and b in self._evidence):
            return False
        return BRAND in (a, b) or (a in self._order and b in self._order)

    def _read_role(self, kind: str) -> str:
        keys = [house_key(kind), *name_words(kind, self._names)[::-1]]
        return next(filter(None, map(self._names.get, keys)), "")


class KindNetwork:
    """What a model from 0.2.0 has in place of `ShopRoles`.

    From a name and a value it says how early the attribute stands, and how far the
    order of the values counts.
    """

    def __init__(self, arrays: Arrays) -> None:
        words = unpack_words(arrays["kind_words"])
        self._table = dequantise("kind_table", arrays)
        self._weights = arrays["kind_weights"].astype(np.float32)
        if not len(words) == len(self._table) == len(self._weights):
            raise ValueError("the words of kinds and their vectors do not fit together")
        self._rows = {word: row for row, word in enumerate(words)}
        self._layers = arrays
        self._name = lru_cache(_CACHED_NAMES)(self._read_name)

    def apply(
        self, kinds: Sequence[str], values: Floats, log_odds: Sequence[float]
    ) -> list[float]:
        """The log-odds of each pair, from those of the values alone.

        `values` has the vectors of each value in a row. Between two kinds that mean
        the same, or nothing that is known, the values decide.
        """
        meanings, names = zip(*map(self._name, kinds), strict=True)
        hidden = relu(values @ self._layers["kind_values"] + np.array(names))
        places = (hidden @ self._layers["kind_out"]).tolist()
        pairs = combinations(zip(meanings, places, strict=True), 2)
        result = []
        for (first, second), odds in zip(pairs, log_odds, strict=True):
            a, (lead_a, trust_a) = first
            b, (lead_b, trust_b) = second
            trust = abs(trust_a + trust_b)
            result.append(odds if a == b else trust * odds + lead_a - lead_b)
        return result

    def _read_name(self, kind: str) -> tuple[list[int], Floats]:
        """The rows of its words, and the weighted mean of their vectors."""
        rows = [self._rows[word] for word in name_words(kind, self._rows)]
        weights = self._weights[rows, :1]
        # A word has another weight at the end of a name, where the head noun stands.
        weights[-1:] = self._weights[rows[-1:], 1:]
        vector = (self._table[rows] * weights).sum(0) / (weights.sum() + 1e-6)
        return rows, vector + self._layers["kind_bias"]
