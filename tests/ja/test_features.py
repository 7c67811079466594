import numpy as np
import pytest

from realizer_order.plugin import Example, Request
from realizer_order_ja.maxent.model import Featuriser, templates
from realizer_order_ja.pairs import EMPTY, encode, phrases
from realizer_order_ja.phrase import describe


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "駅前の店で買った傘を",
            {
                "word": "傘",
                "type": "を",
                "bunsetsu": "4",
                "predicates": "1",
                "inner_de": "yes",
            },
        ),
        (
            "東京には",
            {"word": "東京", "particle": "は(係助詞)", "second_particle": "に(格助詞)"},
        ),
        (
            "この問題について",
            {"word": "問題", "type": "について", "demonstrative": "yes"},
        ),
        ("勉強している", {"word": "勉強", "bunsetsu": "1", "final": "yes"}),
        (
            "雨が降ったので",
            {
                "word": "降る",
                "conjugation": "五段-ラ行",
                "type": "ので(接続)",
                "inner_ga": "yes",
            },
        ),
        ("早く", {"part_of_speech": "形容詞", "type": "連用形"}),
        ("太郎と花子が", {"coordination": "yes", "type": "が"}),
        ("ﾃﾆｽを", {"word": "テニス", "type": "を"}),
        ("😀", {"word": "", "type": ""}),
    ],
)
def test_attributes_come_from_the_text(text, expected):
    assert expected.items() <= describe(text)._asdict().items()


@pytest.mark.parametrize("comma", "、，,､")
def test_a_final_comma_is_no_feature(comma):
    assert describe(f"太郎は{comma}") == describe("太郎は")


def test_context_marks_the_repeated_word():
    found = phrases(Request(("太郎は", "傘を"), "なくした", "昨日、傘を買った。"))
    assert [phrase.repeated for phrase in found] == ["no", "yes", "no"]


def test_training_and_ordering_see_the_same_features():
    group = (("昨日", "太郎は", "テニスを"), "した", "太郎は学生だ。")
    assert np.array_equal(
        encode([Example(*group)]).codes, encode([Request(*group)]).codes
    )


def test_labels_mark_conjuncts_and_other_labels_are_ignored():
    def marks(labels):
        return [
            phrase.coordination
            for phrase in phrases(Example(("太郎と", "花子が"), "来た", labels=labels))[
                :2
            ]
        ]

    assert marks("PD") == ["conjunct", "no"]
    assert marks("PROPN PROPN") == ["no", "no"]


def test_the_reverse_order_has_the_same_features_swapped():
    pairs = encode(
        [Request(("太郎は", "本を"), "読む"), Request(("本を", "太郎は"), "読む")]
    )
    keys = Featuriser(templates()).keys(pairs.attributes(EMPTY), pairs.places)
    assert np.array_equal(keys[0], keys[1, ::-1])
    assert not np.array_equal(keys[0], keys[1])
