"""Title case that keeps "iPhone", "XL" and "4K"."""

import re

import numpy as np

from realizer_order.kit import find, hash_text, stored
from realizer_order.plugin import Model, open_model, unpack_words
from realizer_order_data import FOLDER
from realizer_order_en.words import word_list

VERSION = 1
SHIPPED = FOLDER / "en-capitals.model"
#: A word, or a part of a hyphenated one. Apostrophes and full stops do not part it.
_WORD = re.compile(r"[^\W_](?:[\w\u0300-\u036f]|['’.](?=\w))*")
#: A comma that is not inside a number.
_COMMA = re.compile(r"\s*(?:(?<!\d),|,(?!\d))\s*")
_AFTER_NUMBER = re.compile(r"\d(?:[ -]|\s(?:fl|sq|cu)\.? )$")
_MIN_SHOUTED = 3


class Capitals:
    """What the corpora show of the capitals of words."""

    def __init__(self, model: Model) -> None:
        spellings = [*unpack_words(model.arrays["spellings"]), *word_list("acronyms")]
        self._spellings = {spelling.lower(): spelling for spelling in spellings}
        self._ordinary = stored(model.arrays, "ordinary", np.uint32)

    def capitalised(self, word: str) -> str:
        """A word in lower case, with a first capital or with its usual ones: "USB"."""
        return self._spellings.get(word) or word[0].title() + word[1:]

    def is_shouted(self, word: str) -> bool:
        """Whether this is an ordinary word in capitals, such as "BLACK"."""
        if not word.isupper() or len(word) < _MIN_SHOUTED:
            return False
        key = hash_text(word.lower().replace("’", "'").removesuffix("'s"))
        return bool(find(self._ordinary, np.array([key], np.uint32))[0])


def title_case(text: str, *, opens: bool = True, is_name: bool = False) -> str:
    """One part of a title, without commas. A word with capitals of its own keeps them.

    Small words stay small inside the part, and at its start too unless it `opens` with
    a word of its own, as "off white" does and "with pockets" does not. A name is
    trusted to have the capitals that it wants, if it has any.
    """
    text = _COMMA.sub(" ", text).strip()
    if is_name and text != text.lower():
        return text
    capitals = open_model(
        SHIPPED, Capitals, backend="capitals", version=VERSION, shipped=SHIPPED
    )

    def cased(match: re.Match[str]) -> str:
        word, (start, end) = match[0], match.span()
        lower = word.lower()
        after_number = _AFTER_NUMBER.search(text, max(start - 6, 0), start)
        if after_number and word in word_list("symbols"):
            return word
        # "A" is a letter more often than an article: "Vitamin A Cream".
        if lower in word_list("small") and (word != "A" or not opens):
            if not _stands_out(text, start, end, opens):
                return lower
        elif word != lower and not capitals.is_shouted(word):
            return word
        return capitals.capitalised(lower)

    return _WORD.sub(cased, text)


def _stands_out(text: str, start: int, end: int, opens: bool) -> bool:
    """Whether a small word is the first or last of the part, or of a compound."""
    hyphen_before, hyphen_after = text[:start].endswith("-"), text.startswith("-", end)
    if hyphen_before != hyphen_after:
        return True
    return opens and (start == 0 or end == len(text))
