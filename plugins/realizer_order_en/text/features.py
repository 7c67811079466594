"""What the reader sees of each word.

A comma is no token here: it is written onto the word before it, so that two modifiers
can change places around it.
"""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import hash_text
from realizer_order.kit.reader import Sentence

#: What stands for inline code and placeholders.
CODE = "X"

#: The embedding table has a part for the commonest words, one for hashed affixes, and
#: one for the shapes of words.
COMMON_WORDS, AFFIXES, SHAPES = 8000, 4096, 64
ROWS = COMMON_WORDS + AFFIXES + SHAPES

_CACHED_WORDS, _LONGEST_WORD = 50_000, 60
_DIGIT = re.compile(r"\d")
_MOVABLE = re.compile(r"[^\W_]+(?:[-‐‑–.,'’][^\W_]+)*['’]?|%")


def key(word: str) -> str:
    """The form under which a word is listed: in lower case, with 0 for any digit.

    "an" is "a", since the article agrees with whichever word stands first.
    """
    lower = word.lower().replace("’", "'")
    if lower in ("an", "1"):
        return "a" if lower == "an" else lower
    return _DIGIT.sub("0", lower)


class ReaderVocabulary:
    """`words` are keys, commonest first, after "" for an unknown word.

    Those that are `fixed`, such as pronouns, are never seen to modify a noun.
    """

    def __init__(self, words: Sequence[str], fixed: NDArray[np.bool_]) -> None:
        self.words, self._fixed = words, fixed
        self._rows = {word: row for row, word in enumerate(words)}
        self._features = lru_cache(_CACHED_WORDS)(self._word_features)

    def __contains__(self, word: object) -> bool:
        return word in self._rows

    def row(self, word: str) -> int:
        """An unlisted compound has the row of its last part, and any other word 0."""
        listed = key(word)
        return self._rows.get(listed) or self._rows.get(listed.rpartition("-")[2], 0)

    def sentence(self, words: Sequence[str]) -> Sentence:
        """The reader's input, for words that carry their commas."""
        joined = b"".join([self._features(word[:_LONGEST_WORD]) for word in words])
        features = np.frombuffer(joined, np.int32).reshape(-1, 6)
        return Sentence(features[:, :5], np.ones(len(words), bool), features[:, 5] > 0)

    def _word_features(self, written: str) -> bytes:
        """Five rows and whether the word is fixed, as bytes, which join fastest."""
        word = written.rstrip(",") or written
        has_comma = word != written
        if len(word) > 1 and word[0] == "`":
            word = CODE
        row, listed = self.row(word), key(word)
        first_part, hyphen, _ = listed.partition("-")
        prefix = first_part if hyphen else listed[:2]
        marks = (
            word[0].isupper(),
            word[1:] != word[1:].lower(),
            word[0].isdigit(),
            bool(hyphen),
            word.isalpha(),
            has_comma,
        )
        shape = sum(mark << bit for bit, mark in enumerate(marks))
        listed_as_fixed = self._fixed[row] and not hyphen
        fixed = word == CODE or listed_as_fixed or not _MOVABLE.fullmatch(word)
        features = (
            row,
            row if row < COMMON_WORDS else 0,
            COMMON_WORDS + hash_text(f"{listed[-3:]}$") % AFFIXES,
            COMMON_WORDS + hash_text(f"^{prefix}") % AFFIXES,
            COMMON_WORDS + AFFIXES + shape,
            fixed,
        )
        return np.array(features, np.int32).tobytes()
