"""What both adapters share: the units that may move before a noun, and their order.

This runs for every noun phrase, so it keeps to plain tuples and lets an ordinary word
through first.
"""

from collections.abc import Sequence
from operator import itemgetter

from realizer_order import InputError, Orderer
from realizer_order_en.function_words import (
    CONJUNCTIONS,
    FIXED,
    INTENSIFIERS,
    is_fixed,
    is_numeral,
)
from realizer_order_en.lexicon import listed_classes

_FUNCTION_WORDS = CONJUNCTIONS | INTENSIFIERS | FIXED
#: After a word of these classes, a numeral may be a label: "type 2", "Windows 11".
_LABELLED = {"type", "brand", "purpose"}
_TEXT = itemgetter(1)

#: The text of one of a host's elements, and what follows it: a space or a hyphen, which
#: tie it to the next, a comma, or nothing.
Part = tuple[str | None, str]
#: A part that keeps its place, and that nothing crosses.
BARRIER: Part = (None, "")
#: The indices of parts that move together, and their text.
Unit = tuple[list[int], str]
#: The indices of a unit, those of the unit that takes its place, and whether a comma
#: follows there. None leaves the comma to the host.
Place = tuple[list[int], list[int], bool | None]


class Arranger:
    """An adapter's orderers and options."""

    def __init__(
        self,
        orderer: Orderer | None,
        min_confidence: float,
        commas: bool,
        french: Orderer | None = None,
    ) -> None:
        self._orderer = Orderer() if orderer is None else orderer
        if not isinstance(self._orderer, Orderer) or self._orderer.lang != "en":
            raise InputError(f"an adapter needs an English Orderer, not {orderer!r}")
        # A bad value raises now. While the host is speaking, nothing may.
        self._orderer.order([], min_confidence=min_confidence)
        self.min_confidence, self.commas = min_confidence, commas
        self._french = french

    @property
    def french(self) -> Orderer:
        """Loaded by the first French phrase."""
        self._french = self._french or Orderer("fr")
        return self._french

    def places(self, parts: Sequence[Part], head: str | None) -> list[Place]:
        """One for each unit that was ordered."""
        places: list[Place] = []
        runs = _runs(parts)
        for run in runs:
            if len(run) < 2:
                continue
            # What stands before a possessive need not describe the head.
            own_head = head if run is runs[-1] else None
            try:
                ordered = self._orderer.order(
                    run, own_head, key=_TEXT, min_confidence=self.min_confidence
                )
            except InputError:
                # A foreign script, or too many: the host still has to say them.
                continue
            commas: list[bool | None] = [None] * len(run)
            if self.commas:
                from realizer_order_en.wording.commas import shipped_commas

                commas[:-1] = shipped_commas().place([*map(_TEXT, ordered)], own_head)
            for (old, _), (new, _), comma in zip(run, ordered, commas, strict=True):
                places.append((old, new, comma))
        return places


def moves(places: Sequence[Place]) -> dict[int, int]:
    """Each index of the ordered units, with that of the part which goes there."""
    slots = [index for old, _, _ in places for index in old]
    sources = [index for _, new, _ in places for index in new]
    return dict(zip(slots, sources, strict=True))


def _runs(parts: Sequence[Part]) -> list[list[Unit]]:
    """The stretches between parts that keep their place; none for a list of choices."""
    runs: list[list[Unit]] = [[]]
    indices: list[int] = []
    opening = ""
    for index, (text, link) in enumerate(parts):
        if text is not None and (not text.isalpha() or text.lower() in _FUNCTION_WORDS):
            word = text.strip().lower()
            if not word:
                continue
            if word in CONJUNCTIONS:
                # In "wooden, red and big", all three are coordinated.
                if indices or not runs[-1] or any(end == "," for _, end in parts):
                    return []
                indices, opening = runs[-1].pop()
                opening, link = f"{opening} ", " "
            elif word in INTENSIFIERS:
                link = link.strip(",") or " "
            elif link != "-" and is_numeral(word):
                text, link = _numeral(parts, index, opening)
            elif link != "-" and is_fixed(word):
                text = None
        if text is None:
            runs.append([])
        else:
            indices.append(index)
            if link.strip(","):
                opening += text + link
                continue
            runs[-1].append((indices, opening + text))
        indices, opening = [], ""
    return runs


def _numeral(parts: Sequence[Part], index: int, opening: str) -> Part:
    """A numeral moves with a further numeral or a unit of measure: "5 inch"."""
    text = parts[index][0]
    if index and not opening and (before := parts[index - 1][0]):
        classes = listed_classes(before)
        if not classes or classes[0] in _LABELLED:
            return BARRIER
    after = parts[index + 1][0] if index + 1 < len(parts) else None
    is_tied = after and (is_numeral(after) or listed_classes(f"2 {after}"))
    return text, " " if is_tied else ""
