"""Puts a group in its new order, with its commas where a writer would have them."""

from collections.abc import Sequence

from realizer_order.plugin import Group, Passage, Piece
from realizer_order_ja.text.constructions import Modifier


def mend(passage: Passage, group: Group, indices: Sequence[int]) -> list[Piece]:
    """A comma after a topic goes with the topic, unless that would part it from the
    head. Others keep their places."""
    modifiers: Sequence[Modifier] = group.notes
    moved = [slot for slot, index in enumerate(indices) if slot != index]
    slots = range(moved[0], moved[-1] + 1)
    gaps = list(range(len(modifiers)))
    for slot in slots:
        index = indices[slot]
        if (
            modifiers[index].gap.strip()
            and modifiers[index].phrase.type == "は"
            and slot < len(modifiers) - 1
        ):
            held = gaps.index(index)
            gaps[held], gaps[slot] = gaps[slot], index
    pieces = []
    for slot in slots:
        modifier, owner = modifiers[indices[slot]], modifiers[gaps[slot]]
        pieces.append(Piece(modifier.start, modifier.end))
        if owner.gap and (slot < slots[-1] or gaps[slot] != slot):
            pieces.append(Piece(owner.end, owner.end + len(owner.gap)))
    return pieces
