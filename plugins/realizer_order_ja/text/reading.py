"""The shipped reader: from sentences to bunsetsu, their heads, and likely moves."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import dequantise, stored
from realizer_order.kit import reader as kit
from realizer_order.plugin import Model, open_model
from realizer_order_data import FOLDER
from realizer_order_ja.bunsetsu import Bunsetsu, Tree
from realizer_order_ja.text import heads
from realizer_order_ja.text.chunks import Chunk, chunk, sentence_words
from realizer_order_ja.text.features import features
from realizer_order_ja.text.sentences import Excerpt
from realizer_order_ja.text.vocabulary import FeatureRows

MODEL = FOLDER / "ja-reader.model"
#: Moves whose log-odds against no edit are lower are not looked at.
FLOOR = -7.0
#: A sentence with more bunsetsu is a list, and is not read.
MAX_BUNSETSU = 100


class Opinion(NamedTuple):
    """What the reader makes of some bunsetsu in one order.

    `moves` has log-odds against no edit, best first. `arcs[a, b]` is the probability
    that bunsetsu a depends on b.
    """

    moves: dict[kit.Move, float]
    arcs: NDArray[np.float64]


@dataclass(frozen=True)
class Parse:
    """A sentence's bunsetsu, their `rows` of the reader's tables, and its opinion.

    `heads` is one way to read the sentence. As a rule it is the likeliest.
    """

    sentence: Excerpt
    chunks: Sequence[Chunk]
    rows: NDArray[np.int32]
    opinion: Opinion
    heads: Sequence[int]

    @cached_property
    def tree(self) -> Tree:
        """With offsets in the sentence's `bare` text."""
        bunsetsu = [
            Bunsetsu(each.start, each.end + len(each.gap), head)
            for each, head in zip(self.chunks, self.heads, strict=True)
        ]
        return Tree(self.sentence.bare, bunsetsu)


class JapaneseReader:
    """Built on the model that `recipes.ja_reader` made. Threads can share it."""

    def __init__(self, model: Model) -> None:
        shape = kit.Shape(**model.meta["shape"])
        self._network = kit.Reader(shape, model.arrays)
        self._vocabulary = FeatureRows.from_arrays(model.arrays)
        self._chunker = dequantise("chunker", model.arrays)
        self._head_weights = {
            name: stored(model.arrays, name, np.float32)
            for name in heads.weight_shapes(shape.width)
        }

    def read(self, sentences: Sequence[Excerpt]) -> list[Parse]:
        """A reading of each sentence that has from 2 to `MAX_BUNSETSU` bunsetsu."""
        chunked = chunk(
            self._chunker, [sentence_words(each.bare) for each in sentences]
        )
        kept = [
            (sentence, chunks)
            for sentence, chunks in zip(sentences, chunked, strict=True)
            if 2 <= len(chunks) <= MAX_BUNSETSU
        ]
        if not kept:
            return []
        codes = [features(each) for _, chunks in kept for each in chunks]
        ends = np.cumsum([len(chunks) for _, chunks in kept])
        rows = np.split(self._vocabulary.rows(np.array(codes, np.uint32)), ends[:-1])
        return [
            Parse(sentence, chunks, own, opinion, heads.best_heads(opinion.arcs))
            for (sentence, chunks), own, opinion in zip(
                kept, rows, self.opinions(rows), strict=True
            )
        ]

    def opinions(self, orders: Sequence[NDArray[np.int32]]) -> list[Opinion]:
        """Of each sentence's rows, which may have been put in another order."""
        sentences = [
            kit.Sentence(rows, np.ones(len(rows), bool), np.zeros(len(rows), bool))
            for rows in orders
        ]
        return [
            Opinion(
                dict(found.moves),
                heads.head_probabilities(self._head_weights, found.states),
            )
            for found in self._network.read(sentences, FLOOR)
        ]


def shipped_reader() -> JapaneseReader:
    """Opened once for the process."""
    return open_model(MODEL, JapaneseReader, backend="reader", version=1, shipped=MODEL)
