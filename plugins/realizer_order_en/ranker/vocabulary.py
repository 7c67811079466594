"""From the text of a unit or a head to rows of the embedding table.

Training and ordering share this.
"""

import re
from collections.abc import Sequence

from realizer_order_en.plurals import singular

NONE, UNKNOWN = 0, 1
#: Rows for each unit: its main word, its first word if it has several, its suffix and
#: its shape.
UNIT_SLOTS = 4
#: Rows for the head: its last word in the singular, and its suffix.
HEAD_SLOTS = 2
SHAPES = 40
_FIRST_SHAPE = 2
FIRST_ENTRY = _FIRST_SHAPE + SHAPES
_PARTS = re.compile(r"[^\s/_‐‑–-]+")
_NUMBER = re.compile(r"\d[\d.,]*")
_GENITIVE = re.compile(r"(?<!\S)\S+(?:'s|s')$")


class Vocabulary:
    """The suffixes are " ing" for any word, and " ?ated" in place of an unknown one."""

    def __init__(self, words: Sequence[str], suffixes: Sequence[str]) -> None:
        self.rows = dict(
            zip((*words, *suffixes), range(FIRST_ENTRY, 2**31), strict=False)
        )
        self.words_end = FIRST_ENTRY + len(words)
        self.size = self.words_end + len(suffixes)

    def unit(self, text: str) -> tuple[int, int, int, int]:
        row = self.rows.get
        if text.isalpha():
            word = text.lower()
            shape = _FIRST_SHAPE if word == text else _FIRST_SHAPE + 2 * _case(text)
            return (
                row(word) or row(stand_in(word), UNKNOWN),
                NONE,
                row(suffix(word), NONE),
                shape,
            )
        folded = fold(text)
        words = folded.split()
        parts = _PARTS.findall(folded) or words
        whole = row(words[-1])
        main = whole or row(parts[-1]) or row(stand_in(parts[-1]), UNKNOWN)
        first = row(parts[0], UNKNOWN) if len(parts) > 1 else NONE
        build = (
            min(len(words), 3) + 1
            if len(words) > 1
            else 0
            if len(parts) == 1
            else 1
            if whole
            else 2
        )
        shape = build * 8 + _case(text.split()[-1]) * 2 + ("0" in folded)
        return main, first, row(suffix(parts[-1]), NONE), _FIRST_SHAPE + shape

    def head(self, text: str | None) -> tuple[int, int]:
        if text is None:
            return NONE, NONE
        row = self.rows.get
        word = text.lower() if text.isalpha() else fold(text).split()[-1]
        if word not in self.rows:
            word = (_PARTS.findall(word) or [word])[-1]
        word = singular(word, self.rows)
        return row(word) or row(stand_in(word), UNKNOWN), row(suffix(word), NONE)

    def knows(self, row: Sequence[int], unit: int) -> bool:
        """Whether the unit whose slots start there has a word with a row of its own."""
        return (
            FIRST_ENTRY <= row[unit] < self.words_end
            or FIRST_ENTRY <= row[unit + 1] < self.words_end
        )


def fold(text: str) -> str:
    """Lower case, with every number as 0, and every genitive as its ending alone."""
    text = _NUMBER.sub("0", text.lower().replace("’", "'"))
    return _GENITIVE.sub("'s", text) if "'" in text else text


def parts(text: str) -> list[str]:
    return _PARTS.findall(text)


def suffix(word: str) -> str:
    return f" {word[-3:]}"


def stand_in(word: str) -> str:
    return f" ?{word[-4:]}"


def _case(word: str) -> int:
    return (
        0
        if word == word.lower()
        else 2
        if word.isupper()
        else 1
        if word[1:] == word[1:].lower()
        else 3
    )
