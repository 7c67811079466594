"""The ranker at run time, on NumPy."""

from collections.abc import Sequence
from itertools import combinations
from math import tanh

import numpy as np

from realizer_order.kit import Floats, dequantise
from realizer_order.plugin import (
    Model,
    ModelSource,
    PairScores,
    Reason,
    Request,
    open_model,
    unpack_words,
)
from realizer_order_data import FOLDER
from realizer_order_en.ranker import VERSION
from realizer_order_en.ranker.counts import (
    HASHING,
    HEAD,
    LOOKUPS,
    SLOTS,
    A,
    B,
    Counts,
    Keys,
)
from realizer_order_en.ranker.network import forward
from realizer_order_en.ranker.offsets import DomainOffsets
from realizer_order_en.ranker.reasons import reason
from realizer_order_en.ranker.vocabulary import FIRST_ENTRY, NONE, Vocabulary

_BLOCK = 512


class Ranker:
    def __init__(self, model: Model) -> None:
        arrays = model.arrays
        self.vocabulary = Vocabulary(
            unpack_words(arrays["words"]), unpack_words(arrays["suffixes"])
        )
        self.counts, self.offsets = Counts(arrays), DomainOffsets.of(model)
        self._table = dequantise("table", arrays)
        self._layers = arrays
        trial, size = (
            self.log_odds([(self.vocabulary.size - 1,) * SLOTS] * 3),
            self.vocabulary.size,
        )
        if (trial.shape, self._table.shape[:-1]) != ((3,), (size,)) or not np.isfinite(
            trial
        ).all():
            raise ValueError("the weights do not fit together")

    def score(self, requests: Sequence[Request], /) -> list[PairScores]:
        rows = self._rows(requests)
        odds, knows, answers, start = (
            self.log_odds(rows).tolist(),
            self.vocabulary.knows,
            [],
            0,
        )
        for request in requests:
            modifiers = request.modifiers
            end = start + len(modifiers) * (len(modifiers) - 1) // 2
            scores, tentative = odds[start:end], []
            for at, row in enumerate(rows[start:end]):
                # One word that was never seen is too little to edit a text on, and two
                # are no evidence at all.
                if (known := knows(row, A) + knows(row, B)) < 2:
                    scores[at] *= known
                    tentative.append(at)
            if self.offsets.weights:
                scores, tentative = self.offsets.apply(modifiers, scores, tentative)
            answers.append(
                PairScores([0.5 + tanh(score / 2) / 2 for score in scores], tentative)
            )
            start = end
        return answers

    def explain(self, request: Request) -> list[Reason]:
        rows, knows = self._rows([request]), self.vocabulary.knows
        table = np.array(rows, np.uint32)
        # An unknown word shares the counts of all that end like it, which are no
        # sightings of it.
        counted = (table >= FIRST_ENTRY) & (table < self.vocabulary.words_end)
        both = np.stack(
            [counted[:, left] & counted[:, right] for _, left, right in LOOKUPS], axis=1
        )
        counts = (self.counts.counts(table @ HASHING) * both).tolist()
        table[:, HEAD:] = NONE
        alone = self._forward(
            table, np.zeros((len(rows), len(LOOKUPS)), np.float32)
        ).tolist()
        return [
            reason(
                pair,
                (knows(row, A), knows(row, B)),
                request.head,
                seen,
                odds,
                self.offsets.shift(*pair),
            )
            for pair, row, seen, odds in zip(
                combinations(request.modifiers, 2), rows, counts, alone, strict=True
            )
        ]

    def log_odds(self, rows: Sequence[tuple[int, ...]]) -> Floats:
        """Of a before b, for each pair's row, without the habits."""
        if len(rows) > _BLOCK:
            return np.concatenate(
                [
                    self.log_odds(rows[at : at + _BLOCK])
                    for at in range(0, len(rows), _BLOCK)
                ]
            )
        table = np.array(rows, np.uint32)
        return self._forward(table, self.counts.logs(table.dot(HASHING)))

    def _rows(self, requests: Sequence[Request]) -> list[tuple[int, ...]]:
        rows: list[tuple[int, ...]] = []
        for request in requests:
            slots = self.vocabulary.head(request.head)
            for a, b in combinations(map(self.vocabulary.unit, request.modifiers), 2):
                rows.append(a + b + slots)
        return rows

    def _forward(self, rows: Keys, logs: Floats) -> Floats:
        odds: Floats = forward(self._layers, self._table.take(rows, 0), logs)
        return odds


def load(model: ModelSource | None) -> Ranker:
    return open_model(
        model,
        Ranker,
        backend="ranker",
        version=VERSION,
        shipped=FOLDER / "en-ranker.model",
    )
