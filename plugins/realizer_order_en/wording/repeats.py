"""Leaves out what a phrase would say twice: "leather" before "leather belt".

The head may be a whole title, which then gains only what it lacks.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import pairwise

from realizer_order_en.lexicon import listed_classes
from realizer_order_en.names import is_name_kind
from realizer_order_en.plurals import singulars
from realizer_order_en.postmodifiers import PREPOSITIONS, postmodifier
from realizer_order_en.wording.attribute import Attribute
from realizer_order_en.words import closed_class, word_list

#: A number, a word, or a sign that stands for one. "500ml" is two.
_TOKEN = re.compile(r"\d+(?:[.,/]\d+)*|[^\W\d_]+(?:['’][sS]\b)?|&|(?<=\d)[\"”]")
#: What ends a part of a title.
PART_END = re.compile(r"[,;:|()\[\]]|\s[-–—/]\s")


class _Head:
    """The words of a head, in the forms in which they are compared."""

    def __init__(self, text: str) -> None:
        self.text, self.keys = text, _keys(text)
        self._spans = [token.span() for token in _TOKEN.finditer(text)]
        #: The words that some modifier has, and those that one has for itself alone.
        self.covered: set[int] = set()
        self.claimed: set[int] = set()

    def places(self, keys: Sequence[str]) -> Iterator[range]:
        """Where the head has these as whole words: "XL" is not in "2XL"."""
        for at in range(len(self.keys) if keys else 0):
            if self.keys[at] == keys[0] and self.keys[at : at + len(keys)] == keys:
                start, end = self.span(place := range(at, at + len(keys)))
                edges = self.text[start - 1 : start] + self.text[end : end + 1]
                if not any(map(str.isalnum, edges)):
                    yield place

    def find(self, keys: Sequence[str]) -> range | None:
        """The first place where the head says these words of the thing itself."""
        free = (place for place in self.places(keys) if self.claimed.isdisjoint(place))
        return next((place for place in free if not self._says_other(place)), None)

    def span(self, place: range) -> tuple[int, int]:
        return self._spans[place[0]][0], self._spans[place[-1]][1]

    def is_part(self, place: range) -> bool:
        """Whether these words are a whole part of a title, as in "Hoodie - M"."""
        start, end = self.span(place)
        parts = (
            PART_END.split(self.text[:start])[-1],
            PART_END.split(self.text[end:])[0],
        )
        return not "".join(parts).strip()

    def _says_other(self, place: range) -> bool:
        """As "bottle of red wine" does of "red", and "sugar-free gum" of "sugar"."""
        start, end = self.span(place)
        earlier = _keys(PART_END.split(self.text[:start])[-1])
        later = _keys(PART_END.split(self.text[end:])[0])
        # The words of another modifier belong to that one.
        before = [] if place.start - 1 in self.covered else earlier[-1:]
        after = [] if place.stop in self.covered else later[:2]
        own = self.keys[place.start : place.stop]
        terms = [*before, "*"], ["*", *after[:1]], own + after[:1], own + after
        if any(
            term != own and "_".join(term) in word_list("other_senses")
            for term in terms
        ):
            return True
        is_inner = "with" in earlier or any(
            word == "of" and noun not in closed_class("measures")
            for noun, word in pairwise(earlier)
        )
        return is_inner and bool(after) and after[0] not in PREPOSITIONS | {"and"}


def without_repeats(
    attributes: Sequence[Attribute], text: str
) -> tuple[list[Attribute], str]:
    """The attributes that the head lacks, and the head.

    The head takes in a value of which it has a part: "genuine leather" and "leather
    belt" give "genuine leather belt". It gives up its first words where a new attribute
    belongs after them, so that a brand stays in front.
    """
    attributes = list(_distinct(attributes))
    head = _Head(text)
    texts = [each.text for each in attributes]
    shares_words = not set(head.keys).isdisjoint(_keys(" ".join(texts)))
    if not (shares_words or any(map(text.__contains__, texts))):
        return attributes, text
    said = _said(attributes, head)
    for each in attributes:
        if each not in said and (merged := _merged(each, head)):
            head = _Head(merged)
            said = _said(attributes, head)
    kept: list[Attribute] = []
    moved: list[Attribute] = []
    given_up = movable = 0
    for each in attributes:
        if each not in said:
            if not each.after:
                kept, moved, given_up = kept + moved, [], movable
            kept.append(each)
        elif (place := said[each]) and not each.after:
            start, end = head.span(place)
            following = _TOKEN.search(head.text, end)
            if (
                start == movable
                and following
                and " " in head.text[end : following.start()]
            ):
                movable = head.text.rindex(" ", end, following.start()) + 1
                moved.append(each._replace(text=head.text[start:movable].strip()))
    return kept, head.text[given_up:]


def _distinct(attributes: Sequence[Attribute]) -> Iterator[Attribute]:
    """A value that two kinds share is said once, unless it is a figure, or a name under
    only one of them. A list may repeat a word on purpose: "great great"."""
    seen = set()
    for each in attributes:
        is_figure = each.text[0].isdigit()
        key = each.text.casefold(), is_name_kind(each.kind), is_figure and each.kind
        if key not in seen or not (each.kind or each.after):
            yield each
        seen.add(key)


def _said(attributes: Sequence[Attribute], head: _Head) -> dict[Attribute, range]:
    """Where the head says each attribute that it has.

    Names choose first and share no word: "Black Diamond Harness" says no colour.
    """
    forms = {each: _forms(each) for each in attributes}
    for each in attributes:
        head.covered.update(
            at for keys in forms[each] for x in head.places(keys) for at in x
        )
    said = {}
    for each in sorted(
        attributes, key=lambda x: (not is_name_kind(x.kind), -len(x.text))
    ):
        places = [*filter(None, map(head.find, forms[each]))]
        if each.bare and (place := head.find(_keys(each.bare))):
            places += [place] * (len(place) > 1 or head.is_part(place))
        if places:
            said[each] = places[0]
            if each.bare or is_name_kind(each.kind) or postmodifier(each.text):
                head.claimed.update(places[0])
        elif not forms[each][0] and each.text in head.text:
            said[each] = range(0)
    return said


def _forms(attribute: Attribute) -> list[list[str]]:
    """A figure and its word may stand either way round: "pack of 6", "6-pack"."""
    keys = _keys(attribute.text)
    pair = [key for key in keys if key != "of"]
    if len(pair) != 2 or pair[0][0].isdigit() == pair[1][0].isdigit():
        return [keys]
    figure, word = sorted(pair, key=lambda key: not key[0].isdigit())
    initials = [[word[0], figure], [figure, word[0]]] if attribute.bare else []
    forms = [keys, [figure, word], [word, "of", figure], *initials]
    return [*forms, [word, figure]] if attribute.bare else forms


def _merged(attribute: Attribute, head: _Head) -> str | None:
    """The head with the whole value, if it has the value's end, or a colour's start."""
    text, words = attribute.text, attribute.text.split()
    if attribute.bare or is_name_kind(attribute.kind) or postmodifier(text):
        return None
    for cut in range(1, len(words)):
        first, last = " ".join(words[:cut]), " ".join(words[cut:])
        # "black and white" cannot share the "white" of "white board", nor "12 pack" the
        # "pack" of "battery pack".
        if words[cut - 1].lower() in word_list("small") | {"&"} or first[-1].isdigit():
            return None
        shade, colour = head.find(_keys(first)), head.find(_keys(last))
        if colour and set(head.keys).isdisjoint(_keys(first)):
            at = head.span(colour)[0]
            return f"{head.text[:at]}{first} {head.text[at:]}"
        if (
            shade
            and set(head.keys).isdisjoint(_keys(last))
            and _are_colours(first, last)
        ):
            at = head.span(shade)[1]
            return f"{head.text[:at]} {last}{head.text[at:]}"
    return None


def _are_colours(*words: str) -> bool:
    return all(listed_classes(word)[:1] == ("colour",) for word in words)


def _keys(text: str) -> list[str]:
    """The words of a text, blind to case, plurals, genitives and spelling."""
    keys = []
    for token in _TOKEN.findall(text):
        word = token.casefold().replace("’", "'").removesuffix("'s")
        word = next(iter(singulars(word)), word)
        keys.append(_same_words().get(word, word))
    return keys


@cache
def _same_words() -> dict[str, str]:
    return dict(entry.split(":") for entry in word_list("same_words"))
