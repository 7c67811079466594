"""What belongs together moves as one, and the values of one kind become a list."""

import random
import re
from collections import Counter
from itertools import permutations
from pathlib import Path

import pytest

from realizer_order import Orderer
from realizer_order.plugin import Example, Training, read_model
from realizer_order_ja import order_backends

FIXTURES = Path(__file__).parent / "fixtures"
LINES = (FIXTURES / "bonds.txt").read_text("utf-8").splitlines()


@pytest.mark.parametrize("line", [line for line in LINES if line and line[0] != "#"])
def test_what_is_bound_comes_out_in_one_piece(orderer, line):
    *given, head = re.sub(r"[][]", "", line).split()
    random.Random(0).shuffle(given)
    sentences = {
        orderer.realize(
            dict(each.split("=") for each in order) if "=" in line else order,
            head,
            style="prose",
        )
        for order in (given, given[::-1])
    }
    assert len(sentences) == 1
    for piece in re.findall(r"\[(.*?)\]", line):
        assert re.sub(r"\S+=| ", "", piece) in min(sentences)


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("duration", ["予約を", "7日"]),
        ("期間", ["予約を", "7日"]),
        ("date", ["7日", "予約を"]),
    ],
)
def test_a_kind_tells_a_length_of_time_from_a_date(orderer, kind, expected):
    ordered = orderer.order({kind: "7日", "what": "予約を"}, "変更した")
    assert list(ordered.values()) == expected


def test_a_placeholders_name_is_its_kind(orderer):
    assert orderer.order(["{file}を", "{date}"], "開いた") == ["{date}", "{file}を"]
    assert orderer.order(["{count}", "{item}を"], "得た") == ["{item}を", "{count}"]


@pytest.mark.parametrize(
    ("values", "head", "expected"),
    [
        (["青の", "黄色の"], "旗", "青と黄色の旗"),
        (["綿の", "麻の", "絹の"], "服", "綿、麻、絹の服"),
        (["電車で", "バスで"], "行く", "電車とバスで行く"),
        (["月曜日に", "金曜日に"], "行く", "月曜日と金曜日に行く"),
        (["{a}を", "{b}を"], "得た", "{a}と{b}を得た"),
        (["赤", "白"], "ワイン", "赤・白ワイン"),
        (["交互に", "一気に"], "押す", "交互に、一気に押す"),
        (["本当に", "絶対に"], "行く", "本当に、絶対に行く"),
        (["最新の", "中古の"], "車", "最新の、中古の車"),
    ],
)
def test_things_are_joined_and_descriptions_are_not(orderer, values, head, expected):
    assert orderer.realize({"kind": values}, head, style="prose") == expected


def test_a_pin_outweighs_a_bond(orderer):
    given = ["5時まで", "9時から"]
    assert orderer.order(given, "働く", pinned=[0]) == given


def test_a_unit_stays_whole_among_many(orderer):
    for given in permutations(["9時から", "5時まで", "姉は", "店で"]):
        assert "9時から5時まで" in orderer.realize(given, "働く")


def test_an_adapted_model_keeps_the_bonds_and_a_habit_can_undo_one():
    (maxent,) = (each for each in order_backends() if each.name == "maxent")
    habit = Counter({Example(("手に", "剣を"), "取った"): 500})
    training = Training(lang="ja", examples=habit, base=read_model(maxent.shipped))
    adapted = Orderer("ja", model=maxent.train(training))
    assert adapted.order(["剣を", "手に"], "取った") == ["手に", "剣を"]
    assert adapted.order(["7日", "期限を"], "延長した") == ["期限を", "7日"]


@pytest.mark.parametrize(
    ("pair", "head", "reason"),
    [
        (
            ("夜まで", "朝から"),
            "働く",
            "「朝から」 and 「夜まで」 are one range, which runs from its start to its end",
        ),
        (
            ("手に", "剣を"),
            "入れた",
            "「手に」 and 「入れた」 are one expression, which nothing parts",
        ),
        (
            ("赤い", "母が編んでくれた"),
            "セーター",
            "a relative clause usually comes before an adjective",
        ),
    ],
)
def test_a_reason_is_one_that_a_writer_can_use(pair, head, reason):
    assert Orderer("ja").compute_order(*pair, head).reason == reason


def test_a_rule_may_put_a_modifier_behind_the_head():
    orderer = Orderer("ja", rules={"after": ["note"]})
    slots = {"note": "（税込）", "what": "価格を", "who": "店は"}
    assert orderer.realize(slots, "示す", style="prose") == "店は価格を示す（税込）"
