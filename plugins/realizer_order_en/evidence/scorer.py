"""Scores pairs from a model's tables, and says why."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from realizer_order.plugin import (
    Model,
    ModelSource,
    PairScores,
    Reason,
    Request,
    open_model,
)
from realizer_order_data import FOLDER
from realizer_order_en.evidence.base_forms import known_forms
from realizer_order_en.evidence.tables import VERSION, Tables, Verdict, decide

_SHIPPED = FOLDER / "en-evidence.model"


class EvidenceScorer:
    """The first stage that orders a pair decides it."""

    def __init__(self, model: Model) -> None:
        self._tables = Tables.from_model(model)
        self._index = {word: at for at, word in enumerate(self._tables.words)}
        self._index |= {
            form: self._index[base] for form, base in self._tables.forms.items()
        }

    def score(self, requests: Sequence[Request], /) -> list[PairScores]:
        """A pair that only clustering orders is tentative."""
        answers = []
        for request in requests:
            verdicts = list(self._verdicts(request))
            probabilities = [
                self._tables.probability(verdict) if verdict else 0.5
                for verdict in verdicts
            ]
            tentative = {
                at
                for at, verdict in enumerate(verdicts)
                if verdict and verdict.stage == "clustering"
            }
            answers.append(PairScores(probabilities, tentative))
        return answers

    def explain(self, request: Request) -> list[Reason]:
        """The sightings, the path or the classes that decided each pair."""
        unknown = {
            unit for unit in request.modifiers if not known_forms(unit, self._index)
        }
        return [
            self._reason(verdict)
            if verdict
            else _undecided([unit for unit in pair if unit in unknown])
            for pair, verdict in zip(
                combinations(request.modifiers, 2), self._verdicts(request), strict=True
            )
        ]

    def _verdicts(self, request: Request) -> Iterator[Verdict | None]:
        words = [
            [self._index[form] for form in known_forms(unit, self._index)]
            for unit in request.modifiers
        ]
        for a, b in combinations(words, 2):
            # Which stand-ins are tried first must not depend on the order of the input.
            if a < b:
                yield decide(self._tables, a, b)
            elif a > b and (verdict := decide(self._tables, b, a)):
                yield Verdict(verdict.stage, -verdict.strength, verdict.b, verdict.a)
            else:
                yield None

    def _reason(self, verdict: Verdict) -> Reason:
        tables = self._tables
        a, b = verdict.a, verdict.b
        if verdict.strength < 0:
            a, b = b, a
        first, second = words = [tables.words[a], tables.words[b]]
        if verdict.stage == "direct":
            counts = list(tables.sightings(a, b))
            share = f"{counts[0]:,} of {sum(counts):,}"
            text = f"{first} came before {second} in {share} sightings"
            return Reason("direct", text, {"words": words, "counts": counts})
        if verdict.stage == "closure":
            path = [tables.words[word] for word in tables.path(a, b)]
            return Reason(
                "closure",
                f"the cheapest path is {' < '.join(path)}",
                {"words": words, "path": path},
            )
        x, y = classes = [int(tables.classes[a]), int(tables.classes[b])]
        votes = int(tables.votes[x, y])
        text = (
            f"{first} is in class {x} and {second} in class {y}, "
            f"which it precedes by {votes:,} votes"
        )
        return Reason(
            "clustering", text, {"words": words, "classes": classes, "votes": votes}
        )


def load(model: ModelSource | None) -> EvidenceScorer:
    """The shipped model is opened once for the whole process."""
    source = _SHIPPED if model is None else model
    return open_model(
        source, EvidenceScorer, backend="evidence", version=VERSION, shipped=_SHIPPED
    )


def _undecided(unknown: list[str]) -> Reason:
    text = (
        f"never seen with another modifier: {', '.join(unknown)}"
        if unknown
        else "no stage orders this pair"
    )
    return Reason("none", text, {"unknown": unknown})
