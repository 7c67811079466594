"""Whether a mended sentence, parsed again, still says who does what."""

from collections.abc import Sequence

from realizer_order.plugin import Passage
from realizer_order_ja.bunsetsu import Tree
from realizer_order_ja.text.constructions import Modifier, movable_span


def agrees(before: Passage, after: Sequence[Passage], origins: Sequence[int]) -> bool:
    """Each modifier that moved must be the same subtree under the same head.

    The parser may waver about the rest.
    """
    if len(after) != 1:
        return False
    old, new = before.notes, after[0].notes
    places = {origin: place - after[0].start for place, origin in enumerate(origins)}
    for group in before.groups:
        modifiers: Sequence[Modifier] = group.notes
        ordered = sorted(modifiers, key=lambda modifier: places[modifier.end - 1])
        moved = (
            modifier
            for modifier, other in zip(modifiers, ordered, strict=True)
            if modifier is not other
        )
        if not all(_is_intact(modifier, old, new, places) for modifier in moved):
            return False
    return True


def _is_intact(
    modifier: Modifier, old: Tree, new: Tree, places: dict[int, int]
) -> bool:
    end = places[modifier.end - 1] + 1
    root = new.at(end - 1)
    if movable_span(new, root) != (end - len(modifier.text), end):
        return False
    heads = list(old.ancestors(old.at(modifier.end - 1)))
    # A topic that comes forward may also cover the clauses that follow its own.
    allowed = heads if modifier.phrase.type == "は" else heads[:1]
    return new.bunsetsu[root].head in {
        new.at(places[old.bunsetsu[head].start]) for head in allowed
    }
