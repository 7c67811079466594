"""Repairs the arcs that a parser gets wrong on badly ordered text.

GiNZA learnt from good order. It hangs a phrase that comes too early on the nearest
word, even one that cannot take it: in 好評を見た目の美しさが得た, on 見た目の. Such a
phrase is lifted to the first ancestor that can.
"""

import re
from functools import cache

from realizer_order_ja.bunsetsu import Tree
from realizer_order_ja.phrase import Phrase, describe
from realizer_order_ja.text.constructions import is_bare_noun
from realizer_order_ja.text.usage import is_idiom, is_intransitive

_CASES = ("を", "が", "に", "で", "へ")
_ONLY_PARTICLES = re.compile("(?:[のにでとへはがをもや]|から|まで|など|より)+")


def repaired(tree: Tree) -> Tree:
    bunsetsu = list(tree.bunsetsu)

    @cache
    def phrase(at: int) -> Phrase:
        return describe(tree.phrase(at, at))

    def is_taken(at: int, head: int) -> bool:
        return any(
            bunsetsu[other].head == head and phrase(other).type == phrase(at).type
            for other in range(at + 1, head)
        )

    def fits(at: int, head: int) -> bool:
        return _can_take(phrase(head), phrase(at), head == at + 1) and not (
            phrase(at).type == "を" and is_taken(at, head)
        )

    for at in range(len(bunsetsu)):
        heads = list(tree.ancestors(at))
        if (
            len(heads) < 2
            or not tree.phrase(at, at).endswith(_CASES)
            or phrase(at).type not in _CASES
        ):
            continue
        head = None
        if heads[0] != at + 1 and not tree.dependents[at]:
            head = next(
                (head for head in heads if is_idiom(phrase(at), phrase(head))), None
            )
        if head is None:
            head = next((head for head in heads if fits(at, head)), heads[0])
        if head != heads[0] and not is_taken(at, head):
            bunsetsu[at] = bunsetsu[at]._replace(head=head, conjunct=False)
    return Tree(tree.text, bunsetsu)


def _can_take(head: Phrase, phrase: Phrase, adjacent: bool) -> bool:
    plain_noun = head.part_of_speech in (
        "名詞",
        "代名詞",
        "接尾辞",
    ) and _ONLY_PARTICLES.fullmatch(head.tail)
    if phrase.type != "を":
        # A noun with の, で, と or に may be a predicate: 彼が会長の会社.
        return not (plain_noun and head.type in ("は", "が", "を", "も", "や"))
    verbal = "サ変" in head.fine_tag + head.stem_start or head.last_character in (
        "中",
        "後",
    )
    if plain_noun:
        # 東京を中心に and 車を運転中の lack only their verbs.
        return (verbal and head.type in ("の", "に", "で")) or (
            adjacent and head.type in ("に", "と", "で")
        )
    if head.part_of_speech == "形容詞" and head.word != "欲しい":
        # 部屋を広く使う, and 部屋を広くする as one bunsetsu.
        return head.inflection == "連用形" and not head.tail.startswith("た")
    return not is_intransitive(head) and (verbal or not is_bare_noun(head))
