"""Training a ranker: from scratch, or by adapting one to a user's text and records."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from realizer_order.kit import Arrays
from realizer_order.plugin import Example, Model, Training, require
from realizer_order_en.ranker.counts import pack_counts
from realizer_order_en.ranker.habits import (
    attested_pairs,
    with_pair_shifts,
    with_word_shifts,
)
from realizer_order_en.ranker.house import learn_house_order
from realizer_order_en.ranker.offsets import UNITS
from realizer_order_en.ranker.pairs import count_pairs
from realizer_order_en.ranker.scorer import Ranker, load

_STEPS = 3


def train(training: Training) -> Model:
    """Only a new network needs PyTorch."""
    if training.base is not None:
        return adapt(training, training.base)
    require("torch", extra="train")
    from realizer_order_en.ranker.fitting import fit

    model = fit(training)
    ranker = load(model)
    # The new network has learnt these very values, and knows nothing of any others.
    house = learn_house_order(ranker, training.examples, general=False)
    if house.offsets.weights:
        model = _with(model, house.arrays())
        ranker = load(model)
    habits = with_pair_shifts(ranker, attested_pairs(ranker, training.examples))
    return _with(model, habits.arrays(UNITS))


def adapt(training: Training, base: Model) -> Model:
    """The network stays, and each step mends what the earlier ones leave wrong.

    The order of kinds comes first, since it carries over to new values. The counts come
    after the shifts for words: with them the network would know every answer, and no
    word would seem to differ.
    """
    examples, model, ranker = training.examples, base, load(base)
    training.progress("adapting", 0, _STEPS)
    attested = attested_pairs(ranker, examples)
    if any(example.kinds for example in examples):
        model = _with(model, learn_house_order(ranker, examples).arrays())
        ranker = load(model)
    model = _with(model, with_word_shifts(ranker, attested).arrays(UNITS))
    training.progress("adapting", 1, _STEPS)
    model = _with(model, _pooled_counts(ranker, examples))
    training.progress("adapting", 2, _STEPS)
    model = _with(model, with_pair_shifts(load(model), attested).arrays(UNITS))
    training.progress("adapting", 3, _STEPS)
    return model


def _pooled_counts(ranker: Ranker, examples: Mapping[Example, int]) -> Arrays:
    keys, counts = ranker.counts.items()
    own_keys, own_counts = count_pairs(examples, ranker.vocabulary).table()
    return pack_counts(np.append(keys, own_keys), np.append(counts, own_counts))


def _with(model: Model, arrays: Arrays) -> Model:
    return replace(model, arrays={**model.arrays, **arrays})
