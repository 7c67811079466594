"""Training examples as arrays: the attested pairs, and what they add to the counts."""

from array import array
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache
from itertools import combinations
from typing import NamedTuple

import numpy as np

from realizer_order.plugin import Example
from realizer_order_en.phrases import units
from realizer_order_en.ranker.counts import (
    BEFORE,
    FAR_FROM,
    NEXT_TO,
    SLOTS,
    Integers,
    Keys,
    keys_of,
    total,
)
from realizer_order_en.ranker.vocabulary import (
    NONE,
    Vocabulary,
    fold,
    parts,
    stand_in,
    suffix,
)

_MIN_WORD, _MIN_SUFFIX = 3, 10
#: Below this many distinct words, every word is kept.
_SMALL = 5000


class Pairs(NamedTuple):
    """For each pair, a before b: its row, its phrase's count, whether b stood directly
    before the head, and whether the phrase's units were split into words."""

    rows: Keys
    counts: Integers
    last: Integers
    split: Integers


class PairCounts(NamedTuple):
    """Two words in a relation of `counts`, and how often."""

    kinds: Integers
    left: Keys
    right: Keys
    counts: Integers

    def table(self) -> tuple[Keys, Integers]:
        keys = np.zeros(len(self.kinds), np.uint32)
        for kind in (BEFORE, NEXT_TO, FAR_FROM):
            chosen = self.kinds == kind
            keys[chosen] = keys_of(kind, self.left[chosen], self.right[chosen])
        return total(keys, self.counts)


def words_of(examples: Iterable[Example]) -> Counter[str]:
    """Each word and each part of a hyphenated one, and the number of phrases that it is
    in."""
    texts = Counter(
        text
        for example in examples
        for text in (*example.modifiers, example.head or "")
    )
    seen: Counter[str] = Counter()
    for text, count in texts.items():
        for word in fold(text).split():
            seen.update(dict.fromkeys({word, *parts(word)}, count))
    return seen


def choose_entries(
    examples: Iterable[Example], also: Iterable[str]
) -> tuple[list[str], list[str]]:
    """The words and suffixes that get a row: those in enough distinct phrases, and the
    words of `also`."""
    seen = words_of(examples)
    least = _MIN_WORD if len(seen) > _SMALL else 1
    words = {word for word, count in seen.items() if count >= least}.union(also)
    suffixes = Counter(map(suffix, seen)) + Counter(
        stand_in(word) for word in seen if word not in words
    )
    return sorted(words), sorted(
        entry for entry, count in suffixes.items() if count >= _MIN_SUFFIX
    )


def encode(
    examples: Mapping[Example, int], vocabulary: Vocabulary
) -> tuple[Pairs, PairCounts]:
    unit, head_of = cache(vocabulary.unit), cache(vocabulary.head)
    pairs, sightings = array("I"), array("I")
    for example, count in examples.items():
        count = min(count, 2**31)
        head = head_of(example.head)
        # Callers pass whole units and single words, and the tagger is often wrong about
        # which is which: both teach.
        for split, texts in enumerate(
            dict.fromkeys([tuple(units(example)), example.modifiers])
        ):
            for (_, a), (place, b) in combinations(enumerate(map(unit, texts), 1), 2):
                if a != b:
                    pairs.extend((*a, *b, *head, count, place == len(texts), split))
        words = [unit(text)[0] for text in example.modifiers]
        for left, right in combinations(words, 2):
            sightings.extend((BEFORE, left, right, count))
        for place, word in enumerate(words, 1):
            if head[0] != NONE:
                sightings.extend(
                    (NEXT_TO if place == len(words) else FAR_FROM, word, head[0], count)
                )
    p, s = (
        np.array(pairs, np.uint32).reshape(-1, SLOTS + 3),
        np.array(sightings, np.uint32).reshape(-1, 4),
    )
    return (
        Pairs(p[:, :SLOTS], *p[:, SLOTS:].T.astype(np.int64)),
        PairCounts(
            s[:, 0].astype(np.int64), s[:, 1], s[:, 2], s[:, 3].astype(np.int64)
        ),
    )
