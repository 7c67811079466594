"""Learns a house's order of kinds from its records."""

from collections.abc import Mapping
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.special import expit

from realizer_order.plugin import Example, Request
from realizer_order_en.ranker.kinds import kind_key
from realizer_order_en.ranker.offsets import DomainOffsets, HouseOrder, pair_key
from realizer_order_en.ranker.scorer import Ranker

#: L2 penalties on a change: of a kind's shift, of a pair's, and of the trust in the
#: general order. A house has few kinds and keeps to its order, so they are light.
KIND_PENALTY, PAIR_PENALTY, TRUST_PENALTY = 0.1, 0.5, 2.0

Numbers = NDArray[np.float64]


class _Sighting(NamedTuple):
    """A value of kind `first` before one of kind `second`."""

    first: str
    second: str
    #: The log-odds of that without any house order.
    general: float
    times: int


def learn_house_order(
    ranker: Ranker, examples: Mapping[Example, int], *, general: bool = True
) -> HouseOrder:
    """The ranker's house order, moved as far as these records demand.

    Without `general`, the ranker's own opinion of the values gets no trust at all.
    """
    sightings = _sightings(ranker, examples)
    if not sightings:
        return ranker.house
    firsts, seconds, opinions, times = zip(*sightings, strict=True)
    pairs, signs = zip(*map(pair_key, firsts, seconds), strict=True)
    keys, places = np.unique(
        np.array([firsts, seconds, pairs], object), return_inverse=True
    )
    first, second, pair = places.reshape(3, -1)
    sign, odds, weight = np.array(signs), np.array(opinions), np.array(times)

    # The parameters are the shift of each key, and then the trust.
    earlier = ranker.house.offsets.weights
    start = np.array([*(earlier.get(key, 0.0) for key in keys), ranker.house.trust])
    penalties = [PAIR_PENALTY if "\t" in key else KIND_PENALTY for key in keys]
    penalty = np.array([*penalties, TRUST_PENALTY])

    def loss(values: Numbers) -> tuple[float, Numbers]:
        margin = (
            values[-1] * odds + values[first] - values[second] + sign * values[pair]
        )
        error, change = weight * expit(-margin), values - start
        slope = penalty * change
        np.add.at(slope, first, -error)
        np.add.at(slope, second, error)
        np.add.at(slope, pair, -sign * error)
        slope[-1] -= error @ odds
        return weight @ np.logaddexp(0, -margin) + penalty @ change**2 / 2, slope

    bounds = [(None, None)] * len(keys) + [(0.0, float(general))]
    *shifts, trust = minimize(loss, start, jac=True, bounds=bounds).x.tolist()
    learnt = dict(zip(keys.tolist(), shifts, strict=True))
    return HouseOrder(DomainOffsets({**earlier, **learnt}), trust)


def _sightings(ranker: Ranker, examples: Mapping[Example, int]) -> list[_Sighting]:
    sightings = []
    for example, times in examples.items():
        if len(example.kinds) < 2:
            continue
        request = Request(example.modifiers, example.head, kinds=example.kinds)
        pairs = combinations(map(kind_key, example.kinds), 2)
        for (first, second), steps in zip(pairs, ranker.steps(request), strict=True):
            if first != second:
                sightings.append(_Sighting(first, second, steps.kinds, times))
    return sightings
