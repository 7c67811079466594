"""The words of a sentence, and what happens to their commas and capitals in a move.

A word carries the comma after it.
"""

import re
from collections.abc import Sequence

from realizer_order.kit.reader import Move
from realizer_order_en.tagger.tokens import TOKEN, uncapitalised
from realizer_order_en.text.lexicon import Lexicon
from realizer_order_en.words import word_list

#: Code in backticks is one word.
WORD = re.compile(rf"(?:`[^`]{{1,200}}`|{TOKEN.pattern}),*+")


def bare(word: str) -> str:
    """Without its comma."""
    return word.rstrip(",") or word


def capitalised(word: str) -> str:
    """With a first capital, unless it is like "iPhone" or "ß", whose capital is two."""
    initial, rest = word[0].upper(), word[1:]
    first_word = rest.partition(" ")[0].partition("-")[0]
    return (
        initial + rest
        if len(initial) == 1 and first_word == first_word.lower()
        else word
    )


def in_running_case(word: str, lexicon: Lexicon) -> str:
    """A word of a title, or a sentence's first, as it is written elsewhere."""
    return word if lexicon.keeps_capital(bare(word)) else uncapitalised(word)


def is_titled(words: Sequence[str]) -> bool:
    """Whether these words, of which the last is a noun, are in Title Case."""
    small = word_list("small")
    return words[-1][0].isupper() and not any(
        word[0].islower() and word not in small for word in words
    )


def opens(words: Sequence[str], start: int, end: int, lexicon: Lexicon) -> bool:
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
    return follows_mark and not lexicon.keeps_capital(bare(first))


def moved(words: Sequence[str], move: Move, lexicon: Lexicon) -> list[str]:
    """The words after a move. Commas and a first capital stay in their places."""
    start, middle, end = move
    left, right = list(words[start:middle]), list(words[middle:end])
    left_comma, right_comma = left[-1].endswith(","), right[-1].endswith(",")
    left[-1] = bare(left[-1]) + "," * right_comma
    right[-1] = bare(right[-1]) + "," * left_comma
    if opens(words, start, end, lexicon):
        right[0] = capitalised(right[0])
        if not (len(left) > 1 and left[1][0].isupper()):
            left[0] = in_running_case(left[0], lexicon)
    return [*words[:start], *right, *left, *words[end:]]
