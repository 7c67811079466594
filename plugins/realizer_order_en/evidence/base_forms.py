"""Reduces plurals, comparatives and superlatives to their base forms."""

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
    """In lower case, with one spelling of apostrophes, hyphens and spaces."""
    return " ".join(
        unit.lower().replace("’", "'").replace("‐", "-").replace("‑", "-").split()
    )


def base_forms(labelled: Counter[tuple[str, str]]) -> dict[str, str]:
    """The words that are mostly inflected forms, each with its commonest base.

    `labelled` counts (folded word, label). There are no tags at run time, so a spelling
    is reduced always or never.
    """
    usual = {
        word: label for (word, label), _ in reversed(labelled.most_common()) if label
    }
    forms = {}
    for word, label in usual.items():
        if label not in _BASE_LABELS:
            continue
        base_label = _BASE_LABELS[label]
        counts = {base: labelled[base, base_label] for base in _guesses(word, label)}
        attested = [base for base, count in counts.items() if count]
        if bases := [base for base in attested if usual[base] not in _BASE_LABELS]:
            forms[word] = max(bases, key=counts.__getitem__)
    return forms


def known_forms(unit: str, known: Container[str]) -> list[str]:
    """What may stand for a unit, best first: itself, its last word, its last part."""
    whole = fold(unit)
    last = whole.rpartition(" ")[2]
    found = []
    for text in dict.fromkeys([whole, last, *_PART.findall(last)[-1:]]):
        bases = (base for label in _BASE_LABELS for base in _guesses(text, label))
        form = text if text in known else next(filter(known.__contains__, bases), None)
        if form is not None:
            found.append(form)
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
