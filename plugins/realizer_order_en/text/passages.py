"""Cuts a text into sentences, and tells a wrapped line from an item of a list.

Nothing before a sentence mark or a blank line bears on what follows it, so a stream can
be cut there.
"""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from realizer_order_en.tagger.tokens import SENTENCE_END, is_abbreviation
from realizer_order_en.words import word_list

MAX_SENTENCE = 10_000
#: Lines are taken for wrapped prose if one of them is this long.
_WRAPPED = 50

_LINE_END = r"(?>\r\n|[\n\r\v\f\x85\u2028\u2029])"
_BLANK_LINE = rf"{_LINE_END}[^\S\r\n]*+{_LINE_END}\s*+"
# The look-ahead only saves time.
_SURE_END = re.compile(
    rf"(?=[.!?…\n\r\v\f\x85\u2028\u2029])(?:{SENTENCE_END}|{_BLANK_LINE})"
)
_BLANK = re.compile(_BLANK_LINE)
_NEW_LINE = re.compile(rf"{_LINE_END}[^\S\r\n]*+")
_FINISHED = re.compile(r"[.!?…:][\"”’')\]]*\Z")


class SentenceText(NamedTuple):
    """`doubtful` says that it may only be the rest of a sentence, on a new line."""

    start: int
    text: str
    doubtful: bool = False


def sure_ends(text: str) -> Iterator[int]:
    """The offsets at which a new sentence starts, whatever follows the text."""
    for match in _SURE_END.finditer(text):
        goes_on = is_abbreviation(text, match.start()) and not _BLANK.search(match[0])
        if match.end() < len(text) and not goes_on:
            yield match.end()


def sentences(text: str) -> Iterator[SentenceText]:
    """All but those that are longer than `MAX_SENTENCE`."""
    for start, end in pairwise([0, *sure_ends(text), len(text)]):
        for sentence in _by_lines(start, text[start:end]):
            if len(sentence.text) <= MAX_SENTENCE:
                yield sentence


def _by_lines(offset: int, text: str) -> Iterator[SentenceText]:
    """Lines stand alone, as a list's do, unless they seem to be wrapped prose."""
    content = text.rstrip()
    starts = [0, *(match.end() for match in _NEW_LINE.finditer(content))]
    if len(starts) == 1:
        yield SentenceText(offset, text)
        return
    lines = [text[start:end].strip() for start, end in pairwise(starts)]
    is_prose = max(map(len, lines)) >= _WRAPPED or bool(_FINISHED.search(content[-8:]))
    start, doubtful = 0, False
    for line, next_start in zip(lines, starts[1:], strict=True):
        following = text[next_start]
        if not _goes_on(line, following, is_prose):
            yield SentenceText(offset + start, text[start:next_start], doubtful)
            start = next_start
            doubtful = is_prose and line[-1:].isalnum() and following.isalnum()
    yield SentenceText(offset + start, text[start:], doubtful)


def _goes_on(line: str, following: str, is_prose: bool) -> bool:
    """Whether a line's sentence goes on with the next line's first character."""
    last_word = line.rpartition(" ")[2]
    if last_word.lower() in ("a", "an", "the"):
        return True
    if following.islower():
        return is_prose and not line.endswith(":")
    return following.isalnum() and last_word in word_list("small")
