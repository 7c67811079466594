"""Words a phrase in a style."""

import re
from collections.abc import Sequence
from itertools import groupby

from realizer_order.plugin import Wording, usual_kind
from realizer_order_en.article import indefinite
from realizer_order_en.function_words import is_numeral
from realizer_order_en.lexicon import listed_classes
from realizer_order_en.names import is_owner
from realizer_order_en.postmodifiers import Postmodifier, postmodifier
from realizer_order_en.wording.attribute import Attribute, with_labels
from realizer_order_en.wording.repeats import without_repeats
from realizer_order_en.words import closed_class

STYLES = PROSE, TITLE = ("prose", "title")
#: The outer noun of "pair of mittens" or "set of 4 mugs", and the inner one.
_OUTER_NOUN = re.compile(r"(.*?(\w+) of (?:\d+ )?)(\S.*)", re.IGNORECASE)
_INNER_CLASSES = frozenset({"colour", "material", "pattern", "purpose"})


def compose(wording: Wording) -> str:
    """The finished phrase. Without a style, every modifier is said as it was given."""
    kinds = wording.kinds or ("",) * len(wording.modifiers)
    attributes = [
        Attribute(text.strip(), kind, at >= wording.before)
        for at, (text, kind) in enumerate(zip(wording.modifiers, kinds, strict=True))
    ]
    head, determiner = (wording.head or "").strip(), wording.determiner
    if wording.style and wording.kinds:
        attributes = list(with_labels(attributes, wording))
    if wording.style == TITLE:
        # Its model is opened only by a title.
        from realizer_order_en.wording.capitals import title_case, titled

        attributes, head = titled(attributes, head)
        determiner = determiner and title_case(determiner, opens=False)
    if wording.style:
        attributes, head = without_repeats(attributes, head)
    before = [each for each in attributes if not each.after]
    after = attributes[len(before) :]
    # Most phrases have a head of one word, and no owner.
    if " " in head or any(is_owner(a.text, a.kind, head) for a in before[:2]):
        determiner, before, head = _determined(determiner, before, head, wording)
        before, head = _around_of(before, head, wording)
    phrase = _spaced(_opening(before, head, wording), head)
    text = with_determiner(determiner, _closed(phrase, after, wording))
    if wording.style == TITLE and (determiner or not phrase) and not wording.nested:
        return text[:1].upper() + text[1:]
    return text


def with_determiner(determiner: str | None, phrase: str) -> str:
    """An "a" or "an" that ends the determiner, as in "with a", fits the phrase."""
    if not (determiner and phrase):
        return determiner or phrase
    opening, _, last = determiner.strip().rpartition(" ")
    if last.lower() in ("a", "an"):
        return _spaced(opening, indefinite(last, phrase), phrase)
    return f"{determiner} {phrase}"


def _determined(
    determiner: str | None, before: list[Attribute], head: str, wording: Wording
) -> tuple[str | None, list[Attribute], str]:
    """A phrase has one determiner: an owner, or the caller's, or the head's article.

    They win in that order, but the caller's article gives way to the head's. A
    preposition stays: "with a".
    """
    opening, _, last = (determiner or "").strip().rpartition(" ")
    article, _, rest = head.partition(" ")
    # A title's "The" may be a brand's, and an "A" is mostly a letter: "A frame".
    is_fixed = wording.style == TITLE and bool(wording.kinds and before)
    has_article = bool(rest) and article.lower() in closed_class("articles")
    has_article &= not is_fixed and (article != "A" or rest.istitle())
    gives_way = last.lower() in closed_class("articles")
    is_central = gives_way or last.lower() in closed_class("central_determiners")
    kept = opening if is_central else determiner
    said = (a for a in before if a.text.lower() not in closed_class("predeterminers"))
    if (first := next(said, None)) and is_owner(first.text, first.kind, head):
        if is_numeral(last):
            kept, before = opening, [before[0], Attribute(last, "", False), *before[1:]]
        return kept, before, rest if has_article else head
    if not has_article or (article == "A" and before):
        return determiner, before, head
    if is_central and not gives_way:
        return determiner, before, rest
    if not before:
        return kept, before, head
    # Parted from its name, the article is an ordinary one.
    return (
        _spaced(kept or "", article if last.istitle() else article.lower()),
        before,
        rest,
    )


def _around_of(
    before: list[Attribute], head: str, wording: Wording
) -> tuple[list[Attribute], str]:
    """The modifiers of the outer noun, and the head with those of the inner one: "worn"
    and "pair of grey mittens"."""
    match = _OUTER_NOUN.fullmatch(head) if " of " in head.lower() else None
    if not match or match[2].lower().removesuffix("s") not in closed_class("measures"):
        return before, head
    first = match[3].split()[0]
    if first.lower() in closed_class("articles") or is_owner(first, "", None):
        return before, head
    outer: list[Attribute] = []
    inner: list[Attribute] = []
    following = None
    for each in reversed(before):
        classes = listed_classes(each.text) or listed_classes(each.text.split()[-1])
        # A shade goes with its colour: "pale blue".
        is_shade = following == "colour" and "shade" in classes
        following = usual_kind(each.kind) or next(iter(classes), None)
        (inner if is_shade or following in _INNER_CLASSES else outer).insert(0, each)
    return outer, match[1] + _spaced(_opening(inner, match[3], wording), match[3])


def _opening(before: Sequence[Attribute], head: str, wording: Wording) -> str:
    """The modifiers in front of a noun."""
    units = _by_kind(before) if wording.style else [each.text for each in before]
    if wording.style != PROSE or wording.separator is not None or len(units) < 2:
        separator = " " if wording.separator is None else wording.separator
        # An owner is a determiner, and no separator follows one.
        if wording.separator and units[1:] and is_owner(units[0], before[0].kind, head):
            return f"{units[0]} {separator.join(units[1:])}"
        return separator.join(units)
    # The model is opened only by a phrase that needs it.
    from realizer_order_en.wording.commas import shipped_commas

    commas = [*shipped_commas().place(units, head or None), False]
    marked = zip(units, commas, strict=True)
    return " ".join(unit + "," * comma for unit, comma in marked)


def _closed(phrase: str, after: Sequence[Attribute], wording: Wording) -> str:
    """The phrase with what follows its head.

    In a title a separator precedes each attribute, but not what reads on from the head,
    as "of Frost" does, nor a label in brackets.
    """
    if wording.style is None or not after:
        return _spaced(phrase, *(each.text for each in after))
    separator = ", " if wording.title_separator is None else wording.title_separator
    if wording.style == PROSE:
        separator = " "
    reads_on = not (separator.strip() and separator in phrase)
    for key, run in groupby(after, _shared_word):
        attributes = list(run)
        texts = [each.text for each in attributes]
        sort = postmodifier(texts[0], attributes[0].kind)
        if sort and key in ("with", "for", "of"):
            texts[1:] = [text.split(maxsplit=1)[1] for text in texts[1:]]
        reads_on &= sort is not None
        gap = " " if reads_on or sort == Postmodifier.LABEL else separator
        phrase += gap * bool(phrase) + _listed(texts)
    return phrase


def _shared_word(attribute: Attribute) -> object:
    """Neighbours are listed together if they share a kind, or their first word: "with
    pockets and a hood"."""
    sort = postmodifier(attribute.text, attribute.kind)
    if sort and sort != Postmodifier.LABEL:
        return attribute.text.split()[0].lower()
    return (attribute.kind,) if attribute.kind and not sort else attribute


def _by_kind(attributes: Sequence[Attribute]) -> list[str]:
    """The values of each kind as one unit. A modifier without a kind stands alone."""
    units = []
    for kind, run in groupby(attributes, key=lambda attribute: attribute.kind):
        texts = [each.text for each in run]
        units += [_listed(texts)] if kind else texts
    return units


def _listed(values: Sequence[str]) -> str:
    """As in "red, white and blue"."""
    *others, last = values
    return f"{', '.join(others)} and {last}" if others else last


def _spaced(*parts: str) -> str:
    return " ".join(filter(None, parts))
