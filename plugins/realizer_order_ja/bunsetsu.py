"""A sentence as a tree of bunsetsu, and the attested orders in it.

The `labels` of such an example have one letter for each modifier. Counts files keep
them, so their meanings never change:

    C, N   a comma follows it, or none does; the head ends the sentence
    c, n   the same, where the head is itself part of a modifier
    P, D   a conjunct or a plain dependent, in the paper's reading of coordination
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from realizer_order.plugin import Example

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
    """A sentence and its bunsetsu, from left to right."""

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
            below = (firsts[dependent] for dependent in dependents)
            firsts.append(min(below, default=index))
        return firsts

    def span(self, first: int, last: int) -> tuple[int, int]:
        """The offsets of a run of bunsetsu, less a final comma or full stop."""
        start, end = self.bunsetsu[first].start, self.bunsetsu[last].end
        return start, start + len(self.text[start:end].rstrip(_TRAILING))

    def phrase(self, first: int, last: int) -> str:
        """The text of that span."""
        start, end = self.span(first, last)
        return self.text[start:end].strip()

    def has_comma(self, index: int) -> bool:
        """Whether a comma ends a bunsetsu."""
        _, start = self.span(index, index)
        return any(
            mark in COMMAS for mark in self.text[start : self.bunsetsu[index].end]
        )


def from_tokens(text: str, tokens: Sequence[Token]) -> Tree:
    """Gather words into bunsetsu.

    Each one depends on whatever its last outward arc points to.
    """
    runs = _runs(text, tokens)
    owners = {at: index for index, run in enumerate(runs) for at in run}
    bunsetsu = []
    for run in runs:
        head, conjunct = -1, False
        for token in tokens[run.start : run.stop]:
            if token.head not in run and token.relation != "punct":
                head = owners.get(token.head, -1)
                conjunct = token.relation in ("conj", "appos")
        end = tokens[run.stop].start if run.stop < len(tokens) else len(text)
        bunsetsu.append(Bunsetsu(tokens[run.start].start, end, head, conjunct))
    return Tree(text, bunsetsu)


def _runs(text: str, tokens: Sequence[Token]) -> list[range]:
    """The tokens of each bunsetsu."""
    if not tokens:
        return []
    starts, pending = [0], False
    for at in range(1, len(tokens)):
        pending = pending or _begins(tokens, at)
        # GiNZA sometimes gives a comma to the bunsetsu that follows it.
        first_character = text[tokens[at].start : tokens[at].start + 1]
        if pending and first_character not in _TRAILING:
            starts.append(at)
            pending = False
    return [range(start, stop) for start, stop in pairwise([*starts, len(tokens)])]


def _begins(tokens: Sequence[Token], at: int) -> bool:
    token, previous = tokens[at], tokens[at - 1]
    if token.begins is not None:
        return token.begins
    leans_left = token.relation in _INTERNAL and token.head < at
    is_leant_on = previous.relation in _INTERNAL and previous.head >= at
    return not leans_left and not is_leant_on


def examples(
    tree: Tree, context: str | None = None, *, least: int = 2
) -> Iterator[Example]:
    """For each head with at `least` so many modifiers, those as whole subtrees.

    That is how a generator has them, and the labels give their commas. Where
    coordination makes a difference, the paper's reading of the same head follows.
    """
    for head, bunsetsu in enumerate(tree.bunsetsu):
        modifiers = _modifiers(tree, head)
        whole = [(tree.firsts[index], index) for index in modifiers]
        split = _with_coordination(tree, head)
        readings = []
        if len(whole) >= least:
            commas = map(tree.has_comma, modifiers)
            readings.append((whole, comma_labels(commas, nested=bunsetsu.head > head)))
        if split != whole and len(split) > 1:
            conjuncts = (tree.bunsetsu[last].conjunct for _, last in split)
            readings.append((split, "".join("P" if it else "D" for it in conjuncts)))
        for runs, labels in readings:
            texts = tuple(tree.phrase(*run) for run in runs)
            crossing = any(earlier[1] >= later[0] for earlier, later in pairwise(runs))
            if all(texts) and not crossing:
                yield Example(texts, tree.phrase(head, head) or None, context, labels)


def _modifiers(tree: Tree, head: int) -> list[int]:
    return [
        index for index in tree.dependents[head] if not tree.bunsetsu[index].conjunct
    ]


def _with_coordination(tree: Tree, head: int) -> list[tuple[int, int]]:
    """The first and last bunsetsu of each modifier, as the paper counts them.

    A conjunct of a modifier is a modifier too, and a conjunct shares the earlier
    modifiers of its own head.
    """
    pending = _modifiers(tree, head)
    partner = tree.bunsetsu[head].head
    if tree.bunsetsu[head].conjunct and partner > head:
        pending += [index for index in _modifiers(tree, partner) if index < head]
    runs = []
    while pending:
        index = pending.pop()
        conjuncts = [
            other for other in tree.dependents[index] if tree.bunsetsu[other].conjunct
        ]
        runs.append((conjuncts[-1] + 1 if conjuncts else tree.firsts[index], index))
        pending += conjuncts
    return sorted(runs)


def comma_labels(commas: Iterable[bool], nested: bool = False) -> str:
    """The labels that say whether a comma follows each modifier."""
    labels = "".join("C" if comma else "N" for comma in commas)
    return labels.lower() if nested else labels


def commas_of(example: Example) -> list[bool] | None:
    """Whether a comma follows each modifier, or None if the example does not say."""
    if not _spelt_with(example, "CNcn"):
        return None
    return [letter in "Cc" for letter in example.labels]


def is_nested(example: Example) -> bool:
    """Whether the example's head is known not to end its sentence."""
    return _spelt_with(example, "cn")


def is_coordination(example: Example) -> bool:
    """Whether it is the paper's reading of a coordination, and not whole subtrees."""
    return _spelt_with(example, "PD")


def conjuncts_of(example: Example) -> set[int]:
    """The positions of the modifiers that are conjuncts."""
    labels = example.labels if is_coordination(example) else ""
    return {at for at, letter in enumerate(labels) if letter == "P"}


def _spelt_with(example: Example, letters: str) -> bool:
    labels = example.labels
    return len(labels) == len(example.modifiers) and not labels.strip(letters)
