"""A sentence as a tree of bunsetsu, and the attested orders in it."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from realizer_order.plugin import Example
from realizer_order_ja.pairs import CONJUNCT

COMMAS = "、，,､"
_TRAILING = COMMAS + "。．.｡ 　\t\r\n"
# Universal Dependencies relations that stay inside a bunsetsu.
_INTERNAL = frozenset(
    {"aux", "case", "compound", "cop", "fixed", "flat", "mark", "nummod", "punct"}
)


class Token(NamedTuple):
    """A word of a dependency tree.

    `head` is the index of another token, or anything out of range for a root.

    `begins` tells whether a bunsetsu begins here, or is None if the source does not
    say.
    """

    start: int
    head: int
    relation: str
    begins: bool | None


class Bunsetsu(NamedTuple):
    """`head` is the index of another bunsetsu, or -1.

    A `conjunct` is coordinate or in apposition with it.
    """

    start: int
    end: int
    head: int
    conjunct: bool = False


@dataclass(frozen=True)
class Tree:
    text: str
    bunsetsu: Sequence[Bunsetsu]

    @cached_property
    def dependents(self) -> list[list[int]]:
        """For each bunsetsu, those on its left that depend on it."""
        found: list[list[int]] = [[] for _ in self.bunsetsu]
        for index, bunsetsu in enumerate(self.bunsetsu):
            if bunsetsu.head > index:
                found[bunsetsu.head].append(index)
        return found

    @cached_property
    def firsts(self) -> list[int]:
        """For each bunsetsu, the first one of its subtree."""
        firsts: list[int] = []
        for index, dependents in enumerate(self.dependents):
            firsts.append(
                min((firsts[dependent] for dependent in dependents), default=index)
            )
        return firsts

    def at(self, offset: int) -> int:
        """The bunsetsu that holds a character."""
        return max(
            0,
            bisect_right(self.bunsetsu, offset, key=lambda bunsetsu: bunsetsu.start)
            - 1,
        )

    def ancestors(self, index: int) -> Iterator[int]:
        while self.bunsetsu[index].head > index:
            index = self.bunsetsu[index].head
            yield index

    def span(self, first: int, last: int) -> tuple[int, int]:
        """The offsets of a run of bunsetsu, less a final comma or full stop."""
        start = self.bunsetsu[first].start
        return start, start + len(
            self.text[start : self.bunsetsu[last].end].rstrip(_TRAILING)
        )

    def phrase(self, first: int, last: int) -> str:
        return self.text[slice(*self.span(first, last))].strip()


def from_tokens(text: str, tokens: Sequence[Token]) -> Tree:
    """Gather words into bunsetsu.

    Each one depends on whatever its last outward arc points to.
    """
    starts, pending = [0], False
    for at in range(1, len(tokens)):
        pending = pending or _begins(tokens, at)
        # GiNZA sometimes gives a comma to the bunsetsu that follows it.
        if pending and text[tokens[at].start : tokens[at].start + 1] not in _TRAILING:
            starts.append(at)
            pending = False
    runs = list(zip(starts, [*starts[1:], len(tokens)], strict=True)) if tokens else []
    owner = {at: index for index, run in enumerate(runs) for at in range(*run)}
    bunsetsu = []
    for first, stop in runs:
        outward = [
            token for token in tokens[first:stop] if not first <= token.head < stop
        ]
        link = next(
            (token for token in reversed(outward) if token.relation != "punct"), None
        )
        head, conjunct = (
            (owner.get(link.head, -1), link.relation in ("conj", "appos"))
            if link
            else (-1, False)
        )
        end = tokens[stop].start if stop < len(tokens) else len(text)
        bunsetsu.append(Bunsetsu(tokens[first].start, end, head, conjunct))
    return Tree(text, bunsetsu)


def _begins(tokens: Sequence[Token], at: int) -> bool:
    token, previous = tokens[at], tokens[at - 1]
    if token.begins is not None:
        return token.begins
    leans_left = token.relation in _INTERNAL and token.head < at
    return not leans_left and not (
        previous.relation in _INTERNAL and previous.head >= at
    )


def examples(tree: Tree, context: str | None = None) -> Iterator[Example]:
    """For each head its modifiers as whole subtrees, as a generator has them.

    Where coordination makes a difference, the paper's reading of the same head follows,
    with `labels`.
    """
    for head in range(len(tree.bunsetsu)):
        whole = [(tree.firsts[index], index) for index in _modifiers(tree, head)]
        split = _with_coordination(tree, head)
        readings = [(whole, "")]
        if split != whole:
            readings.append(
                (
                    split,
                    "".join(
                        CONJUNCT if tree.bunsetsu[last].conjunct else "D"
                        for _, last in split
                    ),
                )
            )
        for runs, labels in readings:
            modifiers = tuple(tree.phrase(*run) for run in runs)
            crossing = any(earlier[1] >= later[0] for earlier, later in pairwise(runs))
            if len(modifiers) > 1 and all(modifiers) and not crossing:
                yield Example(
                    modifiers, tree.phrase(head, head) or None, context, labels
                )


def _modifiers(tree: Tree, head: int) -> list[int]:
    return [
        index for index in tree.dependents[head] if not tree.bunsetsu[index].conjunct
    ]


def _with_coordination(tree: Tree, head: int) -> list[tuple[int, int]]:
    """A conjunct of a modifier is a modifier too, and a conjunct shares the earlier
    modifiers of its own head."""
    pending = _modifiers(tree, head)
    if tree.bunsetsu[head].conjunct and tree.bunsetsu[head].head > head:
        pending += [
            index
            for index in _modifiers(tree, tree.bunsetsu[head].head)
            if index < head
        ]
    runs = []
    while pending:
        index = pending.pop()
        conjuncts = [
            other for other in tree.dependents[index] if tree.bunsetsu[other].conjunct
        ]
        runs.append((conjuncts[-1] + 1 if conjuncts else tree.firsts[index], index))
        pending += conjuncts
    return sorted(runs)
