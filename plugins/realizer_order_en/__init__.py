"""English: two backends, finished phrases, text, and adapters for generators."""

from realizer_order.plugin import (
    Backend,
    Language,
    Model,
    ModelSource,
    Scorer,
    Training,
    hookimpl,
)
from realizer_order_data import FOLDER
from realizer_order_en.language import English


@hookimpl
def order_languages() -> list[Language]:
    """The one language of this plugin."""
    return [English()]


@hookimpl
def order_backends() -> list[Backend]:
    """`ranker` and `evidence`."""
    return [
        Backend(
            name="ranker",
            langs=("en",),
            summary="a small neural network over word vectors, counts and the head",
            shipped=FOLDER / "en-ranker.model",
            load=_load_ranker,
            cacheable=True,
            train=_train_ranker,
        ),
        Backend(
            name="evidence",
            langs=("en",),
            summary="direct evidence, transitive closure and clustering "
            "(Shaw and Hatzivassiloglou 1999)",
            shipped=FOLDER / "en-evidence.model",
            load=_load_evidence,
            cacheable=True,
            train=_train_evidence,
        ),
    ]


# Every process imports this module, so each backend is imported only when it is used.


def _load_ranker(lang: str, model: ModelSource | None) -> Scorer:
    from realizer_order_en.ranker.scorer import load

    return load(model)


def _train_ranker(training: Training) -> Model:
    from realizer_order_en.ranker.training import train

    return train(training)


def _load_evidence(lang: str, model: ModelSource | None) -> Scorer:
    from realizer_order_en.evidence.scorer import load

    return load(model)


def _train_evidence(training: Training) -> Model:
    from realizer_order_en.evidence.training import train

    return train(training)
