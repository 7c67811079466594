"""Modifiers that can only follow the head: "with pockets", "worth 50 gold".

They are known by how they open. recipes/en_openings.py learns from the corpora which
openings follow a noun, and hardly ever precede one.
"""

import re
from enum import IntEnum
from functools import cache, lru_cache

from realizer_order_en.names import is_name_kind
from realizer_order_en.words import closed_class, word_list

PREPOSITIONS, RELATIVES = closed_class("prepositions"), closed_class("relatives")
_DETERMINERS = closed_class("articles").union(
    closed_class("central_determiners"), closed_class("determiners")
)
#: No opening is longer: "lovingly hand made in Italy".
OPENING_WORDS = 5
#: The vowel keeps out "ring" and "string".
_PARTICIPLE = re.compile(r"\S{2,}[^e](ed)|[a-z]*[aeiouy][a-z]*(ing)")
_LABEL = re.compile(r"\([^()]*\)|\[[^\[\]/][^\[\]]*\]")
_CACHED_MODIFIERS = 4096


class Postmodifier(IntEnum):
    """The sorts, in the order in which they follow the head."""

    OF = 1
    PREPOSITIONAL = 2
    PARTICIPIAL = 3
    RELATIVE = 4
    LABEL = 5


@lru_cache(_CACHED_MODIFIERS)
def postmodifier(text: str, kind: str = "") -> Postmodifier | None:
    """The sort of a modifier, or None if it may stand before the head."""
    text = text.strip()
    if text[-1:] in ")]" and _LABEL.fullmatch(text):
        return Postmodifier.LABEL
    words = text.split(maxsplit=OPENING_WORDS)
    if len(words) < 2:
        return None
    if kind and is_name_kind(kind) and words[0].lower() not in ("by", "from"):
        return None
    return _sort_of(tuple(words[:OPENING_WORDS]))


def openings(words: tuple[str, ...]) -> list[str]:
    """How two or more words open, from the most particular view to the most general.

    "Painted by Hals" gives "painted+by" and "-ed+by".
    """
    while len(words) > 2 and _is_adverb(words[0].lower(), words[1].lower()):
        words = words[1:]
    # "hand-made in Italy" is judged by "made".
    first, second = words[0].lower().rpartition("-")[2], words[1].lower()
    if second in PREPOSITIONS:
        # With nothing after it, it is a particle: "built in".
        if len(words) == 2:
            return []
        link = second
    elif second in _DETERMINERS:
        link = "the"
    elif second[0] in "\"'“‘":
        link = "quote"
    elif not (second[0].isalpha() or "-" in second):
        link = "0"
    else:
        # After a preposition with a capital, as in "Under Armour", one says nothing.
        in_capitals = first in PREPOSITIONS and words[0] != first
        link = "Name" if words[1][0].isupper() and not in_capitals else "word"
    ending = _PARTICIPLE.fullmatch(first)
    general = first if first in PREPOSITIONS | RELATIVES else None
    general = f"-{ending[1] or ending[2]}+{link}" if ending and not general else general
    return [f"{first}+{link}", *filter(None, [general])]


def _is_adverb(word: str, following: str) -> bool:
    """Whether the opening begins after this word, as it does in "taller than a man"."""
    if following in PREPOSITIONS:
        return following == "than"
    return word.endswith("ly") or word in ("hand", "not")


def _sort_of(words: tuple[str, ...]) -> Postmodifier | None:
    first, known = words[0].lower(), _follows()
    # People put an idiom before the head all the same: "over the counter".
    views = ["-".join(words).lower(), *openings(words)]
    if not next((known[view] for view in views if view in known), False):
        return None
    if first in RELATIVES:
        return Postmodifier.RELATIVE
    if first in PREPOSITIONS:
        return Postmodifier.OF if first == "of" else Postmodifier.PREPOSITIONAL
    return Postmodifier.PARTICIPIAL


@cache
def _follows() -> dict[str, bool]:
    """Whether each opening or idiom follows the head."""
    entries = (*word_list("openings"), *word_list("opening_exceptions"))
    return {entry.removeprefix("!"): not entry.startswith("!") for entry in entries}
