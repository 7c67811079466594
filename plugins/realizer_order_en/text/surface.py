"""A sentence's words, and what happens to commas, capitals and articles in a move.

A word carries the comma after it.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from realizer_order.kit.reader import Move
from realizer_order.plugin import Group, Piece
from realizer_order_en.article import indefinite
from realizer_order_en.tagger.tokens import TOKEN, uncapitalised
from realizer_order_en.text.model import WordUsage
from realizer_order_en.words import word_list

#: Code in backticks is one word.
WORD = re.compile(rf"(?:`[^`]{{1,200}}`|{TOKEN.pattern}),*+")

Span = tuple[int, int]

_ARTICLE_BEFORE = re.compile(r"(?<![\w'’./-])(an?)([\W_]+)\Z", re.IGNORECASE)
# Brackets and marks of emphasis may stand between an article and its phrase.
_OPENING = re.compile(r"\s[\s(\[\"“‘'«*_]*")
_LOOK_BACK = 100


class Frame(NamedTuple):
    """A group's head, as an offset, and whether it `opens` with a capital."""

    head: int
    opens: bool


def bare(word: str) -> str:
    """Without its comma."""
    return word.rstrip(",") or word


def capitalised(word: str) -> str:
    """With a first capital, unless it is like "iPhone" or "ß", whose capital is two."""
    initial, rest = word[0].upper(), word[1:]
    first_word = rest.partition(" ")[0].partition("-")[0]
    is_plain = len(initial) == 1 and first_word == first_word.lower()
    return initial + rest if is_plain else word


def in_running_case(word: str, usage: WordUsage) -> str:
    """A word of a title, or a sentence's first, as it is written elsewhere."""
    return word if usage.keeps_capital(bare(word)) else uncapitalised(word)


def is_titled(words: Sequence[str]) -> bool:
    """Whether these words, of which the last is a noun, are in Title Case."""
    small = word_list("small")
    return words[-1][0].isupper() and not any(
        word[0].islower() and word not in small for word in words
    )


def opens(words: Sequence[str], start: int, end: int, usage: WordUsage) -> bool:
    """Whether a stretch begins with a capital that belongs to its place.

    Such a capital stands at the start, or after a colon, a bullet or an opening mark.
    A word such as "French" shows nothing, so there only the start counts.
    """
    first = words[start]
    if not first[0].isupper() or is_titled(words[start : end + 1]):
        return False
    if not any(word[0].isalpha() for word in words[:start]):
        return True
    mark = words[start - 1]
    follows_mark = not (mark[0].isalnum() or mark[0] in "`&/%" or mark.endswith(","))
    return follows_mark and not usage.keeps_capital(bare(first))


def moved(words: Sequence[str], move: Move, usage: WordUsage) -> list[str]:
    """The words after a move. Commas and a first capital stay in their places."""
    start, middle, end = move
    left, right = list(words[start:middle]), list(words[middle:end])
    left_comma, right_comma = left[-1].endswith(","), right[-1].endswith(",")
    left[-1] = bare(left[-1]) + "," * right_comma
    right[-1] = bare(right[-1]) + "," * left_comma
    if opens(words, start, end, usage):
        right[0] = capitalised(right[0])
        if not (len(left) > 1 and left[1][0].isupper()):
            left[0] = in_running_case(left[0], usage)
    return [*words[:start], *right, *left, *words[end:]]


def mend(text: str, group: Group[Frame], indices: Sequence[int]) -> list[Piece] | None:
    """The units in a new order, around the gaps that they had between them.

    Units that stay put at either end are left out.
    """
    spans, modifiers = group.spans, group.request.modifiers
    units = [text[slice(*spans[index])] for index in indices]
    head = text[group.notes.head : group.notes.head + _LOOK_BACK]
    moved = [slot for slot, index in enumerate(indices) if slot != index]
    first, last = moved[0], moved[-1]
    if first == 0 and group.notes.opens:
        old_first = indices.index(0)
        units[0] = capitalised(units[0])
        units[old_first] = modifiers[0][0] + units[old_first][1:]

    pieces = []
    for slot in range(first, last + 1):
        if units[slot].lower() in ("a", "an"):
            units[slot] = indefinite(units[slot], " ".join([*units[slot + 1 :], head]))
        if slot > first:
            pieces.append(Piece(spans[slot - 1][1], spans[slot][0]))
        start, end = spans[indices[slot]]
        is_same = units[slot] == text[start:end]
        pieces.append(Piece(start, end, None if is_same else units[slot]))
    article = _mended_article(text, spans[first][0], " ".join(units[first:]))
    return None if article is None else [*article, *pieces]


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
