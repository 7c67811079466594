"""The orders that hold whatever a backend says."""

import random
from itertools import permutations

import pytest

from realizer_order import Orderer, order, realize


def test_postmodifiers_have_an_order():
    given = ["that glows", "forged in fire", "with runes", "of Frost"]
    for shuffled in permutations(given):
        assert order(list(shuffled), "sword") == given[::-1]
    assert order(["for men", "with laces"]) == ["for men", "with laces"]
    assert order(["with laces", "for men"]) == ["with laces", "for men"]


@pytest.mark.parametrize("backend", ["ranker", "evidence"])
@pytest.mark.parametrize(
    "modifiers",
    [
        ["blue", "light"],
        ["Green", "Deep"],
        ["pink", "hot"],
        ["hot", "red"],
        ["new", "brand"],
        ["green", "dark"],
    ],
)
def test_no_false_unit_is_made(modifiers, backend):
    assert order(modifiers, "jacket", backend=backend) == modifiers


def test_a_unit_that_the_caller_may_mean_is_left():
    assert realize(["light", "blue"], "jacket") == "light blue jacket"
    assert realize(["blue", "pale"], "jacket") == "pale blue jacket"
    assert realize({"colour": "blue", "shade": "light"}, "coat") == "light blue coat"


def test_a_record_tells_that_no_unit_is_meant():
    record = {"weight": "light", "colour": "blue"}
    assert realize(record, "jacket") == "blue light jacket"
    assert "'light blue' would be read as one" in str(
        Orderer().explain(record, "jacket")
    )


def test_the_adapters_make_no_false_unit():
    from pyrealb import NP, A, N, loadEn

    from realizer_order_en.adapters import adapt_pyrealb

    loadEn()
    with adapt_pyrealb():
        assert NP(A("blue"), A("light"), N("jacket")).realize() == "blue light jacket"


def test_a_shade_is_never_parted_from_its_colour():
    given = ["wooden", "light", "blue", "old", "big"]
    assert order(given, "box") == ["big", "old", "light", "blue", "wooden"]
    assert order(["steel", "blue", "big"], "pan") == ["big", "blue", "steel"]


@pytest.mark.parametrize("backend", ["ranker", "evidence"])
def test_ordering_twice_is_ordering_once(backend):
    words = "running light dark blue green steel ugly hot red pink brand new zorbly old"
    orderer, chance = Orderer(backend=backend), random.Random(0)
    for _ in range(1500):
        once = orderer.order(
            chance.sample(words.split(), chance.randint(2, 6)), "apple"
        )
        assert orderer.order(once, "apple") == once


def test_a_predeterminer_comes_before_an_owner():
    assert realize(["my", "old", "all"], "friends") == "all my old friends"
    cars = realize(["old", "Tom's", "both"], "cars", determiner="the")
    assert cars == "both Tom's old cars"
    assert realize(["half", "my"], "money") == "half my money"
    assert realize(["my", "half"], "brother") == "my half brother"
