import numpy as np
import pytest

from realizer_order.kit import Attested, SideModel, Traits, sigmoid


def traits(words):
    return [Traits([f"word={word}", f"ending={word[-2:]}"], [word]) for word in words]


def row(phrase, weight=5.0):
    """A phrase with a bar for its head. Without one, the sides are not known."""
    words = phrase.split()
    before = words.index("|") if "|" in words else None
    return Attested(traits([word for word in words if word != "|"]), before, weight)


def learnt(*phrases, base=None):
    return (base or SideModel()).learn(map(row, phrases))


def precedes_head(model, *words):
    return [side > 0.5 for side in model.score(traits(words)).sides]


def in_order(model, first, second):
    return model.score(traits([first, second])).probabilities[0] > 0.5


def test_an_unseen_word_takes_the_side_of_its_like():
    model = learnt("petit |", "| magique", "| unique")
    assert precedes_head(model, "petit", "tragique") == [True, False]
    assert in_order(model, "petit", "tragique")


def test_each_side_has_its_own_order():
    def phrase(words, side):
        return [Traits([word, side], [word]) for word in words]

    rows = [Attested(phrase("ab", "front"), 2, 5), Attested(phrase("ba", "back"), 0, 5)]
    model = SideModel().learn(rows)
    assert model.score(phrase("ab", "front")).probabilities[0] > 0.8
    assert model.score(phrase("ab", "back")).probabilities[0] < 0.2


def test_a_neighbour_sways_a_side():
    model = learnt("| vaste", "| vaste", "vaste | rural")
    assert precedes_head(model, "vaste") == [False]
    assert precedes_head(model, "vaste", "rural") == [True, False]


def test_numbers_are_features_too():
    rows = [Attested([Traits([], numbers=[x])], int(x > 0), 5) for x in (-1.0, 1.0)]
    model = SideModel().learn(rows)
    sides = model.score([Traits([], numbers=[2.0]), Traits([], numbers=[-2.0])]).sides
    assert sides[0] > 0.9 > 0.1 > sides[1]


def test_rows_without_sides_teach_order_alone():
    model = learnt("big red")
    assert not model.has_sides
    assert in_order(model, "big", "red") and not in_order(model, "red", "big")


def test_an_order_that_the_sides_forbid_is_learnt_all_the_same():
    model = learnt(*["rouge petit"] * 9, base=learnt("petit | rouge"))
    assert in_order(model, "rouge", "petit")


def test_adapting_moves_what_the_rows_show_and_nothing_else():
    base = learnt("petit | rouge", "bon | vert")
    model = learnt(*["rouge |"] * 5, base=base)
    assert precedes_head(model, "rouge") == [True]
    assert model.score(traits(["bon", "vert"])) == base.score(traits(["bon", "vert"]))


def test_a_rare_feature_can_be_left_out():
    model = SideModel().learn([row("| unique"), row("| magique")], min_count=2)
    assert list(model.side_evidence(traits(["unique"]), 0)) == ["ending=ue"]


def test_the_evidence_adds_up_to_the_scores():
    model = learnt("petit | rouge vif", "| vif rouge", "| rouge vif")
    phrase = traits(["rouge", "vif", "petit"])
    scores = model.score(phrase)
    side, pair = model.side_evidence(phrase, 2), model.pair_evidence(phrase, 0, 1)
    assert sigmoid(sum(side.values())) == pytest.approx(scores.sides[2])
    assert sigmoid(sum(pair.values())) == pytest.approx(scores.probabilities[0])
    assert model.pair_evidence(phrase, 0, 2) is None


def test_it_is_the_same_after_saving():
    model, phrase = learnt("petit | rouge vif"), traits(["vif", "petit", "rouge"])
    arrays = model.to_arrays()
    assert SideModel.from_arrays(arrays).score(phrase) == model.score(phrase)
    with pytest.raises(ValueError, match="do not fit"):
        SideModel.from_arrays(arrays | {"sides_keys": np.zeros(1, np.uint32)})
