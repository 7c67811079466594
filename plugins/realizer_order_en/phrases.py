"""Simplex noun phrases in tagged sentences, and the attested orders that they give."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from realizer_order.plugin import Example
from realizer_order_en.tagger.network import Tagged, shipped_tagger
from realizer_order_en.tagger.tokens import TOKEN, is_headline, sentences, uncapitalised

MAX_PREMODIFIERS = 8
MAX_WORD = 60
_BATCH = 1000
_PHRASE = re.compile("(?<![iu])[iu]++h")
# One premodifier, by its tags: a word, after any adverbs or a number, or two that are
# coordinated.
_PREMODIFIER = re.compile(",?(R*M?[JCVNSP](?:&R*[JCVNSP])?)")
_WELL_FORMED = re.compile(f"(?:{_PREMODIFIER.pattern})++")
# "takeover bids last week": an adjective after a plural starts a second phrase.
_RUN_TOGETHER = re.compile("S,?R*[JC]")


def tag(batch: Sequence[Sequence[str]]) -> list[Tagged]:
    """Capitals on every word would make every word a name, so a headline is read in
    lower case."""
    return shipped_tagger().tag(
        [
            [word.lower() for word in words] if is_headline(words) else words
            for words in batch
        ]
    )


def noun_phrases(tagged: Tagged) -> Iterator[tuple[int, int]]:
    """The first premodifier and the head of each phrase that has premodifiers."""
    return (
        (match.start(), match.end() - 1) for match in _PHRASE.finditer(tagged.roles)
    )


def extract(texts: Iterable[str]) -> Iterator[Example]:
    """Phrases with a common noun for a head, less their determiners, genitives and
    numbers.

    A modifier's label is its tag, in lower case if it modifies the next premodifier
    rather than the head.
    """
    tokenised = (
        TOKEN.findall(sentence) for text in texts for sentence in sentences(text)
    )
    while batch := list(islice(tokenised, _BATCH)):
        for words, tagged in zip(batch, tag(batch), strict=True):
            if is_headline(words):
                words = [word.lower() for word in words]
            elif words and tagged.tags[0] != "P":
                words[0] = uncapitalised(words[0])
            for start, head in noun_phrases(tagged):
                if example := _example(words, tagged, start, head):
                    yield example


def _example(
    words: Sequence[str], tagged: Tagged, start: int, head: int
) -> Example | None:
    tags = tagged.tags
    if tags[head] not in "NS" or head - start > 3 * MAX_PREMODIFIERS:
        return None
    if not _WELL_FORMED.fullmatch(tags, start, head) or _RUN_TOGETHER.search(
        tags, start, head
    ):
        return None
    if not all(
        word == "," or (word[0].isalnum() and len(word) <= MAX_WORD)
        for word in words[start : head + 1]
    ):
        return None
    spans = [match.span(1) for match in _PREMODIFIER.finditer(tags, start, head)]
    if len(spans) > MAX_PREMODIFIERS:
        return None
    inner = (
        tagged.roles[end - 1] == "i" and tags[end] != "," and end < head
        for _, end in spans
    )
    labels = (
        tags[end - 1].lower() if joined else tags[end - 1]
        for (_, end), joined in zip(spans, inner, strict=True)
    )
    return Example(
        tuple(" ".join(words[a:b]) for a, b in spans),
        words[head],
        labels="".join(labels),
    )


def units(example: Example) -> list[str]:
    """The modifiers of the head itself: "yolk sac" and "blood" in "yolk sac blood
    vessels"."""
    if len(example.labels) != len(example.modifiers) or example.labels.isupper():
        return list(example.modifiers)
    return [
        " ".join(example.modifiers[slice(*unit.span())])
        for unit in re.finditer("[a-z]*.", example.labels)
    ]
