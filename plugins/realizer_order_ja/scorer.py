"""Scores and explains pairs with a model of either backend, on NumPy."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import BoundPairs, Floats
from realizer_order.plugin import (
    Example,
    Model,
    ModelSource,
    PairScores,
    Reason,
    Request,
    open_model,
)
from realizer_order_data import FOLDER
from realizer_order_ja import commas as comma_model
from realizer_order_ja.bonds import Bonds, Link, leaders, with_bonds
from realizer_order_ja.maxent.model import Featuriser, Weights
from realizer_order_ja.morphology import dictionary
from realizer_order_ja.neural.network import PairNetwork
from realizer_order_ja.pairs import PairTable, WordVectors, encode, frame, phrases
from realizer_order_ja.reasons import advice, details, reason

#: Format 2 adds commas, stand-ins, and the attributes from `first_character` on, and
#: format 3 adds bonds.
VERSION = 3
# Pairs scored at once; each takes about 25 kB meanwhile.
_CHUNK = 512
# Below this both orders are natural, and a sure edit of a text must not take such a
# pair along.
_SURE = 0.8


@dataclass(frozen=True)
class PairModel:
    """`maxent`, or with a network `neural`. The log-odds of the two parts add up.

    A model without `commas` of its own uses the shipped ones. One that was first
    trained in format 1 has no `stand_ins`. Without `bonds`, every phrase is free.
    """

    lexicon: WordVectors
    weights: Weights
    network: PairNetwork | None = None
    commas: comma_model.CommaModel | None = None
    stand_ins: bool = True
    bonds: Bonds | None = None

    @property
    def backend(self) -> str:
        """The name of the backend that opens it."""
        return "maxent" if self.network is None else "neural"

    def score(self, requests: Sequence[Request], /) -> list[PairScores]:
        """The probability of each pair of each request."""
        odds = iter(self.bound(self.log_odds(self.encode(requests)), requests).tolist())
        answers = []
        for request in requests:
            own = islice(odds, math.comb(len(request.modifiers), 2))
            probabilities = [0.5 + math.tanh(value / 2) / 2 for value in own]
            unsure = {at for at, p in enumerate(probabilities) if 1 - _SURE < p < _SURE}
            answers.append(PairScores(probabilities, unsure))
        return answers

    def explain(self, request: Request) -> list[Reason]:
        """For each pair, the bond or the ground that decides its order."""
        pairs, size = self.encode([request]), len(request.modifiers)
        free = self.log_odds(pairs)
        bonds = self.bonds.find(request) if self.bonds else []
        last, texts = leaders(bonds, size), [*request.modifiers, request.head or ""]
        described = phrases(self._worded(request), self.stand_ins)
        values = [
            phrase._asdict() | {"text": text, "frame": frame(described[:-1])}
            for phrase, text in zip(described, texts, strict=True)
        ]
        attributes, reasons = pairs.attributes(self.lexicon), []
        signed = zip(pairs.places, self.bound(free, [request]).tolist(), strict=True)
        for (i, j, _), odds in signed:
            a, b = (i, j) if odds >= 0 else (j, i)
            # The last phrase of a unit speaks for all of it.
            places = [a, b, size] if last[a] == last[b] else [last[a], last[b], size]
            terms = self.weights.terms(attributes, np.array([places]))[0].tolist()
            weights = dict(zip(self.weights.featuriser.templates, terms, strict=True))
            involved = [values[place] for place in places]
            data = details(involved, weights)
            text = _bond_reason(request, bonds, a, b)
            if text or self.network:
                data["bond" if text else "network"] = abs(odds) - data["all_features"]
            led = [(texts[at], texts[last[at]]) for at in (a, b) if at not in places]
            moving = [advice("unit", *pair) for pair in led]
            text = text or "; ".join([reason(involved, weights), *moving])
            text = text if odds else "nothing that the model knows tells the two apart"
            reasons.append(Reason(self.backend, text, data))
        return reasons

    def encode(self, groups: Iterable[Request | Example]) -> PairTable:
        """The groups' pairs, as this model reads them."""
        return encode(map(self._worded, groups), self.stand_ins)

    def bound(self, odds: Floats, groups: Iterable[Request | Example]) -> Floats:
        """The log-odds of the groups' pairs, with their bonds taken in."""
        odds, start = odds.copy(), 0
        for group in groups:
            size = len(group.modifiers)
            own = slice(start, start := start + math.comb(size, 2))
            if bonds := self.bonds and self.bonds.find(group):
                odds[own] = with_bonds(odds[own], bonds, size)
        return odds

    def _worded(self, group: Request | Example) -> Request | Example:
        if self.bonds is None:
            return group
        return group._replace(modifiers=self.bonds.worded(group))

    def log_odds(self, pairs: PairTable) -> Floats:
        """For each pair, those of the order that it is in, were it free."""
        attributes = pairs.attributes(self.lexicon)
        if len(pairs.places) <= _CHUNK:
            return self._log_odds(attributes, pairs.places)
        chunks = _chunks(attributes, pairs)
        return np.concatenate([self._log_odds(*chunk) for chunk in chunks])

    def _log_odds(
        self, attributes: NDArray[np.uint32], places: NDArray[np.intp]
    ) -> Floats:
        odds: Floats = np.add.reduce(self.weights.terms(attributes, places), axis=1)
        if self.network and len(places):
            odds += self.network.log_odds(attributes, places, self.lexicon)
        return odds

    def to_model(self) -> Model:
        """What a model file holds."""
        arrays = {**self.lexicon.to_arrays(), **self.weights.to_arrays("features")}
        meta: dict[str, Any] = {
            "templates": self.weights.featuriser.templates,
            "trained_in": VERSION if self.stand_ins else 1,
        }
        if self.network:
            arrays |= self.network.to_arrays("network", np.float16)
        if self.bonds:
            arrays |= self.bonds.table.to_arrays("bonds")
            meta["bonds"] = self.bonds.grammar
        if self.commas:
            commas = self.commas.to_model()
            arrays |= commas.arrays
            meta |= commas.meta
        return Model(
            backend=self.backend, lang="ja", version=VERSION, arrays=arrays, meta=meta
        )


def load(backend: str, source: ModelSource | None) -> PairModel:
    """A model of any format."""
    # Without the extra, say so now rather than at the first phrase.
    dictionary()
    shipped = FOLDER / f"ja-{backend}.model"
    return open_model(source, _build, backend=backend, version=VERSION, shipped=shipped)


def shipped_bonds() -> Bonds:
    """Those of the default model, for text and for backends that have none."""
    bonds = load("neural", FOLDER / "ja-neural.model").bonds
    assert bonds
    return bonds


def commas_for(scorer: object) -> comma_model.CommaModel:
    """The scorer's own comma model, or else the shipped one."""
    if isinstance(scorer, PairModel) and scorer.commas:
        return scorer.commas
    return comma_model.shipped()


def _bond_reason(request: Request, bonds: Sequence[Link], a: int, b: int) -> str | None:
    """The bond that puts a before b: one of their own, or one that holds b last."""
    texts, size = [*request.modifiers, request.head or ""], len(request.modifiers)
    last = leaders(bonds, size)
    holder = a if last[a] == last[b] else last[b]
    for first, second, name in bonds:
        if first == holder:
            return advice(name, texts[first], texts[second])
    return None


def _chunks(
    attributes: NDArray[np.uint32], pairs: PairTable
) -> Iterator[tuple[NDArray[np.uint32], NDArray[np.intp]]]:
    # The network looks at whole groups, so a chunk never ends inside one.
    starts = np.unique(pairs.groups.searchsorted(pairs.groups[::_CHUNK]))
    for start, stop in pairwise([*starts, len(pairs.places)]):
        places = pairs.places[start:stop]
        first_row, last_row = places[0, 0], places[-1, 2]
        yield attributes[first_row : last_row + 1], places - first_row


def _build(model: Model) -> PairModel:
    arrays, meta = model.arrays, model.meta
    commas = comma_model.from_model(model) if "comma_templates" in meta else None
    # A model that was first trained in format 1 keeps its ways when it is adapted.
    first_format = model.version == 1 or meta["trained_in"] == 1
    network = None
    if model.backend == "neural":
        network = PairNetwork.opened(arrays, siblings=first_format)
    bonds = None
    if "bonds" in meta:
        bonds = Bonds(meta["bonds"], BoundPairs.from_arrays(arrays, "bonds"))
    built = PairModel(
        WordVectors.from_arrays(arrays),
        Weights.from_arrays(Featuriser(meta["templates"]), arrays, "features"),
        network,
        commas,
        stand_ins=not first_format,
        bonds=bonds,
    )
    built.explain(Request(("太郎は", "テニスを"), "した"))
    return built
