"""What a backend plugin provides."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple, Protocol

from realizer_order.model import Model, ModelSource
from realizer_order.request import Example, Request


class PairScores(NamedTuple):
    """P(i before j) for each pair i < j, in the order of `itertools.combinations`; 0.5
    says "no idea".

    `tentative` lists positions in `probabilities` that may answer `order` but never
    cause an edit of a text. `sides` has P(i before the head) for each modifier. If it
    is empty, the language places the head.
    """

    probabilities: Sequence[float]
    tentative: Collection[int] = ()
    sides: Sequence[float] = ()


class OrderScores(NamedTuple):
    """Whole orders, as indices, with unnormalised log-probabilities.

    An order that is left out is never chosen.
    """

    scores: Mapping[tuple[int, ...], float]


Scores = PairScores | OrderScores


@dataclass(frozen=True)
class Reason:
    """Why a pair was scored as it was: the stage that decided, a sentence for users,
    and the same as JSON data."""

    source: str
    text: str
    details: Mapping[str, Any] = field(default_factory=dict)


class Scorer(Protocol):
    """A loaded backend, which threads share.

    Its scores do not depend on the order of the input. It may also have
    `explain(request) -> Sequence[Reason]`, with a reason for each pair, and
    `explain_sides(request)`, with one for each modifier's side.
    """

    def score(self, requests: Sequence[Request], /) -> Sequence[Scores]:
        """An answer for each request.

        All have two modifiers or more, or for a backend that `places_head` one or more.
        """


class Rewording(NamedTuple):
    """`text`, usually a sentence, with `new` in the place of `text[start:end]`."""

    text: str
    start: int
    end: int
    new: str


class Judge(Protocol):
    """A loaded model that gives its opinion on an edit. Threads share it."""

    def log_odds(self, rewording: Rewording, /) -> float:
        """How much likelier the new words are than the old, in their context."""


@dataclass(frozen=True, kw_only=True)
class Training:
    """What a backend learns from.

    `base` is the model to adapt, or None to learn from `examples` alone. `work` is a
    folder that outlives a killed run with the same input, for checkpoints.
    `progress(step, done, total)` drives the progress bar. `features` is one of the
    backend's `feature_sets`, if the user asked for one.
    """

    lang: str
    examples: Counter[Example]
    base: Model | None = None
    work: Path | None = None
    progress: Callable[[str, int, int], None] = lambda step, done, total: None
    features: str | None = None


@dataclass(frozen=True, kw_only=True)
class Backend:
    """A named way to score orders.

    Describing one must be cheap: heavy imports belong in `load` and `train`.

    `langs` is empty for a backend that takes any language. `load(lang, model)` gets the
    user's `model=`, else `shipped`, else None. `train_needs` maps each module that
    `train` always imports to the extra of realizer-order that brings it, so that a
    missing one is told before any text is read.
    """

    name: str
    load: Callable[[str, ModelSource | None], Scorer]
    langs: tuple[str, ...] = ()
    summary: str = ""
    shipped: Path | None = None
    train: Callable[[Training], Model] | None = None
    train_needs: Mapping[str, str] = field(default_factory=dict)
    #: Other sets of features than the usual, by name, that `train` can start from.
    feature_sets: tuple[str, ...] = ()
    #: Whether a request always gets the same answer, so that it may be remembered.
    cacheable: bool = False
    #: Whether its answers may have `sides`.
    places_head: bool = False
    #: Gives a judge of edits for a language: this model, or with None its default.
    load_judge: Callable[[str, ModelSource | None], Judge] | None = None
