"""The vocabulary of format 1, in which a unit's capitals are part of its shape.

A model of that format answers as it always did, and keeps its format when adapted.
"""

import re

from realizer_order_en.ranker.vocabulary import (
    FIRST_SHAPE,
    GENITIVE,
    NONE,
    UNKNOWN,
    Unit,
    Vocabulary,
    stand_in,
    suffix,
)

_PARTS = re.compile(r"[^\s/_‐‑–-]+")
_NUMBER = re.compile(r"\d[\d.,]*")
_GENITIVE = re.compile(r"(?<!\S)\S+(?:'s|s')$")
_LOWER, _TITLE, _UPPER, _MIXED = range(4)


class CasedVocabulary(Vocabulary):
    """It has no prefixes, and tells no genitive or number from another."""

    @staticmethod
    def fold(text: str) -> str:
        """In lower case, with every number as 0 and every genitive as its ending."""
        text = _NUMBER.sub("0", text.lower().replace("’", "'"))
        return " ".join(_GENITIVE.sub(GENITIVE, text).split())

    def unit(self, text: str) -> Unit:
        """The rows of a modifier."""
        row, folded = self.rows.get, self.fold(text)
        words = folded.split()
        pieces = self._parts(folded) or words
        last, whole = pieces[-1], row(words[-1])
        main = whole or row(last) or row(stand_in(last), UNKNOWN)
        first = row(pieces[0], UNKNOWN) if len(pieces) > 1 else NONE
        if len(words) > 1:
            build = 3 if len(words) == 2 else 4
        elif len(pieces) > 1:
            build = 1 if whole else 2
        else:
            build = 0
        shape = 8 * build + 2 * _case(text.split()[-1]) + ("0" in folded)
        return main, first, row(suffix(last), NONE), FIRST_SHAPE + shape

    def _last_word(self, text: str) -> str:
        return self.fold(text).split()[-1]

    def _parts(self, text: str) -> list[str]:
        return _PARTS.findall(text)


def _case(word: str) -> int:
    if word == word.lower():
        return _LOWER
    if word.isupper():
        return _UPPER
    return _TITLE if word[1:] == word[1:].lower() else _MIXED
