import pytest

from realizer_order.plugin import Example
from realizer_order_en.phrases import extract, units
from realizer_order_en.tagger.network import shipped_tagger


@pytest.mark.parametrize(
    ("text", "phrases"),
    [
        ("She sold her two big red trucks.", [(("big", "red"), "trucks")]),
        ("Old wooden boats sank.", [(("old", "wooden"), "boats")]),
        (
            "It was a very old, hand-painted vase.",
            [(("very old", "hand-painted"), "vase")],
        ),
        (
            "He has a small black and white dog.",
            [(("small", "black and white"), "dog")],
        ),
        (
            "They made a takeover bid last week.",
            [(("takeover",), "bid"), (("last",), "week")],
        ),
        ("He took Tylenol 40 milligrams.", []),
        ("He is running fast.", []),
        ("He had a good many friends and a great many books.", []),
        ("She joined the American Red Cross.", []),
        (" ", []),
    ],
)
def test_simplex_noun_phrases(text, phrases):
    assert [example[:2] for example in extract([text])] == phrases


def test_units_follow_the_labels():
    assert units(Example(("yolk", "sac", "blood"), "vessels", labels="nNN")) == [
        "yolk sac",
        "blood",
    ]
    assert units(Example(("big", "red"), "box")) == ["big", "red"]


def test_a_sentence_is_tagged_the_same_in_any_batch():
    sentence = ["She", "bought", "a", "wooden", "old", "table", "."]
    (alone,) = shipped_tagger().tag([sentence])
    assert (alone.tags, alone.roles) == ("OODJJNO", "---uuh-")
    for tagged in shipped_tagger().tag([sentence] * 700):
        assert tagged.premodifier == pytest.approx(alone.premodifier, abs=1e-4)
