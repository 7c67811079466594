"""Sorts the phrases of a tree into levels that can each be scored in one batch."""

from collections.abc import Iterator

from realizer_order.errors import InputError
from realizer_order.slots import Key, Phrase, Slots, read_slots

MAX_DEPTH = 32
MAX_PHRASES = 1000

#: Phrases that do not depend on each other, with their slots.
Level = list[tuple[Phrase, Slots]]


def levels(root: Slots, key: Key) -> list[Level]:
    """The phrases under `root`, leaves first. One that stands twice is listed once."""
    found: list[Level] = []
    heights: dict[int, int] = {}

    def height(phrase: Phrase, ancestors: tuple[int, ...]) -> int:
        if id(phrase) in ancestors:
            raise InputError(f"the phrase headed {phrase.head!r:.40} contains itself")
        if len(ancestors) + heights.get(id(phrase), 0) >= MAX_DEPTH:
            raise InputError(f"the tree is too deep: the limit is {MAX_DEPTH} levels")
        if id(phrase) not in heights:
            slots = _slots_of(phrase, key)
            path = (*ancestors, id(phrase))
            below = [height(child, path) for child in _phrases(slots)]
            heights[id(phrase)] = level = max(below, default=-1) + 1
            if len(heights) > MAX_PHRASES:
                raise InputError(f"too many phrases: the limit is {MAX_PHRASES:,}")
            if level == len(found):
                found.append([])
            found[level].append((phrase, slots))
        return heights[id(phrase)]

    for phrase in _phrases(root):
        height(phrase, ())
    return found


def _phrases(slots: Slots) -> Iterator[Phrase]:
    for values in slots.values:
        yield from (value for value in values if isinstance(value, Phrase))


def _slots_of(phrase: Phrase, key: Key) -> Slots:
    try:
        return read_slots(phrase.modifiers, key)
    except InputError as error:
        raise InputError(
            f"in the phrase headed {phrase.head!r:.40}: {error}"
        ) from error
