"""The style "prose": learnt commas, and と between the values of one kind."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise

from realizer_order.plugin import Wording
from realizer_order_ja.bunsetsu import COMMAS
from realizer_order_ja.commas import Clause, CommaModel
from realizer_order_ja.morphology import words
from realizer_order_ja.phrase import describe

_COMMA = "、"
# After one of these a comma would be a second mark.
_MARKS = (*COMMAS, *"。．！？!?：:；;…")
# The particles that nouns in a list share: 東京と大阪で.
_SHARED = frozenset(
    {"が", "は", "を", "に", "で", "へ", "の", "から", "まで", "には", "では"}
)
# These also make adverbs and adjectives.
_ADVERBIAL = ("に", "で", "の")
_DESCRIBES = re.compile("形状詞|副詞")
_INSIDE_DATE = re.compile(r"\d[年月]\t\d")


def prose(wording: Wording, model: CommaModel) -> str:
    """The phrase with its commas. The separator, if there is one, is the comma."""
    mark = _COMMA if wording.separator is None else wording.separator
    modifiers = _with_lists_joined(wording, mark)
    if wording.determiner:
        modifiers.insert(0, wording.determiner)
    commas = model.place(Clause(modifiers, wording.head, wording.nested))
    if commas and not wording.head:
        commas[-1] = False
    for at, pair in enumerate(pairwise(modifiers)):
        if _INSIDE_DATE.search("\t".join(pair)):
            commas[at] = False
    pieces = [
        _with_comma(modifier, mark) if comma else modifier
        for modifier, comma in zip(modifiers, commas, strict=True)
    ]
    return "".join(pieces) + (wording.head or "")


def _with_comma(modifier: str, mark: str) -> str:
    return modifier if modifier.rstrip().endswith(_MARKS) else modifier + mark


def _with_lists_joined(wording: Wording, mark: str) -> list[str]:
    """One modifier for each kind."""
    if not wording.kinds:
        return list(wording.modifiers)
    valued = zip(wording.kinds, wording.modifiers, strict=True)
    return [
        _coordinated([value for _, value in run], mark)
        for _, run in groupby(valued, key=lambda entry: entry[0])
    ]


def _coordinated(values: Sequence[str], mark: str) -> str:
    """東京で and 大阪で give 東京と大阪で. Other values get commas between them."""
    *firsts, last = values
    particle = describe(last).tail
    if particle in _SHARED and all(_is_noun_with(particle, value) for value in values):
        nouns = [value.removesuffix(particle) for value in firsts]
        joint = "と" if len(values) == 2 else mark
        return joint.join([*nouns, last])
    return "".join(_with_comma(value, mark) for value in firsts) + last


def _is_noun_with(particle: str, value: str) -> bool:
    phrase = describe(value)
    is_noun = phrase.part_of_speech in ("名詞", "代名詞", "接尾辞")
    if particle in _ADVERBIAL and not _names_something(particle, value):
        return False
    return is_noun and phrase.tail == particle and value.endswith(particle)


def _names_something(particle: str, value: str) -> bool:
    """無料で, 最新の and 自動的に only describe, and cannot share a particle."""
    tags = [word.tag.full for word in words(value)]
    if any("固有名詞" in tag for tag in tags):
        return True
    return particle == "に" and not any(map(_DESCRIBES.search, tags[-2:-1]))
