"""The `lm` backend: any causal language model from Hugging Face."""

from realizer_order.plugin import Backend, ModelSource, Scorer, hookimpl, require


@hookimpl
def order_backends() -> list[Backend]:
    return [
        Backend(
            name="lm",
            summary="a causal language model from Hugging Face, by name or folder",
            load=_load,
            cacheable=True,
        )
    ]


def _load(lang: str, model: ModelSource | None) -> Scorer:
    # Every process imports this module, so PyTorch is imported only when the backend is
    # used.
    require("torch", extra="lm")
    require("transformers", extra="lm")
    from realizer_order_lm.scorer import load

    return load(lang, model)
