"""Whether a mended sentence, parsed again, still says who does what."""

from collections.abc import Sequence

from realizer_order.plugin import Passage
from realizer_order_ja.bunsetsu import Tree


def agrees(before: Passage, after: Sequence[Passage], origins: Sequence[int]) -> bool:
    """Each bunsetsu that was moved must depend on the same one as before, and no other may have come to depend on it
    or on its head. The parser may waver about the rest, which the edit did not touch."""
    old = _arcs(before.notes, range(len(before.text)))
    new = {start: head for part in after for start, head in _arcs(part.notes, origins[part.start :]).items()}
    moved = {origin for place, origin in enumerate(origins) if origin != place}
    return all(new.get(start) == head for start, head in old.items() if start in moved) and all(
        old.get(start) == head for start, head in new.items() if head in moved
    )


def _arcs(tree: Tree, origins: Sequence[int]) -> dict[int, int]:
    """From each bunsetsu to its head, both known by where they began before the edit."""
    starts = [origins[bunsetsu.start] for bunsetsu in tree.bunsetsu]
    return {
        starts[at]: starts[bunsetsu.head] if bunsetsu.head >= 0 else -1 for at, bunsetsu in enumerate(tree.bunsetsu)
    }
