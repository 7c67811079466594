"""The subtrees of a sentence, and which of them can be lifted out whole."""

import re
import unicodedata
from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from realizer_order_ja.text.chunks import Chunk
from realizer_order_ja.text.reader import Parse
from realizer_order_ja.text.sentences import COMPANY_MARKS

#: The chunker's log-odds for the boundaries of a phrase that may move.
SURE_BOUNDARY = 1.0
#: By Unicode category, how a mark changes the depth of brackets and quotations.
_STEPS = {"Ps": 1, "Pi": 1, "Pe": -1, "Pf": -1}
_SPACE_OUTSIDE_LATIN = re.compile(r"(?<![A-Za-z0-9,])\s|\s(?![A-Za-z0-9])")
_FIRST_CHARACTER = re.compile(rf"[\w「『【〈《“$¥￥{COMPANY_MARKS}]")
# As in INFO 報告書を. A particle would tie the Latin word to the sentence.
_LABEL = re.compile(r"[!-~ ]+ [^!-~のがをはにとでもへやかな]")


class Modifier(NamedTuple):
    """A subtree: the bunsetsu from `first` to `root`, which are its `chunks`.

    It stands from `start` to `end` of the sentence's text. `text` has no layout.
    """

    first: int
    root: int
    chunks: Sequence[Chunk]
    start: int
    end: int
    text: str

    @property
    def last(self) -> Chunk:
        return self.chunks[-1]


def modifier(parse: Parse, first: int, root: int) -> Modifier:
    """A mark that opens a longer quotation is no part of it."""
    chunks = parse.chunks[first : root + 1]
    start, end = chunks[0].start, chunks[-1].end
    text = parse.sentence.bare[start:end]
    if len(text) > 1 and _step(text[0]) > 0 and _is_balanced(text[1:]):
        start, text = start + 1, text[1:]
    return Modifier(first, root, chunks, *parse.sentence.span(start, end), text)


def by_head(parse: Parse, heads: Sequence[int]) -> dict[int, list[Modifier]]:
    """The subtrees under each bunsetsu that has several, from left to right."""
    firsts = list(range(len(heads)))
    found: dict[int, list[Modifier]] = {}
    for root, head in enumerate(heads[:-1]):
        firsts[head] = min(firsts[head], firsts[root])
        if heads.count(head) > 1:
            found.setdefault(head, []).append(modifier(parse, firsts[root], root))
    return found


def is_whole(parse: Parse, phrase: Modifier, *, leads: bool) -> bool:
    """Whether it can move without tearing a word, a label or a pair of brackets.

    Only the phrase that `leads` those that move may follow an opening bracket.
    """
    sentence, text = parse.sentence, phrase.text
    if phrase.first == 0 and (sentence.cut or _LABEL.match(sentence.text)):
        return False
    edges = [phrase.chunks[0], *parse.chunks[phrase.root + 1 : phrase.root + 2]]
    return (
        min(chunk.boundary for chunk in edges) >= SURE_BOUNDARY
        and (leads or phrase.start == sentence.offsets[edges[0].start])
        and _FIRST_CHARACTER.match(text) is not None
        and edges[0].words[0].tag.major not in ("助詞", "助動詞", "接尾辞")
        and text[-1].isalnum()
        and not _SPACE_OUTSIDE_LATIN.search(text)
        and _is_balanced(text)
        and not sentence.may_end_within(phrase.start, phrase.end + 2)
    )


def _step(character: str) -> int:
    if character in "<＜>＞":
        return 1 if character in "<＜" else -1
    return _STEPS.get(unicodedata.category(character), 0)


def _is_balanced(text: str) -> bool:
    depths = list(accumulate(map(_step, text), initial=0))
    return min(depths) == depths[-1] == 0
