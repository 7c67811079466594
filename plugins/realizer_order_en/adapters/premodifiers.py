"""What both adapters share: from the words before a noun to the units that may move, and their order."""

import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from realizer_order import InputError, Orderer

_WORDS = tomllib.loads(Path(__file__).with_name("function_words.toml").read_text(encoding="utf-8"))
_CONJUNCTIONS, _INTENSIFIERS, _FIXED = (frozenset(_WORDS[key]) for key in ("conjunctions", "intensifiers", "fixed"))
_FIXED_ENDINGS = ("'s", "’s", "s'", "s’", ",", ";", ":")


class Part(NamedTuple):
    """One of a host's elements. With no text it keeps its place, and nothing crosses it.

    `link` ties it to the next one: a space for an adverb, or a hyphen.
    """

    text: str | None
    link: str = ""


class Unit(NamedTuple):
    """Parts that move together."""

    indices: list[int]
    text: str


def arrange(orderer: Orderer, parts: Sequence[Part], head: str | None) -> list[tuple[Unit, Unit]]:
    """Each unit that was ordered, from left to right, with the unit that takes its place."""
    if any(part.text in _CONJUNCTIONS for part in parts):
        return []
    runs = list(_runs(parts))
    places: list[tuple[Unit, Unit]] = []
    for run in runs:
        if len(run) > 1:
            try:
                # What stands before a possessive or a numeral need not describe the head.
                places += zip(run, orderer.order(run, head if run is runs[-1] else None, key=_text), strict=True)
            except InputError:
                continue  # A foreign script or too many modifiers: the host still has to say them.
    return places


def sources(places: Sequence[tuple[Unit, Unit]]) -> dict[int, int]:
    """For each index, that of the part which goes there."""
    slots = [index for old, _ in places for index in old.indices]
    return dict(zip(slots, [index for _, new in places for index in new.indices], strict=True))


def _runs(parts: Sequence[Part]) -> Iterator[list[Unit]]:
    """The stretches between parts that keep their place."""
    run: list[Unit] = []
    indices: list[int] = []
    opening = ""
    for index, (text, link) in enumerate(parts):
        if text is not None and not text.strip():
            continue
        if text is None or (link != "-" and _is_fixed(text)):
            yield run
            run, indices, opening = [], [], ""
        elif link or text.lower() in _INTENSIFIERS:
            indices.append(index)
            opening += text + (link or " ")
        else:
            run.append(Unit([*indices, index], opening + text))
            indices, opening = [], ""
    yield run


def _is_fixed(text: str) -> bool:
    last = text.split()[-1].lower()
    if last.isalpha():
        return last in _FIXED
    is_numeral = all(word in _FIXED for word in last.split("-")) or not any(map(str.isalpha, text))
    return is_numeral or last.endswith(_FIXED_ENDINGS)


def _text(unit: Unit) -> str:
    return unit.text
