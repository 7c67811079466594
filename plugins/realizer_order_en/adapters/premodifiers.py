"""What both adapters share: the units that may move before a noun, and their order.

This runs for every noun phrase, so it keeps to plain tuples and lets an ordinary word
through first.
"""

from collections.abc import Sequence
from operator import itemgetter

from realizer_order import InputError, Orderer
from realizer_order_en.function_words import CONJUNCTIONS, FIXED, INTENSIFIERS, is_fixed

_FUNCTION_WORDS = CONJUNCTIONS | INTENSIFIERS | FIXED
_TEXT = itemgetter(1)

#: The text of one of a host's elements, and what ties it to the next: a space for an
#: adverb, a hyphen, or nothing.
Part = tuple[str | None, str]
#: A part that keeps its place, and that nothing crosses.
BARRIER: Part = (None, "")
#: The indices of parts that move together, and their text.
Unit = tuple[list[int], str]


def arrange(
    orderer: Orderer, parts: Sequence[Part], head: str | None
) -> tuple[list[Unit], list[Unit]]:
    """The units that were ordered, as given and in their new order."""
    given: list[Unit] = []
    ordered: list[Unit] = []
    runs = _runs(parts)
    for run in runs:
        if len(run) > 1:
            try:
                # What stands before a possessive or a numeral need not describe the
                # head.
                ordered += orderer.order(
                    run, head if run is runs[-1] else None, key=_TEXT
                )
            except InputError:
                # A foreign script, or too many: the host still has to say them.
                continue
            given += run
    return given, ordered


def moves(given: Sequence[Unit], ordered: Sequence[Unit]) -> list[tuple[int, int]]:
    """Each index of the given units, with that of the part which goes there."""
    slots: list[int] = []
    sources: list[int] = []
    for (old, _), (new, _) in zip(given, ordered, strict=True):
        slots += old
        sources += new
    return list(zip(slots, sources, strict=True))


def _runs(parts: Sequence[Part]) -> list[list[Unit]]:
    """The stretches between parts that keep their place; none for a coordination."""
    runs: list[list[Unit]] = [[]]
    indices: list[int] = []
    opening = ""
    for index, (text, link) in enumerate(parts):
        if text is not None and (not text.isalpha() or text.lower() in _FUNCTION_WORDS):
            word = text.strip().lower()
            if not word:
                continue
            if word in CONJUNCTIONS:
                return []
            if word in INTENSIFIERS:
                link = link or " "
            elif link != "-" and is_fixed(word):
                text = None
        if text is None:
            runs.append([])
        else:
            indices.append(index)
            if link:
                opening += text + link
                continue
            runs[-1].append((indices, opening + text))
        indices, opening = [], ""
    return runs
