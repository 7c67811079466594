import pickle
from decimal import Decimal
from itertools import repeat

import numpy as np
import pytest

from realizer_order import InputError, hookimpl

from .toy import Pairs, Toy, ToyPlugin, alphabet, toy

RECORD = {"third": "c", "none": None, "first": "a", "second": "b"}


def test_a_record_comes_back_as_a_dict_in_order():
    ordered = toy().order(RECORD)
    assert list(ordered.items()) == [("first", "a"), ("second", "b"), ("third", "c")]
    assert [
        list(got) for got in toy().order_many([(RECORD, None), (["b", "a"], None)])
    ] == [list(ordered), ["a", "b"]]


def test_indices_count_in_the_record_as_written():
    best = toy().explain(RECORD).ordering
    assert (best.indices, list(best.modifiers)) == (
        [2, 3, 0],
        ["first", "second", "third"],
    )
    assert toy().rank(RECORD, k=1) == [best]


@pytest.mark.parametrize(
    "missing",
    [
        None,
        "",
        " \t",
        float("nan"),
        np.float32("nan"),
        Decimal("NaN"),
        False,
        np.False_,
        [],
        [None, ""],
    ],
)
def test_a_missing_value_is_left_out(missing):
    assert toy().realize({"x": "b", "y": missing, "z": "a"}, "head") == "a b head"


@pytest.mark.parametrize(
    ("number", "text"),
    [(0, "0"), (2.5, "2.5"), (np.int64(8), "8"), (Decimal("1.50"), "1.50")],
)
def test_a_number_is_a_value(number, text):
    assert toy().realize({"x": "b", "y": number}) == f"{text} b"
    assert toy().order({"x": "b", "y": number})["y"] is number


@pytest.mark.parametrize("several", [list, tuple, np.array])
def test_the_values_of_one_kind_stay_together_as_given(several):
    assert (
        toy().realize({"x": "c", "y": several(["b", "z", "a"]), "z": "a"})
        == "a b z a c"
    )


@pytest.mark.parametrize("pin", [0, "third"])
def test_a_pin_is_an_index_or_a_kind(pin):
    assert toy().realize(RECORD, pinned=[pin]) == "c a b"


def test_a_pin_on_a_missing_value_does_nothing():
    assert toy().realize(RECORD, pinned=["none"]) == "a b c"


def test_key_gives_the_text_of_each_value():
    assert (
        toy().realize(
            {"x": (2, "b"), "y": [(1, "a")], "z": None}, key=lambda pair: pair[1]
        )
        == "a b"
    )


def test_backends_and_plugins_see_the_kinds():
    seen = []

    class Scorer(Pairs):
        def score(self, requests):
            seen.extend(request.kinds for request in requests)
            return super().score(requests)

    class Plugin:
        @hookimpl
        def order_modifiers(self, kinds):
            seen.append(kinds)

        @hookimpl
        def order_constraints(self, kinds):
            return [(kinds.index("third"), kinds.index("first"))]

    orderer = toy("spy", ToyPlugin(spy=Scorer(alphabet)), Plugin())
    ordered = list(orderer.order(RECORD))
    assert ordered.index("third") < ordered.index("first")
    assert seen == [("third", "first", "second")] * 2


@pytest.mark.parametrize(
    ("record", "options", "cause"),
    [
        ({"size": {"eu": 40}}, {}, "'size' is a nested mapping"),
        ({"size": [["a"]]}, {}, "'size' is list"),
        ({"size": {"a", "b"}}, {}, "'size' is set"),
        ({"size": repeat("a")}, {}, "'size' is repeat"),
        ({None: "a"}, {}, "kinds must be strings"),
        ({"x": ["a"] * 65}, {}, "limit is 64"),
        ({str(at): "a" for at in range(65)}, {}, "limit is 64"),
        ({"x": "a" * 10_001}, {}, "'x' has 10,001 characters"),
        ({"x": ["a", "ж"]}, {}, "foreign script"),
        (RECORD, {"pinned": ["fourth"]}, "'fourth' is not in the record"),
        (RECORD, {"pinned": "first"}, "pinned must be a list"),
        (
            RECORD,
            {"style": "fancy"},
            "unknown style 'fancy' for 'toy': choose from None",
        ),
    ],
)
def test_bad_input_names_its_cause(record, options, cause):
    with pytest.raises(InputError, match=cause):
        toy().realize(record, **options)


class Guarded(Toy):
    def guards(self, request):
        words = request.modifiers
        return (
            {(words.index("z"), words.index("a")): "az is a word"}
            if {"a", "z"} <= {*words}
            else {}
        )


@pytest.mark.parametrize("backend", ["alphabet", "whole"])
def test_a_guard_overrules_the_backend_and_gives_way_to_the_user(backend):
    orderer = toy(backend, language=Guarded())
    assert orderer.order(["a", "z"]) == orderer.order(["z", "a"]) == ["z", "a"]
    decision = pickle.loads(pickle.dumps(orderer.compute_order("a", "z")))
    assert (decision.first, decision.source, decision.reason) == (
        "z",
        "guard",
        "az is a word",
    )
    assert orderer.order(["a", "z"], pinned=[0]) == ["a", "z"]
    assert toy(backend, language=Guarded(), rules={"first": ["a"]}).order(
        ["z", "a"]
    ) == ["a", "z"]


def test_a_guard_prevents_an_edit_but_causes_none():
    text = "<z a> <a z>"
    assert toy().reorder(text) != text
    assert toy(language=Guarded()).reorder(text) == text
