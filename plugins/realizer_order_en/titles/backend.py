"""Joins the ranker and the title model into one backend.

The shipped two are files of their own, so that only a title loads the title model. A
user's model holds both. One that has no title model leaves the head to the language.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np

from realizer_order.plugin import (
    Example,
    Model,
    ModelSource,
    PairScores,
    Reason,
    Request,
    Training,
    open_model,
)
from realizer_order_data import FOLDER
from realizer_order_en.ranker import scorer

if TYPE_CHECKING:
    from realizer_order_en.titles.model import Titles

VERSION = 1
SHIPPED = FOLDER / "en-titles.model"
#: The price of moving a weight. A house keeps to its own layout, so it is low.
HOUSE_PENALTY = 0.3
_NO_PAIRS = PairScores(())


class TitleRanker:
    """Asks the title model about titles, and the ranker about all else."""

    def __init__(self, ranker: scorer.Ranker) -> None:
        self.ranker, model = ranker, ranker.model
        # A user's is opened at once, so that damage is found.
        if "title_keys" in model.arrays:
            self.titles = open_model(
                model, _read, backend="ranker", version=model.version
            )

    @cached_property
    def titles(self) -> "Titles | None":
        """The ranker's own, or the shipped one for the shipped ranker."""
        return _shipped_titles() if _is_shipped(self.ranker.model) else None

    def score(self, requests: Sequence[Request], /) -> list[PairScores]:
        """Only a title's answer has sides."""
        for request in requests:
            if request.style == "title" or len(request.modifiers) < 2:
                return list(map(self._score_one, requests))
        return self.ranker.score(requests)

    def explain(self, request: Request) -> list[Reason]:
        """A reason for each pair."""
        plain = self.ranker.explain(request)
        if request.style != "title" or not self.titles:
            return plain
        own = self.titles.explain(request, self.ranker)
        return [new or old for new, old in zip(own, plain, strict=True)]

    def explain_sides(self, request: Request) -> list[Reason]:
        """A reason for each side that `score` gave."""
        return self.titles.explain_sides(request, self.ranker) if self.titles else []

    def _score_one(self, request: Request) -> PairScores:
        if request.style == "title" and self.titles:
            return self.titles.score(request, self.ranker)
        is_single = len(request.modifiers) < 2
        return _NO_PAIRS if is_single else self.ranker.score([request])[0]


def load(model: ModelSource | None) -> TitleRanker:
    """The scorer of the backend `ranker`."""
    return TitleRanker(scorer.load(model))


def train(training: Training) -> Model:
    """The ranker learns from each side of the head alone, and then the title model from
    the whole of each title and record."""
    from realizer_order_en.ranker import training as ranker_training
    from realizer_order_en.titles.model import Titles

    parts: Counter[Example] = Counter()
    for example, times in training.examples.items():
        parts.update(dict.fromkeys(_parts(example), times))
    model = ranker_training.train(replace(training, examples=parts))
    lessons = [
        (example, times)
        for example, times in training.examples.items()
        if example.kinds or example.style == "title"
    ]
    titles = training.base and load(training.base).titles
    if not titles and any(example.before is not None for example, _ in lessons):
        titles = _shipped_titles() if training.base else Titles()
    if not titles:
        return model
    if lessons:
        titles = titles.learn(lessons, scorer.load(model), HOUSE_PENALTY)
    return replace(model, arrays={**model.arrays, **titles.arrays()})


def _parts(example: Example) -> list[Example]:
    """What precedes the head and what follows it, as two phrases."""
    if example.before is None:
        return [example]
    sides = slice(example.before), slice(example.before, None)
    return [
        Example(example.modifiers[side], example.head, kinds=example.kinds[side])
        for side in sides
        if example.modifiers[side]
    ]


def _shipped_titles() -> "Titles":
    return open_model(
        SHIPPED, _read, backend="titles", version=VERSION, shipped=SHIPPED
    )


def _read(model: Model) -> "Titles":
    from realizer_order_en.titles.model import Titles

    return Titles.read(model)


def _is_shipped(model: Model) -> bool:
    """Whether this is the shipped ranker, or a copy of it."""
    own, shipped = model.arrays, scorer.load(scorer.SHIPPED).model.arrays
    return own is shipped or (
        own.keys() == shipped.keys()
        and all(np.array_equal(own[name], shipped[name]) for name in own)
    )
