"""`evaluate`: reads the input as `train` does, and scores its phrases."""

import random
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from itertools import chain, combinations, zip_longest

from realizer_order.catalogues.house import House
from realizer_order.catalogues.layouts import TableLayout
from realizer_order.catalogues.products import Product
from realizer_order.catalogues.roles import Columns
from realizer_order.catalogues.titling import Titler
from realizer_order.errors import InputError
from realizer_order.kit import Calibration
from realizer_order.language import Language
from realizer_order.learning.gathering import gather
from realizer_order.learning.progress import reporting
from realizer_order.learning.report import (
    Disagreement,
    Evaluation,
    Share,
    Stage,
    Tradeoff,
    estimate,
)
from realizer_order.learning.sources import Batcher, Inputs, find_files
from realizer_order.model import ModelSource, language_for
from realizer_order.orderer import Orderer
from realizer_order.ordering import sides
from realizer_order.ordering.engine import ScoredRequest
from realizer_order.ordering.registry import Registry
from realizer_order.ordering.rules import RulesSource
from realizer_order.request import Example, Request, make_request
from realizer_order.results import PairDecision

#: A phrase, and how many of its modifiers precede the head, if that is known.
_Attested = tuple[Request, int | None]

_DISAGREEMENTS = 20
_THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.999)
_BATCH = 256


def evaluate(
    inputs: Inputs,
    *,
    lang: str | None = None,
    backend: str | None = None,
    model: ModelSource | None = None,
    rules: RulesSource | None = None,
    format: str | None = None,
    column: str | None = None,
    title: str | None = None,
    head: str | None = None,
    attributes: Iterable[str] | None = None,
    guess: bool = True,
    encoding: str = "utf-8",
    jobs: int = 1,
    scheduler: str | None = None,
    plugins: Iterable[object] = (),
    progress: bool = False,
) -> Evaluation:
    """How well a model agrees with the orders in files and folders, which it should not
    have been trained on.

    Each distinct phrase counts once. The shuffles are seeded, so the same input gives
    the same figures. The columns of a catalogue are chosen as for `train`.
    """
    plugins, lang = Registry(plugins).plugins, language_for(lang, model)
    columns = Columns.checked(title, head, attributes, guess)
    titler = Titler(
        lambda more: Orderer(lang, backend, model, rules, [*plugins, *more])
    )
    orderer, house = titler.orderer, House.read(rules, model)
    tally = Tally(orderer, {*_THRESHOLDS, orderer.language.min_confidence})

    def write_again(product: Product, layout: TableLayout) -> None:
        tally.titles[titler.anew(product, layout) == product.title] += 1

    batcher = Batcher(orderer.language, encoding, column, columns, house, write_again)
    files = find_files(inputs, format)
    with reporting(progress) as report:
        counts, _ = gather(
            files, batcher, plugins, jobs=jobs, scheduler=scheduler, report=report
        )
        phrases = list(_phrases(counts.examples, orderer.language).items())
        if not phrases:
            raise InputError(
                f"nothing to evaluate: read as {lang!r}, "
                "no phrase in the input has two modifiers"
            )
        for start in range(0, len(phrases), _BATCH):
            tally.add(phrases[start : start + _BATCH])
            report("scoring", min(start + _BATCH, len(phrases)), len(phrases))
    return tally.result()


def _phrases(examples: Mapping[Example, int], language: Language) -> Counter[_Attested]:
    """Those that show an order or a side, and that `order` accepts.

    One that repeats a modifier attests both orders of a pair, and is left out.
    """
    phrases: Counter[_Attested] = Counter()
    for example, count in examples.items():
        modifiers, kinds = example.modifiers, example.kinds
        if example.shows_order and len(set(zip_longest(modifiers, kinds))) == len(
            modifiers
        ):
            with suppress(InputError):
                _, request = make_request(
                    modifiers, example.head, example.context, None
                )
                style = example.style if example.style in language.styles else None
                request = request._replace(kinds=kinds, style=style)
                language.check(request)
                phrases[request, example.before] += count
    return phrases


class Tally:
    """The running score, with mending and harm at each of `thresholds`."""

    def __init__(self, orderer: Orderer, thresholds: Iterable[float]) -> None:
        self._orderer, self._thresholds = orderer, sorted(thresholds)
        self._random = random.Random(0)
        #: How many phrases had so many pairs right, of so many; and so many sides.
        self._pairs: Counter[tuple[int, int]] = Counter()
        self._sides: Counter[tuple[int, int]] = Counter()
        #: How many phrases, and how many titles, came out right and wrong.
        self._complete: Counter[bool] = Counter()
        self.titles: Counter[bool] = Counter()
        self._decided: Counter[str] = Counter()
        self._right: Counter[str] = Counter()
        self._disagreements: Counter[tuple[str, str, str]] = Counter()
        self._calibration = Calibration()
        self._mended: Counter[float] = Counter()
        self._harmed: Counter[float] = Counter()

    def add(self, phrases: Sequence[tuple[_Attested, int]]) -> None:
        """Phrases whose modifiers all differ, each with how often the text has it."""
        # A shuffle may be the attested order, so a backend that keeps its input scores
        # at chance. A scramble never is, so there is always something to mend.
        trials = [
            (phrase, self._shuffled(phrase), self._scrambled(phrase))
            for (phrase, _), _ in phrases
        ]
        requests = list(dict.fromkeys(chain.from_iterable(trials)))
        scored = dict(zip(requests, self._orderer.score(requests), strict=True))
        for trial, ((phrase, before), count) in zip(trials, phrases, strict=True):
            attested, shuffled, scrambled = (scored[request] for request in trial)
            self._judge(phrase, before, shuffled)
            if len(phrase.modifiers) < 2:
                continue
            self._judge_pairs(self._orderer.decisions(attested), count)
            for level in self._thresholds:
                self._harmed[level] += _ordered(attested, level) != phrase
                self._mended[level] += _ordered(scrambled, level) == phrase

    def result(self) -> Evaluation:
        """The figures for all that was added."""
        stacks = max(self._pairs.total(), 1)
        pairs = sum(tried * count for (_, tried), count in self._pairs.items())
        commonest = self._disagreements.most_common(_DISAGREEMENTS)
        return Evaluation(
            lang=self._orderer.lang,
            backend=self._orderer.backend,
            phrases=self._complete.total(),
            pairs=pairs,
            pair_agreement=estimate(self._pairs),
            complete_agreement=_share(self._complete),
            side_agreement=estimate(self._sides) if self._sides else None,
            titles=self.titles.total(),
            exact_titles=_share(self.titles) if self.titles else None,
            coverage=self._decided.total() / max(pairs, 1),
            calibration_error=self._calibration.error,
            stages=[
                Stage(name, n, n / pairs, self._right[name] / n)
                for name, n in self._decided.most_common()
            ],
            disagreements=[Disagreement(a, b, n, by) for (a, b, by), n in commonest],
            tradeoff=[
                Tradeoff(t, self._mended[t] / stacks, self._harmed[t] / stacks)
                for t in self._thresholds
            ],
        )

    def _judge(self, phrase: Request, before: int | None, given: ScoredRequest) -> None:
        order, cut = sides.arrange(given)
        attested = list(zip_longest(phrase.modifiers, phrase.kinds))
        answer = given.request.reordered(order)
        places = list(map(attested.index, zip_longest(answer.modifiers, answer.kinds)))
        if agreed := [a < b for a, b in combinations(places, 2)]:
            self._pairs[sum(agreed), len(agreed)] += 1
        if before is not None:
            right = sum((at < cut) == (was < before) for at, was in enumerate(places))
            self._sides[right, len(places)] += 1
        self._complete[all(agreed) and before in (None, cut)] += 1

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
        return phrase.reordered(self._random.sample(range(size), size))

    def _scrambled(self, phrase: Request) -> Request:
        scrambled = self._shuffled(phrase)
        while scrambled == phrase and len(phrase.modifiers) > 1:
            scrambled = self._shuffled(phrase)
        return scrambled


def _ordered(scored: ScoredRequest, min_confidence: float) -> Request:
    return scored.request.reordered(sides.choose(scored, min_confidence=min_confidence))


def _share(outcomes: Counter[bool]) -> Share:
    return estimate({(right, 1): count for right, count in outcomes.items()})
