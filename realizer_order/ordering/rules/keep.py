"""Phrases to keep: neighbouring modifiers that stay together, despite other rules."""

from collections.abc import Iterable, Sequence
from itertools import combinations, pairwise

from realizer_order.kinds import fold

Pairs = set[tuple[int, int]]

_JOINERS = str.maketrans("", "", " ,、")


class KeptPhrases:
    """The phrases of `keep`."""

    def __init__(self, phrases: Iterable[str]) -> None:
        self._phrases = frozenset(map(_squeezed, phrases))

    def protect(
        self, ruled: Pairs, modifiers: Sequence[str], head: str | None
    ) -> Pairs:
        """The constraints, changed so that each phrase stays together.

        Pairs cannot say "next to", so every other modifier is tied to one side of a
        phrase: the side where it stands, unless a rule moves it. A phrase is an
        exception to any rule that would split it.
        """
        if not self._phrases:
            return ruled
        glued = self._glued([*modifiers, head] if head else modifiers)
        if not glued:
            return ruled
        size = len(modifiers)
        # A unit is a phrase or a lone modifier. The last unit is what is glued to the
        # head, and is often empty.
        cuts = [0, *(at + 1 for at in range(size + 1) if at not in glued)]
        *units, at_head = [
            range(start, min(end, size)) for start, end in pairwise(cuts)
        ]
        arranged = [*_arranged(units, ruled, at_head), at_head]
        order = [index for unit in arranged for index in unit]
        kept = glued | {at + 1 for at in glued}
        return {
            (a, b)
            for a, b in combinations(order, 2)
            if a in kept or b in kept or (a, b) in ruled
        }

    def _glued(self, texts: Sequence[str]) -> set[int]:
        """The places whose text is in one phrase with the next."""
        parts = [_squeezed(text) for text in texts]
        glued: set[int] = set()
        for start, end in combinations(range(len(parts) + 1), 2):
            if end - start > 1 and "".join(parts[start:end]) in self._phrases:
                glued.update(range(start, end - 1))
        return glued


def _arranged(units: list[range], ruled: Pairs, at_head: range) -> list[range]:
    """The units as they stand, but each after the modifiers ruled before it."""
    awaited = {}
    for unit in units:
        earlier = {a for a, b in ruled if b in unit}
        awaited[unit] = earlier.difference(unit, at_head)
    arranged = []
    while awaited:
        free = [unit for unit, earlier in awaited.items() if not earlier]
        # If none is free, a rule would split a phrase, and that phrase goes next.
        phrases = [unit for unit in awaited if len(unit) > 1]
        chosen = (free or phrases or list(awaited))[0]
        arranged.append(chosen)
        del awaited[chosen]
        for earlier in awaited.values():
            earlier.difference_update(chosen)
    return arranged


def _squeezed(text: str) -> str:
    """Without spaces and commas, so that it matches however a language joins it."""
    return fold(text).translate(_JOINERS)
