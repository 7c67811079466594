"""Cuts a text into sentences, in a way that an edit cannot change."""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

from realizer_order_en.tagger.tokens import SENTENCE_END, is_abbreviation
from realizer_order_en.words import word_list

MAX_SENTENCE = 10_000
#: A line this long that does not end a sentence is taken to be wrapped prose, whatever
#: its last word.
_WRAPPED = 50
_LINE_END = r"(?:\r\n|[\n\r\v\f\x85\u2028\u2029])"
_BREAK = re.compile(
    rf"{SENTENCE_END}|(?P<line>{_LINE_END})[^\S\r\n]*+(?P<blank>{_LINE_END}\s*+)?"
)
_LAST_WORD = re.compile(r"(\w+)[ \t]*\Z")
_LONGEST_WORD = 30


class Sentence(NamedTuple):
    """`wrapped` says that it may only be the rest of a sentence, on a new line."""

    start: int
    text: str
    wrapped: bool


def sentences(text: str, adjectives: Container[str]) -> Iterator[Sentence]:
    """Each line is read on its own, since lines are often list items, unless it follows
    an article."""
    start, wrapped, line_start = 0, False, 0
    for match in _BREAK.finditer(text):
        at, soft = match.start(), bool(match["line"]) and not match["blank"]
        long_line = at - line_start >= _WRAPPED
        if "\n" in match[0] or "\r" in match[0]:
            line_start = match.end()
        ending = (
            _LAST_WORD.search(text, max(start, at - _LONGEST_WORD), at)
            if soft
            else None
        )
        last = ending[1] if ending else ""
        if last.lower() in ("a", "an", "the") if soft else is_abbreviation(text, at):
            continue
        if match.end() - start <= MAX_SENTENCE:
            yield Sentence(start, text[start : match.end()], wrapped)
        start, wrapped = (
            match.end(),
            soft and (long_line or _may_go_on(last, adjectives)),
        )
    if 0 < len(text) - start <= MAX_SENTENCE:
        yield Sentence(start, text[start:], wrapped)


def _may_go_on(word: str, adjectives: Container[str]) -> bool:
    """Whether a line's last word may be the start of a modifier or a name."""
    lower = word.lower()
    graded = (
        lower.endswith("ly")
        or lower in word_list("degree")
        or lower in word_list("shades")
    )
    return (
        graded
        or word != lower
        or word.isdigit()
        or lower in adjectives
        or lower in ("and", "or", "to")
    )
