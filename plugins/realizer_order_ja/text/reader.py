"""The shipped reader: from sentences to bunsetsu, their heads, and likely moves.

It learnt heads on disordered sentences too, so it does not hang a phrase that comes too
early on the nearest word, as a parser of good writing does.
"""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import HashedTable, Tensor, dequantise, find, relu, stored
from realizer_order.kit.reader import Move, Reader, Sentence, Shape
from realizer_order.plugin import Model, open_model
from realizer_order_data import FOLDER
from realizer_order_ja.text.chunks import Chunk, chunk, features, sentence_words
from realizer_order_ja.text.sentences import Excerpt

MODEL = FOLDER / "ja-reader.model"
#: A sentence with more bunsetsu is a list, and is not read.
MAX_BUNSETSU = 100
#: The log-odds below which a move is not looked at.
_FLOOR = -5.0
#: Distances to a head, in bunsetsu, at which a new class of distance begins.
_DISTANCES = (0, 1, 2, 3, 4, 6, 9)
_MATCH = 48
_OBLIGING = ("なければ", "なくては")
#: What the layer for heads gives of a bunsetsu: its query as a dependent, its key as a
#: head, and its liking for each class of distance.
HEAD_COLUMNS = 2 * _MATCH + len(_DISTANCES) + 1

#: `arcs[a, b]` is the probability that bunsetsu a depends on b, or for a == b on none.
Arcs = NDArray[np.float64]


class Parse(NamedTuple):
    """A sentence's bunsetsu, and the `codes` of their features.

    `moves` has log-odds against no edit, best first.
    """

    sentence: Excerpt
    chunks: Sequence[Chunk]
    codes: NDArray[np.uint32]
    moves: Sequence[tuple[Move, float]]
    arcs: Arcs


class FeatureRows(NamedTuple):
    """`words` gives a lemma's row of the frozen vectors, and `features` holds the
    sorted hashes that have a row of the learnt table. Row 0 is for all the rest."""

    words: HashedTable
    features: NDArray[np.uint32]

    def rows(self, codes: NDArray[np.uint32]) -> NDArray[np.int32]:
        """The rows for some bunsetsu, each a row that `features` gave."""
        rows = find(self.features, codes).astype(np.int32)
        rows[:, 0] = self.words.get(codes[:, 0])
        return rows


class JapaneseReader:
    """Built on the model that `recipes.ja_reader` made. Threads can share it."""

    def __init__(self, model: Model) -> None:
        arrays = model.arrays
        self._network = Reader(Shape(**model.meta["shape"]), arrays)
        self._chunker = dequantise("chunker", arrays)
        names = ("heads.hidden", "heads.exit")
        self._heads = {name: stored(arrays, name, np.float32) for name in names}
        words = arrays["vocabulary.words"], arrays["vocabulary.entries"]
        known = arrays["vocabulary.features"]
        self.vocabulary = FeatureRows(HashedTable.from_gaps(*words), known)

    def read(self, sentences: Sequence[Excerpt], moves: bool = True) -> list[Parse]:
        """Those that have from 2 to `MAX_BUNSETSU` bunsetsu."""
        worded = [sentence_words(each.bare) for each in sentences]
        chunked = zip(sentences, chunk(self._chunker, worded), strict=True)
        kept = [
            (sentence, chunks, np.array(list(map(features, chunks)), np.uint32))
            for sentence, chunks in chunked
            if 2 <= len(chunks) <= MAX_BUNSETSU
        ]
        rows = [as_sentence(self.vocabulary.rows(own), not moves) for *_, own in kept]
        readings = zip(kept, self._network.read(rows, _FLOOR), strict=True)
        return [
            Parse(sentence, chunks, codes, seen.moves, self._arcs(seen.states, chunks))
            for (sentence, chunks, codes), seen in readings
        ]

    def arcs_after(self, moves: Sequence[tuple[Parse, Move]]) -> list[Arcs]:
        """Each sentence's arcs after a move, with the bunsetsu numbered as before."""
        orders = [parse.codes[move.order(len(parse.codes))] for parse, move in moves]
        sentences = [as_sentence(self.vocabulary.rows(own), True) for own in orders]
        found = []
        readings = self._network.read(sentences)
        for (parse, move), reading in zip(moves, readings, strict=True):
            size = len(parse.chunks)
            chunks = [parse.chunks[at] for at in move.order(size)]
            back = move.inverse().order(size)
            found.append(self._arcs(reading.states, chunks)[back][:, back])
        return found

    def _arcs(self, states: NDArray[np.float32], chunks: Sequence[Chunk]) -> Arcs:
        scores = arc_scores(bunsetsu_scores(self._heads, states)[None])[0].astype(float)
        odds = np.exp(scores - scores.max(axis=1, keepdims=True))
        # The last digits vary with the other sentences of a batch.
        return _in_one_way(odds / odds.sum(axis=1, keepdims=True), chunks).round(3)


def shipped_reader() -> JapaneseReader:
    """Opened once for the process."""
    return open_model(MODEL, JapaneseReader, backend="reader", version=2, shipped=MODEL)


def as_sentence(rows: NDArray[np.int32], fixed: bool = False) -> Sentence:
    """Each bunsetsu is a unit. If they are `fixed`, no time is spent on moves."""
    return Sentence(rows, np.ones(len(rows), bool), np.full(len(rows), fixed))


def bunsetsu_scores(weights: Mapping[str, Tensor], states: Tensor) -> Tensor:
    """The `HEAD_COLUMNS` of each bunsetsu, in NumPy or PyTorch."""
    return relu(states @ weights["heads.hidden"]) @ weights["heads.exit"]


def arc_scores(scores: Tensor) -> Tensor:
    """From `bunsetsu_scores` by [sentence, bunsetsu] to [sentence, dependent, head]."""
    queries, keys = scores[..., :_MATCH], scores[..., _MATCH : 2 * _MATCH]
    likings = scores[..., 2 * _MATCH :]
    places = np.arange(scores.shape[1])
    distances = np.searchsorted(_DISTANCES, places - places[:, None], "right")
    matches = queries @ keys.swapaxes(1, 2) / _MATCH**0.5
    return matches + likings[:, places[:, None], distances]


def _in_one_way(arcs: Arcs, chunks: Sequence[Chunk]) -> Arcs:
    """Treebanks draw some meanings in two ways, which must not count as a difference.

    Here 朝から never depends on 晩まで or 本を, nor 卵を on 3個: each has the other's
    head. And what depends on the なりません of なければなりません depends on its first
    half.
    """
    tails = np.array([each.tail for each in chunks])
    for at, (each, following) in enumerate(pairwise(chunks)):
        is_end = tails[at] in ("まで", "に", "へ", "を") and not each.has_verb
        if is_end or each.text == "かけて":
            lifted = tails == "から"
        elif not tails[at] and each.words[0].tag.minor == "数詞":
            lifted = (tails == "を") | (tails == "が")
        else:
            if each.text.endswith(_OBLIGING) and following.text[0] in "ない":
                arcs[:at, at] += arcs[:at, at + 1]
                arcs[:at, at + 1] = 0
            continue
        shares, arcs[lifted, at] = arcs[lifted, at], 0
        arcs[lifted] += np.outer(shares, arcs[at])
    return arcs


def best_heads(arcs: Arcs) -> list[int]:
    """A tree without crossing arcs, in which the last bunsetsu has the head -1.

    From right to left, each takes the likeliest of its neighbour and that one's
    ancestors.
    """
    rows = arcs.tolist()
    heads = [-1] * len(rows)
    reachable = [len(rows) - 1]
    for at in range(len(rows) - 2, -1, -1):
        heads[at] = max(reachable, key=rows[at].__getitem__)
        reachable[reachable.index(heads[at]) + 1 :] = [at]
    return heads
