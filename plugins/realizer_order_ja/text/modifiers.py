"""The subtrees of a sentence, and which of them can be lifted out whole."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

from realizer_order_ja.text.chunks import Chunk
from realizer_order_ja.text.reading import Parse
from realizer_order_ja.text.roles import Function, role_of
from realizer_order_ja.text.sentences import COMPANY_MARKS

#: The chunker's log-odds for the boundary before a phrase that may move.
_SURE_BOUNDARY = 1.0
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
    role: Function
    #: Whether a bracket opens just before it, and closes only after it.
    opens: bool

    @property
    def last(self) -> Chunk:
        return self.chunks[-1]


def modifiers_of(reading: Parse, head: int) -> list[Modifier]:
    """The subtrees under a bunsetsu, from left to right."""
    return [_modifier(reading, root) for root in reading.tree.dependents[head]]


def is_whole(reading: Parse, modifier: Modifier) -> bool:
    """Whether it can move without tearing a word, a label or a pair of brackets."""
    sentence, text = reading.sentence, modifier.text
    opens_sentence = modifier.first == 0
    following = reading.chunks[modifier.root + 1]
    if opens_sentence and (sentence.cut or _LABEL.match(sentence.text)):
        return False
    return (
        min(modifier.chunks[0].boundary, following.boundary) >= _SURE_BOUNDARY
        and modifier.role != Function.OTHER
        and _FIRST_CHARACTER.match(text) is not None
        and modifier.chunks[0].words[0].tag.major not in ("助詞", "助動詞", "接尾辞")
        and text[-1].isalnum()
        and not _SPACE_OUTSIDE_LATIN.search(text)
        and _is_balanced(text)
        and not _follows_a_piece(reading, modifier)
        and not sentence.may_end_within(
            modifier.start, sentence.offsets[following.start]
        )
    )


def movable_runs(reading: Parse, head: int) -> Iterator[list[Modifier]]:
    """The runs of two or more phrases under a head that a house rule may reorder."""
    fixed = (Function.CLAUSE, Function.CONNECTIVE, Function.ADNOMINAL)
    run: list[Modifier] = []
    for modifier in [*modifiers_of(reading, head), None]:
        is_free = (
            modifier and modifier.role not in fixed and not (run and modifier.opens)
        )
        if modifier and is_free and is_whole(reading, modifier):
            run.append(modifier)
            continue
        if len(run) > 1:
            yield run
        run = []


def _modifier(reading: Parse, root: int) -> Modifier:
    first = reading.tree.firsts[root]
    chunks = reading.chunks[first : root + 1]
    start, end = chunks[0].start, chunks[-1].end
    text = reading.sentence.bare[start:end]
    # The mark that opens a quotation stays, if the quotation goes on after the phrase.
    opens = len(text) > 1 and _step(text[0]) > 0 and _is_balanced(text[1:])
    if opens:
        start, text = start + 1, text[1:]
    span = reading.sentence.span(start, end)
    return Modifier(first, root, chunks, *span, text, role_of(chunks[-1]), opens)


def _step(character: str) -> int:
    if character in "<＜>＞":
        return 1 if character in "<＜" else -1
    return _STEPS.get(unicodedata.category(character), 0)


def _is_balanced(text: str) -> bool:
    depths = list(accumulate(map(_step, text), initial=0))
    return min(depths) == depths[-1] == 0


def _follows_a_piece(reading: Parse, modifier: Modifier) -> bool:
    """Whether the bunsetsu before it may be the start of its name or its list."""
    if modifier.first == 0:
        return False
    previous = reading.chunks[modifier.first - 1]
    return not previous.gap and role_of(previous) in (Function.OTHER, Function.QUANTITY)
