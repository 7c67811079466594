"""A new order for some neighbouring modifiers, found by the reader."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import accumulate, combinations, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit.reader import Move
from realizer_order_ja.text.heads import best_heads
from realizer_order_ja.text.modifiers import Modifier, is_whole, modifiers_of
from realizer_order_ja.text.reading import Opinion, Parse
from realizer_order_ja.text.roles import WIDE, role_of

#: At most so many of a sentence's moves are looked into, from these log-odds.
_MOST_MOVES = 4
_LEAST_LOG_ODDS = -3.5
#: An arc that is ruled out gets less than any probability.
_IMPOSSIBLE = -1.0


class Rearrangement(NamedTuple):
    """`order` is for `modifiers`, which are a run of the `siblings` under `head`.

    `log_odds` are the reader's, against leaving the sentence as it is. `arcs[a, b]` is
    its probability that a depends on b, in the order that makes this the likelier.
    """

    reading: Parse
    head: int
    siblings: Sequence[Modifier]
    modifiers: Sequence[Modifier]
    order: tuple[int, ...]
    log_odds: float
    arcs: NDArray[np.float64]

    def turned(self) -> Iterator[tuple[Modifier, Modifier]]:
        """The pairs that change places, each in its old order."""
        for later, earlier in combinations(self.order, 2):
            if earlier < later:
                yield self.modifiers[earlier], self.modifiers[later]

    def following(self) -> Modifier | None:
        """The sibling after the run, unless a comma parts them."""
        last = self.modifiers[-1]
        after = (other for other in self.siblings if other.first == last.root + 1)
        return None if last.last.gap else next(after, None)

    def bunsetsu_order(self) -> list[int]:
        """The old place of each of the sentence's bunsetsu in the new order."""
        places = list(range(self.modifiers[0].first))
        for index in self.order:
            modifier = self.modifiers[index]
            places += range(modifier.first, modifier.root + 1)
        return places + list(range(len(places), len(self.reading.chunks)))


def likely_moves(reading: Parse) -> Iterator[Move]:
    """The moves for which it is worth reading the sentence again."""
    for move, log_odds in islice(reading.opinion.moves.items(), _MOST_MOVES):
        if log_odds > _LEAST_LOG_ODDS:
            yield move


def rearrangement(reading: Parse, move: Move, mended: Opinion) -> Rearrangement | None:
    """The move as a swap of subtrees, if each of them can be lifted out whole.

    The tree is that of the `mended` sentence, since a phrase that is out of place
    misleads any reader.
    """
    size = len(reading.chunks)
    if move.end == size:
        return None
    order = move.order(size)
    is_wide = role_of(reading.chunks[move.end - 1]) in WIDE
    heads, old_places = [-1] * size, [*order, -1]
    for at, head in enumerate(_as_siblings(mended.arcs, move.inverse(), is_wide)):
        heads[old_places[at]] = old_places[head]

    reading, head = replace(reading, heads=heads), heads[move.end - 1]
    siblings = modifiers_of(reading, head)
    run = [each for each in siblings if move.start <= each.root < move.end]
    if not all(is_whole(reading, modifier) for modifier in run):
        return None
    if any(modifier.opens for modifier in run[1:]):
        return None
    split = sum(modifier.root < move.middle for modifier in run)
    new_places = np.argsort(order)
    return Rearrangement(
        reading,
        head,
        siblings,
        run,
        order=(*range(split, len(run)), *range(split)),
        log_odds=reading.opinion.moves[move],
        arcs=np.maximum(reading.opinion.arcs, mended.arcs[new_places][:, new_places]),
    )


def _as_siblings(arcs: NDArray[np.float64], spans: Move, is_wide: bool) -> list[int]:
    """The best heads under which both spans are whole subtrees of one bunsetsu.

    If the first `is_wide`, it has no say in which bunsetsu that is.
    """
    start, middle, end = spans
    heads = best_heads(arcs)
    possible = [end]
    while heads[possible[-1]] >= 0:
        possible.append(heads[possible[-1]])
    roots = [end - 1] if is_wide else [middle - 1, end - 1]
    head = max(possible, key=lambda each: arcs[roots, each].prod())

    allowed = arcs.copy()
    allowed[:start, start:end] = _IMPOSSIBLE
    allowed[start:middle, middle:] = _IMPOSSIBLE
    allowed[middle:end, end:] = _IMPOSSIBLE
    allowed[start:end, head] = arcs[start:end, head:].sum(axis=1)
    return best_heads(allowed)


def continued(change: Rearrangement, mended: Opinion) -> Rearrangement | None:
    """The change with one more move among its modifiers, if the reader, having read the
    mended sentence, would rather make that move than not."""
    sizes = (len(change.modifiers[index].chunks) for index in change.order)
    edges = list(accumulate(sizes, initial=change.modifiers[0].first))
    turned = len(list(change.turned()))
    for move, log_odds in mended.moves.items():
        if log_odds > 0 and set(move) <= set(edges):
            places = Move(*map(edges.index, move)).order(len(change.order))
            longer = change._replace(
                order=tuple(change.order[place] for place in places),
                log_odds=change.log_odds + log_odds,
            )
            if len(list(longer.turned())) > turned:
                return longer
    return None
