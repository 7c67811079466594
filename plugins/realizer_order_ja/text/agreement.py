"""Whether a mended sentence, read again, still says who does what."""

from bisect import bisect_left
from collections.abc import Sequence

from realizer_order.plugin import Passage
from realizer_order_ja.text.features import OPENING
from realizer_order_ja.text.modifiers import Modifier
from realizer_order_ja.text.reading import Parse
from realizer_order_ja.text.roles import WIDE
from realizer_order_ja.text.runs import Run


def agrees(
    before: Passage[Parse], after: Sequence[Passage[Parse]], origins: Sequence[int]
) -> bool:
    """Each phrase that moved must still begin and end where a bunsetsu does.

    The reader has weighed the trees of its own proposals. After any other change, a
    phrase must also be the same subtree under the same head.
    """
    if len(after) != 1:
        return False
    mended = _Mended(before.notes, after[0], origins)
    weighed: set[int] = set()
    for group in before.groups:
        run, order = group.notes, mended.order(group.notes)
        if any(order == proposal.order for proposal in group.proposals or ()):
            moved = mended.moved(run)
            if not all(map(mended.is_intact, moved)):
                return False
            weighed.update(modifier.root for modifier in moved)
    return all(
        mended.is_intact(modifier) and mended.keeps(modifier, group.notes)
        for group in before.groups
        if not group.proposals
        if weighed.isdisjoint(each.root for each in mended.moved(group.notes))
        for modifier in mended.moved(group.notes)
    )


class _Mended:
    """Follows the bunsetsu of the old sentence into the new one."""

    def __init__(self, old: Parse, new: Passage[Parse], origins: Sequence[int]) -> None:
        self._old, self._new = old, new.notes
        self._moved_to = {origin: at - new.start for at, origin in enumerate(origins)}

    def order(self, run: Run) -> tuple[int, ...]:
        """The order in which the modifiers now stand."""
        offsets = [self._offset(modifier.root) for modifier in run.modifiers]
        return tuple(sorted(range(len(offsets)), key=offsets.__getitem__))

    def moved(self, run: Run) -> list[Modifier]:
        """The modifiers that changed places, if they did so among themselves."""
        places = enumerate(self.order(run))
        moved = [run.modifiers[at] for at, index in places if at != index]
        if not moved:
            return []
        inside = range(moved[0].first, moved[-1].root + 1)
        order = sorted(range(len(self._old.chunks)), key=self._offset)
        return moved if all(order[at] in inside for at in inside) else []

    def is_intact(self, modifier: Modifier) -> bool:
        """Whether its ends are still those of bunsetsu, so that no word is split."""
        new = self._new
        start = self._moved_to[modifier.start]
        first = new.chunks[new.tree.at(bisect_left(new.sentence.offsets, start))]
        last = new.chunks[self._bunsetsu(modifier.root)]
        # The mark that opens a longer quotation stays in front of the first phrase.
        opening = len(first.text) - len(first.text.lstrip(OPENING))
        starts = new.sentence.offsets[first.start : first.start + opening + 1]
        end = new.sentence.offsets[last.end - 1]
        return start in starts and end == self._offset(modifier.root)

    def keeps(self, modifier: Modifier, run: Run) -> bool:
        """Whether the modifier is still one subtree, under its old head."""
        tree, root = self._new.tree, self._bunsetsu(modifier.root)
        allowed = run.heads if modifier.role in WIDE else run.heads[:1]
        if tree.bunsetsu[root].head not in map(self._bunsetsu, allowed):
            return False
        return _letters(tree.phrase(tree.firsts[root], root)) == _letters(modifier.text)

    def _offset(self, bunsetsu: int) -> int:
        """Where the last character of an old bunsetsu stands in the new text."""
        old = self._old
        return self._moved_to[old.sentence.offsets[old.chunks[bunsetsu].end - 1]]

    def _bunsetsu(self, bunsetsu: int) -> int:
        offset = bisect_left(self._new.sentence.offsets, self._offset(bunsetsu))
        return self._new.tree.at(offset)


def _letters(text: str) -> list[str]:
    """In an order that an edit inside the text does not change."""
    return sorted(filter(str.isalnum, text))
