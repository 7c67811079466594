"""Names the principle of style that a change serves, and says it to the writer."""

from enum import StrEnum

from realizer_order_ja.text.clauses import has_clause
from realizer_order_ja.text.modifiers import Modifier
from realizer_order_ja.text.rearrangement import Rearrangement
from realizer_order_ja.text.roles import Function

#: A phrase is long beside another if it has twice the characters, and so many more.
_LONGER_BY = 8
#: A phrase is far from its head if it comes nearer by so many bunsetsu.
_FAR = 3
#: A longer phrase is shortened in a reason.
_SHOWN = 16


class Principle(StrEnum):
    """The values open the reasons, and name kinds in the thresholds' file."""

    FAR_MODIFIER = "A modifier far from its head"
    FAR_SUBJECT = "A subject far from its head"
    CLAUSE_FIRST = "Clause before phrase"
    LONG_FIRST = "Long before short"
    USUAL = "Usual order"


def principle_of(change: Rearrangement) -> Principle:
    """The first that explains why the first modifier should come later."""
    first, passed = change.modifiers[0], _passed(change)
    length = sum(len(modifier.text) for modifier in passed)
    longest = max(len(modifier.text) for modifier in passed)
    if has_clause(change.reading, first) or length <= len(first.text):
        return Principle.USUAL
    if sum(len(modifier.chunks) for modifier in passed) >= _FAR:
        if first.role == Function.ADVERB:
            return Principle.FAR_MODIFIER
        if first.role == Function.SUBJECT:
            return Principle.FAR_SUBJECT
    if longest >= 2 * len(first.text) and any(
        has_clause(change.reading, modifier) for modifier in passed
    ):
        return Principle.CLAUSE_FIRST
    if longest >= max(2 * len(first.text), len(first.text) + _LONGER_BY):
        return Principle.LONG_FIRST
    if (
        first.role == Function.ADNOMINAL
        and max(len(each.chunks) for each in passed) > 1
    ):
        return Principle.FAR_MODIFIER
    return Principle.USUAL


def reason(change: Rearrangement, principle: Principle) -> str:
    """One sentence, which begins with the principle's name."""
    first = quoted(change.modifiers[0].text)
    passed = quoted("".join(modifier.text for modifier in _passed(change)))
    head = quoted(change.reading.chunks[change.head].text)
    if principle == Principle.USUAL:
        return f"{principle}: writers put {passed} before {first}."
    if principle in (Principle.FAR_MODIFIER, Principle.FAR_SUBJECT):
        return f"{principle}: {passed} parts {first} from {head}."
    return f"{principle}: with {passed} first, {first} stands nearer to {head}."


def quoted(text: str) -> str:
    """In Japanese quotation marks, without its middle if it is long."""
    half = _SHOWN // 2
    return f"「{text if len(text) <= _SHOWN else f'{text[:half]}…{text[-half:]}'}」"


def _passed(change: Rearrangement) -> list[Modifier]:
    """The modifiers that come before the first one in the new order."""
    return [change.modifiers[at] for at in change.order[: change.order.index(0)]]
