"""The ranker at run time, on NumPy."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations
from math import exp

import numpy as np

from realizer_order.plugin import Model, ModelSource, PairScores, Reason, Request, open_model, unpack_words
from realizer_order_data import FOLDER
from realizer_order_en.quantised import Floats
from realizer_order_en.ranker import VERSION
from realizer_order_en.ranker.counts import HASHING, HEAD, LOOKUPS, SLOTS, Counts, Keys
from realizer_order_en.ranker.habits import Habits
from realizer_order_en.ranker.reasons import reason
from realizer_order_en.ranker.vocabulary import NONE, Vocabulary

_BLOCK = 512


class Ranker:
    def __init__(self, model: Model) -> None:
        arrays = model.arrays
        self.vocabulary = Vocabulary(unpack_words(arrays["words"]), unpack_words(arrays["suffixes"]))
        self.counts, self.habits = Counts(arrays), Habits.of(model)
        self._table, self._scale = arrays["table"], arrays["table_scale"].astype(np.float32)
        self._first, self._first_counts = arrays["first"], arrays["first_counts"]
        self._first_bias, self._out = arrays["first_bias"], arrays["out"]
        self._second, self._second_bias = arrays["second"], arrays["second_bias"]
        if not np.isfinite(self.log_odds(np.full((1, SLOTS), self.vocabulary.size - 1, np.uint32))).all():
            raise ValueError("a weight is infinite")

    def score(self, requests: Sequence[Request], /) -> list[PairScores]:
        encoded = [[*map(self.vocabulary.unit, request.modifiers)] for request in requests]
        odds = iter(self.log_odds(self._rows(requests, encoded)).tolist())
        answers = []
        for request, units in zip(requests, encoded, strict=True):
            pairs = [*zip(combinations(map(self.vocabulary.knows, units), 2), odds, strict=False)]
            # Two words that were never seen are no evidence, and one is too little to edit a text on.
            scores = [value if a or b else 0.0 for (a, b), value in pairs]
            tentative = [at for at, (known, _) in enumerate(pairs) if False in known]
            if self.habits:
                scores, tentative = self.habits.apply(request.modifiers, scores, tentative)
            answers.append(PairScores([1 / (1 + exp(-max(score, -50))) for score in scores], tentative))
        return answers

    def explain(self, request: Request) -> list[Reason]:
        units = [*map(self.vocabulary.unit, request.modifiers)]
        rows = self._rows([request], [units])
        counts = self.counts.counts(rows @ HASHING).tolist()
        rows[:, HEAD:] = NONE
        alone = self._forward(rows, np.zeros((len(rows), len(LOOKUPS)), np.float32)).tolist()
        words = combinations(zip(request.modifiers, map(self.vocabulary.knows, units), strict=True), 2)
        return [
            reason((a, b), (a_known, b_known), request.head, seen, odds, self.habits.shift(a, b))
            for ((a, a_known), (b, b_known)), seen, odds in zip(words, counts, alone, strict=True)
        ]

    def log_odds(self, rows: Keys) -> Floats:
        """Of a before b, for each pair's row, without the habits."""
        if len(rows) > _BLOCK:
            return np.concatenate([self.log_odds(rows[at : at + _BLOCK]) for at in range(0, len(rows), _BLOCK)])
        return self._forward(rows, self.counts.logs(rows @ HASHING))

    def _rows(self, requests: Sequence[Request], encoded: Sequence[Sequence[tuple[int, ...]]]) -> Keys:
        rows = []
        for request, units in zip(requests, encoded, strict=True):
            head = self.vocabulary.head(request.head)
            rows += [a + b + head for a, b in combinations(units, 2)]
        return np.array(rows, np.uint32).reshape(-1, SLOTS)

    def _forward(self, rows: Keys, logs: Floats) -> Floats:
        vectors = self._table.take(rows, 0) * self._scale.take(rows, 0)
        hidden = vectors.reshape(-1, len(self._first)).dot(self._first)
        hidden += logs.dot(self._first_counts)
        hidden += self._first_bias
        hidden = np.maximum(hidden, 0, out=hidden).reshape(-1, len(self._second)).dot(self._second)
        hidden += self._second_bias
        odds: Floats = np.maximum(hidden, 0, out=hidden).reshape(-1, len(self._out)).dot(self._out)
        return odds


def load(model: ModelSource | None) -> Ranker:
    return _shipped() if model == FOLDER / "en-ranker.model" else _open(model)


def _open(model: ModelSource | None) -> Ranker:
    return open_model(model, Ranker, backend="ranker", version=VERSION)


@cache
def _shipped() -> Ranker:
    return _open(FOLDER / "en-ranker.model")
