"""Training examples as arrays: the attested pairs, and what they add to the counts."""

from array import array
from collections import Counter
from collections.abc import Container, Iterable, Mapping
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
from realizer_order_en.ranker.network import stack_of
from realizer_order_en.ranker.vocabulary import (
    GENITIVE,
    NONE,
    Vocabulary,
    owner_of,
    parts,
    prefix,
    stand_in,
    suffix,
)

#: A word gets a row if it is in this many phrases, and an affix if in this many words.
MIN_PHRASES, _MIN_AFFIX = 3, 10
#: Below this many distinct words, every word is kept.
_SMALL = 5000


class Pairs(NamedTuple):
    """An entry for each attested pair, a before b."""

    rows: Keys
    #: How often its phrase was seen.
    counts: Integers
    #: Whether b stood directly before the head.
    last: Integers
    #: Whether the phrase's units were split into words.
    split: Integers
    #: Whether the phrase is one that should weigh more.
    stressed: Integers
    #: The `stack_of` its phrase.
    stacks: Integers


class PairCounts(NamedTuple):
    """Two words in one of the relations of `counts`, and how often."""

    relations: Integers
    left: Keys
    right: Keys
    counts: Integers

    def table(self) -> tuple[Keys, Integers]:
        """The hashed keys, and their counts."""
        keys = np.zeros(len(self.relations), np.uint32)
        for relation in (BEFORE, NEXT_TO, FAR_FROM):
            chosen = self.relations == relation
            keys[chosen] = keys_of(relation, self.left[chosen], self.right[chosen])
        return total(keys, self.counts)


def texts_of(examples: Iterable[Example]) -> Counter[str]:
    """Each modifier and head, and the number of phrases that it is in."""
    texts: Counter[str] = Counter()
    for example in examples:
        texts.update(example.modifiers)
        if example.head:
            texts[example.head] += 1
    return texts


def words_of(examples: Iterable[Example]) -> Counter[str]:
    """The same for folded words, and for the parts of hyphenated ones and genitives."""
    seen: Counter[str] = Counter()
    for text, count in texts_of(examples).items():
        for word in Vocabulary.fold(text).split():
            entries = {word, *parts(word)}
            if owner := owner_of(word):
                entries |= {owner, GENITIVE}
            seen.update(dict.fromkeys(entries, count))
    return seen


def choose_entries(
    examples: Iterable[Example], also: Iterable[str]
) -> tuple[list[str], list[str]]:
    """The words and affixes that get a row: those in enough phrases, and `also`."""
    seen = words_of(examples)
    least = MIN_PHRASES if len(seen) > _SMALL else 1
    words = {word for word, count in seen.items() if count >= least}.union(also)
    unknown = seen.keys() - words
    affixes = Counter(map(suffix, seen))
    affixes.update(map(stand_in, unknown))
    affixes.update(map(prefix, filter(str.isalpha, unknown)))
    common = (affix for affix, count in affixes.items() if count >= _MIN_AFFIX)
    return sorted(words), sorted(common)


def encode_pairs(
    examples: Mapping[Example, int],
    vocabulary: Vocabulary,
    stressed: Container[Example] = (),
) -> Pairs:
    """Every pair of every phrase."""
    unit, head_of = cache(vocabulary.unit), cache(vocabulary.head)
    cells = array("I")
    for example, count in examples.items():
        if len(example.modifiers) < 2:
            continue
        head, is_stressed = head_of(example.head), example in stressed
        # Callers pass whole units and single words, and the tagger is often wrong about
        # which is which: both teach.
        readings = dict.fromkeys([tuple(units(example)), example.modifiers])
        for split, texts in enumerate(readings):
            for (_, a), (place, b) in combinations(enumerate(map(unit, texts), 1), 2):
                if a != b:
                    notes = min(count, 2**31), place == len(texts), split, is_stressed
                    cells.extend((*a, *b, *head, *notes, stack_of(len(texts))))
    table = np.array(cells, np.uint32).reshape(-1, SLOTS + len(Pairs._fields) - 1)
    return Pairs(table[:, :SLOTS], *table[:, SLOTS:].T.astype(np.int64))


def count_pairs(examples: Mapping[Example, int], vocabulary: Vocabulary) -> PairCounts:
    """Each modifier with every later one, and with its head."""
    unit, head_of = cache(vocabulary.unit), cache(vocabulary.head)
    cells = array("I")
    for example, times in examples.items():
        count, head = min(times, 2**31), head_of(example.head)[0]
        words = [unit(text)[0] for text in example.modifiers]
        for left, right in combinations(words, 2):
            cells.extend((BEFORE, left, right, count))
        if head != NONE:
            for place, word in enumerate(words, 1):
                relation = NEXT_TO if place == len(words) else FAR_FROM
                cells.extend((relation, word, head, count))
    relations, lefts, rights, counts = np.array(cells, np.uint32).reshape(-1, 4).T
    return PairCounts(
        relations.astype(np.int64), lefts, rights, counts.astype(np.int64)
    )
