"""What a pretrained language model makes of each modifier.

The model reads "It is the rusty", and its state at that point holds what it expects
next: more adjectives, a material, or a noun at once. That is what it knows of the
word's place in a stack, for the price of one reading of each word.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch

from realizer_order.kit import Floats

MODEL, OPENING = "HuggingFaceTB/SmolLM2-135M", "It is the"
_BATCH, _SAVED_EVERY = 256, 5000


def states(texts: Iterable[str], model: str, saved: Path) -> dict[str, Floats]:
    """The state after each text. Those that the file `saved` has are not read again."""
    known: dict[str, Floats] = {}
    if saved.exists():
        with np.load(saved) as arrays:
            known = dict(zip(arrays["texts"].tolist(), arrays["states"], strict=True))
    missing = sorted(set(texts) - known.keys())
    for start in range(0, len(missing), _SAVED_EVERY):
        known |= _read(missing[start : start + _SAVED_EVERY], model)
        np.savez(saved, texts=list(known), states=np.array([*known.values()]))
    return known


@torch.no_grad()
def _read(texts: Sequence[str], name: str) -> dict[str, Floats]:
    from transformers import AutoModel, AutoTokenizer

    tokenizer = AutoTokenizer.from_pretrained(name)
    model = AutoModel.from_pretrained(name, dtype=torch.float32)
    opening = model(tokenizer(OPENING, return_tensors="pt").input_ids).past_key_values
    # Texts of one length need no padding.
    by_length = defaultdict(list)
    for text in texts:
        tokens = tokenizer(f" {text}", add_special_tokens=False).input_ids
        by_length[len(tokens)].append((text, tokens))
    found = {}
    for entries in by_length.values():
        for start in range(0, len(entries), _BATCH):
            batch, tokens = zip(*entries[start : start + _BATCH], strict=True)
            past = deepcopy(opening)
            past.batch_repeat_interleave(len(batch))
            output = model(torch.tensor(tokens), past_key_values=past)
            last = output.last_hidden_state[:, -1].half().numpy()
            found.update(zip(batch, last, strict=True))
    return found
