"""From the text of a unit or a head to rows of the embedding table.

Training and ordering share this. It is blind to capitals, so that a phrase has the same
order in running text, in Title Case and in ALL CAPS.
"""

import re
from collections.abc import Sequence

from realizer_order_en.plurals import singular

NONE, UNKNOWN = 0, 1
#: Rows for each unit: its main word, its first word, its ending and its shape.
UNIT_SLOTS = 4
#: Rows for the head: its last word in the singular, and its ending.
HEAD_SLOTS = 2
FIRST_SHAPE, SHAPES = 2, 40
FIRST_ENTRY = FIRST_SHAPE + SHAPES
GENITIVE = "'s"

_PARTS = re.compile(r"[^\s/_-]+")
_NUMBER = re.compile(r"(?P<year>(?:1[5-9]|20)\d\d(?![\d.,]))|\d[\d.,]*")
_SPELLING = str.maketrans("’‐‑–″”", '\'---""', "®™")
#: The shape of a plain word, by its length: abbreviations are short.
_LENGTH_CLASSES = (0, 0, 0, 1, 2, 3)
_LONG = len(_LENGTH_CLASSES) - 1

Unit = tuple[int, int, int, int]


class Vocabulary:
    """`affixes` holds what `suffix`, `prefix` and `stand_in` give."""

    def __init__(self, words: Sequence[str], affixes: Sequence[str]) -> None:
        self.words_end = FIRST_ENTRY + len(words)
        self.size = self.words_end + len(affixes)
        numbers = range(FIRST_ENTRY, self.size)
        self.rows = dict(zip((*words, *affixes), numbers, strict=True))

    @staticmethod
    def fold(text: str) -> str:
        """In lower case, with every year as 00 and every other number as 0."""
        text = text.casefold()
        if not text.isascii():
            text = text.translate(_SPELLING).strip() or text
        text = _NUMBER.sub(lambda number: "00" if number["year"] else "0", text)
        return " ".join(text.rstrip(". ").split() or text.split())

    def unit(self, text: str) -> Unit:
        """The rows of a modifier."""
        if not (text.isalpha() and text.isascii()):
            return self._compound(self.fold(text))
        row, word = self.rows.get, text.lower()
        length = len(word)
        shape = FIRST_SHAPE + _LENGTH_CLASSES[length if length < _LONG else _LONG]
        if main := row(word):
            return main, NONE, row(suffix(word), NONE), shape
        main = row(stand_in(word), UNKNOWN)
        return main, row(prefix(word), NONE), row(suffix(word), NONE), shape

    def head(self, text: str | None) -> tuple[int, int]:
        """The rows of a head."""
        if text is None:
            return NONE, NONE
        row = self.rows.get
        word = self._last_word(text)
        if word not in self.rows:
            word = (self._parts(word) or [word])[-1]
        word = singular(word, self.rows)
        return row(word) or row(stand_in(word), UNKNOWN), row(suffix(word), NONE)

    def knows(self, row: Sequence[int], unit: int) -> bool:
        """Whether the unit whose slots start there has a word with a row of its own."""
        return (
            FIRST_ENTRY <= row[unit] < self.words_end
            or FIRST_ENTRY <= row[unit + 1] < self.words_end
        )

    def _last_word(self, text: str) -> str:
        return text.casefold() if text.isalpha() else self.fold(text).split()[-1]

    def _parts(self, text: str) -> list[str]:
        return parts(text)

    def _compound(self, folded: str) -> Unit:
        """A unit with several words, hyphens, digits or other signs."""
        if folded.isalpha() and folded.isascii():
            return self.unit(folded)
        row = self.rows.get
        words = folded.split()
        pieces = parts(folded) or words
        last, whole = pieces[-1], row(words[-1])
        main = whole or row(last) or row(stand_in(last), UNKNOWN)
        first = row(pieces[0], UNKNOWN) if len(pieces) > 1 else NONE
        ending = row(suffix(last), NONE)
        if len(words) > 1:
            build = 3 if len(words) == 2 else 4
            # "gluten free" says less than "gluten-free".
            ending = row("-".join(pieces), ending)
        elif len(pieces) > 1:
            build = 1 if whole else 2
        else:
            build = 0
        if owner := owner_of(last):
            main, first = row(GENITIVE, UNKNOWN), row(owner, UNKNOWN)
            ending = whole or ending
        length_class = _LENGTH_CLASSES[min(len(last), _LONG)]
        shape = 8 * build + 4 * ("0" in folded) + length_class
        return main, first, ending, FIRST_SHAPE + shape


def parts(text: str) -> list[str]:
    """The words of a folded text, split at hyphens and slashes too."""
    return _PARTS.findall(text)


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
