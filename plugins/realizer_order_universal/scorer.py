"""Scores, explains and trains, on the kit's `SideModel`."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from itertools import combinations

import numpy as np

from realizer_order.kit import Attested, SideModel, stored
from realizer_order.plugin import (
    Model,
    ModelError,
    ModelSource,
    PairScores,
    Reason,
    Request,
    Training,
    open_model,
    unpack_words,
)
from realizer_order_universal.features import TraitFinder, stem

NAME, VERSION = "universal", 1
#: The price of moving a weight. A house's few rows have a corpus to overcome.
_PENALTY, _ADAPTING_PENALTY = 1.0, 0.2
_FEATURES_QUOTED = 3


class UniversalScorer:
    """A model that has seen no sides leaves them to the language."""

    def __init__(self, model: Model) -> None:
        self._model = SideModel.from_arrays(model.arrays)
        self._finder = TraitFinder(_classes(model))
        self._has_sides = self._model.has_sides

    def score(self, requests: Sequence[Request]) -> list[PairScores]:
        phrases = map(self._finder.traits, requests)
        answers = list(map(self._model.score, phrases))
        return answers if self._has_sides else [x._replace(sides=()) for x in answers]

    def explain(self, request: Request) -> list[Reason]:
        """The features that weigh most for each pair's order."""
        modifiers = self._finder.traits(request)
        pairs = combinations(range(len(modifiers)), 2)
        found = (self._model.pair_evidence(modifiers, *pair) for pair in pairs)
        parted = Reason("sides", "the head stands between them")
        return [parted if evidence is None else _reason(evidence) for evidence in found]

    def explain_sides(self, request: Request) -> list[Reason]:
        """The same for each modifier's side."""
        modifiers = self._finder.traits(request)
        places = range(len(modifiers))
        return [_reason(self._model.side_evidence(modifiers, at)) for at in places]

    def is_common_word(self, word: str) -> bool:
        """Whether the model has met it as a noun or an adjective."""
        return stem(word.lower()) in self._finder.classes


def _classes(model: Model) -> dict[str, list[int]]:
    """The word classes, which only a model that stems from a shipped one has."""
    if "stems" not in model.arrays:
        return {}
    classes = stored(model.arrays, "classes", np.uint8).reshape(-1, 2).tolist()
    return dict(zip(unpack_words(model.arrays["stems"]), classes, strict=True))


def _reason(evidence: Mapping[str, float]) -> Reason:
    total = sum(evidence.values())
    if not total:
        return Reason("none", "the model has no evidence")
    strongest = sorted(evidence, key=lambda feature: -evidence[feature] * total)
    quoted = [x for x in strongest[:_FEATURES_QUOTED] if evidence[x] * total > 0]
    text = f"what weighs most is {', '.join(map(repr, quoted))}"
    return Reason("features", text, {x: round(evidence[x], 2) for x in quoted})


def load(lang: str, model: ModelSource | None) -> UniversalScorer:
    """Raises `ModelError` for a language that ships no model, if none is given."""
    if model is None:
        raise ModelError(
            f"the backend {NAME!r} ships no model for {lang!r}: train one, and pass it"
        )
    return open_model(model, UniversalScorer, backend=NAME, version=VERSION)


def train(training: Training) -> Model:
    """A phrase that comes again and again counts for more, but not in proportion."""
    base, counts = training.base, training.examples
    traits = TraitFinder(_classes(base) if base else {}).traits
    # In a fixed order, the same examples give the same model.
    rows = (
        Attested(traits(example), example.before, 1 + math.log(counts[example]))
        for example in sorted(counts, key=repr)
    )
    sides = (SideModel.from_arrays(base.arrays) if base else SideModel()).learn(
        rows,
        penalty=_ADAPTING_PENALTY if base else _PENALTY,
        progress=partial(training.progress, "learning"),
    )
    arrays = {**(base.arrays if base else {}), **sides.to_arrays()}
    return Model(backend=NAME, lang=training.lang, version=VERSION, arrays=arrays)
