"""Constructions whose order carries meaning, and signs that the parser went wrong. Neither is ever edited."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from realizer_order_ja.phrase import Phrase

_BRACKETS = ("「」", "『』", "（）", "()", "【】", "〈〉", "《》", "“”", "［］", "[]", "｢｣", "{}", "<>")
_LISTING = frozenset({"や", "やら", "とか", "か", "なり", "たり", "だの", "し(接続)"})
_ADNOMINAL = frozenset({"の", "連体詞", "連体形", "終止形", "という", "による", "における", "に対する", "に関する"})
_RANGE_ENDS = frozenset({"まで", "へ", "に"})


class Modifier(NamedTuple):
    """A subtree in its sentence. `gap` is the comma or space after it."""

    start: int
    end: int
    text: str
    gap: str
    phrase: Phrase

    @property
    def is_clause(self) -> bool:
        phrase = self.phrase
        return phrase.type.endswith("(接続)") or (
            phrase.type in ("連用形", "仮定形") and (phrase.part_of_speech != "形容詞" or phrase.bunsetsu != "1")
        )


def is_anchored(modifier: Modifier, head: Phrase) -> bool:
    """Whether nothing may pass this modifier, in either direction."""
    phrase, text = modifier.phrase, modifier.text
    return (
        phrase.type in ("接続詞", "感動詞", "")
        or phrase.type in _LISTING
        or phrase.type in _ADNOMINAL
        or modifier.is_clause
        # A piece of a word or of a bracketed stretch.
        or phrase.first_tag.startswith(("助詞", "助動詞", "接尾辞"))
        or not re.match(r"[\w「『“\"【〈《$¥￥]", text)
        or any(text.count(opening) != text.count(closing) for opening, closing in _BRACKETS)
        or not text[-1].isalnum()
    )


def stay_in_order(modifiers: Sequence[Modifier], i: int, j: int, head: Phrase) -> bool:
    earlier, later = modifiers[i].phrase, modifiers[j].phrase
    return (
        # Lists with も or と, and double subjects and topics, where only the order tells the roles apart.
        earlier.type == later.type or ("から" in earlier.tail and (later.type in _RANGE_ENDS or "まで" in later.tail))
    )


def caution(modifiers: Sequence[Modifier], head: Phrase) -> float:
    return 0.0
