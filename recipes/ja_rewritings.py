"""Rewrites attested rows into constructions that generators need and corpora lack.

Few sentences in a thousand have XをAからBに, or a count after its noun. Each rewriting
keeps a real row's words and verb, so the model learns where the construction fits from
the same evidence as everything else.
"""

import re
from collections.abc import Iterable, Iterator

from realizer_order.plugin import Example
from realizer_order_ja.labels import is_coordination
from realizer_order_ja.morphology import words
from realizer_order_ja.phrase import describe
from realizer_order_ja.roles import CLAUSE

#: In characters.
LONG_CLAUSE = 10
SHORT_PHRASE = 8
_COUNTED = re.compile("([0-9０-９一二三四五六七八九十百千万数]+[^の]{1,4})の(.+[をが])")
_REASON_OR_CONDITION = ("ので", "ため", "から", "と", "たら", "場合", "とき", "のに")


def rewritten(rows: Iterable[Example]) -> Iterator[Example]:
    """What the three rewritings make of the rows, which may have a single modifier."""
    goals: dict[tuple[str, str], str] = {}
    for row in rows:
        if not is_coordination(row):
            yield from _floated_count(row)
            yield from _with_source(row, goals)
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

    The source is the last goal of that sort that the verb had. `goals` remembers them.
    """
    *others, last = row.modifiers
    follows_object = others and others[-1].endswith("を")
    if not (follows_object and last.endswith("に") and len(last) <= SHORT_PHRASE):
        return
    goal, verb = describe(last), describe(row.head or "")
    if goal.role == "に" and goal.tail == "に" and verb.word != "為る":
        source = goals.get((verb.word, goal.category), last)
        goals[verb.word, goal.category] = last
        if source != last:
            yield Example((*others, source.removesuffix("に") + "から", last), row.head)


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
