"""The phrases that simplex noun phrases leave out, and that generators still order.

They have a bare number ("first two days", "dramatic 3-2 win") or an abbreviation with
a full stop ("U.S. troops") among their modifiers.
"""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from realizer_order.kit import hash_text
from realizer_order.plugin import Example
from realizer_order_en.phrases import (
    Sentence,
    in_running_case,
    noun_phrases,
    simplex_phrase,
    units,
)
from realizer_order_en.tagger.network import Tagged

#: A number before the other premodifiers, by its tags. Adjectives before the number
#: belong to the phrase only if a determiner or a genitive opens it.
_NUMBER = re.compile(r"(?:(?<=[DG])[JC]{1,2}|(?<![MR&JCVNSP]))M$")
_LONGEST_OPENING = 3
#: A plain count before an adjective is too easy to need all its examples.
_COUNT, _ONE_COUNT_IN = re.compile(r"[A-Za-z]+|\d{1,3}"), 4


def extract(text: Iterable[Sentence]) -> Iterator[Example]:
    """A number's label is M."""
    for written, tagged in text:
        if "M" not in tagged.tags and "." not in written[:-1]:
            continue
        words = in_running_case(written, tagged)
        yield from _with_numbers(words, tagged)
        yield from _with_abbreviations(words, tagged)


def _with_numbers(words: Sequence[str], tagged: Tagged) -> Iterator[Example]:
    for match in re.finditer("[iu]*h", tagged.roles):
        start, head = match.start(), match.end() - 1
        opening = _NUMBER.search(tagged.tags, max(start - _LONGEST_OPENING, 0), start)
        if opening is None or tagged.tags[head] not in "NS":
            continue
        rest = Example((), words[head])
        if start < head:
            rest = simplex_phrase(words, tagged, start, head)
        before = words[opening.start() : start]
        if rest is None or not all(word[0].isalnum() for word in before):
            continue
        modifiers = (*before, *rest.modifiers)
        if len(modifiers) > 1:
            yield Example(modifiers, rest.head, labels=opening[0] + rest.labels)


def _with_abbreviations(words: Sequence[str], tagged: Tagged) -> Iterator[Example]:
    for start, head in noun_phrases(tagged):
        if "." not in words[start + 1 : head]:
            continue
        # The full stop is a token of its own, which has the role of the whole word.
        kept = [at for at in range(start, head + 1) if words[at] != "."]
        tags = "".join(tagged.tags[at] for at in kept)
        roles = "".join(
            tagged.roles[at + 1 if at < head and words[at + 1] == "." else at]
            for at in kept
        )
        joined = tagged._replace(tags=tags, roles=roles)
        bare = [words[at] for at in kept]
        if example := simplex_phrase(bare, joined, 0, len(kept) - 1):
            yield example


def pairs(examples: Mapping[Example, int]) -> Counter[Example]:
    """The pairs of these phrases that hold a number or an abbreviation.

    The other pairs are in the ordinary counts.
    """
    found: Counter[Example] = Counter()
    for example in examples:
        labels = dict(zip(example.modifiers, example.labels, strict=True))
        for a, b in combinations(units(example), 2):
            if "M" not in (labels.get(a), labels.get(b)) and "." not in a + b:
                continue
            is_count = labels.get(a) == "M" and _COUNT.fullmatch(a)
            if not is_count or hash_text(a + b) % _ONE_COUNT_IN == 0:
                found[Example((a, b), example.head)] = 1
    return found
