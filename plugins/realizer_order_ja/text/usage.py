"""What the corpora say of particular words."""

from functools import cache
from pathlib import Path

from realizer_order_ja.phrase import Phrase


def is_idiom(phrase: Phrase, head: Phrase) -> bool:
    return (
        phrase.bunsetsu == "1"
        and f"{phrase.word} {phrase.tail} {head.word}" in _entries("idioms")
    )


def is_intransitive(head: Phrase) -> bool:
    return "せる" not in head.voice and head.word in _entries("intransitives")


@cache
def _entries(name: str) -> frozenset[str]:
    lines = Path(__file__).with_name(f"{name}.txt").read_text("utf-8").splitlines()
    return frozenset(line for line in lines if not line.startswith("#"))
