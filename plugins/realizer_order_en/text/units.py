"""Joins the premodifiers of a noun phrase into the units that move whole."""

from collections.abc import Sequence
from typing import NamedTuple

from realizer_order_en.text.lexicon import Lexicon
from realizer_order_en.words import word_list

ADJECTIVES, NOUNS = "JCV", "NSPE"


class Word(NamedTuple):
    """`lower` is in lower case.

    `name` says that its capital is its own. A word of an entity has the tag E.
    """

    text: str
    lower: str
    tag: str
    name: bool
    start: int
    end: int


def units(words: Sequence[Word], lexicon: Lexicon) -> list[list[Word]]:
    """Commas between units are left out."""
    found: list[list[Word]] = []
    for at, word in enumerate(words):
        word = _retagged(word, at > 0 and words[at - 1].tag == "M", lexicon)
        if word.tag == ",":
            continue
        if at and words[at - 1].tag != "," and _belongs(found[-1], word, lexicon):
            found[-1].append(word)
        else:
            found.append([word])
    return found


def _retagged(word: Word, counted: bool, lexicon: Lexicon) -> Word:
    """A tagger takes an adjective that stands in a noun's place for a noun.

    A measure acts as an adjective.
    """
    if word.tag not in "NSP" or word.lower in word_list("materials"):
        return word
    left, hyphen, right = word.lower.rpartition("-")
    measure = (
        (counted or bool(hyphen)) and right in word_list("measures") and left != "half"
    )
    adjective = (
        measure
        or word.lower in lexicon.adjectives
        or word.lower in word_list("colours")
    )
    return word._replace(tag="J") if adjective else word


def _belongs(unit: Sequence[Word], word: Word, lexicon: Lexicon) -> bool:
    last = unit[-1]
    if (
        last.tag in "R&M"
        or word.tag == "&"
        or last.lower in word_list("degree") - {"pretty", "real"}
    ):
        return True
    if last.name and word.name:
        return True
    if word.lower in word_list("colours") and (
        last.lower in word_list("shades") or last.lower in word_list("colours")
    ):
        return True
    if f"{last.lower} {word.lower}" in lexicon.hyphenated:
        return True
    if word.lower in word_list("materials") and last.lower in word_list("finishes"):
        return True
    if word.tag in NOUNS:
        # Which of several nouns modifies which is a matter of meaning, so they stay as
        # they are.
        return last.tag in NOUNS or lexicon.is_compound(last.lower, word.lower)
    # "rock hard", "squeaky clean", "lemon yellow"; but a material before a colour is an
    # attribute of its own
    likens = last.tag in NOUNS or last.lower in word_list("intensifiers")
    tinted = word.lower in word_list("colours") and last.lower not in word_list(
        "materials"
    )
    if likens and (tinted or word.lower in word_list("similes")):
        return True
    # "6 foot tall"; "family owned", "sugar free"
    measured = (
        len(unit) > 1 and unit[-2].tag == "M" and word.lower in word_list("dimensions")
    )
    return measured or (
        last.tag in NOUNS and (word.tag == "V" or word.lower in lexicon.bound)
    )
