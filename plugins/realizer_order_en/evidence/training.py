"""Learns a model from examples, or adapts one to them."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from realizer_order.plugin import InputError, Model, Training
from realizer_order_en.evidence import closure, clustering, direct
from realizer_order_en.evidence.scorer import (
    DIRECT_LEVELS,
    LEVELS,
    NO_PATH,
    Array,
    Tables,
    load,
)
from realizer_order_en.evidence.sightings import PairCounts, Setting, sight

#: How many of the commonest words have their closure worked out in advance.
CORE = 2000
#: A user's habit is clear if its p is no more than this: five sightings to none, or
#: seven to one.
CLEAR = 0.05
_ONE_HELD_IN = 10
_MAX_HELD = 60_000
#: How many held-back pairs a level's prior accuracy counts for.
_PRIOR_WEIGHT = 20
_STEPS = 4


def train(training: Training) -> Model:
    """Learn new tables, or adapt those of the base."""

    def done(steps: int) -> None:
        training.progress("weighing the evidence", steps, _STEPS)

    done(0)
    base = training.base and load(training.base)
    earlier = (base.words, base.forms) if base else ()
    sightings = sight(training.examples, Setting.WITH_NOUNS, *earlier)
    if not len(sightings.times):
        raise InputError("nothing to learn from: no phrase has two different modifiers")
    done(1)
    tables = _adapt(base, sightings) if base else _learn(sightings, done)
    done(_STEPS)
    return tables.to_model()


def _learn(sightings: PairCounts, done: Callable[[int], None]) -> Tables:
    """A trial on most of the phrases gives the class count and the accuracies."""
    one_held_in = max(_ONE_HELD_IN, len(sightings.split_hash) // _MAX_HELD)
    held = sightings.split_hash % one_held_in == 0
    test = sightings.part(held)
    trial = _tables(sightings.part(~held), clustering.CLASS_COUNTS, test)
    done(2)
    accuracies = _accuracies(trial, test)
    done(3)
    return replace(
        _tables(sightings, (len(trial.votes) - 1,), test), accuracies=accuracies
    )


def _tables(
    sightings: PairCounts, class_counts: tuple[int, ...], test: PairCounts
) -> Tables:
    counts = sightings.counts()
    pairs, accepted = direct.pairs(counts), direct.accepted(counts)
    costs = closure.arc_costs(pairs)
    distances = closure.distance_table(pairs, costs, min(CORE, len(sightings.words)))
    members = clustering.members(sightings.seen, accepted)
    inside = members[members < len(distances)]
    among = distances[np.ix_(inside, inside)].astype(np.int16)
    transitive = np.pad(
        np.sign(among.T - among).astype(np.int8), (0, len(members) - len(inside))
    )
    unseen = test.part(direct.look_up(accepted, test.first, test.second) == 0)
    partitions = clustering.cluster(accepted, members, transitive, class_counts)
    classes = clustering.best_partition(partitions, unseen.first, unseen.second)
    return Tables(
        **_direct_tables(sightings, pairs),
        costs=costs,
        distances=distances,
        classes=classes.of.astype(np.uint8),
        votes=classes.votes,
        accuracies=_priors(),
    )


def _adapt(base: Tables, own: PairCounts) -> Tables:
    """Pool the counts, but let a clear habit stand alone where pooling would weaken it.

    Only new words get arcs: an arc against general usage would reorder pairs that the
    user's text never shows.
    """
    known, size = len(base.words), len(own.words)
    a, b = base.rows(), base.partners.astype(np.int64)
    ends = (np.concatenate([a, b]), np.concatenate([b, a]))
    own_counts = own.counts()
    pooled = direct.pairs(
        csr_array((base.counts.ravel().astype(np.int64), ends), shape=(size, size))
        + own_counts
    )
    forward = direct.look_up(own_counts, pooled.a, pooled.b)
    backward = direct.look_up(own_counts, pooled.b, pooled.a)
    pooled_strength = direct.strength(pooled.forward, pooled.backward)
    gain = direct.strength(forward, backward) - pooled_strength
    habit = direct.direction(forward, backward, CLEAR) * gain > 0
    pooled.forward[habit], pooled.backward[habit] = forward[habit], backward[habit]
    costs = np.where(pooled.a < known, np.uint8(NO_PATH), closure.arc_costs(pooled))
    costs[:, np.searchsorted(pooled.a * size + pooled.b, a * size + b)] = base.costs
    return replace(
        base,
        **_direct_tables(own, pooled),
        costs=costs,
        classes=np.pad(base.classes, (0, size - known)),
    )


def _direct_tables(sightings: PairCounts, pairs: direct.Pairs) -> dict[str, Any]:
    counts = np.array([pairs.forward, pairs.backward])
    starts = np.searchsorted(pairs.a, np.arange(len(sightings.words) + 1))
    return {
        "words": sightings.words,
        "forms": sightings.forms,
        "starts": starts.astype(np.int32),
        "partners": pairs.b.astype(np.int32),
        "strengths": direct.strength(pairs.forward, pairs.backward).astype(np.int8),
        "counts": counts.astype(np.min_scalar_type(counts.max(initial=0))),
    }


def _priors() -> Array:
    """What a level is taken to be worth when too little text is held back to tell."""
    odds = (np.arange(DIRECT_LEVELS) + 0.5) * direct.LEVEL_WIDTH
    return np.array(np.broadcast_arrays(1 / (1 + np.exp(-odds)), 0.6, 0.55))


def _accuracies(trial: Tables, test: PairCounts) -> Array:
    """A held-back phrase counts once, or a stock one would speak for its level."""
    right = trial.accuracies * _PRIOR_WEIGHT
    answered = np.full(trial.accuracies.shape, _PRIOR_WEIGHT)
    for first, second in zip(test.first.tolist(), test.second.tolist(), strict=True):
        if outcome := trial.decide([first], [second]):
            cell = list(LEVELS).index(outcome.stage), abs(outcome.strength) - 1
            answered[cell] += 1
            right[cell] += outcome.strength > 0
    return np.asarray(np.clip(right / answered, 0.505, 0.999).round(4))
