"""Pairs whose order grammar or meaning fixes, whatever a backend says.

The core applies these on every path: `order`, the adapters and text.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import permutations

from realizer_order.plugin import Bond, Request
from realizer_order_en.lexicon import listed_classes
from realizer_order_en.names import is_owner
from realizer_order_en.postmodifiers import Postmodifier, postmodifier
from realizer_order_en.words import closed_class, word_list

#: A column that holds the shade of a colour is meant to make a unit with it.
_SHADE_KIND = re.compile("shade|tone|tint|colou?r|brightness", re.IGNORECASE)
_POSSESSIVES = closed_class("possessives")

Guard = tuple[tuple[int, int], str]


def guards(request: Request) -> dict[tuple[int, int], str]:
    """(before, after) pairs of the request's modifiers, each with its reason."""
    # This runs for every phrase, and nearly all are let through by these tests.
    text = " ".join(request.modifiers).lower()
    words = text.split()
    found: dict[tuple[int, int], str] = {}
    if not _false_units().keys().isdisjoint(words):
        found.update(_against_false_units(request))
    if "'" in text or "’" in text or not _POSSESSIVES.isdisjoint(words):
        found.update(_owner_first(request))
    if len(words) > len(request.modifiers) or ")" in text or "]" in text:
        found.update(_postmodifiers_last(request))
    return found


def makes_unit(first: str, second: str) -> bool:
    """Whether these two modifiers, side by side, would be read as one."""
    seconds = _false_units().get(first.strip().lower(), ())
    word = "".join(second.lower().split()[:1])
    if "*" in seconds and "*" not in _false_units().get(word, ()):
        return listed_classes(word)[:1] == ("colour",)
    return word in seconds


def _against_false_units(request: Request) -> Iterator[Guard]:
    modifiers, kinds = request.modifiers, request.kinds
    for (a, first), (b, second) in permutations(enumerate(modifiers), 2):
        if not makes_unit(first, second):
            continue
        # A list that has them side by side may mean the unit. A record's order means
        # nothing, but its kinds tell.
        if not kinds and b == a + 1:
            yield (a, b), Bond(f"'{first} {second}' reads as one, so is never parted")
        elif not (kinds and _SHADE_KIND.search(kinds[a])):
            yield (b, a), f"'{first} {second}' would be read as one modifier"


def _owner_first(request: Request) -> Iterator[Guard]:
    kinds = request.kinds or ("",) * len(request.modifiers)
    pairs = zip(request.modifiers, kinds, strict=True)
    owners = [is_owner(text, kind, request.head) for text, kind in pairs]
    for a, b in permutations(range(len(owners)), 2):
        word = request.modifiers[b].lower()
        # "Half" is an adjective too, so only its given place tells: "my half brother".
        may_lead = word in closed_class("predeterminers") and (word != "half" or b < a)
        if owners[a] and may_lead:
            yield (b, a), f"{request.modifiers[b]!r} comes before an owner"
        elif owners[a] and (a < b or not owners[b]):
            yield (a, b), f"{request.modifiers[a]!r} is an owner, and leads the phrase"


def _postmodifiers_last(request: Request) -> Iterator[Guard]:
    """In a title, the attributes that pick a variant follow them: "Dress with Pockets,
    Navy". There only a label is last."""
    modifiers = request.modifiers
    kinds = request.kinds or ("",) * len(modifiers)
    sorts = [sort or 0 for sort in map(postmodifier, modifiers, kinds)]
    if not any(sorts):
        return
    is_title = request.style == "title"
    for a, b in permutations(range(len(modifiers)), 2):
        if sorts[a] and sorts[a] == sorts[b] and a < b:
            yield (a, b), "both follow the head, and keep their order"
        elif sorts[a] and sorts[a] < sorts[b]:
            yield (a, b), f"both follow the head, and {modifiers[a]!r} more closely"
        elif sorts[a] < sorts[b] and (sorts[b] == Postmodifier.LABEL or not is_title):
            yield (a, b), f"{modifiers[b]!r} can only follow the head"


@cache
def _false_units() -> dict[str, set[str]]:
    """Each first word, and the second words that it makes a unit with."""
    units: dict[str, set[str]] = {}
    for entry in word_list("false_units"):
        first, second = entry.split(":")
        units.setdefault(first, set()).add(second)
    return units
