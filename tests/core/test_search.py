"""The search against brute force."""

import math
import random
from fractions import Fraction
from itertools import combinations, permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order.ordering import search
from realizer_order.ordering.search import FREE, Constraints, exact, local
from realizer_order.ordering.search.problem import Problem, inversions, log_odds
from realizer_order.plugin import OrderScores, PairScores

quick = settings(derandomize=True, deadline=None, max_examples=150, database=None)

# Odds of 1, 3, 7 and 19 share no factor, so two products are equal only if their
# factors are.
PROBABILITIES = [Fraction(1, 2)] * 3 + [
    Fraction(*p) for p in [(1, 4), (3, 4), (1, 8), (7, 8), (1, 20), (19, 20)]
]


@st.composite
def problems(draw):
    size = draw(st.integers(2, 6))
    pairs = size * (size - 1) // 2
    probabilities = draw(
        st.lists(st.sampled_from(PROBABILITIES), min_size=pairs, max_size=pairs)
    )
    pinned = draw(st.sets(st.integers(0, size - 1), max_size=2))
    ruled = draw(
        st.sets(st.sampled_from(list(permutations(range(size), 2))), max_size=3)
    )
    return probabilities, size, Constraints(pinned, ruled)


def product(probabilities, order):
    table = dict(zip(combinations(range(len(order)), 2), probabilities, strict=True))
    return math.prod(
        table[a, b] if a < b else 1 - table[b, a] for a, b in combinations(order, 2)
    )


def allowed(order, limits):
    in_place = all(order[pin] == pin for pin in limits.pinned)
    return in_place and all(order.index(a) < order.index(b) for a, b in limits.pairs)


def brute_force(probabilities, size, limits):
    products = {
        order: product(probabilities, order)
        for order in permutations(range(size))
        if allowed(order, limits)
    }
    total = sum(products.values())
    orders = sorted(
        products, key=lambda order: (-products[order], inversions(order), order)
    )
    return [(order, float(products[order] / total)) for order in orders]


def floats(probabilities):
    return PairScores([float(p) for p in probabilities])


@quick
@given(problems(), st.integers(1, 30))
def test_best_k_best_and_probabilities_are_those_of_brute_force(problem, k):
    probabilities, size, limits = problem
    expected = brute_force(*problem)[:k]
    found = search.ranked(floats(probabilities), size, limits, k)
    assert [order for order, _ in found] == [order for order, _ in expected]
    assert [p for _, p in found] == pytest.approx([p for _, p in expected])
    assert search.best(floats(probabilities), size, limits) == (
        expected[0][0] if expected else None
    )


@quick
@given(problems())
def test_advantage_is_the_log_ratio_to_the_given_order(problem):
    probabilities, size, _ = problem
    order = search.best(floats(probabilities), size)
    ratio = product(probabilities, order) / product(probabilities, range(size))
    assert search.advantage(floats(probabilities), order) == pytest.approx(
        math.log(ratio), abs=1e-9
    )


@quick
@given(problems())
def test_local_search_finds_an_allowed_order_whenever_there_is_one(problem):
    probabilities, size, limits = problem
    expected = dict(brute_force(*problem))
    local_problem = Problem(map(log_odds, probabilities), size, limits)
    order = local.best(local_problem)
    assert order in expected if expected else order is None
    for near, change in (
        local.neighbourhood(local_problem, order).items() if expected else ()
    ):
        assert change == pytest.approx(
            math.log(expected[near] / expected[order]), abs=1e-9
        )
        assert change < 1e-9


def large_problem(size, seed):
    """Cycles, ties, and limits that some order is known to satisfy."""
    rng = random.Random(seed)
    choices = [0.5] * rng.choice([0, 4, 40]) + [0.1, 0.3, 0.7, 0.9]
    pinned = set(rng.sample(range(size), rng.choice([0, 3])))
    free = iter(
        rng.sample(
            [item for item in range(size) if item not in pinned], size - len(pinned)
        )
    )
    witness = [slot if slot in pinned else next(free) for slot in range(size)]
    pairs = set(rng.sample(list(combinations(witness, 2)), rng.choice([0, 5, size])))
    return [rng.choice(choices) for _ in combinations(range(size), 2)], Constraints(
        pinned, pairs
    )


@pytest.mark.parametrize(
    ("size", "seed"),
    [(size, seed) for size in (13, 20, 64) for seed in range(400 // size)],
)
def test_large_groups_get_an_allowed_order_that_stays_put(size, seed):
    probabilities, limits = large_problem(size, seed)
    order = search.best(PairScores(probabilities), size, limits)
    assert sorted(order) == list(range(size))
    assert allowed(order, limits)
    table = dict(zip(combinations(range(size), 2), probabilities, strict=True))
    again = [
        table[a, b] if a < b else 1 - table[b, a] for a, b in combinations(order, 2)
    ]
    moved = Constraints(
        limits.pinned, {(order.index(a), order.index(b)) for a, b in limits.pairs}
    )
    assert search.best(PairScores(again), size, moved) == tuple(range(size))


@pytest.mark.parametrize("seed", range(6))
def test_the_ranks_of_a_large_group_open_with_its_best_order(seed):
    probabilities, limits = large_problem(16, seed)
    found = search.ranked(PairScores(probabilities), 16, limits, 5)
    assert found[0][0] == search.best(PairScores(probabilities), 16, limits)
    assert len(dict(found)) == 5
    assert all(
        allowed(order, limits) and 0 < p <= found[0][1] + 1e-9 for order, p in found
    )


def test_the_exact_limit_is_searched_exactly():
    probabilities, _ = large_problem(12, 5)
    problem = Problem(map(log_odds, probabilities), 12, FREE)
    merits = [problem.merit(order) for order in exact.top(problem, 1000)]
    assert merits == sorted(merits, reverse=True)
    assert (
        problem.merit(search.best(PairScores(probabilities), 12))
        == merits[0]
        >= problem.merit(local.best(problem))
    )


@pytest.mark.parametrize("size", [3, 13])
def test_a_cycle_of_constraints_allows_nothing(size):
    scores, limits = (
        PairScores([0.5] * math.comb(size, 2)),
        Constraints(pairs={(0, 1), (1, 2), (2, 0)}),
    )
    assert search.best(scores, size, limits) is None
    assert search.ranked(scores, size, limits, 2) == []


@pytest.mark.parametrize("kind", [float, np.float32])
def test_certain_pairs_in_a_cycle_still_give_an_order(kind):
    found = search.ranked(PairScores([kind(1), kind(0), kind(1)]), 3, FREE, 3)
    assert found[0][0] == (0, 1, 2)
    assert [p for _, p in found] == pytest.approx([1 / 3] * 3, abs=1e-3)


def test_scored_orders_are_normalised_over_the_allowed_ones():
    scores = OrderScores(
        {(2, 1, 0): math.log(3), (1, 0, 2): math.log(3), (0, 1, 2): math.log(2)}
    )
    assert search.best(scores, 3) == (1, 0, 2)
    assert dict(search.ranked(scores, 3, Constraints({2}), 9)) == pytest.approx(
        {(1, 0, 2): 0.6, (0, 1, 2): 0.4}
    )
    assert search.pair_probabilities(scores, 3) == pytest.approx([2 / 8, 5 / 8, 5 / 8])
