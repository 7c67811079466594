"""From the text of a unit or a head to rows of the embedding table.

Training and ordering share this. It is blind to capitals, so that a phrase has the same
order in running text, in Title Case and in ALL CAPS.
"""

import re
from bisect import bisect_left
from itertools import count
from typing import Any

import numpy as np

from realizer_order.kit import Arrays
from realizer_order.plugin import unpack_words
from realizer_order_en.plurals import singular

NONE, UNKNOWN = 0, 1
#: A pair has ten slots. Four are a's: its main word, its first word, its ending and its
#: shape. Four are b's. Two are the head's: its last word, singular, and its ending.
A, B, HEAD, SLOTS = 0, 4, 8, 10
FIRST_SHAPE, SHAPES = 2, 40
FIRST_ENTRY = FIRST_SHAPE + SHAPES
GENITIVE = "'s"

_PARTS = re.compile(r"[^\s/_-]+")
_NUMBER = re.compile(r"(?P<year>(?:1[5-9]|20)\d\d(?![\d.,]))|\d[\d.,]*")
_SPELLING = str.maketrans("’‐‑–″”", '\'---""', "®™")
_OLD_PARTS = re.compile(r"[^\s/_‐‑–-]+")
_OLD_GENITIVE = re.compile(r"(?<!\S)\S+(?:'s|s')$")
#: The shape of a plain word, by its length: abbreviations are short.
_LENGTH_CLASSES = (0, 0, 0, 1, 2, 3)
_LONG = len(_LENGTH_CLASSES) - 1

Slots = tuple[int, ...]


class Rows(dict[str, int]):
    """The row of each word and affix, or NONE.

    A dictionary of all words takes as long to build as NumPy takes to import. So it
    holds the affixes and the common words, and the rest are searched for.
    """

    def __init__(self, arrays: Arrays) -> None:
        self._words = arrays["words"].tobytes()
        self._ends = np.append(-1, np.flatnonzero(arrays["words"] == ord("\n"))).data
        #: Those of the words themselves, which no unknown word shares.
        self.of_words = range(FIRST_ENTRY, FIRST_ENTRY + len(self._ends) - 1)
        affixes = unpack_words(arrays["suffixes"])
        self.size = self.of_words.stop + len(affixes)
        common = unpack_words(arrays.get("common_words", arrays["words"]))
        rows = (
            arrays["common_rows"].tolist() if "common_rows" in arrays else self.of_words
        )
        super().__init__(zip(common, rows, strict=True))
        self.update(zip(affixes, count(self.of_words.stop)))

    def __missing__(self, entry: str) -> int:
        word = entry.encode("utf-8", "surrogatepass")
        at = bisect_left(range(len(self.of_words) - 1), word, key=self._word)
        return FIRST_ENTRY + at if self.of_words and self._word(at) == word else NONE

    def __contains__(self, entry: Any) -> bool:
        return self[entry] != NONE

    def _word(self, at: int) -> bytes:
        return self._words[self._ends[at] + 1 : self._ends[at + 1]]


class Vocabulary:
    """Its affixes are what `suffix`, `prefix` and `stand_in` give."""

    def __init__(self, arrays: Arrays) -> None:
        self.rows = Rows(arrays)
        self.size = self.rows.size

    @staticmethod
    def fold(text: str) -> str:
        """In lower case, with every year as 00 and every other number as 0."""
        text = text.casefold()
        if not text.isascii():
            text = text.translate(_SPELLING).strip() or text
        text = _NUMBER.sub(lambda number: "00" if number["year"] else "0", text)
        return " ".join(text.rstrip(". ").split() or text.split())

    @staticmethod
    def parts(text: str) -> list[str]:
        """The words of a folded text, split at hyphens and slashes too."""
        return _PARTS.findall(text)

    def unit(self, text: str) -> Slots:
        """The rows of a modifier."""
        if not (text.isalpha() and text.isascii()):
            return self._compound(self.fold(text))
        rows, word = self.rows, text.lower()
        ending = rows.get(suffix(word), NONE)
        shape = FIRST_SHAPE + _LENGTH_CLASSES[min(len(word), _LONG)]
        if main := rows[word]:
            return main, NONE, ending, shape
        return (
            rows.get(stand_in(word), UNKNOWN),
            rows.get(prefix(word), NONE),
            ending,
            shape,
        )

    def head(self, text: str | None) -> Slots:
        """The rows of a head."""
        if text is None:
            return NONE, NONE
        rows = self.rows
        if text.isalpha() and text.isascii():
            word = text.lower()
        elif not rows[word := self.fold(text).split()[-1]]:
            word = (self.parts(word) or [word])[-1]
        word = singular(word, rows)
        return rows[word] or rows.get(stand_in(word), UNKNOWN), rows.get(
            suffix(word), NONE
        )

    def _compound(self, folded: str) -> Slots:
        """A unit with several words, hyphens, digits or other signs."""
        if folded.isalpha() and folded.isascii():
            return self.unit(folded)
        rows, pieces = self.rows, self.parts(folded) or folded.split()
        main, first, ending, shape = self._of_pieces(folded, pieces)
        if " " in folded:
            # "gluten free" says less than "gluten-free".
            ending = rows["-".join(pieces)] or ending
        if owner := owner_of(pieces[-1]):
            main, first = rows[GENITIVE] or UNKNOWN, rows[owner] or UNKNOWN
            ending = rows[folded.split()[-1]] or ending
        shape += 4 * ("0" in folded) + _LENGTH_CLASSES[min(len(pieces[-1]), _LONG)]
        return main, first, ending, shape

    def _of_pieces(self, folded: str, pieces: list[str]) -> Slots:
        """The rows of any unit. Its shape so far says only how it is built."""
        rows, words, last = self.rows, folded.split(), pieces[-1]
        whole = rows[words[-1]]
        main = whole or rows[last] or rows.get(stand_in(last), UNKNOWN)
        first = (rows[pieces[0]] or UNKNOWN) if len(pieces) > 1 else NONE
        if len(words) > 1:
            build = 3 if len(words) == 2 else 4
        elif len(pieces) > 1:
            build = 1 if whole else 2
        else:
            build = 0
        return main, first, rows.get(suffix(last), NONE), FIRST_SHAPE + 8 * build


class CasedVocabulary(Vocabulary):
    """That of a model from 0.1.0, in which a unit's capitals are part of its shape."""

    @staticmethod
    def fold(text: str) -> str:
        """In lower case, with every number as 0 and every genitive as its ending."""
        text = re.sub(r"\d[\d.,]*", "0", text.lower().replace("’", "'"))
        return " ".join(_OLD_GENITIVE.sub(GENITIVE, text).split())

    @staticmethod
    def parts(text: str) -> list[str]:
        """Its folded texts still have hyphens of every sort."""
        return _OLD_PARTS.findall(text)

    def unit(self, text: str) -> Slots:
        """The rows of a modifier."""
        folded, word = self.fold(text), text.split()[-1]
        *rows, shape = self._of_pieces(folded, self.parts(folded) or folded.split())
        # Lower case, Title, UPPER and miXed.
        if word == word.lower():
            case = 0
        elif word.isupper():
            case = 2
        else:
            case = 1 if word[1:] == word[1:].lower() else 3
        return *rows, shape + 2 * case + ("0" in folded)


def owner_of(word: str) -> str:
    """The noun of a genitive, or an empty string for any other word."""
    if word.endswith("s'"):
        return word[:-1]
    return word[:-2] if word.endswith(GENITIVE) else ""


def suffix(word: str) -> str:
    """The entry for a word's ending."""
    return f" {word[-3:]}"


def prefix(word: str) -> str:
    """The entry for the beginning of an unknown word."""
    return f" ^{word[:3]}"


def stand_in(word: str) -> str:
    """The entry that takes the place of an unknown word."""
    return f" ?{word[-4:]}"
