"""The `lm` backend and the judge of edits: a causal model from Hugging Face."""

from realizer_order.plugin import Backend, Judge, ModelSource, Scorer, hookimpl, require


@hookimpl
def order_backends() -> list[Backend]:
    return [
        Backend(
            name="lm",
            summary="a causal language model from Hugging Face, by name or folder",
            load=_load,
            load_judge=_load_judge,
            cacheable=True,
        )
    ]


# Every process imports this module, so PyTorch is imported only when a model is used.


def _load(lang: str, model: ModelSource | None) -> Scorer:
    _require_extra()
    from realizer_order_lm.scorer import load

    return load(lang, model)


def _load_judge(lang: str, model: ModelSource | None) -> Judge:
    _require_extra()
    from realizer_order_lm.judge import load

    return load(lang, model)


def _require_extra() -> None:
    require("torch", extra="lm")
    require("transformers", extra="lm")
