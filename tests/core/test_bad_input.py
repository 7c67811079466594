"""Each mistake gets an error that names its cause."""

from itertools import repeat

import pytest

from realizer_order import InputError, Orderer, order

from .toy import toy

ORDERER = toy()


@pytest.mark.parametrize("method", ["order", "rank", "explain", "realize"])
@pytest.mark.parametrize(
    ("modifiers", "options", "cause"),
    [
        ("big red", {}, "not a bare string"),
        (b"big", {}, "not a bare string"),
        (None, {}, "must be a list, not NoneType"),
        ({"big", "red"}, {}, "must be a list, not set"),
        (["big", 3], {}, "modifier 1 is int.*key="),
        ([1, 2], {"key": abs}, "key must return its text"),
        (["big", ""], {}, "modifier 1 is blank"),
        (["\u3000\n", "big"], {}, "modifier 0 is blank"),
        (["a"] * 65, {}, "limit is 64"),
        (repeat("a"), {}, "limit is 64"),
        (["a" * 10_001], {}, "limit is 10,000"),
        (["ж", "a"], {}, "foreign script"),
        (["a", "b"], {"head": 3}, "head must be a string"),
        (["a", "b"], {"context": ["x"]}, "context must be a string"),
        (["a", "b"], {"pinned": [2]}, "pinned index 2"),
        (["a", "b"], {"pinned": [-1]}, "pinned index -1"),
        (["a", "b"], {"pinned": [True]}, "pinned index True"),
        (["a", "b"], {"pinned": 0}, "pinned must be a list"),
    ],
)
def test_a_bad_request(method, modifiers, options, cause):
    with pytest.raises(InputError, match=cause):
        getattr(ORDERER, method)(modifiers, **options)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: ORDERER.order(["a"], min_confidence=95), "from 0 to 1"),
        (lambda: ORDERER.order(["a"], min_confidence=float("nan")), "from 0 to 1"),
        (lambda: ORDERER.reorder("a", min_confidence="high"), "from 0 to 1"),
        (lambda: ORDERER.rank(["a"], k=0), "k must be"),
        (lambda: ORDERER.order_many([["a", "b", "c"]]), "group 0 must be"),
        (
            lambda: ORDERER.order_many([(["a"], None), ("a", None)]),
            "group 1: .*bare string",
        ),
        (lambda: ORDERER.reorder(b"text"), "text must be a string"),
        (lambda: ORDERER.edits("text", protected=[(0, 9)]), "protected span"),
        (lambda: ORDERER.edits("text", protected=[(3, 1)]), "ends before it starts"),
        (lambda: ORDERER.edits("text", protected=3), "protected must be a list"),
        (lambda: order(["a"], lang="xx"), "unknown language 'xx': choose from .*en"),
        (
            lambda: order(["a"], backend="xx"),
            "unknown backend 'xx': choose from .*evidence",
        ),
        (lambda: order(["a"], lang=["en"]), "must be names"),
        (lambda: toy("evidence"), "'evidence' does not order 'toy'"),
        (lambda: Orderer(plugins="en"), "plugins must be a list"),
        (lambda: Orderer(plugins=["xx"]), "unknown plugin 'xx'"),
        (lambda: Orderer(model=3), "model must be a path"),
    ],
)
def test_a_bad_argument(call, cause):
    with pytest.raises(InputError, match=cause):
        call()


@pytest.mark.parametrize(
    "modifiers", [[], ["a"], ["b", "a", "b"], ["b", "\ud800", "🙂"], ["b", "a"] * 32]
)
def test_empty_lists_repeats_and_odd_words_are_no_errors(modifiers):
    assert (
        ORDERER.order(iter(modifiers))
        == ORDERER.rank(modifiers)[0].modifiers
        == sorted(modifiers)
    )
