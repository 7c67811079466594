"""Each step of the paper, against its definition."""

import math
from collections import Counter
from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from scipy.sparse import csr_array

from benchmarks.exact_closure import Semiring, exact_direction
from realizer_order.plugin import Example
from realizer_order_en.evidence import clustering, direct
from realizer_order_en.evidence.base_forms import base_forms, known_forms
from realizer_order_en.evidence.closure import Estimate
from realizer_order_en.evidence.sightings import Setting, sight


def p_value(m, n):
    return Fraction(sum(math.comb(n, k) for k in range(m, n + 1)), 2**n)


@pytest.mark.parametrize(
    ("setting", "expected"),
    [
        (Setting.ADJECTIVES, {("big", "painted"): 3, ("x", "y"): 1}),
        (
            Setting.WITH_NOUNS,
            {
                ("big", "painted"): 3,
                ("big", "toy"): 2,
                ("painted", "toy"): 2,
                ("x", "y"): 1,
            },
        ),
    ],
)
def test_the_two_settings(setting, expected):
    examples = {
        Example(("Bigger", "painted", "toys"), "shop", labels="CVs"): 2,
        Example(("big", "painted"), "box", labels="JV"): 1,
        Example(("toy",), "box", labels="N"): 1,
        Example(("very", "very"), "box", labels="JJ"): 1,
        Example(("x", "y")): 1,
    }
    found = sight(Counter(examples), setting)
    assert {
        (found.words[a], found.words[b]): n
        for (a, b), n in found.counts().todok().items()
    } == expected


def test_base_forms_need_the_label_and_an_attested_base():
    bases = {
        "big": "J",
        "large": "J",
        "happy": "J",
        "good": "J",
        "small": "J",
        "box": "N",
        "city": "N",
        "child": "N",
    }
    reduced = {
        "biggest": "C",
        "larger": "C",
        "happier": "C",
        "best": "C",
        "smaller": "C",
    }
    reduced |= {"boxes": "S", "cities": "S", "children": "S"}
    others = {"boxer": "N", "scissors": "S", "news": "N", "new": "J"}
    assert base_forms(Counter((bases | reduced | others).items())) == dict(
        zip(reduced, bases, strict=True)
    )


@pytest.mark.parametrize(
    ("unit", "expected"),
    [
        ("Very  OLD", ["very old", "old"]),
        ("rather old", ["old"]),
        ("year‑old", ["old"]),
        ("reddest", ["red"]),
        ("worst", ["bad"]),
        ("-", []),
        ("unheard", []),
    ],
)
def test_a_unit_backs_off_to_known_words(unit, expected):
    assert known_forms(unit, {"very old", "old", "red", "bad"}) == expected


@pytest.mark.parametrize("threshold", [Fraction(1, 2), Fraction(1, 4)])
def test_the_binomial_test_is_exact_at_its_threshold(threshold):
    counts = list(product(range(40), repeat=2))
    expected = [
        (p_value(m, m + k) <= threshold) - (p_value(k, m + k) <= threshold)
        for m, k in counts
    ]
    assert direct.direction(*np.array(counts).T, float(threshold)).tolist() == expected


def test_strength_follows_the_odds_not_the_sample_size():
    even, once, always = direct.strength(np.array([600, 1, 50]), np.array([400, 0, 0]))
    assert 0 < even < once < always


def floyd_warshall(counts, semiring, estimate):
    """In exact fractions. Multiplying probabilities is adding their -log."""
    size = len(counts)

    def arc(m, n):
        if semiring is Semiring.OR_AND:
            return int(p_value(m, n) <= Fraction(1, 2))
        return m and (
            1 - p_value(m, n) if estimate is Estimate.TEST else Fraction(m, n)
        )

    best = [
        [arc(counts[a][b], counts[a][b] + counts[b][a]) for b in range(size)]
        for a in range(size)
    ]
    extend = math.prod if semiring is Semiring.MIN_PLUS else min
    for via, a, b in product(range(size), repeat=3):
        best[a][b] = max(best[a][b], extend([best[a][via], best[via][b]]))
    return [
        (best[a][b] > best[b][a]) - (best[a][b] < best[b][a])
        for a, b in combinations(range(size), 2)
    ]


@pytest.mark.parametrize("semiring", Semiring)
@pytest.mark.parametrize("estimate", Estimate)
@pytest.mark.parametrize("seed", range(6))
def test_the_exact_closure_is_that_of_floyd_warshall(semiring, estimate, seed):
    rng = np.random.default_rng(seed)
    counts = (
        rng.integers(1, 6, (9, 9))
        * (rng.random((9, 9)) < 0.12 + 0.05 * seed)
        * (1 - np.eye(9, dtype=int))
    )
    found = exact_direction(
        csr_array(counts), *np.triu_indices(9, 1), semiring, estimate=estimate
    )
    assert found.tolist() == floyd_warshall(counts.tolist(), semiring, estimate)


def test_dissimilarity_counts_sides_of_shared_words():
    sides = csr_array(
        np.array([[1, 1, -1, 0], [1, 1, -1, 1], [-1, -1, 1, 0], [0, 0, 0, 1]])
    )
    assert clustering.dissimilarities(sides)[0].tolist() == [0, 1 / 8, 7 / 8, 1 / 2]


def test_no_single_move_improves_on_the_exchange_method():
    points = np.random.default_rng(0).random(30)
    dissimilarity = np.abs(points[:, None] - points).astype(np.float32)

    def within(classes):
        return dissimilarity[classes[:, None] == classes].sum()

    classes = clustering.exchange(dissimilarity, 3)
    for word, number in product(range(30), range(3)):
        assert (
            within(np.where(np.arange(30) == word, number, classes))
            >= within(classes) - 1e-4
        )


def test_classes_of_common_words_are_ordered_by_net_vote():
    counts = np.zeros((7, 7), int)
    counts[:3, 3:] = 5
    counts[0, 3] = 0
    accepted = direct.accepted(csr_array(counts))
    members = clustering.members(np.array([50] * 6 + [49]), accepted)
    transitive = np.zeros((6, 6), np.int8)
    (classes,) = clustering.cluster(accepted, members, transitive, (2,))
    assert classes.votes[classes.of[0], classes.of[3]] == 8
    assert classes.direction(
        np.array([0, 3, 0, 0]), np.array([3, 0, 1, 6])
    ).tolist() == [1, -1, 0, 0]
    transitive[0, 3], transitive[3, 0] = 1, -1
    assert clustering.cluster(accepted, members, transitive, (2,))[0].votes.max() == 9
