"""Plurals, comparatives and superlatives reduced to base forms, and the way back from a
unit to known words."""

import re
import tomllib
from collections import Counter
from collections.abc import Container, Iterator, Mapping
from functools import cache
from pathlib import Path

from realizer_order_en.plurals import singulars

_PART = re.compile(r"[^ /-]+")
# A comparative's or superlative's ending, and the base's. The likelier reading comes
# first: "later" is not "lat".
_DEGREES = [
    (re.compile(r"(?<=..)i(?:er|est)$"), "y"),
    (re.compile(r"(?<=...)(?:er|est)$"), "e"),
    (re.compile(r"(?<=...)(?:er|est)$"), ""),
    (re.compile(r"(?<=..([b-t]))\1(?:er|est)$"), ""),
]
_BASE_LABELS = {"C": "J", "S": "N"}


def fold(unit: str) -> str:
    return " ".join(
        unit.lower().replace("’", "'").replace("‐", "-").replace("‑", "-").split()
    )


def base_forms(labelled: Counter[tuple[str, str]]) -> dict[str, str]:
    """From counts of (folded word, label): the words that are mostly inflected forms,
    with their commonest base.

    There are no tags at run time, so a spelling is reduced always or never.
    """
    usual = {
        word: label for (word, label), _ in reversed(labelled.most_common()) if label
    }
    forms = {}
    for word, label in usual.items():
        if label in _BASE_LABELS:
            counts = {
                base: labelled[base, _BASE_LABELS[label]]
                for base in _guesses(word, label)
            }
            if bases := [
                base
                for base, count in counts.items()
                if count and usual[base] not in _BASE_LABELS
            ]:
                forms[word] = max(bases, key=counts.__getitem__)
    return forms


def known_forms(unit: str, known: Container[str]) -> list[str]:
    """What may stand for a unit, best first: itself, its last word, and the last part
    of that."""
    whole = fold(unit)
    last = whole.rpartition(" ")[2]
    found = []
    for text in dict.fromkeys([whole, last, *_PART.findall(last)[-1:]]):
        if text in known:
            found.append(text)
        else:
            found += [
                base
                for label in _BASE_LABELS
                for base in _guesses(text, label)
                if base in known
            ][:1]
    return found


def _guesses(word: str, label: str) -> Iterator[str]:
    if word in _irregular():
        yield _irregular()[word]
    if label == "S":
        yield from singulars(word)
        return
    for ending, replacement in _DEGREES:
        if match := ending.search(word, max(len(word) - 4, 0)):
            yield word[: match.start()] + replacement


@cache
def _irregular() -> Mapping[str, str]:
    return tomllib.loads(
        Path(__file__).with_name("irregular.toml").read_text(encoding="utf-8")
    )
