"""A sentence as a row of bunsetsu, before anything is known of their heads."""

import re
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

from realizer_order.kit import Floats
from realizer_order_ja.morphology import Tag, Word, words
from realizer_order_ja.text.chunker import boundary_log_odds
from realizer_order_ja.text.sentences import COMPANY_MARKS

_RARE_KANJI = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
_PUNCTUATION = frozenset("、，,､。．.｡！？!?")
_FUNCTIONAL = frozenset({"助詞", "助動詞", "補助記号", "空白"})
_INFLECTED = frozenset({"動詞", "形容詞"})
_SURE_BOUNDARY = 20.0
_NOUN = Tag("名詞", "普通名詞", "名詞-普通名詞-一般", "", "")


class Chunk(NamedTuple):
    """A bunsetsu at `start`, and the punctuation or space after it, its `gap`.

    `words[content]` is its rightmost content word. `boundary` is the log-odds that a
    bunsetsu does begin here.
    """

    start: int
    text: str
    gap: str
    words: Sequence[Word]
    content: int
    boundary: float

    @property
    def end(self) -> int:
        return self.start + len(self.text)

    @property
    def word(self) -> Word:
        return self.words[self.content]

    @property
    def tail(self) -> str:
        """The particles and auxiliaries after the content word."""
        after = self.words[self.content + 1 :]
        return "".join(word.surface for word in after if word.tag.major != "補助記号")


def sentence_words(text: str) -> list[Word]:
    """Sudachi's words. It takes a kanji that it does not know, as 𠮷, for a symbol."""
    return [
        word._replace(tag=_NOUN)
        if word.tag.major == "補助記号" and _RARE_KANJI.match(word.surface)
        else word
        for word in words(text)
    ]


def chunk(weights: Floats, sentences: Sequence[Sequence[Word]]) -> list[list[Chunk]]:
    """The bunsetsu of each sentence, by the chunker that has these weights."""
    scores = boundary_log_odds(weights, sentences)
    return [_chunks(*pair) for pair in zip(sentences, scores, strict=True)]


def _chunks(words: Sequence[Word], log_odds: Sequence[float]) -> list[Chunk]:
    if not words:
        return []
    offsets = [0, *accumulate(len(word.surface) for word in words)]
    text = "".join(word.surface for word in words)
    boundaries = {0: _SURE_BOUNDARY}
    for at in range(1, len(words)):
        # A character that Sudachi expands, such as ㈱, leaves words with no surface.
        if _is_gap(words[at]) or not words[at].surface:
            continue
        if offsets[at] and text[offsets[at] - 1] in COMPANY_MARKS:
            continue
        if words[at - 1].surface in ("、", "，") and not words[at].surface.isdigit():
            boundaries[at] = _SURE_BOUNDARY
        elif log_odds[at] > 0:
            boundaries[at] = log_odds[at]
    return [
        _chunk(words[first:stop], offsets[first], boundaries[first])
        for first, stop in pairwise([*boundaries, len(words)])
    ]


def _chunk(words: Sequence[Word], start: int, boundary: float) -> Chunk:
    size = len(words)
    while size > 1 and _is_gap(words[size - 1]):
        size -= 1
    own = words[:size]
    return Chunk(
        start=start,
        text="".join(word.surface for word in own),
        gap="".join(word.surface for word in words[size:]),
        words=own,
        content=_content_position(own),
        boundary=boundary,
    )


def _is_gap(word: Word) -> bool:
    return word.surface in _PUNCTUATION or word.surface.isspace()


def _content_position(words: Sequence[Word]) -> int:
    for at in range(len(words) - 1, 0, -1):
        tag = words[at].tag
        # As in 勉強する, 見ている, について and 見たようだ.
        auxiliary = tag.minor == "助動詞語幹" or (
            tag.major in _INFLECTED
            and (tag.minor == "非自立可能" or words[at - 1].tag.major == "助詞")
        )
        if tag.major not in _FUNCTIONAL and not auxiliary:
            return at
    return 0
