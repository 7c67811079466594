"""The adapter for pyrealb, which has no extension point: it overrides `real` on the
English classes alone.

`real` runs for each node from the top down, before the node's words are inflected and
its a/an is chosen.
"""

from collections.abc import Callable, Sequence
from copy import copy
from typing import Any

from pyrealb import getLemma
from pyrealb.DependentEn import DependentEn
from pyrealb.PhraseEn import PhraseEn
from pyrealb.TerminalEn import TerminalEn

from realizer_order_en.adapters.adapter import Override
from realizer_order_en.adapters.premodifiers import BARRIER, Arranger, Part, moves

_COMMA = [","]
#: Without one of the options, such a word is its lemma.
_BARE = frozenset({"A", "C", "N", "Q"})
_OPTIONS = frozenset({"a", "b", "f", "lier", "pos", "poss"})
_DETERMINERS = frozenset({"D", "det"})
_WORDS = frozenset({"A", "Adv", "N", "NO", "Q", "V"})
_ATTRIBUTE_PHRASES = frozenset({"AP", "AdvP", "NP", "VP"})
_AFTER_THE_HEAD = frozenset({"PP", "P", "S", "SP"})


def overrides() -> list[Override]:
    """One for constituent trees, and one for dependency trees."""
    return [
        Override(PhraseEn, "real", _real_phrase),
        Override(DependentEn, "real", _real_dependent),
    ]


def _real_phrase(arranger: Arranger, real: Callable[[Any], Any], phrase: Any) -> Any:
    if (
        phrase.constType != "NP"
        or len(phrase.elements) < 3
        or phrase.props.get("pinned")
    ):
        return real(phrase)
    head = _head_index(phrase.elements)
    if head < 2:
        return real(phrase)
    return _real_in_order(arranger, real, phrase, range(head), phrase.elements[head])


def _real_dependent(arranger: Arranger, real: Callable[[Any], Any], node: Any) -> Any:
    dependents, kind = node.dependents, node.terminal.constType
    if len(dependents) < 2 or node.props.get("pinned") or node.constType == "coord":
        return real(node)
    if not (
        kind == "N"
        or (
            kind == "Q"
            and any(child.terminal.constType in ("A", "D") for child in dependents)
        )
    ):
        return real(node)
    before = [
        index for index, child in enumerate(dependents) if child.depPosition() == "pre"
    ]
    return _real_in_order(arranger, real, node, before, node.terminal)


def _real_in_order(
    arranger: Arranger,
    real: Callable[[Any], Any],
    node: Any,
    slots: Sequence[int],
    head: Any,
) -> Any:
    """Realize the node with its children at `slots` in order, and leave it as the
    author built it."""
    children = node.constituents()
    before = [children[slot] for slot in slots]
    places = arranger.places([*map(_part, before)], _text(head))
    moved = before.copy()
    for old, new, comma in places:
        # A comma separates two places, so it does not travel with its word.
        mark = before[old[-1]].props.get("a") if comma is None else _COMMA * comma
        if (mark or None) != before[last := new[-1]].props.get("a"):
            moved[last] = copy(before[last])
            moved[last].props = before[last].props | {"a": mark or []}
    try:
        for index, source in moves(places).items():
            children[slots[index]] = moved[source]
        return real(node)
    finally:
        for slot, child in zip(slots, before, strict=True):
            children[slot] = child


def _head_index(elements: Sequence[Any]) -> int:
    """Where the premodifiers end. pyrealb takes the first noun for the head, but in a
    compound it is the last."""
    head = -1
    for index, element in enumerate(elements):
        kind = element.constType
        if kind == "N":
            if head >= 0 and head == index - 1 and "a" in elements[head].props:
                break  # An apposition.
            head = -1 if element.props.get("poss") else index
        elif head >= 0 and not _continues_a_compound(element):
            break
        elif kind in _AFTER_THE_HEAD:
            return _nounless_head_index(elements[:index])
    return head if head >= 0 else _nounless_head_index(elements)


def _continues_a_compound(element: Any) -> bool:
    """Whether this can stand between two nouns of one phrase: "hand-painted" can,
    "under" and "containing" cannot."""
    if element.constType != "Q":
        return element.constType in ("A", "AP") and _text(element) is not None
    word = element.lemma
    if entry := getLemma(word, "en"):
        return ("A" in entry or "N" in entry) and "P" not in entry
    return " " not in word and ("-" in word or not word.endswith(("ed", "ing")))


def _nounless_head_index(elements: Sequence[Any]) -> int:
    """The head may be canned text, a pronoun or a phrase.

    Canned text alone could be anything, such as a name.
    """
    if not any(element.constType in ("A", "AP", "D", "NO") for element in elements):
        return -1
    heads = [
        index
        for index, element in enumerate(elements)
        if element.constType in ("CP", "N", "NP", "Pro", "Q")
    ]
    return heads[-1] if heads else -1


def _part(child: Any) -> Part:
    kind = child.constType
    if kind in _BARE and _OPTIONS.isdisjoint(child.props) and type(child) is TerminalEn:
        return str(child.lemma), ""
    word = getattr(child, "terminal", child)
    if kind in _DETERMINERS and word.constType != "NO":
        return BARRIER
    if child.props.get("lier") or word.props.get("lier"):
        return _text(child), "-"
    # A comma on a dependent's own terminal cannot be told from one inside the unit.
    if (
        child.props.get("a", _COMMA) != _COMMA
        or (word is not child and "a" in word.props)
        or "b" in child.props
    ):
        return BARRIER
    if word.constType in ("Adv", "AdvP"):
        return _text(child), " "
    return _text(child), "," if "a" in child.props else ""


def _text(node: Any) -> str | None:
    """The words of an attribute, without their formatting; None for anything else."""
    kind, props = node.constType, node.props
    if (
        props.get("poss")
        or props.get("pro")
        or props.get("pos") == "post"
        or not node.isEn()
    ):
        return None
    if kind in _WORDS:
        return _word(node)
    if kind in _ATTRIBUTE_PHRASES:
        texts = [_text(element) for element in node.elements]
    elif kind in ("CP", "coord"):
        members = node.elements if kind == "CP" else [*node.dependents, node.terminal]
        texts = [_text(each) for each in members if each.constType != "C"]
        texts[-1:-1] = [each.lemma for each in members if each.constType == "C"]
    elif kind in ("mod", "comp", "det"):
        sides = [(each.depPosition() == "pre", _text(each)) for each in node.dependents]
        texts = [text for pre, text in sides if pre]
        texts += [_text(node.terminal), *(text for pre, text in sides if not pre)]
    else:
        return None
    return None if None in texts else " ".join(filter(None, texts))


def _word(terminal: Any) -> str | None:
    """Inflected where that bears on order: "biggest" goes before "old", and "broken" is
    no "break"."""
    if terminal.constType == "NO":
        # Realizing an ordinal would change the number that it shares with its noun.
        is_ordinal = terminal.props.get("dOpt", {}).get("ord")
        return str(terminal.numberToOrdinal() if is_ordinal else terminal.lemma)
    if terminal.constType == "V":
        if terminal.getProp("t") not in ("pp", "pr") or terminal.tab is None:
            return None
        return " ".join(word.realization for word in copy(terminal).conjugate())
    if (
        terminal.props.get("f")
        and terminal.constType != "Q"
        and terminal.tab is not None
    ):
        return " ".join(word.realization for word in copy(terminal).decline(False))
    return str(terminal.lemma)
