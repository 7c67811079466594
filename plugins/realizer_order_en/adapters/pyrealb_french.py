"""Places the adjectives of pyrealb's French noun phrases, on both sides of the noun.

pyrealb itself elides, and writes "bel" and "vieil", once the words are in order.
"""

import re
from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

from pyrealb.DependentFr import DependentFr
from pyrealb.PhraseFr import PhraseFr

from realizer_order import InputError
from realizer_order_en.adapters.adapter import Override
from realizer_order_en.adapters.premodifiers import Arranger

_DES = re.compile(r"\b([Dd])es\b")


def overrides() -> list[Override]:
    """One for constituent trees, and one for dependency trees."""
    return [
        Override(PhraseFr, "real", _real_phrase),
        Override(DependentFr, "real", _real_dependent),
    ]


def _real_phrase(arranger: Arranger, real: Callable[[Any], Any], phrase: Any) -> Any:
    at = phrase.getIndex("N") if phrase.constType == "NP" else -1
    if at < 0 or phrase.props.get("pinned"):
        return real(phrase)
    given, noun = phrase.elements, phrase.elements[at]
    before, after = _placed(arranger, given[:at], noun, given[at + 1 :])
    phrase.elements = [*before, noun, *after]
    try:
        return _with_de(arranger, real(phrase), phrase, noun)
    finally:
        phrase.elements = given


def _real_dependent(arranger: Arranger, real: Callable[[Any], Any], node: Any) -> Any:
    given, noun = node.dependents, node.terminal
    if noun.constType != "N" or node.props.get("pinned"):
        return real(node)
    if not any(map(_adjective, given)):
        return real(node)
    leading = [child for child in given if child.depPosition() == "pre"]
    trailing = [child for child in given if child.depPosition() != "pre"]
    before, after = _placed(arranger, leading, noun, trailing)
    given_props = [child.props for child in given]
    for side, children in ("pre", before), ("post", after):
        for child in children:
            child.props = child.props | {"pos": side}
    node.dependents = [*before, *after]
    try:
        return _with_de(arranger, real(node), node, noun)
    finally:
        node.dependents = given
        for child, props in zip(given, given_props, strict=True):
            child.props = props


def _placed(
    arranger: Arranger, before: list[Any], noun: Any, after: list[Any]
) -> tuple[list[Any], list[Any]]:
    """The children on each side. All but the free adjectives keep their order."""
    texts = {id(child): _adjective(child) for child in (*before, *after)}
    free = [child for child in (*before, *after) if texts[id(child)]]
    if not free:
        return before, after
    try:
        front, back = arranger.french.arrange(
            free,
            _inflected(noun),
            key=lambda child: texts[id(child)],
            min_confidence=arranger.min_confidence,
        )
    except InputError:
        # Too many: the host still has to say them.
        return before, after
    # Those that stay behind the noun keep to the places that their author gave them.
    order = iter([child for child in back if child in after])
    rest = [next(order) if x in back else x for x in after if x not in front]
    arriving = [child for child in back if child not in after]
    return [*(x for x in before if x not in free), *front], [*arriving, *rest]


def _adjective(node: Any) -> str | None:
    """The words of an adjective and its adverbs, if nothing fixes its place."""
    parts: Sequence[Any] = [node]
    if node.constType == "AP":
        parts = node.elements
    elif node.constType == "mod":
        if any(child.dependents for child in node.dependents):
            return None
        parts = [*(child.terminal for child in node.dependents), node.terminal]
    if not parts or any(part.constType != "Adv" for part in parts[:-1]):
        return None
    # A comma or a hyphen ties it to its neighbour. The lexicon also sets "pos", so only
    # the record of the author's own calls shows an explicit one.
    is_fixed = any(
        part.props.keys() & {"a", "b", "lier"} or ".pos(" in part.optSource
        for part in (node, parts[-1])
    )
    if parts[-1].constType != "A" or is_fixed or node.isEn():
        return None
    return " ".join(map(_inflected, parts))


def _inflected(word: Any) -> str:
    if word.tab is None or word.constType == "Adv":
        return str(word.lemma)
    return " ".join(each.realization for each in copy(word).decline(False))


def _with_de(arranger: Arranger, words: list[Any], node: Any, noun: Any) -> list[Any]:
    """Writes "de belles voitures". After a "de", pyrealb itself drops the "des"."""
    if len(words) < 3 or (words[0].lemma, words[1].constType) != ("un", "A"):
        return words
    parent = node.parentConst
    opening = parent and (getattr(parent, "terminal", None) or parent.elements[0])
    if _DES.search(words[0].realization) and getattr(opening, "lemma", "") != "de":
        adjective, head = _inflected(words[1]), _inflected(noun)
        mended = arranger.french.realize([adjective], head, determiner="des")
        ending = "'" if mended[1] == "'" else mended.split()[0][1:]
        words[0].realization = _DES.sub(rf"\1{ending}", words[0].realization)
    return words
