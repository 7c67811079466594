"""Learning, adapting and explaining, through the public interface."""

import random
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

import numpy as np
import pytest

from realizer_order import InputError, ModelError, Orderer
from realizer_order.plugin import Example, Model, Request, Training, read_model
from realizer_order_en.evidence import training
from realizer_order_en.evidence.scorer import load

FIXTURE = Path(__file__).parent / "fixtures" / "evidence-1.model"
PHRASES = {
    "small old": 60,
    "old small": 4,
    "old wooden": 60,
    "small wooden": 900,
    "big old": 9,
    "old red": 5,
    "strong economic": 8,
    "lovely small": 1,
    # No path joins a1 and b3, but their classes have an order.
    **dict.fromkeys(["a1 b1", "a1 b2", "a2 b2", "a2 b3", "a3 b3", "a3 b1"], 50),
}


def learn(phrases, base=None):
    examples = Counter(
        {
            Example(tuple(phrase.split()), "box"): times
            for phrase, times in phrases.items()
        }
    )
    return Model.from_bytes(
        training.train(Training(lang="en", examples=examples, base=base)).to_bytes()
    )


def decision(model, a, b):
    return Orderer(model=model).compute_order(a, b)


def test_a_version_1_model_answers_from_each_stage():
    direct, closure, clustering, none = (
        decision(FIXTURE, *pair)
        for pair in [("old", "Smaller"), ("red", "big"), ("b3", "a1"), ("old", "zzz")]
    )
    assert (direct.first, direct.source, direct.details["counts"]) == (
        "Smaller",
        "direct",
        [60, 4],
    )
    assert (closure.first, closure.source, closure.details["path"]) == (
        "big",
        "closure",
        ["big", "old", "red"],
    )
    assert (
        clustering.first,
        clustering.source,
        len(set(clustering.details["classes"])),
    ) == ("a1", "clustering", 2)
    assert (none.first, none.source, none.details["unknown"]) == (None, "none", ["zzz"])
    assert 1 > direct.probability > closure.probability > clustering.probability > 0.5


def test_only_clustering_is_tentative():
    answers = load(learn(PHRASES)).score(
        [Request(pair) for pair in [("a1", "b3"), ("big", "red"), ("big", "old")]]
    )
    assert [list(answer.tentative) for answer in answers] == [[0], [], []]


def test_rare_words_join_the_closure_through_their_neighbours(monkeypatch):
    monkeypatch.setattr(training, "CORE", 3)
    model = learn(
        {phrase: times for phrase, times in PHRASES.items() if phrase[1].isalpha()}
    )
    assert decision(model, "red", "lovely").details["path"] == [
        "lovely",
        "small",
        "old",
        "red",
    ]
    assert decision(model, "wooden", "big").details["path"] == ["big", "old", "wooden"]
    assert decision(model, "strong", "red").first is None


def noisy_phrases(noise):
    rng = random.Random(0)
    pairs = (
        sorted(rng.sample(range(100, 220), 2), reverse=rng.random() < noise)
        for _ in range(3000)
    )
    return Counter(f"w{a} w{b}" for a, b in pairs)


def test_probabilities_are_held_back_accuracies():
    def one_sighting(noise):
        return decision(
            learn(noisy_phrases(noise) + Counter(["x y"])), "x", "y"
        ).probability

    assert one_sighting(0.4) < 0.7 < one_sighting(0)


def test_every_path_is_made_of_sightings(monkeypatch):
    monkeypatch.setattr(training, "CORE", 60)
    phrases = noisy_phrases(0.1)
    pairs = (
        Orderer(model=learn(phrases))
        .explain([f"w{n}" for n in range(100, 220, 4)])
        .pairs
    )
    paths = [(pair, pair.details["path"]) for pair in pairs if pair.source == "closure"]
    assert len(paths) > 100
    for pair, path in paths:
        assert (path[0], path[-1]) == (pair.first, pair.second)
        assert all(f"{a} {b}" in phrases for a, b in pairwise(path))


def test_the_order_of_the_examples_does_not_matter():
    assert (
        learn(PHRASES).to_bytes() == learn(dict(reversed(PHRASES.items()))).to_bytes()
    )


@pytest.mark.parametrize("word", [f"w{n}" for n in range(25)])
def test_one_phrase_is_enough_whether_or_not_it_is_held_back(word):
    assert decision(learn({f"{word} red": 1}), "red", word).first == word


@pytest.mark.parametrize("phrases", [{}, {"red": 5}, {"red Red": 5}])
def test_nothing_to_learn(phrases):
    with pytest.raises(InputError, match="nothing to learn"):
        learn(phrases)


def test_a_clear_habit_wins_and_all_else_stays():
    base = read_model(FIXTURE)
    adapted = learn({"wooden small": 5}, base)
    assert decision(adapted, "small", "wooden").first == "wooden"
    words = sorted({word for phrase in PHRASES for word in phrase.split()})
    before, after = (
        Orderer(model=model).explain(words).pairs for model in (base, adapted)
    )
    assert [old.pair for old, new in zip(before, after, strict=True) if old != new] == [
        ("small", "wooden")
    ]


def test_a_slip_is_pooled_with_general_usage():
    pooled = decision(
        learn({"wooden small": 2}, read_model(FIXTURE)), "small", "wooden"
    )
    assert (pooled.first, pooled.details["counts"]) == ("small", [900, 2])


def test_new_words_join_the_closure_and_a_second_adaptation_keeps_the_first():
    model = learn({"wooden small": 300, "acme big": 1}, read_model(FIXTURE))
    model = learn({"red old": 300}, model)
    assert decision(model, "red", "acme").details["path"] == [
        "acme",
        "big",
        "old",
        "red",
    ]
    assert [
        decision(model, *pair).first for pair in [("small", "wooden"), ("old", "red")]
    ] == ["wooden", "red"]


def test_stand_ins_do_not_depend_on_the_input_order():
    model = learn({"x-a b": 3, "y-b a": 3, "a b": 1})
    assert (
        decision(model, "x-a", "y-b").first
        == decision(model, "y-b", "x-a").first
        is not None
    )


@pytest.mark.parametrize("name", sorted(read_model(FIXTURE).arrays))
def test_a_missing_or_misshapen_table_is_damage(name):
    model = read_model(FIXTURE)
    without = {key: array for key, array in model.arrays.items() if key != name}
    for arrays in (without, without | {name: np.full(1, 10, np.uint8)}):
        with pytest.raises(ModelError, match="damaged"):
            load(replace(model, arrays=arrays))
