"""Finds the groups of modifiers in a text."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import TYPE_CHECKING

from realizer_order.plugin import Group, Passage, Request
from realizer_order_ja.bunsetsu import Tree
from realizer_order_ja.parsing import sentences
from realizer_order_ja.phrase import describe
from realizer_order_ja.text.constructions import Modifier, caution, is_anchored, stay_in_order

if TYPE_CHECKING:
    from spacy.tokens import Doc

# A sentence may have begun before its passage: in a quotation, or on a line that was wrapped.
_UNFINISHED = re.compile(r"(?:[」』）)”】]|(?:[ぁ-ゖ、，]|[^\n]{24}\w)[^\S\n]*\n)[^\S\n]*\Z")


def read(text: str, doc: "Doc | None") -> Iterator[Passage]:
    for start, tree in sentences(text, doc):
        lead = text[max(0, start - 40) : start]
        unfinished = bool(_UNFINISHED.search(lead)) and not re.search(r"(?:^|\n)[(（]?\d+[)）]\s*\Z", lead)
        if groups := [group for head in range(len(tree.bunsetsu)) if (group := _group(tree, head, unfinished))]:
            yield Passage(start=start, text=tree.text, groups=groups, notes=tree)


def _group(tree: Tree, head: int, unfinished: bool) -> Group | None:
    dependents = _adjoining(tree, head)
    if len(dependents) < 2:
        return None
    modifiers = []
    for index in dependents:
        start, end = tree.span(tree.firsts[index], index)
        text = tree.text[start:end]
        modifiers.append(Modifier(start, end, text, tree.text[end : tree.bunsetsu[index].end], describe(text)))
    head_text = tree.phrase(head, head)
    governor = describe(head_text)
    anchored = [
        is_anchored(modifier, governor) or tree.bunsetsu[index].conjunct or (unfinished and modifier.start == 0)
        for index, modifier in zip(dependents, modifiers, strict=True)
    ]
    keep = [
        (i, j)
        for i, j in combinations(range(len(modifiers)), 2)
        if anchored[i] or anchored[j] or stay_in_order(modifiers, i, j, governor)
    ]
    return Group(
        request=Request(tuple(modifier.text for modifier in modifiers), head_text or None),
        spans=tuple((modifier.start, modifier.end) for modifier in modifiers),
        keep=keep,
        caution=caution(modifiers, governor),
        notes=modifiers,
    )


def _adjoining(tree: Tree, head: int) -> Sequence[int]:
    """The dependents whose subtrees lie unbroken, one after the other, before the head. Only they can move cleanly."""
    found: list[int] = []
    following = head
    for index in reversed(tree.dependents[head]):
        first = tree.firsts[index]
        if index != following - 1 or not all(at < tree.bunsetsu[at].head <= index for at in range(first, index)):
            break
        found.insert(0, index)
        following = first
    return found
