"""The tagger at run time: embeddings and a few convolutions, on NumPy.

Each token gets a part of speech, and a role in the noun phrase around it.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from realizer_order.kit import Floats, Tensor, convolve, dequantise, hash_text, relu
from realizer_order.plugin import Model, open_model, unpack_words
from realizer_order_data import FOLDER
from realizer_order_en.tagger.tokens import uncapitalised

#: Other, determiner, genitive, number, adverb, conjunction, comma; then adjective,
#: comparative or superlative, participle, noun, plural noun, proper noun.
TAGS = "ODGMR&,JCVNSP"
#: Outside the premodifiers; inside a unit that goes on; the last word of a unit; the
#: head.
ROLES = "-iuh"
DILATIONS = (1, 2, 1, 2)
AFFIX_ROWS = 8192
#: Empty places between sentences, which no convolution reaches across.
GAP = max(DILATIONS)
_BLOCK = 2048


class Tagged(NamedTuple):
    """A letter of `TAGS` and of `ROLES` for each token, and the probability that it is
    a premodifier."""

    tags: str
    roles: str
    premodifier: Floats


def features(token: str, vocabulary: Mapping[str, int]) -> tuple[int, ...]:
    """Rows of the embedding table.

    The affixes come first, then the unknown word, then the vocabulary.
    """
    word = token.lower().replace("’", "'")
    last = word.rpartition("-")[2]
    marks = token[0].isupper(), token.isupper(), token[0].isdigit(), token.isalpha()
    shape = "".join(map(str, (*marks, last != word)))
    affixes = (f"3{word[-3:]}", f"2{word[-2:]}", f"^{word[:2]}", shape)
    row = vocabulary.get(word) or vocabulary.get(last, AFFIX_ROWS)
    return row, *(hash_text(affix) % AFFIX_ROWS for affix in affixes)


def number_words(words: Sequence[str]) -> dict[str, int]:
    return {word: row for row, word in enumerate(words, AFFIX_ROWS + 1)}


def forward(layers: Mapping[str, Tensor], vectors: Tensor, present: Tensor) -> Tensor:
    """The scores of each token's tags, then of its roles.

    `present` is 0 in the gaps between sentences.
    """
    state = vectors * present
    for dilation, filters, bias in zip(
        DILATIONS, layers["filters"], layers["biases"], strict=True
    ):
        state = state + relu(convolve(state, filters, bias, dilation)) * present
    return state @ layers["exit"] + layers["exit_bias"]


class Tagger:
    def __init__(self, model: Model) -> None:
        arrays = model.arrays
        self._vocabulary = number_words(unpack_words(arrays["words"]))
        self._table = dequantise("table", arrays)
        self._layers = arrays

    def tag(self, sentences: Sequence[Sequence[str]]) -> list[Tagged]:
        """No sentence affects another."""
        types: dict[str, int] = {"": 0}
        places, starts = [0] * GAP, []
        for sentence in sentences:
            starts.append(len(places))
            # A sentence's first capital says nothing about its word.
            tokens = (*map(uncapitalised, sentence[:1]), *sentence[1:])
            places += [types.setdefault(token, len(types)) for token in tokens]
            places += [0] * GAP
        rows = np.array([features(token or " ", self._vocabulary) for token in types])
        vectors = self._table[rows].sum(axis=1) @ self._layers["entry"]
        scores = self._scores(vectors, np.array(places))
        tags = spelt(TAGS, scores[:, : len(TAGS)].argmax(axis=1))
        odds = np.exp(np.clip(scores[:, len(TAGS) :], -40, 40))
        premodifier = odds[:, 1:3].sum(axis=1) / odds.sum(axis=1)
        # The two premodifier roles compete as one, or a word that is surely one of them
        # could lose to a third.
        best = np.where(
            premodifier > 0.5,
            1 + (odds[:, 2] > odds[:, 1]),
            3 * (odds[:, 3] > odds[:, 0]),
        )
        roles = spelt(ROLES, best)
        spans = (
            slice(start, start + len(sentence))
            for start, sentence in zip(starts, sentences, strict=True)
        )
        return [Tagged(tags[span], roles[span], premodifier[span]) for span in spans]

    def _scores(self, vectors: Floats, places: np.ndarray) -> Floats:
        """In overlapping blocks that fit the processor's cache."""
        reach, blocks = sum(DILATIONS), []
        for start in range(0, len(places), _BLOCK):
            left = min(start, reach)
            block = places[start - left : start + _BLOCK + reach]
            present = (block > 0).astype(np.float32)[:, None]
            blocks.append(
                forward(self._layers, vectors[block], present)[left : left + _BLOCK]
            )
        return np.concatenate(blocks)


def spelt(letters: str, places: np.ndarray) -> str:
    """The letters at these places."""
    return np.frombuffer(letters.encode(), np.uint8).take(places).tobytes().decode()


def shipped_tagger() -> Tagger:
    path = FOLDER / "en-tagger.model"
    return open_model(path, Tagger, backend="tagger", version=1, shipped=path)
