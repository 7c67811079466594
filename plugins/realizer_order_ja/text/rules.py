"""Closed grammar: orders that carry meaning, though no head or bond shows it.

`benchmarks.ja_text` counts what each rule stops.
"""

import re
from collections.abc import Callable
from itertools import pairwise, product

from realizer_order_ja.morphology import LISTS
from realizer_order_ja.scorer import shipped_bonds
from realizer_order_ja.text.changes import Change
from realizer_order_ja.text.modifiers import Modifier

_CASES = ("は", "が", "を", "に", "で")
_COUNT_AND_NOUN = re.compile(r"名詞-数詞 \S+ (代名詞|名詞-(?!数詞))")


def is_parted(earlier: Modifier, later: Modifier) -> bool:
    """本を、花子が: a comma or a space shows that the writer chose the place."""
    return bool(earlier.last.gap)


def points_back(earlier: Modifier, later: Modifier) -> bool:
    """その話を私は: a phrase comes first to join the sentence to the one before."""
    is_subject = later.last.tail.endswith(("は", "が"))
    return is_subject and earlier.text.startswith(LISTS["pointers"])


def has_anaphor(earlier: Modifier, later: Modifier) -> bool:
    """作家がその本を: a word that may stand for an earlier phrase stays after it."""
    return later.text.startswith(LISTS["anaphors"])


def is_told_by_order(earlier: Modifier, later: Modifier) -> bool:
    """象は鼻が, 父も母も and 起きて食べて: only their order tells these apart."""
    first, second = earlier.last.tail, later.last.tail
    are_clauses = earlier.last.has_verb and later.last.has_verb
    are_alike = first == second and first in ("は", "が", "を", "も", "と")
    return are_clauses or are_alike or (first, second) == ("は", "が")


def bears_on_the_next(earlier: Modifier, later: Modifier) -> bool:
    """特に, ほぼ and または would bear on another phrase."""
    return not {earlier.text, later.text}.isdisjoint(LISTS["binders"])


def may_modify_the_next(earlier: Modifier, later: Modifier) -> bool:
    """若い社員が書いた案: a noun's modifier passes only nouns that it cannot modify, as
    in 新しい先月出た本 and 赤い母が編んだ服."""
    has_noun = len(later.chunks) > 1 or later.last.tail == "の"
    if not (earlier.last.modifies_noun and has_noun):
        return False
    texts = earlier.text, later.chunks[0].text
    own, other = (shipped_bonds().profile(text, "").sorts for text in texts)
    return not (
        other & {"time", "closed"} or ("of_things" in own and "someone" in other)
    )


def may_open_the_next(earlier: Modifier, later: Modifier) -> bool:
    """姉と妹が好きな店に, 姉が元々持つ本を: a noun with と or が may belong to the
    clause that modifies a later noun."""
    inner = later.chunks[:-1]
    is_open = earlier.last.tail in ("と", "が") and not earlier.last.has_verb
    has_clause = any(c.has_verb or "形状詞" in c.word.tag.full for c in inner)
    if earlier.last.tail == "が" and any(c.tail == "が" for c in inner):
        return False
    return is_open and has_clause and not later.last.has_verb


def invites_misreading(earlier: Modifier, later: Modifier) -> bool:
    """酒を飲んだ男を警官は: the subject would be read with the object's clause."""
    if earlier.last.tail != "を" or later.last.tail not in ("は", "が"):
        return False
    clause = earlier.chunks[:-1]
    return any(c.has_verb for c in clause) and not any(c.tail == "が" for c in clause)


def hides_a_count(earlier: Modifier, later: Modifier) -> bool:
    """薬を2錠患者に: a count that runs into the next noun looks like a compound."""
    tags = " ".join(word.tag.full for word in later.chunks[0].words[:3])
    return earlier.last.tail in ("を", "が") and bool(_COUNT_AND_NOUN.match(tags))


#: Two phrases that any of these finds never change places.
PAIR_RULES: tuple[Callable[[Modifier, Modifier], bool], ...] = (
    is_parted,
    points_back,
    has_anaphor,
    is_told_by_order,
    bears_on_the_next,
    may_modify_the_next,
    may_open_the_next,
    invites_misreading,
    hides_a_count,
)


def mistakes_an_object(change: Change) -> bool:
    """設定をサーバーが読める形に直す: an object may be that of a later verb.

    Parsers seldom see that, so the reader was not taught it. Nor has an adjective
    an object, nor a passive clause with a subject of its own.
    """
    chunks, first = change.parse.chunks, change.earlier[0]
    head, rest = chunks[change.head], chunks[change.head + 1 :]
    if first.last.tail != "を" or change.is_stranded:
        return False
    if not head.has_verb:
        return "サ変" not in head.word.tag.full
    is_passive = any(word.lemma in ("れる", "られる") for word in head.words)
    if is_passive and change.later[-1].last.tail == "が" and rest:
        return True
    taker = next((each for each in rest if each.has_verb or each.tail == "を"), None)
    is_open = head.modifies_noun and first == change.siblings[0]
    if not is_open or taker is None or taker.tail == "を":
        return False
    return rest[0].tail in ("に", "で", "へ", "と", "から")


def mistakes_a_limit(change: Change) -> bool:
    """駅まで友人から借りた車で行く: the まで may be that of a later verb."""
    head, *rest = change.parse.chunks[change.head :]
    is_limit = change.earlier[0].last.tail == "まで" and not change.is_stranded
    return is_limit and head.modifies_noun and any(each.has_verb for each in rest)


def splits_a_predicate(change: Change) -> bool:
    """付けはしません and ほかなりません look like two bunsetsu, but are one."""
    last, head = change.later[-1], change.parse.chunks[change.head]
    if last.root + 1 != change.head or head.words[0].lemma not in LISTS["light_verbs"]:
        return False
    word = last.last.word
    # Sudachi takes the stem of 付ける for a noun, but its spelling gives it away.
    is_stem = word.tag.major in ("名詞", "動詞") and "ぁ" <= word.surface[-1:] <= "ゖ"
    is_verbal = is_stem or "サ変" in word.tag.full
    return (
        is_verbal
        and last.last.tail in ("", "は", "も", "さえ", "すら")
        and len(last.chunks) == 1
    )


def leaves_its_degree(change: Change) -> bool:
    """より速く: the degree would bear on another phrase."""
    first = change.earlier[0]
    before = change.parse.chunks[: first.first][-1:]
    is_gradable = first.chunks[0].word.tag.major in ("形容詞", "形状詞")
    return is_gradable and any(c.text.endswith("より") and not c.gap for c in before)


def breaks_a_parallel(change: Change) -> bool:
    """A社をB社が、C社をD社が買った: two halves share a verb, and so their order."""
    chunks = change.parse.chunks[: change.head]
    earlier = enumerate(chunks[: change.earlier[0].first], 1)
    clause = chunks[max((at for at, each in earlier if each.has_verb), default=0) :]
    for at, (each, following) in enumerate(pairwise(clause)):
        opens_alike = following.tail in (other.tail for other in clause[:at])
        if each.gap and following.tail in _CASES and opens_alike:
            return True
    return False


#: These need the rest of the sentence too.
CHANGE_RULES = (
    mistakes_an_object,
    mistakes_a_limit,
    splits_a_predicate,
    leaves_its_degree,
    breaks_a_parallel,
)


def broken_rules(change: Change) -> list[str]:
    """The names of the rules that forbid a change."""
    pairs = list(product(change.earlier, change.later))
    broken = [rule.__name__ for rule in PAIR_RULES if any(rule(*p) for p in pairs)]
    return broken + [rule.__name__ for rule in CHANGE_RULES if rule(change)]
