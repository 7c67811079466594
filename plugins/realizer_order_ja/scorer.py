"""Scores and explains pairs with a model of either backend, on NumPy."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice, pairwise

import numpy as np
from numpy.typing import NDArray

from realizer_order.plugin import (
    Model,
    ModelSource,
    PairScores,
    Reason,
    Request,
    open_model,
)
from realizer_order_data import FOLDER
from realizer_order_ja.lexicon import Lexicon
from realizer_order_ja.maxent.weights import Weights
from realizer_order_ja.morphology import dictionary
from realizer_order_ja.neural.network import Network
from realizer_order_ja.pairs import Pairs, encode, phrases
from realizer_order_ja.reasons import reason

VERSION = 1
# Pairs scored at once; each takes about 25 kB meanwhile.
_CHUNK = 512
# Below this both orders are natural, and a sure edit of a text must not take such a
# pair along.
_SURE = 0.8


@dataclass(frozen=True)
class PairModel:
    """`maxent`, or with a network `neural`. The log-odds of the two parts add up."""

    lexicon: Lexicon
    weights: Weights
    network: Network | None = None

    @property
    def backend(self) -> str:
        return "maxent" if self.network is None else "neural"

    def score(self, requests: Sequence[Request], /) -> list[PairScores]:
        odds = self.log_odds(encode(requests)).astype(float)
        probabilities = iter((0.5 + np.tanh(odds / 2) / 2).tolist())
        sizes = (len(request.modifiers) for request in requests)
        answers = (
            list(islice(probabilities, size * (size - 1) // 2)) for size in sizes
        )
        return [
            PairScores(
                answer, {at for at, p in enumerate(answer) if 1 - _SURE < p < _SURE}
            )
            for answer in answers
        ]

    def explain(self, request: Request) -> list[Reason]:
        pairs = encode([request])
        attributes = pairs.attributes(self.lexicon)
        values = [phrase._asdict() for phrase in phrases(request)]
        terms = self.weights.terms(attributes, pairs.places).tolist()
        network = (
            self.network
            and self.network.log_odds(attributes, pairs.places, self.lexicon).tolist()
        )
        return [
            reason(
                self.backend,
                [values[place] for place in places],
                dict(zip(self.weights.featuriser.templates, terms[at], strict=True)),
                network[at] if network else None,
            )
            for at, places in enumerate(pairs.places)
        ]

    def log_odds(self, pairs: Pairs) -> NDArray[np.float32]:
        """For each pair, those of the order that it is in."""
        every = pairs.attributes(self.lexicon)
        odds = np.empty(len(pairs.places), np.float32)
        # The network looks at whole groups, so a chunk never ends inside one.
        starts = dict.fromkeys(
            pairs.groups.searchsorted(pairs.groups[::_CHUNK]).tolist()
        )
        for start, stop in pairwise([*starts, len(odds)]):
            places = pairs.places[start:stop]
            attributes, places = (
                every[places[0, 0] : places[-1, 2] + 1],
                places - places[0, 0],
            )
            part = self.weights.terms(attributes, places).sum(axis=1)
            if self.network:
                part += self.network.log_odds(attributes, places, self.lexicon)
            odds[start:stop] = part
        return odds

    def to_model(self) -> Model:
        arrays = {**self.lexicon.to_arrays(), **self.weights.to_arrays()}
        if self.network:
            arrays |= self.network.to_arrays()
        meta = {"templates": self.weights.featuriser.templates}
        return Model(
            backend=self.backend, lang="ja", version=VERSION, arrays=arrays, meta=meta
        )


def load(backend: str, source: ModelSource | None) -> PairModel:
    # Without the extra, say so now rather than at the first phrase.
    dictionary()
    return open_model(
        source,
        _build,
        backend=backend,
        version=VERSION,
        shipped=FOLDER / f"ja-{backend}.model",
    )


def _build(model: Model) -> PairModel:
    network = Network.from_arrays(model.arrays) if model.backend == "neural" else None
    built = PairModel(
        Lexicon.from_arrays(model.arrays), Weights.from_model(model), network
    )
    built.explain(Request(("太郎は", "テニスを"), "した"))
    return built
