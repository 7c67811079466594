import pickle
import random
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from realizer_order import InputError, Orderer, hookimpl
from realizer_order.plugin import Backend

from .toy import Pairs, ToyPlugin, alphabet, chaos, toy


class Counting(Pairs):
    def __init__(self, probability=alphabet, cacheable=True):
        super().__init__(probability)
        self.asked, self.cacheable = 0, cacheable

    def score(self, requests):
        self.asked += len(requests)
        return super().score(requests)

    @hookimpl
    def order_backends(self):
        return [
            Backend(name="counting", load=lambda *_: self, cacheable=self.cacheable)
        ]


@pytest.mark.parametrize(
    ("cacheable", "size", "asked"), [(True, 10, 1), (True, 0, 4), (False, 10, 4)]
)
def test_a_repeated_phrase_is_scored_once_if_the_backend_allows(cacheable, size, asked):
    backend = Counting(cacheable=cacheable)
    orderer = toy("counting", backend, cache_size=size)
    orderer.order(["b", "a"]).clear()
    assert orderer.order_many([(["b", "a"], None)] * 2) == [["a", "b"]] * 2
    assert orderer.realize(["b", "a"], pinned=[0]) == "b a"
    assert backend.asked == asked


def test_head_context_and_kinds_each_make_another_request():
    backend = Counting()
    orderer = toy("counting", backend)
    orderer.order(["b", "a"])
    orderer.order(["b", "a"], "head")
    orderer.order(["b", "a"], context="before")
    orderer.order({"x": "b", "y": "a"})
    assert backend.asked == 4


def test_the_cache_keeps_what_is_used_and_forgets_the_rest():
    backend = Counting()
    orderer = toy("counting", backend, cache_size=10)
    for number in range(100):
        orderer.order(["a", str(number)])
        orderer.order(["often", "asked"])
    assert backend.asked == 101
    orderer.order(["a", "89"])
    assert backend.asked == 102


def test_a_long_request_is_not_kept():
    backend = Counting()
    orderer = toy("counting", backend)
    for _ in range(2):
        orderer.order(["a" * 500, "b"])
    assert backend.asked == 2


def test_plugins_are_asked_every_time():
    class Moody:
        pairs, takeover = (), None

        @hookimpl
        def order_constraints(self):
            return self.pairs

        @hookimpl
        def order_modifiers(self):
            return self.takeover

    plugin = Moody()
    orderer = toy("counting", Counting(), plugin)
    assert orderer.order(["b", "a"]) == ["a", "b"]
    plugin.pairs = [(0, 1)]
    assert orderer.order(["b", "a"]) == ["b", "a"]
    plugin.takeover = [1, 0]
    assert orderer.order(["b", "a"]) == ["a", "b"]


def test_threads_that_churn_a_small_cache_get_the_right_answers():
    draw = random.Random(0)
    groups = [draw.sample("abcde", 3) for _ in range(2000)]
    expected = list(map(toy("chaos").order, groups))
    orderer = toy("counting", Counting(chaos), cache_size=16)
    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-6)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(orderer.order, groups)) == expected
    finally:
        sys.setswitchinterval(interval)


def test_a_pickle_keeps_the_size():
    orderer = Orderer(
        "toy", "counting", plugins=[ToyPlugin(), Counting()], cache_size=0
    )
    assert pickle.loads(pickle.dumps(orderer)).__reduce__()[1][-1] == 0


@pytest.mark.parametrize("size", [-1, 1.5, None, True])
def test_a_bad_size_is_refused(size):
    with pytest.raises(InputError, match="cache_size"):
        toy(cache_size=size)
