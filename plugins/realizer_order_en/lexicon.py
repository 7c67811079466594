"""The classes of English modifiers, as words/lexicon.txt lists them."""

import re
from functools import cache
from pathlib import Path

#: Each class, in the order in which grammars stack them, and what it holds.
CLASSES = {
    "determiner": "the, my, every",
    "scope": "changes what the rest means: fake, former, alleged, first",
    "position": "picks one out from others: other, next, upper, leftmost",
    "number": "three, several",
    "opinion": "a judgement or a temper: lovely, useful, greedy",
    "size": "huge, tall, extra-large",
    "quality": "a physical quality or state: rusty, soft, hot, waterproof",
    "age": "old, brand-new, medieval",
    "shape": "round, crooked, heart-shaped",
    "time": "how often or how long: daily, chronic, sudden",
    "shade": "can name a shade of the colour after it: pale, navy, lime",
    "colour": "red, dark blue",
    "pattern": "striped, floral",
    "participle": "what was done to it, or what it does: carved, smoked, flying",
    "origin": "French, northern, elven",
    "brand": "Nike",
    "material": "oak, stainless steel",
    "type": "the sort of thing: medical, wireless, strawberry, long-sleeved",
    "purpose": "what it is for: hiking, kitchen",
}
#: A year is left as it is.
_FIGURE = re.compile(r"(?<!\d)\d{1,3}(?!\d)(?:[.,]\d+)*")


def listed_classes(modifier: str) -> tuple[str, ...]:
    """The classes of a word or a unit, the likeliest first; none if it is not listed.

    Capitals make no difference, nor does a hyphen for a space, or one figure for
    another.
    """
    return _by_key().get(_key(modifier), ())


@cache
def entries() -> dict[str, tuple[str, ...]]:
    """Each listed modifier as it is usually written, and its classes."""
    text = (Path(__file__).with_name("words") / "lexicon.txt").read_text("utf-8")
    found: dict[str, tuple[str, ...]] = {}
    for section in text.split("\n[")[1:]:
        heading, words = section.split("]")
        modifiers = (word.replace("_", " ") for word in words.split())
        found |= dict.fromkeys(modifiers, tuple(heading.split()))
    return found


@cache
def _by_key() -> dict[str, tuple[str, ...]]:
    return {_key(modifier): classes for modifier, classes in entries().items()}


def _key(modifier: str) -> str:
    text = _FIGURE.sub("0", modifier.lower())
    return " ".join(text.replace("-", " ").replace("’", "'").split())
