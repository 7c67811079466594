"""Finds the groups of modifiers in a text."""

import re
from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING

from realizer_order.plugin import Group, Passage, Request
from realizer_order_ja.bunsetsu import Tree
from realizer_order_ja.parsing import sentences
from realizer_order_ja.phrase import describe
from realizer_order_ja.text.attachments import repaired
from realizer_order_ja.text.constructions import (
    Modifier,
    is_anchored,
    is_bare_noun,
    is_ratio,
    movable_span,
    stay_in_order,
)

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Away from the head, order is freer and the parser is wrong more often.
_DISTANT = 1.0
# A sentence may have begun before its passage: in a quotation, or on a line that was
# wrapped.
_UNFINISHED = re.compile(
    r"(?:[」』”]|(?<![0-9０-９])[）)]|(?:[ぁ-ゖ、，]|[^\n]{24}\w)[^\S\n]*\n)[^\S\n]*\Z"
)
# Or the cut may be inside a figure or a name: -5度, 10：30, Yahoo!ニュース,
# モーニング娘。の曲.
_SIGN = re.compile(
    r"(?:[-−－+＋±▲△▼▽€£~～〜#＃@＠&＆/]|(?<!\w)\.|\d[:：]|[A-Za-z][!！])\Z"
)
_PARTICLE = re.compile("[のがをはに][^ぁ-ゖ]")
# Two clauses share one verb, and only the order pairs their phrases:
# 肉を太郎は、魚を花子は食べた.
_GAPPED = re.compile(
    "([はがをに])[^ぁ-ゖ、，]+([はがをに])[、，][^、，]{1,20}?\\1[^ぁ-ゖ、，]+\\2"
)


def read(text: str, doc: "Doc | None") -> Iterator[Passage]:
    for start, parsed in sentences(text, doc):
        before = text[max(0, start - 40) : start]
        unfinished = bool(
            _UNFINISHED.search(before)
            or _SIGN.search(before)
            or _PARTICLE.match(text, start)
        )
        tree = repaired(parsed)
        heads = () if _GAPPED.search(tree.text) else range(len(tree.bunsetsu))
        groups = [group for head in heads for group in _groups(tree, head, unfinished)]
        # Also without groups: `agrees` needs the tree of a mended sentence.
        yield Passage(start=start, text=tree.text, groups=groups, notes=tree)


def _groups(tree: Tree, head: int, unfinished: bool) -> Iterator[Group]:
    """Each run of movable modifiers is a group, so that a sure change in one never
    carries a doubtful one along."""
    head_text = tree.phrase(head, head)
    for run in _runs(tree, head, unfinished):
        if len(run) > 1:
            governor = describe(head_text)
            yield Group(
                request=Request(
                    tuple(modifier.text for modifier in run), head_text or None
                ),
                spans=tuple((modifier.start, modifier.end) for modifier in run),
                keep=[
                    (i, j)
                    for i, j in combinations(range(len(run)), 2)
                    if stay_in_order(run[i : j + 1], governor)
                ],
                caution=0.0
                if run[-1].end + len(run[-1].gap) == tree.bunsetsu[head].start
                else _DISTANT,
                notes=run,
            )


def _runs(tree: Tree, head: int, unfinished: bool) -> list[list[Modifier]]:
    runs: list[list[Modifier]] = [[]]
    for index in tree.dependents[head] if len(tree.dependents[head]) > 1 else ():
        first = tree.firsts[index]
        start, end = movable_span(tree, index)
        text = tree.text[start:end]
        modifier = Modifier(
            start, end, text, tree.text[end : tree.bunsetsu[index].end], describe(text)
        )
        unbroken = all(
            at < tree.bunsetsu[at].head <= index for at in range(first, index)
        )
        if runs[-1] and runs[-1][-1].end + len(runs[-1][-1].gap) != start:
            runs.append([])
        cut = _follows_a_piece(tree, first) if first else unfinished
        if runs[-1] and is_ratio(runs[-1][-1], modifier):
            runs[-1].pop()
            runs.append([])
        elif (
            cut
            or not unbroken
            or tree.bunsetsu[index].conjunct
            or is_anchored(modifier)
        ):
            runs.append([])
        else:
            runs[-1].append(modifier)
    return runs


def _follows_a_piece(tree: Tree, index: int) -> bool:
    """Whether the parser may have cut a name or a compound at the start of this
    bunsetsu."""
    previous = tree.text[tree.bunsetsu[index - 1].start : tree.bunsetsu[index].start]
    if re.search(r"[ぁ-ゖ、，,\s]$", previous):
        return (
            len(previous) == 1
            and _PARTICLE.match(tree.text, tree.bunsetsu[index - 1].start) is not None
        )
    return (
        not previous[-1:].isalnum()
        or previous[-1].isascii()
        or previous[-1].isdigit()
        or is_bare_noun(describe(previous))
    )
