"""Orders that a sentence attests, though its tree does not show them as siblings.

A generator hands over 東京都の and 港区の, or 三振を and 10個, as modifiers of one
head. A parser hangs the first on the second, or leaves both in one compound, so a model
that learns from siblings alone never meets the pair.
"""

import random
import re
from collections.abc import Iterator
from itertools import pairwise

from realizer_order.plugin import Example
from realizer_order_ja.bunsetsu import Tree, examples, is_coordination
from realizer_order_ja.morphology import NAME, Word, words
from realizer_order_ja.phrase import NOMINAL, describe

_NUMBER = re.compile("[0-9０-９一二三四五六七八九十百千万数何]")
_TIME_WORD = re.compile("[曜朝晩夜午]")
# This spares most bunsetsu the time of an analysis.
_TIME_OR_PLACE = re.compile("[年月週日朝晩夜午都道府県州郡市国]..")


def readings(tree: Tree) -> Iterator[Example]:
    """The further examples that one sentence gives."""
    texts = [tree.phrase(at, at) for at in range(len(tree.bunsetsu))]
    yield from _lifted(tree, texts)
    for at, bunsetsu in enumerate(tree.bunsetsu):
        if bunsetsu.head > at:
            yield from _chain(tree, texts, at)
            yield from _compound(texts[at], texts[bunsetsu.head])


def with_unknown_subject(example: Example, draw: random.Random) -> Example | None:
    """The example with a stand-in for a subject that is a person, if it has one.

    In the corpora a stand-in is nearly always a piece of code, which seldom acts.
    """
    subjects = [
        at
        for at, text in enumerate(example.modifiers)
        if text.endswith(("が", "は")) and _is_person(text)
    ]
    if not subjects:
        return None
    at = draw.choice(subjects)
    modifiers = list(example.modifiers)
    modifiers[at] = NAME + modifiers[at][-1]
    return Example(tuple(modifiers), example.head)


def _is_person(text: str) -> bool:
    phrase = describe(text)
    named = phrase.category == "person" or phrase.word in ("彼", "彼女")
    return named and phrase.bunsetsu == "1" and phrase.role in ("が", "は")


def _chain(tree: Tree, texts: list[str], at: int) -> Iterator[Example]:
    """来週の 月曜日の 会議: each noun hangs on the next."""
    if tree.dependents[at] != [at - 1] or tree.dependents[at - 1]:
        return
    pair = (texts[at - 1], texts[at])
    if all(text.endswith("の") and describe(text).role == "の" for text in pair):
        yield Example(pair, texts[tree.bunsetsu[at].head])


def _compound(text: str, head: str) -> Iterator[Example]:
    """東京都港区の, 毎朝8時に: one bunsetsu that goes from the whole to the part."""
    if not _TIME_OR_PLACE.search(text):
        return
    parts = [""]
    for previous, word in pairwise([None, *words(text)]):
        if previous and _divides(previous, word):
            parts.append("")
        parts[-1] += word.surface
    *wholes, part = parts
    described = [describe(each) for each in parts]
    categories = {phrase.category for phrase in described}
    is_time = categories <= {"time", "adverbial"}
    if wholes and (is_time or categories == {"place"}):
        if is_time and not part.endswith("の"):
            yield Example(tuple(parts), head)
        if described[-1].part_of_speech in NOMINAL:
            stem = part.removesuffix(described[-1].tail)
            adnominal = tuple(f"{each}の" for each in [*wholes, stem])
            yield Example(adnominal, head if part.endswith("の") else None)


def _divides(previous: Word, word: Word) -> bool:
    if "地名" in previous.tag.full:
        return "地名" in word.tag.full
    ends_time = "助数詞" in previous.tag.full or "副詞可能" in previous.tag.full
    is_time_word = "副詞可能" in word.tag.full and _TIME_WORD.search(word.surface)
    return ends_time and bool(word.tag.minor == "数詞" or is_time_word)


def _lifted(tree: Tree, texts: list[str]) -> Iterator[Example]:
    """The groups that change when Aから leaves Bに, and a noun leaves its count."""
    bunsetsu = list(tree.bunsetsu)
    changed = set()
    for at, each in enumerate(tree.bunsetsu):
        predicate = tree.bunsetsu[each.head].head if each.head > at else -1
        if predicate > each.head and _is_sibling(texts[at], texts[each.head]):
            bunsetsu[at] = each._replace(head=predicate, conjunct=False)
            changed.add(texts[predicate])
    if changed:
        for example in examples(Tree(tree.text, bunsetsu)):
            if example.head in changed and not is_coordination(example):
                yield example._replace(labels="")


def _is_sibling(dependent: str, head: str) -> bool:
    if dependent.endswith("から") and head.endswith(("に", "へ", "へと", "まで")):
        return describe(head).part_of_speech in NOMINAL
    if dependent.endswith(("を", "が")) and _NUMBER.match(head):
        return describe(head).role == "count"
    return False
