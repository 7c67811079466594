"""Finds a product's values in its title, which shows their order and their wording."""

import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, cached_property
from itertools import accumulate, chain, product
from typing import NamedTuple

from realizer_order.catalogues.house import Habit
from realizer_order.catalogues.layouts import DATA
from realizer_order.kinds import fold, kind_key, usual_kind
from realizer_order.request import Example

# Scripts that are written without spaces: any character may start or end a word.
_UNSPACED = "\u3005-\u30fa\u30fc-\u30ff\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
#: "W32" is two words, of which only a value that is a figure may take one alone.
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W\d_{_UNSPACED}]+|\d+(?:[.,/]\d+)*")
_APOSTROPHES = ("'", "’")
#: Between two words, these end a part of a title: "Oak Table, Brown (2 Pack) - New".
_PART_BREAK = re.compile(r"[,;:|()\[\]、【】「」]|\s[-–—/]\s")
_SEPARATOR = re.compile(r"(\s*[,;|/、・]\s*|\s[-–—·•]\s|^\s*:\s*$)")
_FIGURE_OR_LETTER = re.compile(r"[\d.,/]+|[^\W\d_]")
_BRACKETS = (("(", ")"), ("[", "]"), ("【", "】"), ("「", "」"))
#: A format has at most two words on each side of its value, as in "Pack of {}".
_FORMAT_WORDS = 2
# NFKC would spell these out as letters.
_TRADE_MARKS = str.maketrans("™℠", "  ")


class _Claim(NamedTuple):
    """The words of a title that spell a value, or with no kind its head."""

    words: range
    kind: str
    value: str

    @property
    def has_digit(self) -> bool:
        return any(map(str.isdigit, self.value))


class Title:
    """A title's words, each of which one value may claim.

    Texts are compared by their letters and digits alone, so "500 ml" is "500ML". The
    `records` claim in turn, so that a supplier does not take the brand's words.
    """

    def __init__(
        self, text: str, head: str | None, *records: Mapping[str, Sequence[str]]
    ) -> None:
        self._text = unicodedata.normalize("NFKC", text.translate(_TRADE_MARKS))
        self._words = list(_WORD.finditer(self._text))
        folded = [word[0].casefold() for word in self._words]
        self._letters = "".join(folded)
        #: For each offset in `_letters` between two words, the index of the second.
        offsets = accumulate(map(len, folded), initial=0)
        self._word_at = {offset: index for index, offset in enumerate(offsets)}
        self._claimed: set[int] = set()
        wanted = [[(k, v) for k in record for v in record[k]] for record in records]
        self._wanted = list(chain.from_iterable(wanted))
        head_words = self._claim(head, last=True) if head else None
        self._values = [claim for pairs in wanted for claim in self._claims(pairs)]
        self._values.sort(key=lambda claim: claim.words.start)
        self._head_words = head_words or self._likely_head()
        self.head = (
            head or (self._head_words and self._spelling(self._head_words)) or None
        )

    @cached_property
    def lacking(self) -> list[tuple[str, str]]:
        """The kinds and values of the records that the title does not say."""
        said = {claim[1:] for claim in self._values}
        # Two kinds may share a word, but a waist of 32 is no length of 32.
        words = {fold(value) for _, value in said if not value[0].isdigit()}
        return [
            (kind, value)
            for kind, value in self._wanted
            if (kind, value) not in said and fold(value) not in words
            if _letters(value) or value not in self._text
        ]

    def opens_with_brand(self) -> bool:
        """Whether nothing stands before the brand."""
        kinds = (claim.kind for claim in self._values if not claim.words.start)
        return "brand" in map(usual_kind, kinds)

    def example(self) -> Example | None:
        """Each kind's first value, in the title's order, as its column spells it."""
        if not (firsts := self._firsts()):
            return None
        places, kinds, values = zip(*firsts, strict=True)
        head = self._head_words
        before = sum(words.start < head.start for words in places) if head else None
        return Example(values, self.head, kinds=kinds, before=before, style="title")

    def habits(self) -> Iterator[Habit]:
        """Which kinds it says, what it puts round their values, and what between."""
        yield from (Habit("has", kind_key(kind)) for kind in dict(self._wanted))
        head, firsts = self._head_words, self._firsts()
        claims = [*self._values, *([_Claim(head, "", "")] if head else [])]
        claims.sort(key=lambda claim: claim.words.start)
        for claim, separator, left, right in self._surroundings(claims):
            if claim not in firsts:
                continue
            kind = kind_key(claim.kind)
            is_after = head is not None and claim.words.start > head.start
            yield Habit("says", kind)
            # Before the head, the words beside a word are the product's own.
            formats = _formats(left, right) if is_after or claim.has_digit else []
            yield from (Habit("format", kind, format) for format in formats)
            if _FIGURE_OR_LETTER.fullmatch(claim.value):
                yield Habit("figure", kind)
                if not formats:
                    yield Habit("bare", kind)
            # "by Acme" and "with Pockets" follow a space in any house.
            wording = left + self._spelling(claim.words)
            if is_after and (separator.strip() or not wording[0].islower()):
                yield Habit("separator", text=separator)

    def _surroundings(
        self, claims: list[_Claim]
    ) -> Iterator[tuple[_Claim, str, str, str]]:
        """Each claim, the separator before it, and its texts on the left and right."""
        separator = left = ""
        for at, claim in enumerate(claims):
            start, end = self._span(claim.words)
            if at == 0:
                left = _SEPARATOR.split(self._text[:start])[-1]
            following = claims[at + 1] if at + 1 < len(claims) else None
            gap = self._text[end : following and self._span(following.words)[0]]
            parts = _SEPARATOR.split(gap)
            # Loose words go with a figure, and of two figures with the second.
            if len(parts) == 1 and following and " " in gap:
                goes_left = claim.has_digit and not following.has_digit
                parts = list(gap.rpartition(" ") if goes_left else gap.partition(" "))
            elif len(parts) == 1:
                parts = (
                    [gap, "", ""] if claim.has_digit or not following else ["", "", gap]
                )
            yield claim, separator, left, parts[0]
            separator, left = parts[-2:]

    def _firsts(self) -> list[_Claim]:
        first_of_kind: dict[str, _Claim] = {}
        for claim in self._values:
            first_of_kind.setdefault(claim.kind, claim)
        return list(first_of_kind.values())

    def _claims(self, wanted: Sequence[tuple[str, str]]) -> Iterator[_Claim]:
        # The longest first, so that "Black" does not take a word of "Black & Decker".
        for kind, value in sorted(wanted, key=lambda pair: -len(pair[1])):
            for spelling in (value, *_spellings().get(fold(value), ())):
                if words := self._claim(spelling):
                    yield _Claim(words, kind, value)
                    break

    def _claim(self, value: str, *, last: bool = False) -> range | None:
        """The first, or last, free words that spell the value, if possible whole."""
        free = list(filter(self._claimed.isdisjoint, self._spell(value)))
        whole = [w for w in free if not (self._glued(w.start) or self._glued(w.stop))]
        if not free:
            return None
        words = (whole or free)[-1 if last else 0]
        self._claimed.update(words)
        return words

    def _spell(self, value: str) -> Iterator[range]:
        letters = _letters(value)
        offset = self._letters.find(letters) if letters else -1
        while offset >= 0:
            start = self._word_at.get(offset)
            end = self._word_at.get(offset + len(letters))
            if start is not None and end is not None and not self._is_clitic(start):
                cuts_word = self._glued(start) or self._glued(end)
                if not cuts_word or letters[0].isdigit():
                    yield range(start, end)
            offset = self._letters.find(letters, offset + 1)

    def _likely_head(self) -> range | None:
        """The first free words that end a part of the title, with no figure last.

        Failing that, the longest run of free words. Brackets hold asides, so the search
        ends at the first.
        """
        runs, start = [], 0
        for index, word in enumerate(self._words):
            if index and re.search(r"[(\[]", self._gap_before(index)):
                break
            is_last = index + 1 == len(self._words)
            ends_part = is_last or _PART_BREAK.search(self._gap_before(index + 1))
            is_code = self._glued(index) or self._glued(index + 1)
            if index in self._claimed or self._is_clitic(index):
                start = index + 1
            elif word[0].isalpha() and not is_code:
                runs.append(range(start, index + 1))
                # "Size 10" ends a part too, but then "Size" does not.
                if ends_part:
                    return runs[-1]
            if ends_part:
                start = index + 1
        return max(runs, key=lambda run: len(self._spelling(run)), default=None)

    def _span(self, words: range) -> tuple[int, int]:
        return self._words[words[0]].start(), self._words[words[-1]].end()

    def _spelling(self, words: range) -> str:
        return self._text[slice(*self._span(words))]

    def _gap_before(self, index: int) -> str:
        return self._text[self._words[index - 1].end() : self._words[index].start()]

    def _glued(self, index: int) -> bool:
        """Whether this word and the one before it are written as one, as in "W32"."""
        if not 0 < index < len(self._words) or self._gap_before(index):
            return False
        pair = self._words[index - 1][0][-1] + self._words[index][0][0]
        return not re.search(f"[{_UNSPACED}]", pair)

    def _is_clitic(self, index: int) -> bool:
        """The "s" of "Men's" is no size."""
        is_letter = self._words[index][0].isalpha()
        return index > 0 and is_letter and self._gap_before(index) in _APOSTROPHES


def _formats(left: str, right: str) -> list[str]:
    """The formats that may have put these texts beside a value."""
    lefts = [left[word.start() :] for word in re.finditer(r"\S+", left)]
    rights = [right[: word.end()] for word in re.finditer(r"\S+", right)]
    pairs = product(["", *lefts[-_FORMAT_WORDS:]], ["", *rights[:_FORMAT_WORDS]])
    return [
        f"{a}{{}}{b}"
        for a, b in pairs
        if (a + b).strip()
        and "{}" not in a + b
        and all((a + b).count(one) == (a + b).count(other) for one, other in _BRACKETS)
    ]


def _letters(text: str) -> str:
    normal = unicodedata.normalize("NFKC", text.translate(_TRADE_MARKS))
    return "".join(_WORD.findall(normal)).casefold()


@cache
def _spellings() -> dict[str, list[str]]:
    return {fold(word): group for group in DATA["spellings"] for word in group}
