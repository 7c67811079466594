"""`evaluate`: reads the input as `train` does, and scores its phrases."""

from collections import Counter
from collections.abc import Iterable, Mapping
from contextlib import suppress

from realizer_order.corpus.batches import Reading
from realizer_order.corpus.columns import Columns
from realizer_order.corpus.gathering import gather
from realizer_order.corpus.progress import reporting
from realizer_order.corpus.shards import Extraction
from realizer_order.corpus.sources import Inputs, find_sources
from realizer_order.errors import InputError
from realizer_order.evaluation.report import Evaluation
from realizer_order.evaluation.tally import Tally
from realizer_order.language import Language
from realizer_order.model import ModelSource
from realizer_order.orderer import Orderer
from realizer_order.ordering.registry import Registry
from realizer_order.ordering.rules import RulesSource
from realizer_order.request import Example, Request, make_request

_THRESHOLDS = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95, 0.98, 0.99, 0.995, 0.999)
_BATCH = 256


def evaluate(
    inputs: Inputs,
    *,
    lang: str = "en",
    backend: str | None = None,
    model: ModelSource | None = None,
    rules: RulesSource | None = None,
    format: str | None = None,
    column: str | None = None,
    title: str | None = None,
    head: str | None = None,
    attributes: Iterable[str] | None = None,
    encoding: str = "utf-8",
    jobs: int = 1,
    scheduler: str | None = None,
    plugins: Iterable[object] = (),
    progress: bool = False,
) -> Evaluation:
    """How well a model agrees with the orders in files and folders, which it should not
    have been trained on.

    Each distinct phrase counts once. The shuffles are seeded, so the same input gives
    the same figures. `title`, `head` and `attributes` name the columns of a catalogue.
    """
    reading = Reading(encoding, column, Columns.checked(title, head, attributes))
    sources = find_sources(inputs, format)
    plugins = Registry(plugins).plugins
    orderer = Orderer(lang, backend, model, rules, plugins)
    extraction = Extraction(lang, column, plugins)
    language = orderer.language
    tally = Tally(orderer, {*_THRESHOLDS, language.min_confidence})
    with reporting(progress) as report:
        examples, _ = gather(
            sources,
            reading,
            extraction,
            jobs=jobs,
            scheduler=scheduler,
            work=None,
            report=report,
        )
        phrases = list(_phrases(examples, language).items())
        if not phrases:
            raise InputError(
                f"nothing to evaluate: read as {lang!r}, "
                "no phrase in the input has two modifiers"
            )
        for start in range(0, len(phrases), _BATCH):
            tally.add(phrases[start : start + _BATCH])
            report("scoring", min(start + _BATCH, len(phrases)), len(phrases))
    return tally.result(lang, orderer.backend)


def _phrases(examples: Mapping[Example, int], language: Language) -> Counter[Request]:
    """Those that `order` accepts.

    One that repeats a modifier attests both orders of a pair, and is left out.
    """
    phrases: Counter[Request] = Counter()
    for example, count in examples.items():
        if len(set(example.modifiers)) == len(example.modifiers) > 1:
            with suppress(InputError):
                _, request = make_request(
                    example.modifiers, example.head, example.context, None
                )
                request = request._replace(kinds=example.kinds)
                language.check(request)
                phrases[request] += count
    return phrases
