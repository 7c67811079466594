"""Finds a catalogue row's values in its title, which attests their order."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from realizer_order.request import Example

# Scripts that are written without spaces: any character may start or end a word.
_UNSPACED = "\u3005-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_LETTER = rf"[^\W_{_UNSPACED}]"
_INSIDE_NUMBER = r"(?<=\d)[.,/](?=\d)"
_WORD = re.compile(rf"[{_UNSPACED}]|(?:{_LETTER}|{_INSIDE_NUMBER})+")
_APOSTROPHES = ("'", "’")
# Between two words, these end a part of a title: "Oak Table, Brown (2 Pack) - New".
_PART_BREAK = re.compile(r"[,;:|()\[\]、【】「」]|\s[-–—/]\s")
_OPENING_BRACKET = re.compile(r"[(\[]")
# NFKC would spell these out as letters.
_TRADE_MARKS = str.maketrans("™℠", "  ")


class _Match(NamedTuple):
    """A value, and the words of the title that spell it."""

    words: range
    kind: str
    value: str


def attested_orders(
    title: str, head: str | None, attributes: Mapping[str, Sequence[str]]
) -> list[Example]:
    """The values that the title has, in its order, each as its column spells it.

    Those before the head are one phrase and those after it another, since "Oak Table,
    Brown" does not say whether brown would go before oak.
    """
    reading = _Title(title)
    head_words = reading.claim(head, last=True) if head else None
    matches = _match_values(reading, attributes)
    if head_words is None:
        head_words = reading.likely_head()
        head = head or (reading.spelling(head_words) if head_words else None)
    split = head_words.start if head_words else len(reading.words)
    examples = []
    for _, side in groupby(matches, key=lambda match: match.words.start < split):
        _, kinds, values = zip(*side, strict=True)
        examples.append(Example(values, head, kinds=kinds))
    return examples


def _match_values(
    title: "_Title", attributes: Mapping[str, Sequence[str]]
) -> list[_Match]:
    """The first value of each kind, from left to right."""
    wanted = [(kind, value) for kind, values in attributes.items() for value in values]
    # The longest first, so that "Black" does not take a word of "Black & Decker".
    wanted.sort(key=lambda pair: -len(pair[1]))
    matches = [
        _Match(words, kind, value)
        for kind, value in wanted
        if (words := title.claim(value))
    ]
    first_of_kind: dict[str, _Match] = {}
    for match in sorted(matches, key=lambda match: match.words.start):
        first_of_kind.setdefault(match.kind, match)
    return list(first_of_kind.values())


class _Title:
    """A title's words, each of which one value may claim.

    Texts are compared by their letters and digits alone, so "500 ml" is "500ML".
    """

    def __init__(self, title: str) -> None:
        self._text = _normalised(title)
        self.words = list(_WORD.finditer(self._text))
        folded = [word[0].casefold() for word in self.words]
        self._letters = "".join(folded)
        #: For each offset in `_letters` between two words, the index of the second.
        offsets = accumulate(map(len, folded), initial=0)
        self._word_at = {offset: index for index, offset in enumerate(offsets)}
        self._claimed: set[int] = set()

    def claim(self, value: str, *, last: bool = False) -> range | None:
        """The first, or last, free words that spell the value."""
        free = list(filter(self._claimed.isdisjoint, self._spell(value)))
        if not free:
            return None
        words = free[-1 if last else 0]
        self._claimed.update(words)
        return words

    def likely_head(self) -> range | None:
        """The first free words that end a part of the title, with no figure last.

        Brackets hold asides, so the search ends at the first.
        """
        start = 0
        for index, word in enumerate(self.words):
            if index and _OPENING_BRACKET.search(self._gap_after(index - 1)):
                break
            if index in self._claimed or self._is_clitic(index):
                start = index + 1
            elif self._ends_part(index):
                if word[0].isalpha():
                    return range(start, index + 1)
                start = index + 1
        return None

    def spelling(self, words: range) -> str:
        """These words as the title writes them."""
        return self._text[self.words[words[0]].start() : self.words[words[-1]].end()]

    def _spell(self, value: str) -> Iterator[range]:
        letters = "".join(_WORD.findall(_normalised(value))).casefold()
        # A column that repeats the whole title, as a URL's slug does, tells no order.
        if not letters or letters == self._letters:
            return
        offset = self._letters.find(letters)
        while offset >= 0:
            start = self._word_at.get(offset)
            end = self._word_at.get(offset + len(letters))
            if start is not None and end is not None and not self._is_clitic(start):
                yield range(start, end)
            offset = self._letters.find(letters, offset + 1)

    def _is_clitic(self, index: int) -> bool:
        """The "s" of "Men's" is no size."""
        return index > 0 and self._gap_after(index - 1) in _APOSTROPHES

    def _ends_part(self, index: int) -> bool:
        is_last = index == len(self.words) - 1
        return is_last or bool(_PART_BREAK.search(self._gap_after(index)))

    def _gap_after(self, index: int) -> str:
        return self._text[self.words[index].end() : self.words[index + 1].start()]


def _normalised(text: str) -> str:
    return unicodedata.normalize("NFKC", text.translate(_TRADE_MARKS))
