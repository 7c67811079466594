"""From the text of a unit or a head to rows of the embedding table.

Training and ordering share this. It is blind to capitals, so that a phrase has the same
order in running text, in Title Case and in ALL CAPS.
"""

import re
from collections.abc import Sequence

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

    @staticmethod
    def parts(text: str) -> list[str]:
        """The words of a folded text, split at hyphens and slashes too."""
        return _PARTS.findall(text)

    def unit(self, text: str) -> Slots:
        """The rows of a modifier."""
        if not (text.isalpha() and text.isascii()):
            return self._compound(self.fold(text))
        row, word = self.rows.get, text.lower()
        shape = FIRST_SHAPE + _LENGTH_CLASSES[min(len(word), _LONG)]
        if main := row(word):
            return main, NONE, row(suffix(word), NONE), shape
        main = row(stand_in(word), UNKNOWN)
        return main, row(prefix(word), NONE), row(suffix(word), NONE), shape

    def head(self, text: str | None) -> Slots:
        """The rows of a head."""
        if text is None:
            return NONE, NONE
        row = self.rows.get
        is_plain = text.isalpha() and text.isascii()
        word = text.lower() if is_plain else self.fold(text).split()[-1]
        if word not in self.rows:
            word = (self.parts(word) or [word])[-1]
        word = singular(word, self.rows)
        return row(word) or row(stand_in(word), UNKNOWN), row(suffix(word), NONE)

    def is_word(self, row: int) -> bool:
        """Whether the row is a word's own, which no unknown word shares."""
        return FIRST_ENTRY <= row < self.words_end

    def _compound(self, folded: str) -> Slots:
        """A unit with several words, hyphens, digits or other signs."""
        if folded.isalpha() and folded.isascii():
            return self.unit(folded)
        row, pieces = self.rows.get, self.parts(folded) or folded.split()
        main, first, ending, shape = self._of_pieces(folded, pieces)
        if " " in folded:
            # "gluten free" says less than "gluten-free".
            ending = row("-".join(pieces), ending)
        if owner := owner_of(pieces[-1]):
            main, first = row(GENITIVE, UNKNOWN), row(owner, UNKNOWN)
            ending = row(folded.split()[-1], ending)
        shape += 4 * ("0" in folded) + _LENGTH_CLASSES[min(len(pieces[-1]), _LONG)]
        return main, first, ending, shape

    def _of_pieces(self, folded: str, pieces: list[str]) -> Slots:
        """The rows of any unit. Its shape so far says only how it is built."""
        row, words, last = self.rows.get, folded.split(), pieces[-1]
        whole = row(words[-1])
        main = whole or row(last) or row(stand_in(last), UNKNOWN)
        first = row(pieces[0], UNKNOWN) if len(pieces) > 1 else NONE
        if len(words) > 1:
            build = 3 if len(words) == 2 else 4
        elif len(pieces) > 1:
            build = 1 if whole else 2
        else:
            build = 0
        return main, first, row(suffix(last), NONE), FIRST_SHAPE + 8 * build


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
