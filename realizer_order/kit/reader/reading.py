"""A trained reader at run time, on NumPy."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit.arrays import Arrays, Floats, dequantise, stored
from realizer_order.kit.reader import network
from realizer_order.kit.reader.moves import Move, Sentence, allowed_moves, lay_out
from realizer_order.kit.reader.network import Shape

#: About this many tokens are read at once, which fit the processor's cache.
_BLOCK = 1024
#: Log-odds are rounded, since their last digits vary with the rest of the batch.
_DIGITS = 2


class Reading(NamedTuple):
    """A sentence's likely moves with their log-odds against no edit, best first.

    For each token, `labels` has its scores in the columns of `Shape.label_columns`, and
    `states` what a language's own layer may go on from.
    """

    moves: list[tuple[Move, float]]
    labels: Floats
    states: Floats


class Reader:
    """Built on the arrays that `recipes.reader_training` gave. Threads can share it."""

    def __init__(self, shape: Shape, arrays: Arrays) -> None:
        self.shape = shape
        self._weights: dict[str, NDArray[Any]] = {}
        vector_size = 0
        if "vectors" in arrays:
            self._weights["vectors"] = dequantise("vectors", arrays)
            vector_size = arrays["vectors"].shape[1]
        for name, size in network.weight_shapes(shape, vector_size).items():
            if arrays[name].shape != size:
                raise ValueError(f"{name} has the shape {arrays[name].shape}")
            if name == "table":
                self._weights[name] = dequantise(name, arrays)
            else:
                self._weights[name] = stored(arrays, name, np.float32)

    def read(self, sentences: Sequence[Sentence], floor: float = 0.0) -> list[Reading]:
        """Each sentence's moves with log-odds above `floor`.

        No sentence affects another.
        """
        return [
            reading
            for block in _blocks(sentences)
            for reading in self._read_block(block, floor)
        ]

    def _read_block(self, sentences: Sequence[Sentence], floor: float) -> list[Reading]:
        shape, weights = self.shape, self._weights
        batch = lay_out(sentences)
        windows = batch.windows(shape.dilations)
        state = network.encode(
            weights, shape, batch.tokens.rows, batch.present, windows
        )
        labels = network.score_labels(weights, state)
        readings = []
        for offset, sentence in zip(batch.offsets.tolist(), sentences, strict=True):
            tokens = slice(offset, offset + len(sentence.rows))
            readings.append(Reading([], labels[tokens], state[tokens]))

        moves = allowed_moves(batch.tokens, shape.shorter, shape.longer)
        scores = network.score_moves(weights, state, *network.by_cuts(moves))
        scores = scores.astype(float).round(_DIGITS)
        likely = np.flatnonzero(scores > floor)
        likely = likely[np.argsort(-scores[likely], kind="stable")]
        owners = batch.owners(moves[likely, 0])
        edges = moves[likely, :3] - batch.offsets[owners, None]
        found = zip(owners, edges.tolist(), scores[likely].tolist(), strict=True)
        for owner, move, log_odds in found:
            readings[owner].moves.append((Move(*move), log_odds))
        return readings


def _blocks(sentences: Sequence[Sentence]) -> Iterator[Sequence[Sentence]]:
    start = tokens = 0
    for end, sentence in enumerate(sentences, 1):
        tokens += len(sentence.rows) + 1
        if tokens >= _BLOCK or end == len(sentences):
            yield sentences[start:end]
            start, tokens = end, 0
