"""The shipped reader, which gives a sentence its likely moves and its tags."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from realizer_order.kit import Floats
from realizer_order.kit.reader import Move, Reader, Shape
from realizer_order.plugin import Model, open_model, unpack_words
from realizer_order_data import FOLDER
from realizer_order_en.tagger.network import ROLES, TAGS
from realizer_order_en.text.features import Vocabulary
from realizer_order_en.text.lexicon import Lexicon


class Analysis(NamedTuple):
    """The moves with their log-odds, best first, and for each word a letter of `TAGS`,
    one of `ROLES`, and the scores behind both."""

    moves: list[tuple[Move, float]]
    tags: str
    roles: str
    scores: Floats


class EnglishReader:
    """It can be shared by threads."""

    def __init__(self, model: Model) -> None:
        arrays = model.arrays
        self.vocabulary = Vocabulary(unpack_words(arrays["words"]), arrays["fixed"])
        self._reader = Reader(Shape(**model.meta["shape"]), arrays)
        self.lexicon = Lexicon(self.vocabulary, arrays)

    def analyse(
        self, sentences: Sequence[Sequence[str]], floor: float
    ) -> list[Analysis]:
        """Moves whose log-odds do not pass `floor` are left out."""
        if not sentences:
            return []
        inputs = [self.vocabulary.sentence(words) for words in sentences]
        readings = self._reader.read(inputs, floor)
        scores = np.concatenate([reading.labels for reading in readings])
        tags = _best(TAGS, scores[:, : len(TAGS)])
        roles = _best(ROLES, scores[:, len(TAGS) :])
        spans = pairwise(accumulate(map(len, sentences), initial=0))
        return [
            Analysis(reading.moves, tags[start:end], roles[start:end], reading.labels)
            for reading, (start, end) in zip(readings, spans, strict=True)
        ]


def shipped_reader() -> EnglishReader:
    """It is opened once for the whole process."""
    path = FOLDER / "en-reader.model"
    return open_model(path, EnglishReader, backend="reader", version=1, shipped=path)


def _best(letters: str, scores: Floats) -> str:
    codes = np.frombuffer(letters.encode(), np.uint8)
    best: bytes = codes.take(scores.argmax(axis=1)).tobytes()
    return best.decode()
