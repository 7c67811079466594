"""Puts the modifiers of tagged English sentences out of order."""

import random
import re
from collections.abc import Container, Iterator, Sequence
from itertools import combinations, pairwise, product
from typing import NamedTuple

from realizer_order.kit.reader import Move
from realizer_order_en.tagger.tokens import TOKEN
from realizer_order_en.text.features import CODE

#: How often a swap is drawn, by the sorts of its two units in the attested order.
#: Nouns are never swapped with each other, since their order is a matter of meaning.
SWAP_WEIGHTS = {
    ("adjective", "adjective"): 1.0,
    ("adjective", "noun"): 0.45,
    ("noun", "adjective"): 0.03,
    ("adjective", "number"): 1.0,
    ("number", "adjective"): 0.5,
    ("determiner", "adjective"): 0.1,
    ("determiner", "number"): 0.04,
    ("article", "adjective"): 0.004,
    ("predeterminer", "determiner"): 0.4,
    ("predeterminer", "article"): 0.15,
}
#: The tag of a word whose part of speech is not known.
UNKNOWN = "?"

_NOUN_PHRASE = re.compile("[iu]*h")
_UNIT = re.compile("i*u")
_PREDETERMINERS = ("all", "both", "such")
# Before the premodifiers: a determiner, and a number with what picks it out.
_SPECIFIERS = re.compile("[DG]?(?:[JC]?M+)?$")
_CODE_SPAN = re.compile("`[^`]+`")


class Word(NamedTuple):
    """`text` carries the comma after it."""

    text: str
    tag: str
    role: str

    def bare(self) -> "Word":
        """Without its comma."""
        return self._replace(text=self.text.rstrip(",") or self.text)

    def lower(self) -> "Word":
        """In lower case, as when it no longer opens its sentence."""
        return self._replace(text=self.text.lower())


Unit = Sequence[Word]


class NounPhrase(NamedTuple):
    """The units of `words[start:head]`, determiners and numbers included."""

    start: int
    head: int
    units: list[Unit]


class Draft(NamedTuple):
    """A whole sentence, the stretch that a lesson is about, and the moves that mend it.

    `right` is the sentence in order, if it has a fault.
    """

    words: list[Word]
    start: int
    end: int
    moves: Sequence[Move] = ()
    right: Sequence[Word] = ()

    @classmethod
    def around(cls, words: list[Word], start: int) -> "Draft":
        """A sentence with no fault, of which three words matter."""
        return cls(words, start, min(start + 3, len(words)))

    def reframed(self, front: list[Word]) -> "Draft":
        """With other words before its stretch."""
        shift = len(front) - self.start
        moves = [Move(*(edge + shift for edge in move)) for move in self.moves]
        words = front + self.words[self.start :]
        return Draft(words, len(front), self.end + shift, moves)


def parse_line(line: str) -> list[Word]:
    """The words of a line of `en_tag`, with each span of code as one."""
    sentence, tags, roles = line.rsplit("\t", 2)
    code = [span.span() for span in _CODE_SPAN.finditer(sentence)]
    if code:
        tokens = [_outside_code(token, code) for token in TOKEN.finditer(sentence)]
    else:
        tokens = TOKEN.findall(sentence)
    words: list[Word] = []
    for word in map(Word._make, zip(tokens, tags, roles, strict=True)):
        if word.text == "," and words:
            words[-1] = Word(words[-1].text + ",", *words[-1][1:])
        elif word.text == CODE:
            words.append(Word(CODE, UNKNOWN, UNKNOWN))
        elif word.text:
            words.append(word)
    return words


def _outside_code(token: re.Match[str], code: Sequence[tuple[int, int]]) -> str:
    for start, end in code:
        if start <= token.start() < end:
            return CODE if token.start() == start else ""
    return token[0]


def noun_phrases(words: Sequence[Word]) -> Iterator[NounPhrase]:
    """Those that have a word before the head."""
    tags = "".join([word.tag for word in words])
    roles = "".join([word.role for word in words])
    done = 0
    for phrase in _NOUN_PHRASE.finditer(roles):
        first, head = phrase.start(), phrase.end() - 1
        specifiers = _SPECIFIERS.search(tags, max(done, first - 4), first)
        start = specifiers.start() if specifiers else first
        if start > done and tags[start] in "DG":
            start -= words[start - 1].text.lower() in _PREDETERMINERS
        done = head + 1
        edges = [at for at in range(start, first) if not _same_number(tags, start, at)]
        edges += [unit.start() for unit in _UNIT.finditer(roles, first, head)]
        if edges and (first == head or roles[head - 1] == "u"):
            units = [words[a:b] for a, b in pairwise([*edges, head])]
            yield NounPhrase(start, head, units)


def _same_number(tags: str, start: int, at: int) -> bool:
    return at > start and tags[at - 1 : at + 1] == "MM"


def sort_of(unit: Unit) -> str:
    """Its name in `SWAP_WEIGHTS`."""
    last = unit[-1]
    if last.text.lower() in _PREDETERMINERS and last.role == "-":
        return "predeterminer"
    if last.tag in "DG":
        return "article" if last.text.lower() in ("a", "an", "the") else "determiner"
    if last.tag == "M" or last.text == "%":
        return "number"
    return "adjective" if last.tag in "JCV" else "noun"


def specifiers(phrase: NounPhrase) -> list[tuple[float, Unit]]:
    """Its determiners and numbers, ranked before any made-up modifier."""
    sorts = ("adjective", "noun")
    units = [unit for unit in phrase.units if sort_of(unit) not in sorts]
    return list(enumerate(units, -len(units)))


def swap_weights(phrase: NounPhrase) -> list[float]:
    """How much it would teach to swap each unit with the next."""
    sorts = [sort_of(unit) for unit in phrase.units]
    return [SWAP_WEIGHTS.get(pair, 0.0) for pair in pairwise(sorts)]


def swapped(phrase: NounPhrase, chance: random.Random) -> list[int]:
    """An order with two neighbours swapped, of which one may travel a place further."""
    weights = swap_weights(phrase)
    (at,) = chance.choices(range(len(weights)), weights)
    order = list(range(len(phrase.units)))
    order[at : at + 2] = at + 1, at
    sorts = [sort_of(unit) for unit in phrase.units]
    further = chance.random()
    if further < 0.25 and sorts[at + 1 : at + 3] == ["adjective"] * 2:
        order[at : at + 3] = at + 1, at + 2, at
    elif further > 0.75 and at and sorts[at - 1 : at + 1] == ["adjective"] * 2:
        order[at - 1 : at + 2] = at + 1, at - 1, at
    return order


def after_specifiers(phrase: NounPhrase) -> int:
    """The place in the sentence of the phrase's first word that is no specifier."""
    return phrase.start + sum(len(unit) for _, unit in specifiers(phrase))


def with_units(
    words: Sequence[Word],
    phrase: NounPhrase,
    units: Sequence[Unit],
    capitalised: Container[str],
) -> list[Word]:
    """The sentence with other units in its phrase.

    The commas and a first capital stay where they were, as a writer would put them. The
    words in `capitalised` keep their capital inside a sentence.
    """
    commas = [unit[-1].text.endswith(",") for unit in phrase.units[:-1]]
    commas = [*commas[: len(units) - 1], *[False] * len(units)]
    first = words[phrase.start]
    follows_word = phrase.start > 0 and words[phrase.start - 1].text[0].isalnum()
    opens = first.text.istitle() and not follows_word
    titled = words[phrase.head].text[0].isupper() and phrase.units
    new = []
    for unit, comma in zip(units, commas, strict=False):
        for word in unit:
            text = word.text.rstrip(",") or word.text
            own_capital = titled or text.lower() in capitalised
            if opens and word is first and not own_capital:
                text = text.lower()
            comma_after = comma if word is unit[-1] else word.text.endswith(",")
            new.append(word._replace(text=text + "," * comma_after))
    if opens:
        new[0] = new[0]._replace(text=capital(new[0].text))
    return [*words[: phrase.start], *new, *words[phrase.head :]]


def capital(text: str) -> str:
    """With a first capital."""
    return text[0].upper() + text[1:]


def answers(start: int, sizes: Sequence[int], ranks: Sequence[float]) -> list[Move]:
    """The moves of whole units that put some pair right, and none wrong."""
    edges = [start + sum(sizes[:at]) for at in range(len(sizes) + 1)]
    found = []
    for a, b, c in combinations(range(len(edges)), 3):
        gains = [left - right for left, right in product(ranks[a:b], ranks[b:c])]
        if max(gains) >= 1 and min(gains) > -1:
            found.append(Move(edges[a], edges[b], edges[c]))
    return found
