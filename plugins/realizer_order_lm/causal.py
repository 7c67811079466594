"""A causal language model, as a function from texts to log-probabilities."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from threading import Lock
from typing import Any, NamedTuple

import torch
from transformers import AutoModelForCausalLM, AutoTokenizer

from realizer_order.plugin import Model, ModelError, ModelSource

MAX_TOKENS = 1024
#: The languages that put no space between words.
UNSPACED = ("ja", "zh")
# A batch's logits take this many times the vocabulary in floats: 100 MB for GPT-2.
_BATCH_TOKENS = 512

# transformers patches its own classes while it loads, and two loads at once leave them
# broken.
_LOADING = Lock()

Tokens = tuple[int, ...]


class Continuation(NamedTuple):
    """`tokens` are scored, given the `prompt`, which is never empty."""

    prompt: Tokens
    tokens: Tokens

    @property
    def length(self) -> int:
        return len(self.prompt) + len(self.tokens)


class CausalModel:
    """`opening` starts every text, and `limit` is the most tokens in one."""

    def __init__(self, name: str) -> None:
        # Neither a tokenizer nor a model promises that threads may share it.
        self._lock = Lock()
        try:
            with _LOADING:
                self._model, self._tokenizer = _open(name)
            self.opening, self.limit = self._opening(), self._limit()
            self._try_out()
        # transformers, its hub client and safetensors share no narrower base class.
        except Exception as error:
            raise ModelError(
                f"cannot load the language model {name!r}: {error}\n"
                "The lm backend needs a causal model, its tokenizer and safetensors "
                "weights, and runs no model's code."
            ) from error

    def encode(self, texts: Sequence[str]) -> list[Tokens]:
        """A user's text stays text, even if it spells a special token."""
        encodable = [text.encode("utf-8", "replace").decode() for text in texts]
        with self._lock:
            encoded = self._tokenizer(
                encodable,
                add_special_tokens=False,
                split_special_tokens=True,
                verbose=False,
            )
        return [tuple(tokens) for tokens in encoded["input_ids"]]

    def log_probabilities(
        self, continuations: Sequence[Continuation]
    ) -> dict[Continuation, float]:
        """Equal continuations are scored once, and so tie exactly.

        The batches do not depend on the input's order.
        """
        scores: dict[Continuation, float] = {}
        rising = sorted(set(continuations), key=lambda item: (item.length, item))
        for batch in _batches(rising):
            texts = [item.prompt + item.tokens for item in batch]
            # The logits at each place predict the token at the next. Those of the
            # prompts are not needed, so places are counted from the end.
            width = batch[-1].length
            needed = width - min(len(item.prompt) for item in batch) + 1
            for item, logits in zip(batch, self._logits(texts, needed), strict=True):
                predictions = logits[
                    len(item.prompt) - 1 - width : item.length - 1 - width
                ]
                places = range(len(item.tokens))
                chosen = predictions.log_softmax(-1)[places, list(item.tokens)]
                scores[item] = chosen.double().sum().item()
        return scores

    def _opening(self) -> Tokens:
        for token in (self._tokenizer.bos_token_id, self._tokenizer.eos_token_id):
            if token is not None:
                return (token,)
        return self.encode(["."])[0]

    def _limit(self) -> int:
        config = self._model.config.get_text_config()
        positions = getattr(config, "max_position_embeddings", None)
        stated: list[Any] = [positions, self._tokenizer.model_max_length, MAX_TOKENS]
        return int(min(length for length in stated if length and length > 0))

    def _logits(self, texts: Sequence[Tokens], last: int = 0) -> Any:
        """At least those of the `last` places, or of all if that is 0."""
        width = max(map(len, texts))
        tokens = torch.tensor([text + (0,) * (width - len(text)) for text in texts])
        mask = torch.tensor(
            [[1] * len(text) + [0] * (width - len(text)) for text in texts]
        )
        with self._lock, torch.inference_mode():
            return self._model(
                input_ids=tokens,
                attention_mask=mask,
                use_cache=False,
                logits_to_keep=last,
            ).logits

    def _try_out(self) -> None:
        """Refuse what transformers opens but cannot score, such as a masked model."""
        if len(self._tokenizer) <= len(self._tokenizer.all_special_ids):
            raise ValueError("it has no tokenizer")
        if len(self._tokenizer) > self._model.get_input_embeddings().num_embeddings:
            raise ValueError("its tokenizer has more tokens than its weights")
        one, other = self._logits([(*self.opening, 1), (*self.opening, 2)])[:, 0]
        if not torch.allclose(one, other, rtol=1e-5, atol=1e-5):
            raise ValueError("it looks ahead in the text, so it is not causal")


def open_causal(model: ModelSource) -> CausalModel:
    """The model with this name on the Hugging Face Hub, or in this folder."""
    if isinstance(model, Model) or Path(model).is_file():
        raise ModelError(
            "the backend 'lm' and a judge take the name or the folder of a Hugging "
            "Face model, "
            "not a model file"
        )
    name = os.fspath(model)
    is_path = isinstance(model, os.PathLike) or name.startswith(("/", ".", "~"))
    if is_path and not Path(name).is_dir():
        raise ModelError(
            f"cannot load the language model {name!r}: there is no such folder"
        )
    return CausalModel(name)


def _open(name: str) -> tuple[Any, Any]:
    # Or transformers would ask the hub to convert a pickled model, and load the
    # unreviewed result.
    os.environ.setdefault("DISABLE_SAFETENSORS_CONVERSION", "1")
    # In half precision, the noise of batching would be enough to change an order.
    loaded: Any = AutoModelForCausalLM.from_pretrained(
        name,
        dtype=torch.float32,
        use_safetensors=True,
        trust_remote_code=False,
        output_loading_info=True,
    )
    model, report = loaded
    if report["missing_keys"]:
        raise ValueError(f"it has no weights for {min(report['missing_keys'])}")
    return model, AutoTokenizer.from_pretrained(name, trust_remote_code=False)


def _batches(rising: Sequence[Continuation]) -> Iterator[list[Continuation]]:
    batch: list[Continuation] = []
    for item in rising:
        if batch and (len(batch) + 1) * item.length > _BATCH_TOKENS:
            yield batch
            batch = []
        batch.append(item)
    if batch:
        yield batch
