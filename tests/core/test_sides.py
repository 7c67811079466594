"""The head as one more item in the order, with a toy backend that places it."""

import math
import pickle
import random
from itertools import combinations, permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order import (
    InputError,
    Orderer,
    Phrase,
    PluginError,
    RulesError,
    hookimpl,
)
from realizer_order.plugin import Backend, PairScores

from .toy import Toy, ToyPlugin, alphabet, chaos, toy


class Placing:
    """Orders by the alphabet, in which the head stands at "m"."""

    def __init__(self, probability=alphabet):
        self.probability = probability

    def score(self, requests):
        return [
            PairScores(
                [self.probability(*pair) for pair in combinations(r.modifiers, 2)],
                sides=[self.probability(word, "m") for word in r.modifiers],
            )
            for r in requests
        ]

    @hookimpl
    def order_backends(self):
        return [Backend(name="placing", load=lambda *_: self, places_head=True)]


class Trailing(Toy):
    """A modifier that opens with "of" follows the head."""

    styles = ("title",)

    def sides(self, request):
        numbered = enumerate(request.modifiers)
        return {at: (False, "it has of") for at, m in numbered if m.startswith("of ")}


def placing(probability=alphabet, *plugins, **options):
    plugins = [ToyPlugin(Trailing()), Placing(probability), *plugins]
    return Orderer("toy", "placing", plugins=plugins, **options)


def test_every_call_agrees_on_the_sides():
    orderer, words = placing(), ["z", "b", "x", "a"]
    assert orderer.arrange(words, "head") == (["a", "b"], ["x", "z"])
    assert orderer.order(words, "head") == ["a", "b", "x", "z"]
    assert orderer.realize(words, "head", determiner="the") == "the a b head x z"
    assert orderer.rank(words, "head")[0].before == 2
    assert orderer.explain(words, "head").ordering.before == 2


def test_records_single_modifiers_and_trees():
    orderer = placing()
    record = {"late": ["z", "a"], "missing": None, "early": "b"}
    assert orderer.arrange(record, "head") == ({"early": "b"}, {"late": ["z", "a"]})
    assert orderer.realize(record, "head") == "b head z a"
    assert orderer.arrange(["z"], "head") == ([], ["z"])
    assert orderer.arrange([], "head") == ([], [])
    assert orderer.realize([Phrase("c", ["y", "b"]), "x"], "head") == "b c y head x"


def test_rank_counts_each_place_of_the_head():
    found = placing().rank(["z", "a"], "head", k=10)
    assert [(each.modifiers, each.before) for each in found[:1]] == [(["a", "z"], 1)]
    assert len({(tuple(each.indices), each.before) for each in found}) == 6
    assert sum(each.probability for each in found) == pytest.approx(1)


@pytest.mark.parametrize("seed", range(30))
def test_the_arrangement_is_that_of_brute_force(seed):
    words = random.Random(seed).sample("abcdwxyz", 4)

    def product(items):
        return math.prod(chaos(a, b) for a, b in combinations(items, 2))

    before, after = placing(chaos).arrange(words, "head")
    best = max(map(product, permutations([*words, "m"])))
    assert product([*before, "m", *after]) == pytest.approx(best)


def test_the_language_cuts_an_order_that_has_no_head_in_it():
    orderer = toy(language=Trailing())
    assert orderer.arrange(["of x", "b", "a"], "head") == (["a", "b"], ["of x"])
    assert orderer.arrange(["of x", "y", "z"], "head") == (["of x", "y", "z"], [])
    assert toy().arrange(["z", "a"], "head") == (["a", "z"], [])


def test_grammar_overrules_the_backend_and_gives_way_to_a_rule():
    def early(a, b):
        return 0.9 if b == "m" else alphabet(a, b)

    assert placing(early).arrange(["of x", "a"]) == (["a"], ["of x"])
    ruled = placing(early, rules={"before": ["of *"]})
    assert ruled.arrange(["of x", "a"]) == (["a", "of x"], [])


@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({"before": ["z"]}, "a b z | y"),
        ({"after": ["a"]}, "b | a y z"),
        ({"after": ["a", "b"], "before": ["y", "z"]}, "y z | a b"),
        ({"pairs": [["z", "b"]]}, "a z b | y"),
        ({"pairs": [["z", "y", "b"]]}, "a z y b |"),
        ({"pairs": [["z", "y"]]}, "a b | z y"),
        ({"pairs": [["z", "b"]], "after": ["z"]}, "a | y z b"),
        ({"first": ["z"]}, "z a b | y"),
        ({"last": ["a"]}, "b a | y z"),
        ({"last": ["y"]}, "a b | z y"),
        ({"last": ["a"], "after": ["a"]}, "b | y z a"),
    ],
)
def test_rules_hold_over_the_whole_phrase(rules, expected):
    orderer = placing(rules=rules)
    for words in permutations("abyz"):
        before, after = orderer.arrange(words, "head")
        assert " ".join([*before, "|", *after]) in (expected, _tied(expected))
        assert orderer.rank(words, "head")[0].before == len(before)


def _tied(expected):
    """Moving z before b, or b behind z, passes as many modifiers."""
    return {"a | y z b": "a | z b y"}.get(expected)


def test_a_side_rule_holds_for_any_backend_and_at_any_confidence():
    orderer = toy(rules={"after": ["a"]})
    assert orderer.arrange(["a", "c", "b"], "head") == (["b", "c"], ["a"])
    assert orderer.arrange(["a", "c", "b"], min_confidence=1) == (["c", "b"], ["a"])
    assert orderer.realize(["a"], "head") == "head a"


def test_rules_that_contradict_each_other_are_refused():
    with pytest.raises(RulesError, match="'a' both before and after"):
        toy(rules={"before": ["a"], "after": ["a"]})
    orderer = toy(rules={"before": ["b"], "after": ["a"], "pairs": [["a", "b"]]})
    with pytest.raises(RulesError, match="'b' is ruled before the head"):
        orderer.order(["a", "b"])


def test_pins_and_confidence_do_not_count_the_head():
    orderer = placing()
    assert orderer.arrange(["b", "z", "y", "a"], pinned=[2]) == (["a", "b"], ["y", "z"])
    assert orderer.arrange(["b", "a", "z", "y"], pinned=[0]) == (["b", "a"], ["y", "z"])
    assert orderer.arrange(["b", "a", "z"], min_confidence=1) == (["b", "a"], ["z"])


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    st.lists(st.sampled_from("abcdefghtuvwxyz"), unique=True, max_size=15),
    st.sets(st.integers(0, 14), max_size=2),
    st.sampled_from([{}, {"after": ["a"]}, {"last": ["b"], "before": ["z"]}]),
    st.sampled_from([0, 0.9]),
)
def test_order_is_both_parts_and_pins_stay(words, pins, rules, confidence):
    pins = {pin for pin in pins if pin < len(words) and not rules}
    orderer = placing(chaos, rules=rules or None)
    options = {"pinned": pins, "min_confidence": confidence}
    before, after = orderer.arrange(words, "head", **options)
    ordered = orderer.order(words, "head", **options)
    assert ordered == before + after and sorted(ordered) == sorted(words)
    assert all(ordered[pin] == words[pin] for pin in pins)
    assert not set(rules.get("after", ())) & set(before)
    assert not set(rules.get("before", ())) & set(after)
    if not (pins or rules or confidence):
        assert orderer.order(ordered, "head") == ordered


def test_explain_says_why_each_stands_on_its_side():
    orderer = placing(rules={"after": ["b"], "pairs": [["y", "a"]]})
    explanation = orderer.explain(["a", "b", "of x", "y", "z"], "head")
    assert [(side.before, side.source) for side in explanation.sides] == [
        (True, "placing"),
        (False, "rules"),
        (False, "guard"),
        (True, "order"),
        (False, "placing"),
    ]
    assert "of x after the head  1.000  guard: it has of" in str(explanation)
    assert str(toy().explain(["a", "b"])).count("\n") == 0


class Sider:
    def __init__(self, answer):
        self.answer = answer

    @hookimpl
    def order_sides(self):
        return self.answer


def test_a_plugin_may_fix_sides():
    assert toy(None, Sider([False, None])).arrange(["a", "b"]) == (["b"], ["a"])
    with pytest.raises(PluginError, match="Sider answered order_sides"):
        toy(None, Sider([False])).arrange(["a", "b"])


def test_true_says_its_kind():
    record = {"is_gluten_free": True, "handMade": True, "USB": True, "old": False}
    assert toy().realize(record, "box") == "gluten free hand made USB box"


@pytest.mark.parametrize(
    ("length", "expected"),
    [
        (99, "acme big odd red mug"),
        (19, "acme big red mug"),
        (15, "acme big mug"),
        (8, "acme mug"),
        (7, "mug"),
    ],
)
def test_max_length_drops_the_least_useful_attribute_first(length, expected):
    record = {"colour": "red", "mood": "odd", "Brand": "acme", "size": "big"}
    assert toy().realize(record, "mug", max_length=length) == expected


@pytest.mark.parametrize(
    ("length", "cause"), [(2, "by itself"), (0, "1 or more"), ("9", "1 or more")]
)
def test_a_length_that_cannot_be_met_is_an_error(length, cause):
    with pytest.raises(InputError, match=cause):
        toy().realize(["red"], "mug", max_length=length)


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"Waist": 32}, "W32"),
        ({"waist": "w32"}, "w32"),
        ({"waist": "Wide"}, "WWide"),
        ({"pack": [2, "Pack of 6"]}, "Pack of 2 Pack of 6"),
        ({"odd": "{}"}, "{0} {} {x}"),
    ],
)
def test_a_format_words_a_kinds_value(record, expected):
    formats = {"waist": "W{}", "pack": "Pack of {}", "odd": "{0} {} {x}"}
    orderer = pickle.loads(pickle.dumps(Orderer(rules={"formats": formats})))
    assert orderer.realize(record) == expected


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ({"formats": {"waist": "W"}}, 'text with "{}"'),
        ({"formats": {"after": ["a"]}}, r"inside \[formats\]"),
        ({"formats": ["W{}"]}, "must be a table"),
        ({"title_separator": 1}, "title_separator must be text"),
        ({"after": "a"}, "after must be a list"),
    ],
)
def test_malformed_wording_rules_name_their_fault(rules, cause):
    with pytest.raises(RulesError, match=cause):
        toy(rules=rules)


def test_a_class_may_still_be_named_after():
    with pytest.warns(UserWarning, match=r"after is inside \[classes\]"):
        orderer = toy(rules={"first": ["after"], "classes": {"after": ["z"]}})
    assert orderer.order(["a", "z"]) == ["z", "a"]
