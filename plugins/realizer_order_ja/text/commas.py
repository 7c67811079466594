"""Suggests a 読点 where the order is usual, but a subject is easily misread."""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from realizer_order_ja.text.clauses import has_clause, takers
from realizer_order_ja.text.modifiers import Modifier, is_whole, modifiers_of
from realizer_order_ja.text.principles import Principle, quoted
from realizer_order_ja.text.reading import Parse
from realizer_order_ja.text.roles import SUBJECTS

#: So many characters without a comma must part a subject from its head.
_FAR = 30


class MissingComma(NamedTuple):
    """A `subject` far from its `head`, before a modifier whose `clause` could take it.

    `probability` is the reader's, that the subject does belong to that head.
    """

    subject: Modifier
    clause: Modifier
    head: int
    probability: float
    reason: str


def missing_commas(reading: Parse) -> Iterator[MissingComma]:
    """The places of a sentence where a comma would show whose subject a phrase is."""
    for head, roots in enumerate(reading.tree.dependents):
        end = reading.chunks[head].start
        if len(roots) < 2 or end - reading.chunks[roots[0]].end < _FAR:
            continue
        for subject, clause in pairwise(modifiers_of(reading, head)):
            between = reading.chunks[subject.root : head]
            if (
                subject.role in SUBJECTS
                and end - subject.last.end >= _FAR
                and not any(chunk.gap for chunk in between)
                and has_clause(reading, clause)
                and takers(reading, clause, subject)
                and is_whole(reading, subject)
            ):
                probability = float(reading.opinion.arcs[subject.root, head])
                reason = _reason(subject.text, reading.chunks[head].text)
                yield MissingComma(subject, clause, head, probability, reason)


def _reason(subject: str, head: str) -> str:
    return (
        f"{Principle.FAR_SUBJECT}: a 読点 shows that {quoted(subject)} belongs to "
        f"{quoted(head)}, and not to the clause after it."
    )
