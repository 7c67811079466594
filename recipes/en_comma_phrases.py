"""Where the writers of a text put commas between the modifiers of a noun."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from realizer_order_en.phrases import (
    Sentence,
    in_running_case,
    noun_phrases,
    premodifier_spans,
    simplex_phrase,
    units,
)


class CommaPhrase(NamedTuple):
    """`commas` says, for each unit but the last, whether a comma follows it."""

    units: tuple[str, ...]
    head: str
    commas: tuple[bool, ...]


def extract(text: Iterable[Sentence]) -> Iterator[CommaPhrase]:
    """Each simplex noun phrase that has several units."""
    for written, tagged in text:
        for start, head in noun_phrases(tagged):
            if head - start < 2:
                continue
            words = in_running_case(written, tagged)
            example = simplex_phrase(words, tagged, start, head)
            if example is None:
                continue
            spans = premodifier_spans(tagged.tags, start, head)
            commas = [
                words[end] == ","
                for (_, end), label in zip(spans, example.labels, strict=True)
                if label.isupper()
            ]
            if len(commas) > 1:
                found = tuple(units(example))
                yield CommaPhrase(found, words[head], tuple(commas[:-1]))
