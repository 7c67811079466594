"""Puts attested phrases to an `Orderer`, and keeps the score."""

import random
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import chain, combinations

from realizer_order.evaluation.estimates import estimate
from realizer_order.evaluation.report import Disagreement, Evaluation, Stage, Tradeoff
from realizer_order.kit import Calibration
from realizer_order.orderer import Orderer
from realizer_order.ordering import sides
from realizer_order.ordering.engine import ScoredRequest
from realizer_order.request import Request
from realizer_order.results import PairDecision

_DISAGREEMENTS = 20


class Tally:
    """The running score, with mending and harm at each of `thresholds`."""

    def __init__(self, orderer: Orderer, thresholds: Iterable[float]) -> None:
        self._orderer, self._thresholds = orderer, sorted(thresholds)
        self._random = random.Random(0)
        #: How many phrases had so many pairs right, of so many.
        self._agreement: Counter[tuple[int, int]] = Counter()
        self._decided: Counter[str] = Counter()
        self._right: Counter[str] = Counter()
        self._disagreements: Counter[tuple[str, str, str]] = Counter()
        self._calibration = Calibration()
        self._mended: Counter[float] = Counter()
        self._harmed: Counter[float] = Counter()

    def add(self, phrases: Sequence[tuple[Request, int]]) -> None:
        """Phrases whose modifiers all differ, each with how often the text has it."""
        # A shuffle may be the attested order, so a backend that keeps its input scores
        # at chance. A scramble never is, so there is always something to mend.
        trials = [
            (phrase, self._shuffled(phrase), self._scrambled(phrase))
            for phrase, _ in phrases
        ]
        requests = list(dict.fromkeys(chain.from_iterable(trials)))
        scored = dict(zip(requests, self._orderer.score(requests), strict=True))
        for trial, (phrase, count) in zip(trials, phrases, strict=True):
            attested, shuffled, scrambled = (scored[request] for request in trial)
            self._judge_order(_ordered(shuffled), phrase.modifiers)
            self._judge_pairs(self._orderer.decisions(attested), count)
            for level in self._thresholds:
                self._harmed[level] += _ordered(attested, level) != phrase.modifiers
                self._mended[level] += _ordered(scrambled, level) == phrase.modifiers

    def result(self, lang: str, backend: str) -> Evaluation:
        """The figures for all that was added."""
        phrases = self._agreement.total()
        pairs = sum(tried * count for (_, tried), count in self._agreement.items())
        complete = sum(
            count for (right, tried), count in self._agreement.items() if right == tried
        )
        return Evaluation(
            lang=lang,
            backend=backend,
            phrases=phrases,
            pairs=pairs,
            pair_agreement=estimate(self._agreement),
            complete_agreement=estimate({(1, 1): complete, (0, 1): phrases - complete}),
            coverage=self._decided.total() / pairs,
            calibration_error=self._calibration.error,
            stages=[
                Stage(name, n, n / pairs, self._right[name] / n)
                for name, n in self._decided.most_common()
            ],
            disagreements=[
                Disagreement(first, second, count, source)
                for (first, second, source), count in self._disagreements.most_common(
                    _DISAGREEMENTS
                )
            ],
            tradeoff=[
                Tradeoff(t, self._mended[t] / phrases, self._harmed[t] / phrases)
                for t in self._thresholds
            ],
        )

    def _judge_order(self, ordered: Sequence[str], attested: Sequence[str]) -> None:
        place = {modifier: at for at, modifier in enumerate(attested)}
        agreed = [place[a] < place[b] for a, b in combinations(ordered, 2)]
        self._agreement[sum(agreed), len(agreed)] += 1

    def _judge_pairs(self, attested: Iterable[PairDecision], count: int) -> None:
        for decision in attested:
            if decision.first is not None:
                right = decision.first == decision.pair[0]
                self._decided[decision.source] += 1
                self._right[decision.source] += right
                self._calibration.add(decision.probability, right)
                if not right:
                    self._disagreements[*decision.pair, decision.source] += count

    def _shuffled(self, phrase: Request) -> Request:
        size = len(phrase.modifiers)
        order = self._random.sample(range(size), size)
        return phrase._replace(
            modifiers=tuple(phrase.modifiers[at] for at in order),
            kinds=phrase.kinds and tuple(phrase.kinds[at] for at in order),
        )

    def _scrambled(self, phrase: Request) -> Request:
        scrambled = self._shuffled(phrase)
        while scrambled == phrase:
            scrambled = self._shuffled(phrase)
        return scrambled


def _ordered(scored: ScoredRequest, min_confidence: float = 0.0) -> tuple[str, ...]:
    order = sides.choose(scored, min_confidence=min_confidence)
    return scored.request.reordered(order).modifiers
