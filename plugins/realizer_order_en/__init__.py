"""English: two backends, finished phrases, text, and adapters for generators."""

from importlib import import_module

from realizer_order.plugin import Backend, Language, hookimpl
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
        _backend(
            "ranker",
            "a small neural network over word vectors, counts and the head",
            loader="titles.backend",
            trainer="titles.backend",
        ),
        _backend(
            "evidence",
            "direct evidence, transitive closure and clustering "
            "(Shaw and Hatzivassiloglou 1999)",
            loader="evidence.scorer",
            trainer="evidence.training",
        ),
    ]


def _backend(name: str, summary: str, loader: str, trainer: str) -> Backend:
    """Every process imports this module, so a backend is imported when it is used."""
    return Backend(
        name=name,
        langs=("en",),
        summary=summary,
        shipped=FOLDER / f"en-{name}.model",
        load=lambda lang, model: import_module(f"{__name__}.{loader}").load(model),
        cacheable=True,
        train=lambda training: import_module(f"{__name__}.{trainer}").train(training),
        places_head=name == "ranker",
    )
