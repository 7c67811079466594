"""A run of modifiers as a group, and the groups that only the user's choices change."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import combinations
from typing import NamedTuple

from realizer_order.plugin import Group, Piece, Proposal, Request
from realizer_order_ja.text.clauses import may_change_meaning
from realizer_order_ja.text.guards import is_guarded
from realizer_order_ja.text.modifiers import Modifier, modifiers_of, movable_runs
from realizer_order_ja.text.reading import Parse
from realizer_order_ja.text.rearrangement import Rearrangement
from realizer_order_ja.text.surface import rearranged

#: A user's own model needs so many more log-odds where the reader sees no fault.
CAUTION = 1.0

Pair = tuple[int, int]


class Run(NamedTuple):
    """A group's modifiers, and the `heads` above them: their own, its head, and so on.

    Unless they are `free`, only their own proposal may move them.
    """

    modifiers: Sequence[Modifier]
    heads: Sequence[int]
    free: bool


def as_group(
    reading: Parse,
    head: int,
    modifiers: Sequence[Modifier],
    proposals: Sequence[Proposal],
    *,
    free: bool,
) -> Group[Run]:
    """Modifiers of one head, as the editor takes them."""
    texts = tuple(modifier.text for modifier in modifiers)
    return Group(
        request=Request(texts, reading.chunks[head].text),
        spans=tuple((modifier.start, modifier.end) for modifier in modifiers),
        keep=_GuardedPairs(reading, head, modifiers),
        caution=CAUTION,
        proposals=proposals,
        defers=not proposals,
        notes=Run(modifiers, [head, *reading.tree.ancestors(head)], free),
    )


def rule_groups(reading: Parse) -> Iterator[Group[Run]]:
    """Groups for a house rule, a plugin, or the user's own model or backend."""
    for head, roots in enumerate(reading.tree.dependents):
        if len(roots) > 1:
            for modifiers in movable_runs(reading, head):
                yield as_group(reading, head, modifiers, [], free=True)


def mend(text: str, run: Run, order: Sequence[int]) -> list[Piece] | None:
    """The pieces for an order that the reader did not propose."""
    return rearranged(text, run.modifiers, order) if run.free else None


class _GuardedPairs(Collection[Pair]):
    """The pairs that no safe edit turns round. Most groups are never asked for them."""

    def __init__(
        self, reading: Parse, head: int, modifiers: Sequence[Modifier]
    ) -> None:
        self._reading, self._head, self._modifiers = reading, head, modifiers

    def __iter__(self) -> Iterator[Pair]:
        return iter(self._pairs)

    def __len__(self) -> int:
        return len(self._pairs)

    def __contains__(self, pair: object) -> bool:
        return pair in self._pairs

    @cached_property
    def _pairs(self) -> list[Pair]:
        reading, head = self._reading, self._head
        siblings, pairs = modifiers_of(reading, head), []
        for (a, earlier), (b, later) in combinations(enumerate(self._modifiers), 2):
            swap = Rearrangement(
                reading,
                head,
                siblings,
                modifiers=(earlier, later),
                order=(1, 0),
                log_odds=0.0,
                arcs=reading.opinion.arcs,
            )
            if is_guarded(swap) or may_change_meaning(swap):
                pairs.append((a, b))
        return pairs
