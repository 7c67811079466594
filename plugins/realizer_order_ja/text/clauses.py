"""Whether a move may carry a phrase into a clause, or out of one."""

from collections.abc import Iterator

from realizer_order_ja.text.chunks import Chunk
from realizer_order_ja.text.modifiers import Modifier
from realizer_order_ja.text.reading import Parse
from realizer_order_ja.text.rearrangement import Rearrangement
from realizer_order_ja.text.roles import (
    SUBJECTS,
    Function,
    has_verb,
    is_predicate,
    role_of,
)

#: The probability of an arc that nobody would read.
_NEGLIGIBLE = 0.02


def invites_misreading(change: Rearrangement) -> bool:
    """Whether a phrase would come to stand before a clause that could take it."""
    return any(_may_take(change, earlier, later) for earlier, later in change.turned())


def may_change_meaning(change: Rearrangement) -> bool:
    """Whether a phrase may belong to a clause that it leaves, or to the next one.

    Clauses share their subjects by position, and a noun's modifier is easily read with
    the next noun, so neither kind ever moves safely.
    """
    if any(
        each.role in (Function.CLAUSE, Function.ADNOMINAL) for each in change.modifiers
    ):
        return True
    if any(_may_take(change, later, earlier) for earlier, later in change.turned()):
        return True
    if any(_may_be_subject_of_noun(*pair) for pair in change.turned()):
        return True
    if _brings_topic_out(change):
        return True
    following = change.following()
    return following is not None and any(
        _may_take(change, following, modifier) for modifier in change.modifiers
    )


def leaves_its_clause(change: Rearrangement) -> bool:
    """ポインタが動いたときに: a phrase before a clause with room for it is part of that
    clause, if it is a subject or the clause is adverbial."""
    return any(
        _may_take(change, later, earlier)
        and (earlier.role == Function.SUBJECT or _is_adverbial_clause(later))
        for earlier, later in change.turned()
        if has_clause(change.reading, later)
    )


def takers(reading: Parse, holder: Modifier, phrase: Modifier) -> list[int]:
    """The predicates of `holder` that have room for a phrase just before it."""
    return [
        predicate
        for predicate in _open_predicates(reading, holder)
        if _has_room(reading, predicate, phrase.role)
    ]


def _open_predicates(reading: Parse, holder: Modifier) -> Iterator[int]:
    """The predicates in a modifier that an arc from its left could reach."""
    for at in (holder.first, *reading.tree.ancestors(holder.first)):
        chunk = reading.chunks[at]
        if at <= holder.root and (is_predicate(chunk) or _holds_verb(chunk)):
            yield at


def has_clause(reading: Parse, modifier: Modifier) -> bool:
    """Whether it holds a verb, or an adjective with a phrase of its own."""
    inside = range(modifier.first, modifier.root + 1)
    return any(_heads_clause(reading, at) for at in inside)


def _may_take(change: Rearrangement, holder: Modifier, phrase: Modifier) -> bool:
    """Grammar decides for a clause. A lone adjective takes few phrases, as 近い takes
    駅に, and which ones is for the reader to say."""
    return any(
        _heads_clause(change.reading, predicate)
        or change.arcs[phrase.root, predicate] > _NEGLIGIBLE
        for predicate in takers(change.reading, holder, phrase)
    )


def _brings_topic_out(change: Rearrangement) -> bool:
    """駅で母は拾った財布を: a topic is no part of a noun's clause, so a phrase before
    it is not either, and would fall into that clause."""
    reading = change.reading
    is_relative = role_of(reading.chunks[change.head]) == Function.ADNOMINAL
    return (
        is_relative
        and reading.heads[change.head] >= 0
        and any(later.role == Function.TOPIC for _, later in change.turned())
    )


def _may_be_subject_of_noun(phrase: Modifier, later: Modifier) -> bool:
    """値が0のフラグ: the の after a noun may be a copula, which has a subject."""
    return phrase.role == Function.SUBJECT and later.chunks[0].tail == "の"


def _heads_clause(reading: Parse, at: int) -> bool:
    chunk = reading.chunks[at]
    return _holds_verb(chunk) or (
        is_predicate(chunk) and bool(reading.tree.dependents[at])
    )


def _holds_verb(chunk: Chunk) -> bool:
    """A verb may share its bunsetsu with the noun after it, as in できることを."""
    before_noun = chunk.words[: chunk.content]
    return has_verb(chunk) or any(word.tag.major == "動詞" for word in before_noun)


def _is_adverbial_clause(modifier: Modifier) -> bool:
    """It ends in a conjunctive form, or in a noun such as とき, 場合 or ため."""
    tag = modifier.last.word.tag
    return modifier.role == Function.CLAUSE or tag.full.endswith("副詞可能")


def _has_room(reading: Parse, predicate: int, role: Function) -> bool:
    chunk = reading.chunks[predicate]
    filled = {role_of(reading.chunks[at]) for at in reading.tree.dependents[predicate]}
    if role in (Function.CONNECTIVE, Function.ADNOMINAL):
        return False
    if role == Function.OBJECT:
        return _holds_verb(chunk) and Function.OBJECT not in filled
    return not (role in SUBJECTS and Function.SUBJECT in filled)
