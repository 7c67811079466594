"""Japanese: the `neural` and `maxent` backends, commas, text and treebanks."""

from functools import partial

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
from realizer_order_ja.language import Japanese

_SUMMARIES = {
    "neural": "a small neural network over word vectors, with a log-linear part",
    "maxent": "a maximum-entropy model of pairs of bunsetsu (Uchimoto et al. 2000)",
}


@hookimpl
def order_languages() -> list[Language]:
    """Japanese."""
    return [Japanese()]


@hookimpl
def order_backends() -> list[Backend]:
    """`neural` and `maxent`."""
    return [
        Backend(
            name=name,
            langs=("ja",),
            summary=summary,
            shipped=FOLDER / f"ja-{name}.model",
            load=partial(_load, name),
            cacheable=True,
            train=partial(_train, name),
            feature_sets=("paper",) if name == "maxent" else (),
            train_needs={"torch": "train", "sudachipy": "ja"},
        )
        for name, summary in _SUMMARIES.items()
    ]


# Every process imports this module, so the backends are imported only when they are
# used.


def _load(backend: str, lang: str, model: ModelSource | None) -> Scorer:
    from realizer_order_ja.scorer import load

    return load(backend, model)


def _train(backend: str, training: Training) -> Model:
    from realizer_order_ja.training import train

    return train(backend, training)
