"""The backend `universal`, which learns sides and order in any language with spaces."""

from realizer_order.plugin import (
    Backend,
    Model,
    ModelSource,
    Scorer,
    Training,
    hookimpl,
)


@hookimpl
def order_backends() -> list[Backend]:
    """It ships no model itself: a language names its own in `Language.models`."""
    return [
        Backend(
            name="universal",
            summary="sides and order from a word's letters, its head and its kind",
            load=_load,
            train=_train,
            cacheable=True,
            places_head=True,
        )
    ]


# Every process imports this module, so the rest is imported only when it is used.


def _load(lang: str, model: ModelSource | None) -> Scorer:
    from realizer_order_universal.scorer import load

    return load(lang, model)


def _train(training: Training) -> Model:
    from realizer_order_universal.scorer import train

    return train(training)
