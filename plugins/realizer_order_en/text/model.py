"""The shipped reader, which gives a sentence its likely moves and its tags, and the
tables of usage that are stored with it."""

from collections.abc import Container, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np

from realizer_order.kit import Arrays, BoundPairs, HashedTable, hash_text, stored
from realizer_order.kit.reader import Move, Reader, Shape
from realizer_order.plugin import Model, open_model, unpack_words
from realizer_order_data import FOLDER
from realizer_order_en.plurals import singular
from realizer_order_en.tagger.network import ROLES, TAGS, spelt
from realizer_order_en.text.features import ReaderVocabulary, key

#: How technical a word is, from 0 to 1, is stored in so many steps.
TECHNICAL_STEPS = 31
#: The natural logarithm of a pair's count is stored in steps of this size.
COUNT_STEP = 0.5


class Analysis(NamedTuple):
    """The moves with their log-odds, best first, and each word's tag and role."""

    moves: list[tuple[Move, float]]
    tags: str
    roles: str


def pair_hash(first: str, second: str, known: Container[str]) -> int:
    """One key for "hot dog" and "Hot dogs"."""
    return hash_text(f"{key(first)} {singular(key(second), known)}")


class WordUsage:
    """What the corpora say about each word, and about neighbours in a noun phrase."""

    def __init__(self, vocabulary: ReaderVocabulary, arrays: Arrays) -> None:
        self.vocabulary = vocabulary
        self._capitals = stored(arrays, "capitals", np.bool_)
        self._technical = stored(arrays, "technical", np.uint8)
        self._pairs = HashedTable.from_gaps(arrays["pair_gaps"], arrays["pair_counts"])
        self._terms = BoundPairs.from_arrays(arrays, "terms")

    def is_term(self, first: str, second: str) -> bool:
        """Whether two neighbours name one thing, as "young adult" does."""
        written = first, second.rstrip(",")
        return written in self._terms or (key(first), key(written[1])) in self._terms

    def keeps_capital(self, word: str) -> bool:
        """Whether a modifier has a capital inside a sentence. An unlisted one may."""
        row = self.vocabulary.row(word.partition("-")[0])
        return not row or bool(self._capitals[row])

    def technical(self, word: str) -> float:
        """From 0 to 1: a half if it is as frequent in software manuals as elsewhere."""
        return int(self._technical[self.vocabulary.row(word)]) / TECHNICAL_STEPS

    def log_count(self, first: str, second: str) -> float:
        """The logarithm of how often two words stood side by side in a noun phrase.

        It is 0 for a pair that was seen once or never.
        """
        pair = pair_hash(first.rstrip(","), second.rstrip(","), self.vocabulary)
        return COUNT_STEP * int(self._pairs.get(np.array([pair], np.uint32))[0])


class EnglishReader:
    """It can be shared by threads."""

    def __init__(self, model: Model) -> None:
        arrays = model.arrays
        words = unpack_words(arrays["words"])
        self.vocabulary = ReaderVocabulary(words, arrays["fixed"])
        self._reader = Reader(Shape(**model.meta["shape"]), arrays)
        self.usage = WordUsage(self.vocabulary, arrays)

    def analyse(
        self, sentences: Sequence[Sequence[str]], floor: float
    ) -> list[Analysis]:
        """Moves whose log-odds do not pass `floor` are left out."""
        if not sentences:
            return []
        inputs = [self.vocabulary.sentence(words) for words in sentences]
        readings = self._reader.read(inputs, floor)
        scores = np.concatenate([reading.labels for reading in readings])
        tags = spelt(TAGS, scores[:, : len(TAGS)].argmax(axis=1))
        roles = spelt(ROLES, scores[:, len(TAGS) :].argmax(axis=1))
        spans = pairwise(accumulate(map(len, sentences), initial=0))
        return [
            Analysis(reading.moves, tags[start:end], roles[start:end])
            for reading, (start, end) in zip(readings, spans, strict=True)
        ]


def shipped_reader() -> EnglishReader:
    """It is opened once for the whole process."""
    path = FOLDER / "en-reader.model"
    return open_model(path, EnglishReader, backend="reader", version=1, shipped=path)
