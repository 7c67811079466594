"""Modifiers that can only follow the head: "with pockets", "made in Italy"."""

import re
import tomllib
from enum import IntEnum
from functools import cache
from pathlib import Path

from realizer_order_en.words import word_list

_REGULAR_PARTICIPLE = re.compile(r"\S{2,}[^e]ed")
#: The vowel keeps out "ring" and "string".
_PRESENT_PARTICIPLE = re.compile(r"[a-z]*[aeiouy][a-z]*ing")
_CAMEL = re.compile(r"(?<=[a-z])(?=[A-Z])")
#: No opening is longer: "lovingly hand made in Italy".
_OPENING_WORDS = 5


class Postmodifier(IntEnum):
    """The sorts, in the order in which they follow the head."""

    OF = 1
    PREPOSITIONAL = 2
    PARTICIPIAL = 3
    RELATIVE = 4


def postmodifier(text: str, kind: str = "") -> Postmodifier | None:
    """The sort of a modifier, or None if it may stand before the head."""
    words = text.lower().split(maxsplit=_OPENING_WORDS)
    sort = sort_by_opening(words)
    if sort is None or _is_idiom(words):
        return None
    if is_name_kind(kind) and words[0] not in ("by", "from"):
        return None
    return sort


def sort_by_opening(words: list[str]) -> Postmodifier | None:
    """The sort that these words in lower case would be, were they no idiom."""
    if len(words) < 2:
        return None
    closed, first, second = _closed_classes(), words[0], words[1]
    if first in closed["prepositions"]:
        return Postmodifier.OF if first == "of" else Postmodifier.PREPOSITIONAL
    if first in closed["ambiguous"]:
        has_object = second in closed["determiners"] or not second[0].isalpha()
        return Postmodifier.PREPOSITIONAL if has_object else None
    if first in closed["relatives"]:
        return Postmodifier.RELATIVE
    if len(words) < 3:
        return None
    if first.endswith("ly") or first in ("hand", "not"):
        words = words[1:]
    return Postmodifier.PARTICIPIAL if _has_complement(words) else None


@cache
def link_words() -> frozenset[str]:
    """Every postmodifier holds one of these."""
    names = ("prepositions", "ambiguous", "relatives", "determiners")
    return frozenset({"than"}).union(*(_closed_classes()[name] for name in names))


def is_name_kind(kind: str) -> bool:
    """Whether a column holds names, as `brand_name` does."""
    words = re.findall("[a-z]+", _CAMEL.sub(" ", kind).lower())
    return not _closed_classes()["name_kinds"].isdisjoint(words)


def _has_complement(words: list[str]) -> bool:
    closed = _closed_classes()
    if len(words) < 3:
        return False
    # "hand-made in Italy" is judged by "made".
    word, link = words[0].rpartition("-")[2], words[1]
    if link == "than":
        # "less than perfect" is an adjective, and "taller than me" is not.
        return words[2] in closed["determiners"] or words[2] in closed["pronouns"]
    if _PRESENT_PARTICIPLE.fullmatch(word):
        return link in closed["prepositions"] or link in closed["determiners"]
    if link not in closed["prepositions"]:
        return False
    return word in closed["complemented"] or bool(_REGULAR_PARTICIPLE.fullmatch(word))


def _is_idiom(words: list[str]) -> bool:
    """Whether people put this before a head all the same: "over the counter"."""
    hyphenated = "-".join(words)
    lists = (word_list("premodifying"), word_list("premodifying_exceptions"))
    return any(hyphenated in idioms for idioms in lists)


@cache
def _closed_classes() -> dict[str, frozenset[str]]:
    path = Path(__file__).with_name("words") / "postmodifiers.toml"
    classes = tomllib.loads(path.read_text(encoding="utf-8"))
    return {name: frozenset(words.split()) for name, words in classes.items()}
