"""What every `Orderer` promises, whatever its backend."""

import os
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order import InputError, Orderer

from .toy import toy

quick = settings(derandomize=True, deadline=None, max_examples=60, database=None)

RULES = {"pairs": [["f", "c", "a"]], "first": ["k"], "keep": ["b a", "e head", "d c b"]}
WORDS = st.sampled_from("abcdefghijklmnopqrst")
CASES = st.one_of(
    st.tuples(
        st.just(toy("chaos")),
        st.lists(WORDS, max_size=8) | st.lists(WORDS, min_size=13, max_size=18),
    ),
    st.tuples(
        st.just(toy("chaos", rules=RULES)),
        st.lists(st.sampled_from("abcdefk"), max_size=7),
    ),
    st.tuples(st.just(toy("whole")), st.lists(WORDS, max_size=4)),
)


@quick
@given(CASES)
def test_the_result_is_a_permutation_of_the_callers_objects(case):
    orderer, words = case
    items = [[word] for word in words]
    result = orderer.order(items, "head", key=lambda item: item[0])
    assert sorted(map(id, result)) == sorted(map(id, items))
    assert items == [[word] for word in words]


@settings(quick, max_examples=200)
@given(CASES, st.sampled_from([0, 0.8]))
def test_ordering_twice_changes_nothing(case, min_confidence):
    orderer, words = case
    once = orderer.order(words, "head", min_confidence=min_confidence)
    assert orderer.order(once, "head", min_confidence=min_confidence) == once


@quick
@given(CASES)
def test_every_way_to_ask_gives_the_same_order(case):
    orderer, words = case
    order = orderer.order(words, "head")
    assert orderer.order_many([(["b", "a"], None), (words, "head")])[1] == order
    assert orderer.rank(words, "head")[0].modifiers == order
    assert orderer.explain(words, "head").ordering.modifiers == order
    assert orderer.realize(words, "head") == " ".join([*order, "head"])


@quick
@given(st.lists(WORDS, max_size=64), st.data())
def test_with_no_evidence_the_input_order_stays(words, data):
    pinned = data.draw(st.sets(st.integers(0, len(words) - 1))) if words else ()
    assert toy("silent").order(words, pinned=pinned) == words


@quick
@given(st.lists(WORDS, min_size=1, max_size=16, unique=True), st.data())
def test_pinned_modifiers_keep_their_places(words, data):
    pinned = data.draw(st.sets(st.integers(0, len(words) - 1)))
    result = toy("chaos").order(words, pinned=pinned)
    assert [result[pin] for pin in pinned] == [words[pin] for pin in pinned]


@quick
@given(CASES)
def test_a_pickled_orderer_answers_alike(case):
    orderer, words = case
    data = pickle.dumps(orderer)
    assert b"pluggy" not in data
    assert pickle.loads(data).order(words, "head") == orderer.order(words, "head")


@settings(quick, max_examples=5)
@given(st.lists(st.lists(WORDS, max_size=6), min_size=40, max_size=40))
def test_eight_threads_share_one_orderer(groups):
    orderer = toy("chaos", rules=RULES)

    def work(words):
        return orderer.order(words), orderer.reorder(f"<{' '.join(words)}>")

    interval = sys.getswitchinterval()
    sys.setswitchinterval(1e-5)
    try:
        with ThreadPoolExecutor(8) as pool:
            assert list(pool.map(work, groups)) == list(map(work, groups))
    finally:
        sys.setswitchinterval(interval)


@quick
@given(st.lists(WORDS, min_size=2, max_size=5, unique=True))
def test_two_orderers_share_no_configuration(words):
    rules = {"first": [max(words)]}
    earlier, ruled, later = toy(), toy(rules=rules), toy()
    rules["first"].clear()
    assert (
        pickle.loads(pickle.dumps(ruled)).order(words)[0]
        == ruled.order(words)[0]
        == max(words)
    )
    assert earlier.order(words) == later.order(words) == sorted(words)


def test_a_language_passed_to_one_orderer_is_unknown_to_the_next():
    toy()
    with pytest.raises(InputError, match="unknown language 'toy'"):
        Orderer("toy")


def test_every_run_gives_the_same_orders():
    program = (
        f"import random, toy; o = toy.toy('chaos', rules={RULES}); r = random.Random(0)\n"
        "print([o.order(r.sample('abcdefghijklmnopqrst', n), 'head') for n in [*range(9), 14, 20] * 3])"
    )

    def run(seed):
        environment = os.environ | {"PYTHONHASHSEED": seed}
        return subprocess.check_output(
            [sys.executable, "-c", program], cwd=Path(__file__).parent, env=environment
        )

    assert run("1") == run("2")


def test_confidence_is_the_best_order_against_the_given_one():
    orderer = toy()
    assert orderer.order(["b", "a"], min_confidence=0.89) == ["a", "b"]
    assert orderer.order(["b", "a"], min_confidence=0.91) == ["b", "a"]
    assert orderer.order(["b", "c", "a"], min_confidence=81 / 82 - 1e-6) == [
        "a",
        "b",
        "c",
    ]
    assert orderer.order(["b", "c", "a"], min_confidence=81 / 82 + 1e-6) == [
        "b",
        "c",
        "a",
    ]


def test_a_pair_is_decided_or_not():
    decided, undecided = (
        toy().compute_order("b", "a"),
        toy("silent").compute_order("b", "a"),
    )
    assert (decided.first, decided.second, decided.source) == ("a", "b", "alphabet")
    assert decided.probability == pytest.approx(0.9)
    assert (undecided.first, undecided.probability) == (None, 0.5)
