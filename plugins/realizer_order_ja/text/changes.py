"""The changes that the reader would make, and the tests of whether they keep the
meaning: the same heads, and no bond parted."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from realizer_order.kit.reader import Move
from realizer_order.plugin import Request
from realizer_order_ja.scorer import shipped_bonds
from realizer_order_ja.text.chunks import Chunk
from realizer_order_ja.text.modifiers import Modifier, by_head, is_whole, modifier
from realizer_order_ja.text.reader import Arcs, Parse, best_heads, shipped_reader

#: At most so many of a sentence's moves are looked into.
_MOST_MOVES = 4


class Change(NamedTuple):
    """The `later` phrases come before the `earlier` ones.

    They are `siblings` under one `head`, unless a phrase was stranded behind its own.
    `log_odds` are the reader's, against no edit. `doubt` is the highest chance, of any
    bunsetsu, that it has another head afterwards. `capture` is the highest chance that
    a phrase belongs to the one just after it, in either order.
    """

    parse: Parse
    earlier: Sequence[Modifier]
    later: Sequence[Modifier]
    siblings: Sequence[Modifier]
    head: int
    log_odds: float
    doubt: float
    capture: float

    @property
    def is_stranded(self) -> bool:
        return self.head == self.earlier[-1].root

    @property
    def passed(self) -> list[Chunk]:
        """The bunsetsu that come to the front."""
        return [chunk for each in self.later for chunk in each.chunks]


def changes(parses: Sequence[Parse], least: float) -> Iterator[Change]:
    """The moves that lift whole subtrees, from the `least` log-odds."""
    moves = [
        (parse, move)
        for parse in parses
        for move, log_odds in parse.moves[:_MOST_MOVES]
        if log_odds > least or _may_restore_a_bond(parse, move)
    ]
    results = shipped_reader().arcs_after(moves)
    for (parse, move), arcs in zip(moves, results, strict=True):
        if change := _change(parse, move, arcs):
            yield change


def doubt(before: Arcs, after: Arcs, places: Sequence[int]) -> float:
    """The most probability that any bunsetsu's heads lose.

    The rows are the old bunsetsu, and `places` their new ones, as the columns are.
    Heads in a bunsetsu's own unbroken stretch count as one: no move bears on them.
    """
    stretches = np.cumsum(~np.isin(np.diff(places, prepend=0), (0, 1)))
    becomes = np.eye(after.shape[1])[places]
    is_near = (stretches == stretches[:, None]) @ becomes > 0
    lost = before @ becomes - after
    near, far = (lost * is_near).sum(axis=1), (lost * ~is_near).clip(0).sum(axis=1)
    return float((near.clip(0) + far).max())


def _may_restore_a_bond(parse: Parse, move: Move) -> bool:
    """Corpora have too few reversed ranges and bare figures to teach the reader."""
    first, second = parse.chunks[move.middle - 1], parse.chunks[move.end - 1]
    return second.tail == "から" or (first.text[0].isdigit() and not first.tail)


def _change(parse: Parse, move: Move, arcs: Arcs) -> Change | None:
    """The tree is that of the mended sentence, since disorder misleads any reader."""
    start, middle, end = move
    order = move.order(len(arcs))
    mended = best_heads(arcs[order][:, order])
    heads = [[*order, -1][mended[at]] for at in move.inverse().order(len(arcs))]
    if any(start <= head < end for head in heads[:start]) and heads[end - 1] >= end:
        return None
    head = heads[end - 1]
    if head == middle - 1:
        siblings = []
        earlier = [modifier(parse, start, middle - 1)]
        later = [modifier(parse, middle, end - 1)]
    else:
        siblings = by_head(parse, heads).get(head, []) if head >= end else []
        earlier = [each for each in siblings if start <= each.root < middle]
        later = [each for each in siblings if middle <= each.root < end]
    run = [*earlier, *later]
    covered = [at for each in run for at in range(each.first, each.root + 1)]
    if not (earlier and covered == list(range(start, end))):
        return None
    if not all(is_whole(parse, each, leads=each is run[0]) for each in run):
        return None
    before = parse.arcs.copy()
    if earlier[-1].last.modifies_noun and len(later[0].chunks) > 1:
        # Here the rule `may_modify_the_next` knows more than the reader.
        before[earlier[-1].root] = arcs[earlier[-1].root]
    captures = [arcs[each.root, start:middle].sum() for each in later if siblings]
    captures += [before[each.root, middle:end].sum() for each in earlier]
    unsure = doubt(before, arcs[:, order], move.inverse().order(len(arcs)))
    figures = dict(parse.moves)[move], unsure, max(captures)
    return Change(parse, earlier, later, siblings, head, *figures)


def bonds_changed(change: Change) -> tuple[bool, list[tuple[str, str, str]]]:
    """Whether a bond is left apart, and the name and words of each that it mends."""
    siblings, size = change.siblings, len(change.siblings)
    if change.is_stranded:
        return False, []
    texts = [*(each.text for each in siblings), change.parse.chunks[change.head].text]
    start = siblings.index(change.earlier[0])
    middle = start + len(change.earlier)
    order = Move(start, middle, middle + len(change.later)).order(size + 1)
    old, new = set(pairwise(range(size + 1))), set(pairwise(order))
    bonds = shipped_bonds().find(Request(tuple(texts[:-1]), texts[-1]))
    restored = [
        (name, texts[a], texts[b]) for a, b, name in bonds if (a, b) in new - old
    ]
    moved = range(start, middle + len(change.later))
    apart = ((a, b) for a, b, _ in bonds if (a, b) not in new)
    return any((a, b) in old or a in moved or b in moved for a, b in apart), restored
