from itertools import combinations

import pytest

from realizer_order import Orderer, hookimpl
from realizer_order.plugin import Backend, PairScores

SCALE = [
    "biggest",
    "lovely",
    "big",
    "old",
    "broken",
    "dark-blue",
    "red",
    "14-inch",
    "French",
    "wooden",
    "steel",
    "box",
]


class Scale:
    """Orders by the last word's place on a fixed scale, so that these tests do not
    depend on a model."""

    def __init__(self):
        self.requests = []

    @hookimpl
    def order_backends(self):
        return [Backend(name="scale", load=lambda lang, model: self)]

    def score(self, requests):
        self.requests += requests
        return [
            PairScores([self.before(a, b) for a, b in combinations(r.modifiers, 2)])
            for r in requests
        ]

    def before(self, a, b):
        a, b = a.split()[-1], b.split()[-1]
        if a not in SCALE or b not in SCALE or a == b:
            return 0.5
        return 0.9999 if SCALE.index(a) < SCALE.index(b) else 0.0001


@pytest.fixture
def scale():
    return Scale()


@pytest.fixture
def orderer(scale):
    return Orderer(backend="scale", plugins=[scale])
