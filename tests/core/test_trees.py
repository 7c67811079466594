import pytest

from realizer_order import InputError, Phrase

from .toy import Pairs, Toy, ToyPlugin, alphabet, toy


def test_each_level_is_ordered_from_the_leaves_up():
    tree = [
        Phrase("x", ["z", "a"]),
        "m",
        Phrase("y", {"k": Phrase("q", ["o", "n"]), "none": None, "l": "p"}),
    ]
    assert toy().realize(tree, "head") == "a z x m n o q p y head"
    assert (
        toy().realize(Phrase("head", tree), determiner="the")
        == "the a z x m n o q p y head"
    )
    assert toy().order(tree) == tree


def test_a_nested_phrase_has_its_own_determiner():
    assert (
        toy().realize([Phrase("x", ["b", "a"], determiner="the"), "c"]) == "c the a b x"
    )


def test_a_tree_takes_one_batch_for_each_height():
    batches = []

    class Scorer(Pairs):
        def score(self, requests):
            batches.append(len(requests))
            return super().score(requests)

    def tree(height):
        return Phrase(
            "x", [tree(height - 1) for _ in range(3)] if height else ["b", "a"]
        )

    toy("spy", ToyPlugin(spy=Scorer(alphabet))).realize(tree(3))
    assert batches == [27, 9, 3, 1]


def chain(depth, width=1):
    phrase = Phrase("x")
    for _ in range(depth - 1):
        phrase = Phrase("x", [phrase] * width)
    return phrase


def test_a_tree_may_reach_the_limits():
    assert toy().realize([chain(32)]) == " ".join("x" * 32)


def cycle():
    inner = []
    inner.append(Phrase("outer", [Phrase("inner", inner)]))
    return inner


@pytest.mark.parametrize(
    ("modifiers", "cause"),
    [
        (cycle(), "'outer' contains itself"),
        ([chain(33)], "too deep: the limit is 32"),
        ([chain(5000)], "too deep"),
        ([chain(30, width=2)], "characters; the limit is 10,000"),
        (
            [Phrase("x", [Phrase("y") for _ in range(40)]) for _ in range(40)],
            "limit is 1,000",
        ),
        ([Phrase("x", "red")], "in the phrase headed 'x': modifiers must be a list"),
        ([Phrase(None)], "blank"),
        ([Phrase(3, ["a"])], "head must be a string"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_tree_names_its_cause(modifiers, cause):
    with pytest.raises(InputError, match=cause):
        toy().realize(modifiers)


def test_a_whole_phrase_takes_no_second_head():
    with pytest.raises(InputError, match="its own head"):
        toy().realize(Phrase("x"), "y")


class FreeDeterminers(Toy):
    orders_determiner = True


def test_a_language_may_order_the_determiner():
    orderer = toy(language=FreeDeterminers())
    assert orderer.realize(["z", "a"], "head", determiner="m") == "a m z head"
    assert (
        orderer.realize({"x": "z", "y": "n"}, determiner="m", separator="+") == "m n+z"
    )
    assert orderer.realize(["z", "a"], determiner="m", pinned=[0]) == "m z a"
