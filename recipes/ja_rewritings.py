"""Rewrites attested rows into constructions that generators need and corpora lack.

Few sentences in a thousand have XをAからBに, or a count after its noun. Each rewriting
keeps a real row's words and verb, so the model learns where the construction fits from
the same evidence as everything else.
"""

import re
from collections.abc import Iterable, Iterator

from realizer_order.plugin import Example
from realizer_order_ja.bunsetsu import is_coordination
from realizer_order_ja.morphology import words
from realizer_order_ja.phrase import CLAUSE, describe

#: In characters.
LONG_CLAUSE = 10
SHORT_PHRASE = 8
_COUNTED = re.compile("([0-9０-９一二三四五六七八九十百千万数]+[^の]{1,4})の(.+[をが])")
_CAUSATIVES = {
    "なる": "する",
    "なった": "した",
    "なって": "して",
    "なります": "します",
    "なりました": "しました",
    "なっている": "している",
    "なっています": "しています",
}
_REASON_OR_CONDITION = ("ので", "ため", "から", "と", "たら", "場合", "とき", "のに")


def rewritten(rows: Iterable[Example]) -> Iterator[Example]:
    """What the rewritings make of the rows, which may have a single modifier."""
    goals: dict[tuple[str, str], str] = {}
    for row in rows:
        if not is_coordination(row):
            yield from _floated_count(row)
            yield from _with_source(row, goals)
            yield from _caused(row)
            yield from _clause_first(row)


def _floated_count(row: Example) -> Iterator[Example]:
    """3個の りんごを 買う becomes りんごを 3個 買う."""
    *others, last = row.modifiers
    counted = _COUNTED.fullmatch(last)
    if counted and _is_count(counted[1]):
        yield Example((*others, counted[2], counted[1]), row.head)


def _is_count(text: str) -> bool:
    """A number and a counter, unlike 9人目 or 6000系."""
    *number, counter = words(text)
    plain = all(word.tag.minor == "数詞" for word in number)
    return plain and "助数詞" in counter.tag.full and describe(text).role == "count"


def _with_source(row: Example, goals: dict[tuple[str, str], str]) -> Iterator[Example]:
    """言語を 日本語に 変える becomes 言語を 英語から 日本語に 変える.

    The source is the last goal of that sort that the verb had, or the last amount that
    any verb had. `goals` remembers them. Only an amount may follow a subject.
    """
    *others, last = row.modifiers
    follows_theme = others and others[-1].endswith(("を", "が"))
    if not (
        follows_theme and last.endswith(("に", "へ")) and len(last) <= SHORT_PHRASE
    ):
        return
    goal, verb = describe(last), describe(row.head or "")
    is_amount = goal.category == "count"
    is_change = is_amount or (others[-1].endswith("を") and verb.word != "為る")
    if is_change and goal.role == last[-1]:
        sort = ("" if is_amount else verb.word, goal.category)
        source = goals.get(sort, last)[:-1]
        goals[sort] = last
        if source != last[:-1]:
            yield Example((*others, f"{source}から", last), row.head)


def _caused(row: Example) -> Iterator[Example]:
    """機能が 有効に なりました becomes 機能を 有効に しました."""
    head = _CAUSATIVES.get(row.head or "")
    if head and len(row.modifiers) > 1:
        *others, theme, state = row.modifiers
        if theme.endswith("が") and state.endswith("に") and len(state) <= SHORT_PHRASE:
            yield Example((*others, f"{theme[:-1]}を", state), head)


def _clause_first(row: Example) -> Iterator[Example]:
    """A short topic goes after the long reason or condition that followed it.

    There it reads rightly, whether or not the clause has the same subject.
    """
    for at in range(1, len(row.modifiers)):
        topic, clause = row.modifiers[at - 1 : at + 1]
        fits = len(topic) <= SHORT_PHRASE and len(clause) >= LONG_CLAUSE
        if not (
            fits and topic.endswith("は") and clause.endswith(_REASON_OR_CONDITION)
        ):
            continue
        if describe(topic).role == "は" and describe(clause).role.endswith(CLAUSE):
            before, after = row.modifiers[: at - 1], row.modifiers[at + 1 :]
            yield Example((*before, clause, topic, *after), row.head)
