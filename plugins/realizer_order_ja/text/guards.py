"""Closed grammar: orders that carry meaning, whatever the models think of them."""

from collections import Counter
from collections.abc import Callable

from realizer_order_ja.morphology import LISTS
from realizer_order_ja.text.clauses import invites_misreading, leaves_its_clause
from realizer_order_ja.text.modifiers import Modifier
from realizer_order_ja.text.rearrangement import Rearrangement
from realizer_order_ja.text.roles import (
    SUBJECTS,
    WIDE,
    Function,
    has_number,
    has_verb,
    role_of,
)

_ONCE_A_CLAUSE = (Function.TOPIC, Function.SUBJECT, Function.OBJECT)


def is_parted(change: Rearrangement) -> bool:
    """A comma or a space after a phrase shows that the writer chose its place."""
    return any(modifier.last.gap for modifier in change.modifiers[:-1])


def points_back(change: Rearrangement) -> bool:
    """その話を私は: a phrase comes first to join the sentence to the one before."""
    return any(
        earlier.text.startswith(LISTS["pointers"])
        and earlier.role != Function.ADNOMINAL
        and later.role != Function.CONNECTIVE
        for earlier, later in change.turned()
    )


def has_anaphor(change: Rearrangement) -> bool:
    """作家がその本を: a word that may stand for an earlier phrase stays after it.

    A topic such as それは points out of its sentence.
    """
    return any(
        later.text.startswith(LISTS["anaphors"])
        and not (later.role in WIDE and later.text.startswith(LISTS["pointers"]))
        and earlier.role != Function.ADNOMINAL
        for earlier, later in change.turned()
    )


def is_told_by_order(change: Rearrangement) -> bool:
    """象は鼻が, 父も母も and 起きて食べて: only their order tells these apart."""
    return any(
        (earlier.role, later.role) == (Function.TOPIC, Function.SUBJECT)
        or (
            earlier.role == later.role
            and earlier.role in (Function.FOCUS, Function.CLAUSE)
        )
        or (earlier.last.tail == later.last.tail == "と")
        for earlier, later in change.turned()
    )


def doubles_a_case(change: Rearrangement) -> bool:
    """肉を太郎は、魚を花子は食べた: two clauses share a verb, or we misread one."""
    counts = Counter(sibling.role for sibling in change.siblings)
    moved = {modifier.role for modifier in change.modifiers}
    return any(counts[role] > 1 and role in moved for role in _ONCE_A_CLAUSE)


def splits_a_range(change: Rearrangement) -> bool:
    """朝から晩まで and 駅から会場へ run from their start to their end."""
    return any(
        earlier.last.tail.startswith(("から", "より"))
        and later.last.tail.startswith(("まで", "へ", "に"))
        for earlier, later in change.turned()
    )


def splits_a_figure(change: Rearrangement) -> bool:
    """5人に1人は is one phrase, and in 客が五人 the number follows its noun."""
    return any(
        (has_number(earlier.last) and has_number(later.chunks[0]))
        or (later.role == Function.QUANTITY and earlier.role in _ONCE_A_CLAUSE)
        for earlier, later in change.turned()
    )


def splits_a_predicate(change: Rearrangement) -> bool:
    """付けはしません and 変更もできます look like two bunsetsu, but are one."""
    last = change.modifiers[-1]
    head = change.reading.chunks[change.head]
    word = last.last.word
    # Sudachi takes the stem of 付ける for a noun, but its spelling gives it away.
    is_stem = word.tag.minor == "普通名詞" and "ぁ" <= word.surface[-1:] <= "ゖ"
    is_verbal = is_stem or "サ変" in word.tag.full or "形状詞" in word.tag.full
    return (
        last.root + 1 == change.head
        and last.last.tail.endswith(("は", "も", "さえ", "すら"))
        and (is_verbal or last.role in (Function.CLAUSE, Function.ADVERB))
        and last.last.tail != "には"
        and head.words[0].lemma in LISTS["light_verbs"]
    )


def splits_an_absolute(change: Rearrangement) -> bool:
    """敵を前に兵は: XをYに before the subject is one phrase, with して left out."""
    return any(
        earlier.role == Function.OBJECT
        and later.first == earlier.root + 1
        and later.last.tail == "に"
        and any(
            other.role in SUBJECTS and other.first > later.root
            for other in change.siblings
        )
        for earlier, later in change.turned()
    )


def splits_a_list(change: Rearrangement) -> bool:
    """A connective may only come forward to open the sentence, and または never."""
    return any(
        earlier.role == Function.CONNECTIVE
        or later.text in LISTS["conjunctions"]
        or earlier.text in LISTS["conjunctions"]
        or (later.role == Function.CONNECTIVE and change.modifiers[0].first > 0)
        # 兄と弟が: と before another noun may mean "and".
        or (
            earlier.last.tail == "と" and later.role in (*_ONCE_A_CLAUSE, Function.GOAL)
        )
        for earlier, later in change.turned()
    )


def shifts_a_focus(change: Rearrangement) -> bool:
    """特に and ほぼ would bear on another phrase."""
    first = change.modifiers[0].first
    before = change.reading.chunks[first - 1].text if first else ""
    return before in LISTS["focusers"] or any(
        _is_focuser(modifier) for modifier in change.modifiers
    )


def leaves_a_chain(change: Rearrangement) -> bool:
    """箱を開けて捨てる: verbs in a chain share what stands before the first, and
    しなければ and なりません are one predicate."""
    head = change.reading.chunks[change.head]
    return any(
        later.role == Function.CLAUSE
        and (
            later.last.tail.endswith(LISTS["chain_endings"])
            or later.last.words[-1].tag.form == "連用形"
            or head.words[0].lemma in LISTS["light_verbs"]
        )
        for _, later in change.turned()
    )


def strands_a_modifier(change: Rearrangement) -> bool:
    """A noun's modifier just before the phrases would be read with another noun."""
    first = change.modifiers[0]
    if first.first == 0 or first.role == Function.ADNOMINAL:
        return False
    before = change.reading.chunks[first.first - 1]
    return role_of(before) == Function.ADNOMINAL and not before.gap


def mistakes_the_head(change: Rearrangement) -> bool:
    """An object needs a verb, and a noun's modifier has no adverbial for a sibling."""
    roles = {modifier.role for modifier in change.modifiers}
    head = change.reading.chunks[change.head]
    # A heading or a news item may end in a verbal noun: 新製品を発表.
    is_verbal = has_verb(head) or "サ変" in head.word.tag.full
    return (Function.OBJECT in roles and not is_verbal) or (
        Function.ADNOMINAL in roles and len(roles) > 1
    )


#: A change that any of these finds is neither made nor suggested.
GUARDS: tuple[Callable[[Rearrangement], bool], ...] = (
    is_parted,
    points_back,
    has_anaphor,
    is_told_by_order,
    doubles_a_case,
    splits_a_range,
    splits_a_figure,
    splits_a_predicate,
    splits_an_absolute,
    splits_a_list,
    shifts_a_focus,
    leaves_a_chain,
    strands_a_modifier,
    mistakes_the_head,
    invites_misreading,
    leaves_its_clause,
)


def is_guarded(change: Rearrangement) -> bool:
    """Whether any guard stops the change."""
    return any(guard(change) for guard in GUARDS)


def _is_focuser(modifier: Modifier) -> bool:
    return modifier.text in LISTS["focusers"]
