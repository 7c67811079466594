"""Constructions whose order carries meaning, and signs that the parser went wrong.

Neither is ever edited.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from realizer_order_ja.bunsetsu import Tree
from realizer_order_ja.grammar import LISTS
from realizer_order_ja.morphology import words
from realizer_order_ja.phrase import Phrase
from realizer_order_ja.text.usage import is_idiom

_BRACKETS = dict(zip("「『（(【〈《“［[｢{<", "」』）)】〉》”］]｣}>", strict=True))
_ADNOMINAL = frozenset({*LISTS["adnominal"], "連体詞", "連体形", "終止形"})
_LATIN_SPACE = re.compile("(?<=[A-Za-z]) (?=[A-Za-zはがをにでとのへも])")
_NUMBER = re.compile(r"[\d一二三四五六七八九十百千万数何半]")
_SUBJECTS = ("は", "が")


class Modifier(NamedTuple):
    """A subtree in its sentence. `gap` is the comma or space after it."""

    start: int
    end: int
    text: str
    gap: str
    phrase: Phrase


def movable_span(tree: Tree, index: int) -> tuple[int, int]:
    """A bunsetsu's subtree, less the mark that opens a quotation or brackets that go on
    after it."""
    start, end = tree.span(tree.firsts[index], index)
    closing = _BRACKETS.get(tree.text[start : start + 1])
    return start + bool(closing and closing not in tree.text[start:end]), end


def is_anchored(modifier: Modifier) -> bool:
    """Whether nothing may pass this modifier, in either direction."""
    phrase, text = modifier.phrase, modifier.text
    return (
        phrase.type in ("接続詞", "感動詞", "")
        or phrase.type in LISTS["listing"]
        # Before a noun, a modifier that moves is easily read with a noun of its new
        # neighbour.
        or phrase.type in _ADNOMINAL
        or _is_clause(phrase)
        or is_bare_noun(phrase)
        or any(mark in text for mark in '「『“｢"')
        # What stands before a space may be a label, a date or a greeting that the
        # parser took into the phrase.
        or any(map(str.isspace, _LATIN_SPACE.sub("", text)))
        # A piece of a word, or of a stretch in brackets.
        or phrase.first_tag.startswith(("助詞", "助動詞", "接尾辞"))
        or not re.match(r"[\w【〈《$¥￥]", text)
        or not text[-1].isalnum()
        or any(
            text.count(opening) != text.count(closing)
            for opening, closing in _BRACKETS.items()
        )
    )


def stay_in_order(stretch: Sequence[Modifier], head: Phrase) -> bool:
    """Whether the first of some neighbouring modifiers must stay before the last."""
    earlier, later = stretch[0].phrase, stretch[-1].phrase
    parted = stretch[0].gap or any(
        other.gap and other.phrase.type != "は" for other in stretch[1:-1]
    )
    plainly_inverted = (
        earlier.type in ("を", "に")
        and later.type in _SUBJECTS
        and earlier.predicates == "0"
    )
    return (
        # A comma or a space shows that the writer chose this order.
        (parted and not plainly_inverted)
        # In lists and with two subjects or topics, only the order tells the roles
        # apart.
        or (
            earlier.type == later.type
            and earlier.type in ("は", "が", "を", "も", "と", "名詞", "接尾辞")
        )
        or (earlier.type == "は" and earlier.tail == "は" and later.type == "が")
        or (_could_take(stretch[-1], earlier) and not is_idiom(earlier, head))
        or (
            earlier.type in ("から", "より")
            and (later.type in ("まで", "へ") or "まで" in later.tail)
        )
        # A quantifier floats after its noun, and その may point at what went before.
        or (later.numeral == "yes" and not later.tail and earlier.type in ("が", "を"))
        or (
            later.first_word.startswith(LISTS["anaphors"]) and earlier.type in _SUBJECTS
        )
        or (
            head.word in LISTS["verbs_of_change"]
            and later.type in ("に", "と", "に(助動詞)", "連用形")
            and earlier.type in ("は", "が", "を")
        )
        or is_idiom(later, head)
    )


def is_ratio(first: Modifier, second: Modifier) -> bool:
    """5人に1人は and 1日で3回 are one phrase, which the parser takes for two."""
    counts = first.phrase.numeral == "yes" or _NUMBER.match(first.phrase.word)
    per = first.phrase.tail in ("に", "で", "につき", "に対し", "に対して", "から", "")
    return bool(
        counts
        and per
        and (second.phrase.numeral == "yes" or _NUMBER.match(second.text))
    )


def _could_take(modifier: Modifier, phrase: Phrase) -> bool:
    """Whether the phrase may belong to a clause inside the modifier that follows it,
    whatever the parser says."""
    inner = modifier.phrase
    if phrase.type == "を":
        return (
            inner.inner_wo == "no"
            and any(word.tag.major == "動詞" for word in words(modifier.text))
            and _has_predicate(inner)
        )
    return _has_predicate(inner)


def _has_predicate(phrase: Phrase) -> bool:
    return phrase.predicates != "0" or phrase.part_of_speech == "動詞"


def is_bare_noun(phrase: Phrase) -> bool:
    """An item of a list, or the first half of a name that the parser cut in two. 昨日
    and 三回 are adverbs."""
    return (
        phrase.type in ("名詞", "接尾辞")
        and "副詞可能" not in phrase.fine_tag
        and phrase.numeral == "no"
    )


def _is_clause(phrase: Phrase) -> bool:
    """Clauses tell events in their order, and share their subjects by position."""
    if phrase.type in ("連用形", "仮定形"):
        return phrase.part_of_speech != "形容詞" or phrase.bunsetsu != "1"
    return phrase.type.endswith("(接続)") or phrase.tail.endswith(
        LISTS["clause_endings"]
    )
