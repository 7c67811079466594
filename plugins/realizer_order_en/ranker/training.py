"""Training a ranker: from scratch, or by adapting one to a user's text."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace
from itertools import combinations

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit, logit

from realizer_order.plugin import Example, Model, Request, Training, require
from realizer_order_en.phrases import units
from realizer_order_en.ranker.counts import pack_counts
from realizer_order_en.ranker.offsets import DomainOffsets, key
from realizer_order_en.ranker.pairs import encode
from realizer_order_en.ranker.scorer import Ranker, load

#: L2 penalties. A word's shift bears on pairs that the text never showed, so it needs
#: many different partners.
WORD_PENALTY, PAIR_PENALTY = 8.0, 0.2
#: A pair's own shift needs this many sightings, and a shift this small is dropped.
MIN_SIGHTINGS, MIN_SHIFT = 3, 0.05

Numbers = NDArray[np.float64]


def train(training: Training) -> Model:
    if training.base is not None:
        return adapt(training, training.base)
    require("torch", extra="train")
    from realizer_order_en.ranker.fitting import fit

    return _with_pair_shifts(fit(training), _attested(training.examples))


def adapt(training: Training, base: Model) -> Model:
    """The network stays as it is.

    It gets the text's counts on top of its own, and habits mend what is still wrong.
    """
    attested = _attested(training.examples)
    training.progress("adapting", 0, 3)
    # Before the counts are added: with them the network would know every answer, and no
    # word would seem to differ.
    model = _with_word_shifts(base, attested)
    training.progress("adapting", 1, 3)
    ranker = load(model)
    keys, counts = ranker.counts.items()
    more_keys, more_counts = encode(training.examples, ranker.vocabulary)[1].table()
    table = pack_counts(
        np.concatenate([keys, more_keys]), np.concatenate([counts, more_counts])
    )
    model = replace(model, arrays={**model.arrays, **table})
    training.progress("adapting", 2, 3)
    model = _with_pair_shifts(model, attested)
    training.progress("adapting", 3, 3)
    return model


def _attested(examples: Mapping[Example, int]) -> Counter[Request]:
    attested: Counter[Request] = Counter()
    for example, count in examples.items():
        for a, b in {
            *combinations(units(example), 2),
            *combinations(example.modifiers, 2),
        }:
            if key(a) != key(b):
                attested[Request((a, b), example.head)] += count
    return Counter(
        dict(
            sorted(
                attested.items(),
                key=lambda item: (item[0].modifiers, item[0].head or ""),
            )
        )
    )


def _with_word_shifts(model: Model, attested: Counter[Request]) -> Model:
    distinct = {
        (key(request.modifiers[0]), key(request.modifiers[1])): request
        for request in attested
    }
    words, where = np.unique(
        np.array(list(distinct), object).reshape(-1), return_inverse=True
    )
    first, second = where[0::2], where[1::2]
    odds = _log_odds(load(model), list(distinct.values()))

    def loss(shifts: Numbers) -> tuple[float, Numbers]:
        margin = odds + shifts[first] - shifts[second]
        slope = np.bincount(second, expit(-margin), len(words)) - np.bincount(
            first, expit(-margin), len(words)
        )
        return np.logaddexp(
            0, -margin
        ).sum() + WORD_PENALTY * shifts @ shifts / 2, slope + WORD_PENALTY * shifts

    shifts = (
        minimize(loss, np.zeros(len(words)), jac=True, method="L-BFGS-B").x
        if len(words)
        else []
    )
    return _shifted(model, dict(zip(words, shifts, strict=True)))


def _with_pair_shifts(model: Model, attested: Counter[Request]) -> Model:
    keys = [
        (key(request.modifiers[0]), key(request.modifiers[1])) for request in attested
    ]
    names = np.array(["\t".join(sorted(pair)) for pair in keys], object)
    pairs, where = np.unique(names, return_inverse=True)
    sign = np.array([1 if a < b else -1 for a, b in keys])
    counts, odds = (
        np.array(list(attested.values())),
        _log_odds(load(model), list(attested)),
    )
    # Each pair's shift stands alone, so bisection finds all of their optima at once.
    low, high = np.full(len(pairs), -40.0), np.full(len(pairs), 40.0)
    for _ in range(20):
        shifts = (low + high) / 2
        pull = np.bincount(
            where, sign * counts * expit(-odds - sign * shifts[where]), len(pairs)
        )
        low, high = np.where(
            pull > PAIR_PENALTY * shifts, [shifts, high], [low, shifts]
        )
    clear = np.bincount(where, counts, len(pairs)) >= MIN_SIGHTINGS
    return _shifted(model, dict(zip(pairs[clear], shifts[clear], strict=True)))


def _log_odds(ranker: Ranker, requests: list[Request]) -> Numbers:
    batches = (requests[at : at + 10_000] for at in range(0, len(requests), 10_000))
    probabilities = [
        scores.probabilities[0] for batch in batches for scores in ranker.score(batch)
    ]
    odds: Numbers = np.clip(logit(probabilities), -30, 30)
    return odds


def _shifted(model: Model, shifts: Mapping[str, float]) -> Model:
    weights = dict(DomainOffsets.of(model).weights)
    weights |= {
        name: weights.get(name, 0.0) + shift
        for name, shift in shifts.items()
        if abs(shift) >= MIN_SHIFT
    }
    return replace(model, arrays={**model.arrays, **DomainOffsets(weights).arrays()})
