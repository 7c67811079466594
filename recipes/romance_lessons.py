"""Made-up names of items and products, of which the corpora have few.

The words and their order are in romance_lessons.toml.
"""

import random
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from realizer_order.plugin import Example

DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text("utf-8"))
#: Each list of nouns, and whether they are feminine and plural.
NOUNS = {
    "masculine_nouns": (False, False),
    "feminine_nouns": (True, False),
    "masculine_plurals": (False, True),
    "feminine_plurals": (True, True),
}
#: A game's item has no brand, and a shop's product no curse.
GAME_ONLY = {"magic", "epithet"}
SHOP_ONLY = {"brand", "model", "audience", "size", "measure", "pack", "feature"}


def items(text: str) -> list[str]:
    """The entries of a list. "1,5 L" is one."""
    return re.split(r",\s+", text.strip())


def inflected(entry: str, rules: dict, is_feminine: bool, is_plural: bool) -> str:
    """An adjective that agrees with its noun. One marked "=" never changes."""
    if entry.startswith("="):
        return entry[1:]
    word, _, feminine = entry.partition("/")
    if is_feminine:
        word = feminine or rewritten(word, rules["feminine"])
    return rewritten(word, rules["plural"]) if is_plural else word


def rewritten(word: str, rules: list[str]) -> str:
    """By the first rule that fits."""
    pairs = (rule.split(" > ") for rule in rules)
    return next(m.expand(new) for old, new in pairs if (m := re.fullmatch(old, word)))


def senses(lang: str) -> Iterator[Example]:
    """Adjectives of two meanings, each on its usual side of some heads."""
    for adjective, heads in DATA["senses"][lang].items():
        for before, side in zip((1, 0), heads.split("|"), strict=True):
            yield from (
                Example((adjective,), head, before=before) for head in side.split()
            )


def lessons(lang: str, count: int) -> Iterator[Example]:
    """Phrases of one to four modifiers: lists, records and titles."""
    draw, data, slots = random.Random(0), DATA["shared"] | DATA[lang], DATA["slots"]
    words = {slot: items(data[slot]) for slot in slots if slot in data}
    nouns = [(noun, *NOUNS[name]) for name in NOUNS for noun in items(data[name])]
    for _ in range(count):
        noun, is_feminine, is_plural = draw.choice(nouns)
        is_shop = draw.random() < 0.5
        offered = [x for x in words if x not in (GAME_ONLY if is_shop else SHOP_ONLY)]
        # A slot with more words is drawn more often, so that each word is seen.
        weights = [len(words[slot]) + 10 for slot in offered]
        chosen = draw.choices(offered, weights, k=draw.choice([1, 2, 2, 2, 3, 3]))
        said = {slot: draw.choice(words[slot]) for slot in chosen}
        for slot in said.keys() & DATA["inflected"]:
            said[slot] = inflected(said[slot], data, is_feminine, is_plural)
        head, _, bound = noun.partition(" ")
        if bound and draw.random() < 0.8:
            said["bound"] = bound
        elif bound:
            head = noun
        order = sorted(said, key=slots.index)
        kinds = tuple(draw.choice(items(DATA["kinds"][slot])) for slot in order)
        is_record = draw.random() < 0.4 and len(set(kinds)) == len(kinds)
        yield Example(
            tuple(said[slot] for slot in order),
            head,
            kinds=kinds if is_record else (),
            before=sum(slots.index(slot) < slots.index("HEAD") for slot in order),
            style="title" if is_record and is_shop and draw.random() < 0.5 else None,
        )
