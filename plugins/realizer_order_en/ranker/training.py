"""Training a ranker: from scratch, or by adapting one to a user's text and records.

Adapting leaves the network as it is. It learns shifts that mend what the network gets
wrong, each sort of them by a logistic regression.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array
from scipy.special import expit

from realizer_order.kit import Arrays
from realizer_order.plugin import Example, Model, Request, Training, require
from realizer_order_en.phrases import units
from realizer_order_en.ranker.counts import keyed, pack_counts, sightings
from realizer_order_en.ranker.habits import KINDS, TRUST, UNITS, Shifts, house_key
from realizer_order_en.ranker.scorer import Ranker, load

#: L2 penalties. A word's shift bears on pairs that the text never showed, so it needs
#: many different partners.
WORD_PENALTY, PAIR_PENALTY = 8.0, 0.2
#: Those on a change of a kind's shift, of a pair of kinds', and of the trust in the
#: general order. A house has few kinds and keeps to its order, so they are light.
KIND_PENALTY, KINDS_PENALTY, TRUST_PENALTY = 0.1, 0.5, 2.0
#: A pair's own shift needs this many sightings, and a shift this small is dropped.
MIN_SIGHTINGS, MIN_SHIFT = 3, 0.05
_LARGEST_ODDS, _STEPS = 30, 3

Numbers = NDArray[np.float64]
#: What a sighting's log-odds depend on: each key, with its factor and its penalty.
Terms = Sequence[tuple[str, float, float]]
#: Its log-odds so far, its terms, and how often it was seen.
Lesson = tuple[float, Terms, int]


def train(training: Training) -> Model:
    """Only a new network needs PyTorch."""
    if training.base is not None:
        return adapt(training, load(training.base))
    require("torch", extra="train")
    from realizer_order_en.ranker.fitting import fit

    # The new network has learnt these very values, and knows nothing of any others, so
    # beside a house's order it gets no trust.
    ranker = _with_house(load(fit(training)), training.examples, max_trust=0.0)
    return _with_pair_shifts(ranker, _attested(ranker, training.examples)).model


def adapt(training: Training, ranker: Ranker) -> Model:
    """Each step mends what the earlier ones leave wrong.

    The order of kinds comes first, since it carries over to new values. The counts come
    after the shifts for words: with them the network would know every answer, and no
    word would seem to differ.
    """
    examples = training.examples
    training.progress("adapting", 0, _STEPS)
    attested = _attested(ranker, examples)
    ranker = _with_word_shifts(_with_house(ranker, examples, max_trust=1.0), attested)
    training.progress("adapting", 1, _STEPS)
    keys, counts = ranker.counts.table
    own_keys, own_counts = keyed(sightings(examples, ranker.vocabulary))
    pooled = pack_counts(np.append(keys, own_keys), np.append(counts[1:], own_counts))
    training.progress("adapting", 2, _STEPS)
    ranker = _with_pair_shifts(_with(ranker, pooled), attested)
    training.progress("adapting", 3, _STEPS)
    return ranker.model


def _with_house(
    ranker: Ranker, examples: Mapping[Example, int], max_trust: float
) -> Ranker:
    """The ranker's order of kinds, moved as far as these records demand."""
    lessons: list[Lesson] = []
    for example, times in examples.items():
        if len(example.kinds) < 2:
            continue
        request = Request(example.modifiers, example.head, kinds=example.kinds)
        pairs = combinations(map(house_key, example.kinds), 2)
        for (a, b), steps in zip(pairs, ranker.steps(request), strict=True):
            if a != b:
                terms = [*kind_terms(a, b), (TRUST, steps.kinds, TRUST_PENALTY)]
                lessons.append((0, terms, times))
    if not lessons:
        return ranker
    learnt = regression(lessons, ranker.house | {TRUST: ranker.trust}, max_trust)
    trust = {TRUST: np.array([learnt.pop(TRUST)], np.float32)}
    return _with(ranker, {**Shifts(ranker.house | learnt).arrays(KINDS), **trust})


def _with_word_shifts(ranker: Ranker, attested: Counter[Request]) -> Ranker:
    """A shift for each word. A pair counts once."""
    distinct = {_keys(ranker, request): request for request in attested}
    lessons = [
        (_log_odds(ranker, request), _own_terms(a, b, WORD_PENALTY), 1)
        for (a, b), request in distinct.items()
    ]
    return _with_habits(ranker, lessons)


def _with_pair_shifts(ranker: Ranker, attested: Counter[Request]) -> Ranker:
    """A shift for each pair that was seen often enough."""
    terms = {pair: _pair_term(*_keys(ranker, pair), PAIR_PENALTY) for pair in attested}
    seen: Counter[str] = Counter()
    for request, times in attested.items():
        seen[terms[request][0]] += times
    lessons = [
        (_log_odds(ranker, request), [term], attested[request])
        for request, term in terms.items()
        if seen[term[0]] >= MIN_SIGHTINGS
    ]
    return _with_habits(ranker, lessons)


def _with_habits(ranker: Ranker, lessons: Sequence[Lesson]) -> Ranker:
    habits = Shifts(ranker.habits)
    for key, shift in regression(lessons, {}).items():
        if abs(shift) >= MIN_SHIFT:
            habits[key] = habits.get(key, 0.0) + shift
    return _with(ranker, habits.arrays(UNITS))


def regression(
    lessons: Sequence[Lesson], earlier: Mapping[str, float], max_trust: float = 1.0
) -> dict[str, float]:
    """The weight of each key that makes the lessons likeliest, near its earlier one."""
    if not lessons:
        return {}
    odds, terms, times = zip(*lessons, strict=True)
    cells = [(row, *term) for row, own in enumerate(terms) for term in own]
    rows, names, factors, penalties = zip(*cells, strict=True)
    keys, firsts, columns = np.unique(np.array(names, object), True, True)
    design = csr_array((factors, (rows, columns)), dtype=float)
    offsets, weights = np.array(odds), np.array(times)
    penalty = np.array(penalties)[firsts]
    start = np.array([earlier.get(key, 0.0) for key in keys])

    def loss(values: Numbers) -> tuple[float, Numbers]:
        margin, change = offsets + design @ values, values - start
        slope = penalty * change - (weights * expit(-margin)) @ design
        return weights @ np.logaddexp(0, -margin) + penalty @ change**2 / 2, slope

    bounds = [(0, max_trust) if key == TRUST else (None, None) for key in keys]
    best = minimize(loss, start, jac=True, bounds=bounds).x
    return dict(zip(keys.tolist(), best.tolist(), strict=True))


def kind_terms(a: str, b: str) -> Terms:
    """Those of a value of kind a before one of kind b."""
    return [*_own_terms(a, b, KIND_PENALTY), _pair_term(a, b, KINDS_PENALTY)]


def _own_terms(a: str, b: str, penalty: float) -> Terms:
    return [(a, 1, penalty), (b, -1, penalty)]


def _pair_term(a: str, b: str, penalty: float) -> tuple[str, float, float]:
    """Both orders of a pair share one key."""
    return (f"{a}\t{b}", 1, penalty) if a < b else (f"{b}\t{a}", -1, penalty)


def _attested(ranker: Ranker, examples: Mapping[Example, int]) -> Counter[Request]:
    """Each pair of units and of words, as a request of its own, in a fixed order."""
    attested: Counter[Request] = Counter()
    for example, count in examples.items():
        attested.update(dict.fromkeys(_pairs_of(example), count))
    requests = [request for request in attested if len(set(_keys(ranker, request))) > 1]
    requests.sort(key=lambda one: (one.modifiers, one.head or "", one.kinds))
    return Counter({request: attested[request] for request in requests})


def _pairs_of(example: Example) -> Iterator[Request]:
    pairs = combinations(example.modifiers, 2)
    if example.kinds:
        typed = zip(pairs, combinations(example.kinds, 2), strict=True)
        return (Request(pair, example.head, kinds=kinds) for pair, kinds in typed)
    untyped = (*pairs, *combinations(units(example), 2))
    return (Request(pair, example.head) for pair in untyped)


def _keys(ranker: Ranker, request: Request) -> tuple[str, str]:
    first, second = map(ranker.vocabulary.fold, request.modifiers)
    return first, second


def _log_odds(ranker: Ranker, pair: Request) -> float:
    odds = ranker.steps(pair)[0].habits
    return max(-_LARGEST_ODDS, min(odds, _LARGEST_ODDS))


def _with(ranker: Ranker, arrays: Arrays) -> Ranker:
    return load(replace(ranker.model, arrays={**ranker.model.arrays, **arrays}))
