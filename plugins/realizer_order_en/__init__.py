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
            "ranker", "a small neural network over word vectors, counts and the head"
        ),
        _backend(
            "evidence",
            "direct evidence, transitive closure and clustering "
            "(Shaw and Hatzivassiloglou 1999)",
        ),
    ]


def _backend(name: str, summary: str) -> Backend:
    """Every process imports this module, so a backend is imported when it is used."""
    package = f"{__name__}.{name}"
    return Backend(
        name=name,
        langs=("en",),
        summary=summary,
        shipped=FOLDER / f"en-{name}.model",
        load=lambda lang, model: import_module(f"{package}.scorer").load(model),
        cacheable=True,
        train=lambda training: import_module(f"{package}.training").train(training),
    )
