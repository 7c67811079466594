"""A sentence as a row of bunsetsu, and what the reader sees of each.

A logistic regression on the words round each gap says where a bunsetsu begins. The
shipped reader knows all features by their hashes: a change here needs a new one.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate, islice, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Floats, hash_text
from realizer_order_ja.morphology import Tag, Word, words
from realizer_order_ja.text.sentences import COMPANY_MARKS

#: Features share this many weights by their hashes.
WEIGHTS = 2**18
_LEMMA, _TAG, _COARSE = range(3)
_WINDOW = 2
# Each feature joins some attributes, given as (the word's distance from the one after
# the gap, which attribute).
_TEMPLATES = (
    ((0, _LEMMA),),
    ((-1, _LEMMA),),
    ((-1, _TAG), (0, _TAG)),
    ((-1, _LEMMA), (0, _TAG)),
    ((-1, _TAG), (0, _LEMMA)),
    ((-1, _LEMMA), (0, _LEMMA)),
    ((-1, _COARSE), (0, _COARSE)),
    ((-2, _COARSE), (-1, _COARSE), (0, _COARSE)),
    ((-1, _COARSE), (0, _COARSE), (1, _COARSE)),
    ((-2, _TAG), (-1, _LEMMA), (0, _LEMMA)),
    ((-2, _LEMMA), (-1, _LEMMA), (0, _TAG)),
    ((-1, _LEMMA), (0, _LEMMA), (1, _LEMMA)),
    ((-1, _TAG), (0, _TAG), (1, _LEMMA)),
    ((-1, _COARSE), (0, _LEMMA), (1, _LEMMA), (2, _COARSE)),
)
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_RARE_KANJI = re.compile("[\u3400-\u9fff\uf900-\ufaff\U00020000-\U0003ffff]")
_BEFORE_ADVERB = re.compile("(?<=[^意]を)(?=決して)")
_PUNCTUATION = frozenset("、，,､。．.｡！？!?")
_FUNCTIONAL = frozenset({"助詞", "助動詞", "補助記号", "空白"})
_INFLECTED = frozenset({"動詞", "形容詞"})
_SURE_BOUNDARY = 20.0
_NOUN = Tag("名詞", "普通名詞", "名詞-普通名詞-一般", "", "")
OPENING = "「『（(【〈《“［[｢{<"
CLOSING = "」』）)】〉》”］]｣}>"
# The columns of a row of features.
_OF_CONTENT = ("word", "tag", "last character", "length")
_OF_START = ("first word", "first tag", "brackets", "numeral")
_OF_END = ("tail", "last word", "last tag", "word before last", "voice", "gap")
COLUMNS = (*_OF_CONTENT, *_OF_START, *_OF_END)
_VOICE = frozenset({"れる", "られる", "せる", "させる", "ない", "ず", "為る", "出来る"})


def gap_features(sentences: Sequence[Sequence[Word]]) -> NDArray[np.int32]:
    """For each word of each sentence, the weights that judge the gap before it."""
    margin = [(0, 0, 0)] * _WINDOW
    rows = list(margin)
    places: list[int] = []
    for sentence in sentences:
        places += range(len(rows), len(rows) + len(sentence))
        rows += map(_attributes, sentence)
        rows += margin
    table = np.array(rows, np.uint64)
    here = np.array(places, np.intp)
    features = np.empty((len(here), len(_TEMPLATES)), np.int32)
    for number, template in enumerate(_TEMPLATES):
        code = np.full(len(here), number, np.uint64)
        for distance, attribute in template:
            code = (code + table[here + distance, attribute]) * _MIXER
        features[:, number] = (code >> np.uint64(32)) % np.uint64(WEIGHTS)
    return features


@lru_cache(maxsize=50_000)
def _attributes(word: Word) -> tuple[int, int, int]:
    tag = word.tag
    return (
        hash_text(word.lemma + tag.major),
        hash_text(tag.full + tag.form),
        hash_text(tag.major + tag.form),
    )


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
    def has_verb(self) -> bool:
        return any(word.tag.major == "動詞" for word in self.words)

    @property
    def modifies_noun(self) -> bool:
        """As 赤い, 編んだ, この and 母の do."""
        last = self.words[-1]
        is_attributive = last.tag.form in ("連体形", "終止形")
        return is_attributive or last.tag.major == "連体詞" or last.surface == "の"

    @property
    def tail(self) -> str:
        """The particles and auxiliaries after the content word."""
        after = self.words[self.content + 1 :]
        return "".join(word.surface for word in after if word.tag.major != "補助記号")


def sentence_words(text: str) -> list[Word]:
    """Sudachi's words. It takes a kanji that it does not know, as 𠮷, for a symbol, and
    the adverb 決して for a verb once it follows を."""
    return [
        word._replace(tag=_NOUN)
        if word.tag.major == "補助記号" and _RARE_KANJI.match(word.surface)
        else word
        for part in _BEFORE_ADVERB.split(text)
        for word in words(part)
    ]


def chunk(weights: Floats, sentences: Sequence[Sequence[Word]]) -> list[list[Chunk]]:
    """The bunsetsu of each sentence, by the chunker that has these weights."""
    log_odds = iter(weights[gap_features(sentences)].sum(axis=1).tolist())
    return [_chunks(words, list(islice(log_odds, len(words)))) for words in sentences]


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
        has_comma = words[at - 1].surface in ("、", "，")
        # A template may leave an amount before a name, which is no counter: 50太郎の.
        is_counted = (
            words[at - 1].tag.minor in ("数詞", "名詞的")
            and words[0].surface.isdigit()
            and at < 3
        )
        if (has_comma and not words[at].surface.isdigit()) or (
            is_counted and "人名" in words[at].tag.full
        ):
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


def features(chunk: Chunk) -> list[int]:
    """The hash of the content word's lemma, to find its vector, and then `COLUMNS`."""
    first, word, last = chunk.words[0], chunk.word, chunk.words[-1]
    after = chunk.words[chunk.content + 1 :]
    opened = sum(map(chunk.text.count, OPENING))
    closed = sum(map(chunk.text.count, CLOSING))
    is_number = word.tag.minor == "数詞"
    values = (
        "0" if is_number else word.lemma,
        word.tag.full + word.tag.form,
        word.lemma[-1:],
        str(min(len(chunk.text), 14)),
        first.lemma if chunk.content and first.tag.minor != "数詞" else "",
        first.tag.full,
        f"{min(opened, 2)} {min(closed, 2)}",
        str(any(each.tag.minor == "数詞" for each in chunk.words)),
        chunk.tail,
        last.surface + last.tag.minor if after else "",
        last.tag.full + last.tag.form,
        after[-2].lemma if len(after) > 1 else "",
        " ".join(each.lemma for each in after if each.lemma in _VOICE),
    )
    codes = [
        hash_text(f"{column}={value}")
        for column, value in zip(COLUMNS[:-1], values, strict=True)
    ]
    return [hash_text(word.lemma), *codes, gap_feature(chunk.gap)]


def gap_feature(gap: str) -> int:
    """The last column. Writers differ in their marks, so only a pause counts."""
    is_pause = gap.isspace() or any(comma in gap for comma in "、，,､")
    return hash_text(f"gap={is_pause}")
