"""Puts a sentence's bunsetsu in a wrong order that keeps their heads."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import hash_text
from realizer_order.kit.reader import Move
from realizer_order_ja.text.chunks import COLUMNS

#: The longest spans of a move, in bunsetsu: the shorter one, and the longer.
SHORTER, LONGER = 3, 12
#: How often a phrase passes two or more others, beside 1 for its neighbour.
LONG_MOVE = 0.2
#: How often a move involves a comma. With one, most orders read well enough.
WITH_COMMA = 0.4
#: How often such a comma is left out, stays where it was, or goes with its phrase.
COMMA_FATES = (0.6, 0.25, 0.15)


#: How often a phrase is left after the last verb, a modifier after its noun, and the
#: start of a range after its end. Machine translation and templates do these.
AFTER_VERB, AFTER_NOUN, AFTER_END = 0.03, 0.06, 1.0


class Ending(IntEnum):
    """What the lessons need to know of a bunsetsu."""

    OTHER = 0
    ADNOMINAL = 1
    CASE = 2
    #: These two are cases too.
    START = 3
    END = 4


_ENDINGS = {
    Ending.ADNOMINAL: "tail=の tail=な tag=連体詞 tag=形容詞-一般連体形",
    Ending.CASE: "tail=を tail=が tail=は tail=で tail=には",
    Ending.START: "tail=から",
    Ending.END: "tail=まで tail=に tail=へ tail=までに tail=にかけて word=掛ける",
}


class Sibling(NamedTuple):
    """A subtree: the bunsetsu from `start` up to `end`."""

    start: int
    end: int


def sibling_runs(
    heads: Sequence[int], conjuncts: Sequence[bool]
) -> Iterator[list[Sibling]]:
    """Neighbouring subtrees of one head. A conjunct or a broken one parts them."""
    firsts = list(range(len(heads)))
    sizes = [1] * len(heads)
    runs: dict[int, list[Sibling]] = {}
    for at, head in enumerate(heads):
        if head <= at:
            continue
        firsts[head] = min(firsts[head], firsts[at])
        sizes[head] += sizes[at]
        if conjuncts[at] or sizes[at] != at + 1 - firsts[at]:
            continue
        run = runs.setdefault(head, [])
        if run and run[-1].end != firsts[at]:
            yield run
            run = runs[head] = []
        run.append(Sibling(firsts[at], at + 1))
    yield from runs.values()


def weighted_moves(
    heads: Sequence[int], conjuncts: Sequence[bool], commas: Sequence[bool]
) -> dict[Move, float]:
    """Each way to move one subtree past its siblings, and how often to take it."""
    moves = {}
    for run in sibling_runs(heads, conjuncts):
        for place, first in enumerate(run):
            for passed, last in enumerate(run[place + 1 : place + 4], 1):
                for middle in {first.end, last.start}:
                    shorter, longer = sorted((middle - first.start, last.end - middle))
                    if shorter > SHORTER or longer > LONGER:
                        continue
                    weight = 1.0 if passed == 1 else LONG_MOVE / (passed - 1)
                    if commas[middle - 1] or commas[last.end - 1]:
                        weight *= WITH_COMMA
                    moves[Move(first.start, middle, last.end)] = weight
    return moves


def endings(codes: NDArray[np.uint32]) -> NDArray[np.int8]:
    """The `Ending` of each bunsetsu, from the hashes of its features."""
    columns = [1 + COLUMNS.index(name) for name in ("word", "tag", "tail")]
    found = np.zeros(len(codes), np.int8)
    for ending, names in _ENDINGS.items():
        hashes = [hash_text(name) for name in names.split()]
        found[np.isin(codes[:, columns], hashes).any(axis=1)] = ending
    return found


def stranding_moves(heads: Sequence[int], endings: Sequence[int]) -> dict[Move, float]:
    """Each way to leave a subtree behind its own head, and how often to take it."""
    moves = {}
    firsts = list(range(len(heads)))
    for at, head in enumerate(heads):
        if head <= at:
            continue
        firsts[head] = min(firsts[head], firsts[at])
        shorter, longer = sorted((at + 1 - firsts[at], head - at))
        if shorter > SHORTER or longer > LONGER:
            continue
        move = Move(firsts[at], at + 1, head + 1)
        before_verb = endings[head] >= Ending.CASE and heads[head] == head + 1
        if head == len(heads) - 1:
            if endings[at] >= Ending.CASE and endings[head] == Ending.OTHER:
                moves[move] = AFTER_VERB
        elif (endings[at], endings[head]) == (Ending.START, Ending.END):
            moves[move] = AFTER_END
        elif endings[at] == Ending.ADNOMINAL and head == at + 1 and before_verb:
            moves[move] = AFTER_NOUN
    return moves


def commas_after(
    move: Move, commas: Sequence[bool], random: np.random.Generator
) -> list[bool]:
    """Whether a comma follows each bunsetsu after the move, still in the old order."""
    first, second = move.middle - 1, move.end - 1
    changed = list(commas)
    if commas[first] or commas[second]:
        fates = (
            (False, False),
            (commas[second], commas[first]),
            (commas[first], commas[second]),
        )
        changed[first], changed[second] = fates[random.choice(3, p=COMMA_FATES)]
    return changed
