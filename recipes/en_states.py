"""What a pretrained language model makes of each modifier.

The model reads "It is the rusty", and its state at that point holds what it expects
next: more adjectives, a material, or a noun at once. That is what it knows of the
word's place in a stack, for the price of one reading of each word.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from pathlib import Path

import numpy as np
import torch

from realizer_order.kit import Floats
from realizer_order.plugin import Example
from realizer_order_en.lexicon import entries
from realizer_order_en.ranker.vocabulary import Vocabulary
from recipes.en_vectors import entry_of, main_components

MODEL, OPENING = "HuggingFaceTB/SmolLM2-135M", "It is the"
#: A modifier is read if it is in the lexicon, or in so many phrases.
MIN_PHRASES = 4
DIMENSIONS = 127
_BATCH, _SAVED_EVERY = 256, 5000


def with_states(
    vectors: Mapping[str, Floats], examples: Iterable[Example], model: str, work: Path
) -> dict[str, Floats]:
    """Each word's vector, its state, and whether it has one. Listed words are added."""
    spellings: dict[str, Counter[str]] = defaultdict(Counter)
    for text, count in Counter(m for e in examples for m in e.modifiers).items():
        if " " not in text:
            spellings[Vocabulary.fold(text)][text] = count
    texts = {entry_of(text): text for text in entries()} | {
        word: seen.most_common(1)[0][0]
        for word, seen in spellings.items()
        if seen.total() >= MIN_PHRASES
    }
    read = states(texts.values(), model, work / "states.npz")
    table = np.array([read[text] for text in texts.values()], np.float32)
    table = main_components((table - table.mean(0)) / (table.std(0) + 1e-6), DIMENSIONS)
    found = dict(
        zip(texts, np.pad(table, ((0, 0), (0, 1)), constant_values=1), strict=True)
    )
    no_vector, no_state = (0 * next(iter(known.values())) for known in (vectors, found))
    return {
        word: np.append(vectors.get(word, no_vector), found.get(word, no_state))
        for word in {**vectors, **found}
    }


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
    for alike in by_length.values():
        for start in range(0, len(alike), _BATCH):
            batch, tokens = zip(*alike[start : start + _BATCH], strict=True)
            past = deepcopy(opening)
            past.batch_repeat_interleave(len(batch))
            output = model(torch.tensor(tokens), past_key_values=past)
            last = output.last_hidden_state[:, -1].half().numpy()
            found.update(zip(batch, last, strict=True))
    return found
