"""Writes a group in a new order, and mends the article and the capitals."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from realizer_order.plugin import Group, Passage, Piece
from realizer_order_en.article import indefinite
from realizer_order_en.text.words import capitalised

Span = tuple[int, int]

_ARTICLE_BEFORE = re.compile(r"(?<![\w'’./-])(an?)([\W_]+)\Z", re.IGNORECASE)
# Brackets and marks of emphasis may stand between an article and its phrase.
_OPENING = re.compile(r"\s[\s(\[\"“‘'«*_]*")
_LOOK_BACK = 100


class Frame(NamedTuple):
    """A group's head, as an offset, and whether it `opens` with a capital."""

    head: int
    opens: bool


def mend(
    passage: Passage,
    group: Group[Frame],
    indices: Sequence[int],
    plain: Sequence[Piece],
) -> list[Piece] | None:
    """`plain` holds the units and the gaps between them by turns.

    Units that stay put at either end are left out.
    """
    text, modifiers = passage.text, group.request.modifiers
    units = [text[slice(*group.spans[index])] for index in indices]
    head = text[group.notes.head : group.notes.head + _LOOK_BACK]
    moved = [slot for slot, index in enumerate(indices) if slot != index]
    first, last = moved[0], moved[-1]
    if first == 0 and group.notes.opens:
        old_first = indices.index(0)
        units[0] = capitalised(units[0])
        units[old_first] = modifiers[0][0] + units[old_first][1:]

    pieces = list(plain)
    for slot in range(first, last + 1):
        if units[slot].lower() in ("a", "an"):
            units[slot] = indefinite(units[slot], " ".join([*units[slot + 1 :], head]))
        piece = pieces[2 * slot]
        if units[slot] != text[piece.start : piece.end]:
            pieces[2 * slot] = piece._replace(text=units[slot])
    start = group.spans[first][0]
    article = _mended_article(text, start, " ".join(units[first:]))
    if article is None:
        return None
    return [*article, *pieces[2 * first : 2 * last + 1]]


def _mended_article(text: str, start: int, following: str) -> list[Piece] | None:
    """The pieces from the article up to `start`, if it has to change.

    None if it would have to, but may be a letter instead: "vitamin A", "a) ".
    """
    found = _ARTICLE_BEFORE.search(text, max(start - _LOOK_BACK, 0), start)
    if not found or (article := indefinite(found[1], following)) == found[1]:
        return []
    after_word = text[: found.start()].rstrip(" ")[-1:].isalnum()
    is_letter = found[1] == "A" and after_word and not following[0].isupper()
    if is_letter or not _OPENING.fullmatch(found[2]):
        return None
    return [Piece(*found.span(1), article), Piece(*found.span(2))]
