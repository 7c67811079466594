"""Commas between modifiers, where people put them.

A small network judges each gap. It sees what the shipped ranker sees of the two
modifiers and the head, whichever backend ordered them, and how sure the ranker is:
modifiers whose order is free are those that take a comma.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise

import numpy as np

from realizer_order.kit import (
    Floats,
    HashedTable,
    Tensor,
    concatenate,
    dequantise,
    find,
    relu,
    stored,
)
from realizer_order.plugin import Model, open_model
from realizer_order_data import FOLDER
from realizer_order_en.function_words import is_fixed
from realizer_order_en.ranker import scorer
from realizer_order_en.ranker.counts import Keys, keys_of
from realizer_order_en.ranker.vocabulary import SLOTS, A, B

VERSION = 1
SHIPPED = FOLDER / "en-commas.model"


def gaps_of(
    ranker: scorer.Ranker, units: Sequence[str], head: str | None
) -> list[tuple[int, ...]]:
    """For each gap: the ranker's slots, and whether it is the first and the last."""
    head_slots, last = ranker.vocabulary.head(head), len(units) - 2
    neighbours = pairwise(map(ranker.vocabulary.unit, units))
    return [
        (*a, *b, *head_slots, at == 0, at == last)
        for at, (a, b) in enumerate(neighbours)
    ]


def figures(gaps: Keys, seen: Floats, with_comma: Floats, odds: Floats) -> Floats:
    """The inputs that are not vectors.

    `seen` has the counts of the ranker's lookups, and `with_comma` how often the two
    words had a comma between them, in either order.
    """
    columns = [np.log1p(seen) / 2, np.log1p(with_comma), odds[:, None] / 4]
    return np.hstack([*columns, gaps[:, SLOTS:]], dtype=np.float32)


def forward(
    layers: Mapping[str, Tensor], vectors: Tensor, own: Tensor, numbers: Tensor
) -> Tensor:
    """The log-odds of a comma, from the ranker's vectors, our own, and `figures`."""
    gaps = len(vectors)
    inputs = concatenate([vectors.reshape(gaps, -1), own.reshape(gaps, -1), numbers])
    hidden = relu(inputs @ layers["first"] + layers["first_bias"])
    return hidden @ layers["out"] + layers["out_bias"]


class Commas:
    """The comma model, which is learnt anew for each shipped ranker."""

    def __init__(self, model: Model, ranker: scorer.Ranker | None = None) -> None:
        self._ranker = ranker or scorer.load(scorer.SHIPPED)
        if model.meta["ranker"] != fingerprint(self._ranker):
            raise ValueError("it was learnt for another ranker")
        self._layers, self._threshold = model.arrays, float(model.meta["threshold"])
        self._words = stored(model.arrays, "words", np.uint32)
        self._own = dequantise("own", model.arrays)
        self._pairs = HashedTable.from_gaps(
            model.arrays["pair_gaps"], model.arrays["pair_counts"]
        )

    def place(self, units: Sequence[str], head: str | None) -> list[bool]:
        """Whether a comma goes in each gap between two or more modifiers.

        A determiner, a number or a genitive is no coordinate of its neighbours, and
        no word is its own: "great great grandmother".
        """
        odds = self.log_odds(np.array(gaps_of(self._ranker, units, head), np.uint32))
        return [
            comma > self._threshold and a != b and not (is_fixed(a) or is_fixed(b))
            for comma, (a, b) in zip(odds.tolist(), pairwise(units), strict=True)
        ]

    def log_odds(self, gaps: Keys) -> Floats:
        """Of a comma in each gap."""
        ranker, slots, keys = self._ranker, gaps[:, :SLOTS], keys_of(gaps)
        numbers = figures(
            gaps,
            ranker.counts.table.get(keys).astype(np.float32),
            self._pairs.get(keys[:, :2]).astype(np.float32),
            ranker.likeness(slots),
        )
        own = self._own[find(self._words, slots[:, [A, B]])]
        odds: Floats = forward(self._layers, ranker.vectors(slots), own, numbers)
        return odds


def fingerprint(ranker: scorer.Ranker) -> list[float]:
    """Differs between two rankers whose rows or vectors differ."""
    return [ranker.vocabulary.size, *ranker.vectors(-1)[:4].tolist()]


def shipped_commas() -> Commas:
    """Opened once for the whole process."""
    return open_model(
        SHIPPED, Commas, backend="commas", version=VERSION, shipped=SHIPPED
    )
