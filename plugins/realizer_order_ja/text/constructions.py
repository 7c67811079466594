"""Constructions whose order carries meaning, and signs that the parser went wrong. Neither is ever edited."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from realizer_order_ja.bunsetsu import Tree
from realizer_order_ja.phrase import Phrase
from realizer_order_ja.text.usage import is_idiom

_BRACKETS = dict(zip("「『（(【〈《“［[｢{<", "」』）)】〉》”］]｣}>", strict=True))
_LISTING = frozenset({"や", "やら", "とか", "か", "なり", "たり", "だの"})
_ADNOMINAL = frozenset({"の", "連体詞", "連体形", "終止形", "という", "による", "における", "に対する", "に関する"})
_SUBJECTS = ("は", "が")


class Modifier(NamedTuple):
    """A subtree in its sentence. `gap` is the comma or space after it."""

    start: int
    end: int
    text: str
    gap: str
    phrase: Phrase


def movable_span(tree: Tree, index: int) -> tuple[int, int]:
    """A bunsetsu's subtree, less the mark that opens a quotation or brackets that go on after it."""
    start, end = tree.span(tree.firsts[index], index)
    closing = _BRACKETS.get(tree.text[start : start + 1])
    return start + bool(closing and closing not in tree.text[start:end]), end


def is_anchored(modifier: Modifier) -> bool:
    """Whether nothing may pass this modifier, in either direction."""
    phrase, text = modifier.phrase, modifier.text
    return (
        phrase.type in ("接続詞", "感動詞", "")
        or phrase.type in _LISTING
        # Before a noun, a modifier that moves is easily read with a noun of its new neighbour.
        or phrase.type in _ADNOMINAL
        or _is_clause(phrase)
        or is_bare_noun(phrase)
        or any(mark in text for mark in '「『“｢"')
        # A piece of a word, or of a stretch in brackets.
        or phrase.first_tag.startswith(("助詞", "助動詞", "接尾辞"))
        or not re.match(r"[\w【〈《$¥￥]", text)
        or not text[-1].isalnum()
        or any(text.count(opening) != text.count(closing) for opening, closing in _BRACKETS.items())
    )


def stay_in_order(stretch: Sequence[Modifier], head: Phrase) -> bool:
    """Whether the first of some neighbouring modifiers must stay before the last."""
    earlier, later = stretch[0].phrase, stretch[-1].phrase
    parted = stretch[0].gap.strip() or any(other.gap.strip() and other.phrase.type != "は" for other in stretch[1:-1])
    plainly_inverted = earlier.type in ("を", "に") and later.type in _SUBJECTS and earlier.predicates == "0"
    return (
        # A comma shows that the writer chose this order.
        (parted and not plainly_inverted)
        # In lists and with two subjects or topics, only the order tells the roles apart.
        or (earlier.type == later.type and earlier.type in ("は", "が", "を", "も", "と", "名詞", "接尾辞"))
        or (earlier.type == "は" and earlier.tail == "は" and later.type == "が")
        # The subject may belong to the clause that follows it.
        or (earlier.type == "が" and later.type != "は" and later.predicates != "0")
        or (earlier.type in ("から", "より") and (later.type in ("まで", "へ") or "まで" in later.tail))
        # A quantifier floats after its noun, and その may point at what went before.
        or (later.numeral == "yes" and not later.tail and earlier.type in ("が", "を"))
        or (later.first_word.startswith(("其", "自分")) and earlier.type in _SUBJECTS)
        or (
            head.word in ("成る", "為る")
            and later.type in ("に", "と", "に(助動詞)", "連用形")
            and earlier.type in ("は", "が", "を")
        )
        or is_idiom(later, head)
    )


def is_bare_noun(phrase: Phrase) -> bool:
    """An item of a list, or the first half of a name that the parser cut in two. 昨日 and 三回 are adverbs."""
    return phrase.type in ("名詞", "接尾辞") and "副詞可能" not in phrase.fine_tag and phrase.numeral == "no"


def _is_clause(phrase: Phrase) -> bool:
    """Clauses tell events in their order, and share their subjects by position."""
    if phrase.type in ("連用形", "仮定形"):
        return phrase.part_of_speech != "形容詞" or phrase.bunsetsu != "1"
    return phrase.type.endswith("(接続)") or phrase.tail.endswith(("てから", "でから", "ても", "ては", "のに"))
