"""Title case that keeps "iPhone", "XL" and "4K"."""

import re
from collections.abc import Container, Sequence
from functools import cache

import numpy as np

from realizer_order.kit import find, hash_text, stored
from realizer_order.plugin import Model, open_model, unpack_words
from realizer_order_data import FOLDER
from realizer_order_en.names import is_brand_kind, is_name_kind
from realizer_order_en.postmodifiers import postmodifier
from realizer_order_en.wording.attribute import Attribute
from realizer_order_en.words import word_list

VERSION = 1
SHIPPED = FOLDER / "en-capitals.model"
#: A word, or a part of a hyphenated one. Apostrophes and full stops do not part it.
_WORD = re.compile(r"[^\W_](?:[\w\u0300-\u036f]|['’.](?=\w))*")
_GREEK = re.compile("[µα-ω]")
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


def titled(attributes: Sequence[Attribute], head: str) -> tuple[list[Attribute], str]:
    """The attributes and the head in title case.

    A brand keeps its case, in the head too, and so does any other name that has a
    capital or a figure.
    """
    cased, names = [], set()
    for each in attributes:
        text = each.text.strip(", ") or each.text
        is_plain = text.islower() and not any(map(str.isdigit, text))
        if is_brand_kind(each.kind) or (is_name_kind(each.kind) and not is_plain):
            names.update(_WORD.findall(text))
        else:
            text = title_case(text, opens=not postmodifier(text))
        cased.append(each._replace(text=text))
    # A head in mixed case may be a finished title, and loses no capital.
    return cased, title_case(head, kept=names, lowers=head.isupper())


def title_case(
    text: str, *, opens: bool = True, kept: Container[str] = (), lowers: bool = True
) -> str:
    """One part of a title. Units, and words with inner capitals, keep their case.

    Small words stay small inside the part, and at its start too unless it `opens` with
    a word of its own, as "off white" does and "with pockets" does not. If it `lowers`,
    "BLACK And WHITE" becomes "Black and White".
    """
    capitals = open_model(
        SHIPPED, Capitals, backend="capitals", version=VERSION, shipped=SHIPPED
    )
    units = {at for unit in _units().finditer(text) for at in range(*unit.span())}
    has_capitals = text != text.lower()

    def cased(match: re.Match[str]) -> str:
        word, (start, end) = match[0], match.span()
        lower = word.lower()
        if word in kept or start in units or (word != lower and not lowers):
            return word
        # A Greek letter is a symbol, and a code among capitals is as its maker has it.
        if _GREEK.match(word) or (has_capitals and any(map(str.isdigit, word))):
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
    return hyphen_before != hyphen_after or end == len(text) or (opens and start == 0)


@cache
def _units() -> re.Pattern[str]:
    """Finds the symbols after a number: "fl. oz", "mg/ml", the "x" of "8' x 10'"."""
    symbol = "|".join(sorted(word_list("symbols")))
    return re.compile(
        rf"(?<=[\d¼-¾])(?:[\s.'\"’”°/-]{{0,2}}[µμ]?(?:{symbol})[²³23]?(?![\w'’-]\w|\w))+",
        re.IGNORECASE,
    )
