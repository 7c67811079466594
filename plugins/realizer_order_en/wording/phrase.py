"""Words a phrase in a style."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from realizer_order.plugin import Wording
from realizer_order_en.article import indefinite
from realizer_order_en.postmodifiers import is_name_kind
from realizer_order_en.wording.repeats import without_repeats

STYLES = PROSE, TITLE = ("prose", "title")


class Attribute(NamedTuple):
    """A modifier, and its kind if it has one."""

    text: str
    kind: str


def compose(wording: Wording) -> str:
    """The finished phrase. Without a style, no word is added, dropped or changed."""
    kinds = wording.kinds or ("",) * len(wording.modifiers)
    attributes = list(map(Attribute, map(str.strip, wording.modifiers), kinds))
    before, after = attributes[: wording.before], attributes[wording.before :]
    head = (wording.head or "").strip()
    if wording.style is None:
        separator = " " if wording.separator is None else wording.separator
        opening = separator.join(text for text, _ in before)
        phrase = _spaced(opening, head, *(text for text, _ in after))
        return with_determiner(wording.determiner, phrase)
    before = [Attribute(*each) for each in without_repeats(before, head)]
    styled = _prose if wording.style == PROSE else _title
    return styled(before, head, list(dict.fromkeys(after)), wording)


def with_determiner(determiner: str | None, phrase: str) -> str:
    """An "a" or "an" that ends the determiner, as in "with a", fits the phrase."""
    if not (determiner and phrase):
        return determiner or phrase
    opening, _, last = determiner.strip().rpartition(" ")
    if last.lower() in ("a", "an"):
        return _spaced(opening, indefinite(last, phrase), phrase)
    return f"{determiner} {phrase}"


def _prose(
    before: list[Attribute], head: str, after: list[Attribute], wording: Wording
) -> str:
    units = [_listed(values, ", ") for values in _by_kind(before)]
    if wording.separator is not None or len(units) < 2:
        opening = (wording.separator or "").join(units)
    else:
        # The model is opened only by a phrase that needs it.
        from realizer_order_en.wording.commas import shipped_commas

        commas = [*shipped_commas().place(units, head or None), False]
        marked = zip(units, commas, strict=True)
        opening = " ".join(unit + "," * comma for unit, comma in marked)
    phrase = _spaced(opening, head, *_coordinated(after, ", "))
    return with_determiner(wording.determiner, phrase)


def _title(
    before: list[Attribute], head: str, after: list[Attribute], wording: Wording
) -> str:
    from realizer_order_en.wording.capitals import title_case

    titled = [
        Attribute(title_case(text, is_name=is_name_kind(kind)), kind)
        for text, kind in before
    ]
    units = [_listed(values, " ") for values in _by_kind(titled)]
    opening = (" " if wording.separator is None else wording.separator).join(units)
    closing = [title_case(text, opens=False) for text in _coordinated(after, " ")]
    phrase = _spaced(opening, title_case(head), *closing)
    determiner = wording.determiner and title_case(wording.determiner, opens=False)
    title = with_determiner(determiner, phrase)
    opens_small = determiner or not (opening or head)
    return (
        title[:1].upper() + title[1:] if opens_small and not wording.nested else title
    )


def _by_kind(attributes: Sequence[Attribute]) -> list[list[str]]:
    """The values of each kind. A modifier without a kind stands alone."""
    groups: list[list[str]] = []
    for kind, run in groupby(attributes, key=lambda attribute: attribute.kind):
        texts = [text for text, _ in run]
        groups += [texts] if kind else [[text] for text in texts]
    return groups


def _coordinated(postmodifiers: Sequence[Attribute], comma: str) -> list[str]:
    """Neighbours that share a preposition say it once: "with pockets and a hood"."""
    phrases = []
    texts = (text for text, _ in postmodifiers)
    for opening, run in groupby(texts, key=lambda text: text.split()[0].lower()):
        first, *others = run
        if opening in ("with", "for", "of"):
            others = [text.split(maxsplit=1)[1] for text in others]
        phrases.append(_listed([first, *others], comma))
    return phrases


def _listed(values: Sequence[str], comma: str) -> str:
    """As in "red, white and blue"."""
    *others, last = values
    return f"{comma.join(others)} and {last}" if others else last


def _spaced(*parts: str) -> str:
    return " ".join(filter(None, parts))
