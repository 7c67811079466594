"""From simplex noun phrases to ordered pairs, in either of the paper's settings."""

import zlib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from enum import Enum
from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from realizer_order.plugin import Example
from realizer_order_en.evidence.base_forms import base_forms, fold

Integers = NDArray[np.int64]


class Setting(Enum):
    """The labels of the premodifiers that count. One with no label always does."""

    ADJECTIVES = "JCV"
    WITH_NOUNS = "JCVNSP"


@dataclass(frozen=True, kw_only=True)
class PairCounts:
    """`first[k]` stood before `second[k]` in a phrase that was seen `times[k]` times.

    `words` are base forms, the most often paired first. `seen` counts each in all
    phrases, alone too. `split_hash` is a hash of the phrase, by which to hold some
    back.
    """

    words: list[str]
    forms: dict[str, str]
    seen: Integers
    first: Integers
    second: Integers
    times: Integers
    split_hash: Integers

    def counts(self) -> csr_array:
        """How often the row's word came before the column's."""
        return csr_array(
            (self.times, (self.first, self.second)), shape=(len(self.words),) * 2
        )

    def part(self, chosen: NDArray[np.bool_]) -> "PairCounts":
        """The chosen sightings, with the same words."""
        return replace(
            self,
            first=self.first[chosen],
            second=self.second[chosen],
            times=self.times[chosen],
            split_hash=self.split_hash[chosen],
        )


def sight(
    examples: Counter[Example],
    setting: Setting,
    words: Sequence[str] = (),
    forms: Mapping[str, str] | None = None,
) -> PairCounts:
    """n premodifiers give n(n-1)/2 pairs.

    An earlier model's `words` keep their indices, and its `forms` hold.
    """
    folded = cache(fold)
    labelled: Counter[tuple[str, str]] = Counter()
    for example, times in examples.items():
        for unit, label in _premodifiers(example, setting):
            labelled[folded(unit), label] += times
    forms, earlier = dict(forms or {}), set(words)
    forms |= {
        form: forms.get(base, base)
        for form, base in base_forms(labelled).items()
        if form not in earlier and form not in forms
    }
    seen: Counter[str] = Counter()
    for (word, _), times in labelled.items():
        seen[forms.get(word, word)] += times

    rows = []
    paired: Counter[str] = Counter()
    for example, times in examples.items():
        if len(example.modifiers) > 1:
            bases = [
                forms.get(folded(unit), folded(unit))
                for unit, _ in _premodifiers(example, setting)
            ]
            split_hash = zlib.crc32(ascii((bases, example.head)).encode())
            for a, b in combinations(bases, 2):
                if a != b:
                    rows.append((a, b, times, split_hash))
                    paired[a] += times
                    paired[b] += times
    words = [
        *words,
        *sorted(paired.keys() - earlier, key=lambda word: (-paired[word], word)),
    ]
    index = {word: at for at, word in enumerate(words)}
    cells = [(index[a], index[b], *rest) for a, b, *rest in rows]
    first, second, counts, hashes = np.array(cells, np.int64).reshape(-1, 4).T
    return PairCounts(
        words=words,
        forms={form: base for form, base in sorted(forms.items()) if base in index},
        seen=np.array([seen[word] for word in words], np.int64),
        first=first,
        second=second,
        times=counts,
        split_hash=hashes,
    )


def _premodifiers(example: Example, setting: Setting) -> Iterator[tuple[str, str]]:
    labels, wanted = example.labels.upper(), setting.value
    for at, unit in enumerate(example.modifiers):
        if (label := labels[at : at + 1]) in wanted:
            yield unit, label
