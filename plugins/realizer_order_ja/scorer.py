"""Scores and explains pairs with a model of either backend, on NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from realizer_order.plugin import Model, ModelSource, PairScores, Request, open_model
from realizer_order_data import FOLDER
from realizer_order_ja.lexicon import Lexicon
from realizer_order_ja.maxent.weights import Weights
from realizer_order_ja.morphology import dictionary
from realizer_order_ja.pairs import Pairs, encode

VERSION = 1
_BATCH = 64


@dataclass(frozen=True)
class PairModel:
    lexicon: Lexicon
    weights: Weights

    def score(self, requests: Sequence[Request], /) -> list[PairScores]:
        answers = []
        for start in range(0, len(requests), _BATCH):
            batch = requests[start : start + _BATCH]
            probabilities = (0.5 + np.tanh(self.log_odds(encode(batch)).astype(float) / 2) / 2).tolist()
            done = 0
            for request in batch:
                size = len(request.modifiers) * (len(request.modifiers) - 1) // 2
                answers.append(PairScores(probabilities[done : done + size]))
                done += size
        return answers

    def log_odds(self, pairs: Pairs) -> NDArray[np.float32]:
        return self.weights.log_odds(pairs.attributes(self.lexicon), pairs.places)

    def to_model(self) -> Model:
        arrays = {**self.lexicon.to_arrays(), **self.weights.to_arrays()}
        meta = {"templates": self.weights.featuriser.templates}
        return Model(backend="maxent", lang="ja", version=VERSION, arrays=arrays, meta=meta)


def load(backend: str, source: ModelSource | None) -> PairModel:
    # Without the extra, fail here rather than at the first phrase.
    dictionary()
    return _shipped(backend) if source == FOLDER / f"ja-{backend}.model" else _open(backend, source)


@cache
def _shipped(backend: str) -> PairModel:
    return _open(backend, FOLDER / f"ja-{backend}.model")


def _open(backend: str, source: ModelSource | None) -> PairModel:
    return open_model(source, _build, backend=backend, version=VERSION)


def _build(model: Model) -> PairModel:
    built = PairModel(Lexicon.from_arrays(model.arrays), Weights.from_model(model))
    built.score([Request(("太郎は", "テニスを"), "した")])
    return built
