"""Learn the text path's lexicon of terms and capitals.

usage: en_lexicon.py MODEL COUNTS...
"""

import sys
from collections import Counter
from collections.abc import Mapping
from itertools import pairwise
from pathlib import Path

from realizer_order.corpus.counts import read_counts
from realizer_order.plugin import Example
from realizer_order_en.text.lexicon import Lexicon, stem

#: A term is seen this often, is this many times commoner than chance, and is parted in
#: under this share of sightings.
TERM_COUNT, TERM_LIFT, TERM_PARTED = 4, 25, 0.04
#: That it was never parted counts only if its modifier's habits would have parted it
#: this often, or at this lift.
EXPECTED_PARTINGS, SURE_LIFT = 3, 250
ATTACHED_COUNT = 2
#: A suffix-like adjective follows this many different nouns with a hyphen, for each 100
#: times that it stands alone.
BOUND_NOUNS, BOUND_SHARE = 6, 1.5


def learn(examples: Mapping[Example, int]) -> Lexicon:
    words: Counter[str] = Counter()
    capitals: Counter[str] = Counter()
    adjectives: Counter[str] = Counter()
    attached: Counter[str] = Counter()
    inner: Counter[tuple[str, str]] = Counter()
    last: Counter[tuple[str, str]] = Counter()
    parted: Counter[tuple[str, str]] = Counter()
    for example, count in examples.items():
        lower, labels = (
            [modifier.lower() for modifier in example.modifiers],
            example.labels.upper(),
        )
        head = stem((example.head or "").lower())
        for word, modifier, label in zip(lower, example.modifiers, labels, strict=True):
            words[word] += count
            capitals[word] += count * modifier[0].isupper()
            adjectives[word] += count * (label in "JCV")
        for (left, right), label in zip(pairwise(lower), labels[1:], strict=True):
            parted[left, head] += count
            inner[left, stem(right)] += count * (label in "NS")
        last[lower[-1], head] += count
        attached[f"{lower[-1]} {head}"] += count * (labels[-1] in "NSP")
    single = {
        word: count for word, count in words.items() if count > 1 and " " not in word
    }
    halves = [
        word.split("-")
        for word in words
        if word.count("-") == 1 and word.replace("-", "").isalpha()
    ]
    followers = Counter(
        right for left, right in halves if words[left] > 4 * adjectives[left]
    )
    terms = _bonds(last, parted, words)
    return Lexicon(
        terms=terms,
        compounds=_bonds(inner + last, parted, words) - terms,
        attached=frozenset(
            pair for pair, count in attached.items() if count >= ATTACHED_COUNT
        ),
        hyphenated=frozenset(
            f"{left} {right}" for left, right in halves if words[f"{left}-{right}"] > 1
        ),
        bound=frozenset(
            word
            for word, nouns in followers.items()
            if nouns >= max(BOUND_NOUNS, BOUND_SHARE * words[word] / 100)
        ),
        capitalised=frozenset(
            word for word, count in single.items() if capitals[word] > count / 2
        ),
        adjectives=frozenset(
            word
            for word, count in single.items()
            if adjectives[word] > max(count / 3, 1)
        ),
    )


def _bonds(
    together: Counter[tuple[str, str]],
    parted: Counter[tuple[str, str]],
    words: Counter[str],
) -> frozenset[str]:
    nouns: Counter[str] = Counter()
    partings: Counter[str] = Counter()
    for (_, noun), count in together.items():
        nouns[noun] += count
    for (modifier, _), count in parted.items():
        partings[modifier] += count
    total, bonds = nouns.total(), set()
    for (modifier, noun), count in together.items():
        if (
            count >= TERM_COUNT
            and parted[modifier, noun] < TERM_PARTED * count
            and " " not in modifier
        ):
            telling = count * partings[modifier] / words[modifier] >= EXPECTED_PARTINGS
            if count * total / (words[modifier] * nouns[noun]) >= (
                TERM_LIFT if telling else SURE_LIFT
            ):
                bonds.add(f"{modifier} {noun}")
    return frozenset(bonds)


if __name__ == "__main__":
    learn(
        sum((read_counts(Path(path), "en") for path in sys.argv[2:]), Counter())
    ).to_model().save(sys.argv[1])
