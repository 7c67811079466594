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
# "a good many reviews" has one quantifier, and says nothing of "many good reviews".
_QUANTIFIER_IDIOMS = {("good", "many"), ("great", "many"), ("good", "few")}

#: The words of a sentence, and their tags.
Sentence = tuple[list[str], Tagged]


def tag(batch: Sequence[Sequence[str]]) -> list[Tagged]:
    """A headline is read in lower case, or each of its words would seem a name."""
    lowered = [
        [word.lower() for word in words] if is_headline(words) else words
        for words in batch
    ]
    return shipped_tagger().tag(lowered)


def noun_phrases(tagged: Tagged) -> Iterator[tuple[int, int]]:
    """The first premodifier and the head of each phrase that has premodifiers."""
    return (
        (match.start(), match.end() - 1) for match in _PHRASE.finditer(tagged.roles)
    )


def tagged_sentences(texts: Iterable[str]) -> Iterator[Sentence]:
    """The words of each sentence, with their tags."""
    tokenised = (
        TOKEN.findall(sentence) for text in texts for sentence in sentences(text)
    )
    while batch := list(islice(tokenised, _BATCH)):
        yield from zip(batch, tag(batch), strict=True)


def in_running_case(words: Sequence[str], tagged: Tagged) -> list[str]:
    """The words without the capitals of a headline or of a sentence's start."""
    if is_headline(words):
        return [word.lower() for word in words]
    if words and tagged.tags[0] != "P":
        return [uncapitalised(words[0]), *words[1:]]
    return list(words)


def extract(texts: Iterable[str]) -> Iterator[Example]:
    """The simplex noun phrases of paragraphs of plain text."""
    return simplex_phrases(tagged_sentences(texts))


def simplex_phrases(text: Iterable[Sentence]) -> Iterator[Example]:
    """The simplex noun phrases of tagged sentences.

    A phrase has a common noun for a head, and loses its determiners, genitives and
    bare numbers. A modifier's label is its tag, in lower case if it modifies the next
    premodifier rather than the head.
    """
    for written, tagged in text:
        words = in_running_case(written, tagged)
        for start, head in noun_phrases(tagged):
            if example := simplex_phrase(words, tagged, start, head):
                yield example


def simplex_phrase(
    words: Sequence[str], tagged: Tagged, start: int, head: int
) -> Example | None:
    """The phrase from `start` to `head`, or None if it is not a simplex one."""
    tags = tagged.tags
    if tags[head] not in "NS" or head - start > 3 * MAX_PREMODIFIERS:
        return None
    if not _WELL_FORMED.fullmatch(tags, start, head):
        return None
    if _RUN_TOGETHER.search(tags, start, head):
        return None
    if not all(map(_is_word_or_comma, words[start : head + 1])):
        return None
    spans = premodifier_spans(tags, start, head)
    if len(spans) > MAX_PREMODIFIERS:
        return None
    modifiers = tuple(" ".join(words[first:end]) for first, end in spans)
    if modifiers[:2] in _QUANTIFIER_IDIOMS:
        return None
    labels = "".join(_label(tagged, end, head) for _, end in spans)
    return Example(modifiers, words[head], labels=labels)


def premodifier_spans(tags: str, start: int, head: int) -> list[tuple[int, int]]:
    """Where each premodifier starts and ends. Commas are in none of them."""
    return [match.span(1) for match in _PREMODIFIER.finditer(tags, start, head)]


def _is_word_or_comma(token: str) -> bool:
    return token == "," or (token[0].isalnum() and len(token) <= MAX_WORD)


def _label(tagged: Tagged, end: int, head: int) -> str:
    label = tagged.tags[end - 1]
    goes_on = tagged.roles[end - 1] == "i" and tagged.tags[end] != ","
    return label.lower() if goes_on and end < head else label


def units(example: Example) -> list[str]:
    """The modifiers of the head itself.

    In "yolk sac blood vessels", they are "yolk sac" and "blood".
    """
    if len(example.labels) != len(example.modifiers) or example.labels.isupper():
        return list(example.modifiers)
    return [
        " ".join(example.modifiers[slice(*unit.span())])
        for unit in re.finditer("[a-z]*.", example.labels)
    ]
