"""Learns the shifts for words and pairs that mend what a ranker gets wrong."""

from collections import Counter
from collections.abc import Mapping
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, logit

from realizer_order.plugin import Example, Request
from realizer_order_en.phrases import units
from realizer_order_en.ranker.offsets import DomainOffsets, pair_key
from realizer_order_en.ranker.scorer import Ranker

#: L2 penalties. A word's shift bears on pairs that the text never showed, so it needs
#: many different partners.
WORD_PENALTY, PAIR_PENALTY = 8.0, 0.2
#: A pair's own shift needs this many sightings, and a shift this small is dropped.
MIN_SIGHTINGS, MIN_SHIFT = 3, 0.05
_LARGEST_ODDS, _LARGEST_SHIFT, _BISECTIONS = 30, 40.0, 20
_BATCH = 10_000

Numbers = NDArray[np.float64]


def attested_pairs(ranker: Ranker, examples: Mapping[Example, int]) -> Counter[Request]:
    """Each pair of units and of words, as a request of its own, in a fixed order."""
    attested: Counter[Request] = Counter()
    for example, count in examples.items():
        for request in _pairs_of(example):
            attested[request] += count
    requests = [request for request in attested if len(set(_keys(ranker, request))) > 1]
    requests.sort(key=lambda one: (one.modifiers, one.head or "", one.kinds))
    return Counter({request: attested[request] for request in requests})


def with_word_shifts(ranker: Ranker, attested: Counter[Request]) -> DomainOffsets:
    """The ranker's habits, and a shift for each word. A pair counts once."""
    distinct = {_keys(ranker, request): request for request in attested}
    if not distinct:
        return ranker.habits
    words, places = np.unique(np.array([*distinct], object), return_inverse=True)
    first, second = places.reshape(-1, 2).T
    odds = _log_odds(ranker, list(distinct.values()))

    def loss(shifts: Numbers) -> tuple[float, Numbers]:
        margin = odds + shifts[first] - shifts[second]
        error = expit(-margin)
        slope = WORD_PENALTY * shifts
        slope += np.bincount(second, error, len(words))
        slope -= np.bincount(first, error, len(words))
        penalty = WORD_PENALTY * shifts @ shifts / 2
        return np.logaddexp(0, -margin).sum() + penalty, slope

    shifts = minimize(loss, np.zeros(len(words)), jac=True, method="L-BFGS-B").x
    return _added(ranker.habits, dict(zip(words, shifts, strict=True)))


def with_pair_shifts(ranker: Ranker, attested: Counter[Request]) -> DomainOffsets:
    """The ranker's habits, and a shift for each pair that was seen often enough."""
    if not attested:
        return ranker.habits
    keyed = [pair_key(*_keys(ranker, request)) for request in attested]
    names, signs = zip(*keyed, strict=True)
    pairs, places = np.unique(np.array(names, object), return_inverse=True)
    sign, counts = np.array(signs), np.array(list(attested.values()))
    odds = _log_odds(ranker, list(attested))
    # Each pair's shift stands alone, so bisection finds all of their optima at once.
    high = np.full(len(pairs), _LARGEST_SHIFT)
    low = -high
    for _ in range(_BISECTIONS):
        shifts = (low + high) / 2
        errors = counts * expit(-odds - sign * shifts[places])
        too_low = np.bincount(places, sign * errors) > PAIR_PENALTY * shifts
        low, high = np.where(too_low, shifts, low), np.where(too_low, high, shifts)
    clear = np.bincount(places, counts) >= MIN_SIGHTINGS
    return _added(ranker.habits, dict(zip(pairs[clear], shifts[clear], strict=True)))


def _pairs_of(example: Example) -> set[Request]:
    pairs = combinations(example.modifiers, 2)
    if example.kinds:
        typed = zip(pairs, combinations(example.kinds, 2), strict=True)
        return {Request(pair, example.head, kinds=kinds) for pair, kinds in typed}
    untyped = {*pairs, *combinations(units(example), 2)}
    return {Request(pair, example.head) for pair in untyped}


def _keys(ranker: Ranker, request: Request) -> tuple[str, ...]:
    return tuple(map(ranker.vocabulary.fold, request.modifiers))


def _log_odds(ranker: Ranker, requests: list[Request]) -> Numbers:
    probabilities = [
        scores.probabilities[0]
        for start in range(0, len(requests), _BATCH)
        for scores in ranker.score(requests[start : start + _BATCH])
    ]
    odds: Numbers = np.clip(logit(probabilities), -_LARGEST_ODDS, _LARGEST_ODDS)
    return odds


def _added(habits: DomainOffsets, shifts: Mapping[str, float]) -> DomainOffsets:
    weights = dict(habits.weights)
    for key, shift in shifts.items():
        if abs(shift) >= MIN_SHIFT:
            weights[key] = weights.get(key, 0.0) + shift
    return DomainOffsets(weights)
