"""Where a bunsetsu begins: a logistic regression on the words round each gap."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Floats, hash_text
from realizer_order_ja.morphology import Word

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


def gap_features(sentences: Sequence[Sequence[Word]]) -> NDArray[np.int32]:
    """For each word of each sentence, the weights that judge the gap before it."""
    margin = [(0, 0, 0)] * _WINDOW
    rows = list(margin)
    places: list[int] = []
    for words in sentences:
        places += range(len(rows), len(rows) + len(words))
        rows += map(_attributes, words)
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


def boundary_log_odds(
    weights: Floats, sentences: Sequence[Sequence[Word]]
) -> list[list[float]]:
    """For each word of each sentence, the log-odds that it begins a bunsetsu."""
    log_odds = weights[gap_features(sentences)].sum(axis=1).tolist()
    found, done = [], 0
    for words in sentences:
        found.append(log_odds[done : done + len(words)])
        done += len(words)
    return found


@lru_cache(maxsize=50_000)
def _attributes(word: Word) -> tuple[int, int, int]:
    tag = word.tag
    return (
        hash_text(word.lemma + tag.major),
        hash_text(tag.full + tag.form),
        hash_text(tag.major + tag.form),
    )
