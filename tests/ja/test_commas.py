import json
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

import realizer_order
from realizer_order import Orderer, Phrase
from realizer_order.plugin import Example, Training, read_model
from realizer_order_ja import order_backends
from realizer_order_ja.commas import Clause, encode_gaps

FIXTURES = Path(__file__).parent / "fixtures"
BACKENDS = {backend.name: backend for backend in order_backends()}
REASON = "雪が激しく降ったため"
PEOPLE = ["母", "先生", "部長", "彼", "弟", "客", "医者", "友人"]
THINGS = ["資料", "写真", "荷物", "薬", "料理", "切符", "花", "地図"]
VERBS = ["見た", "運ぶ", "選んだ", "送る"]
SHORT_SENTENCES = [
    ((f"{person}は", f"{thing}を"), verb)
    for person, thing, verb in product(PEOPLE, THINGS, VERBS)
]


def prose(orderer, *arguments, **options):
    return orderer.realize(*arguments, style="prose", **options)


def trained(backend, labels, base):
    examples = Counter(Example(*row, labels=labels) for row in SHORT_SENTENCES)
    return BACKENDS[backend].train(Training(lang="ja", examples=examples, base=base))


def test_only_prose_has_commas(orderer):
    assert prose(orderer, ["電車が", REASON], "止まった") == f"{REASON}、電車が止まった"
    assert orderer.realize(["電車が", REASON], "止まった") == f"{REASON}電車が止まった"


def test_the_separator_is_the_comma(orderer):
    sentence = prose(orderer, ["電車が", REASON], "止まった", separator="，")
    assert sentence == f"{REASON}，電車が止まった"


@pytest.mark.parametrize("comma", "、，,")
def test_a_callers_comma_is_kept_and_not_doubled(orderer, comma):
    sentence = prose(orderer, [f"電車が{comma}", REASON + comma], "止まった")
    assert sentence == f"{REASON}{comma}電車が{comma}止まった"


def test_a_final_comma_does_not_betray_itself_to_the_model():
    marked = encode_gaps([Clause(["姉は、", "傘を"], "買った", nested=False)])
    plain = encode_gaps([Clause(["姉は", "傘を"], "買った", nested=False)])
    assert marked.codes.tolist() == plain.codes.tolist()


def test_a_phrase_without_a_head_does_not_end_in_a_comma(orderer):
    assert prose(orderer, [REASON]) == REASON
    assert prose(orderer, [], "止まった") == "止まった"


def test_inner_levels_get_commas_too(orderer):
    cause = Phrase("止まったので", ["電車が", "朝から", REASON])
    sentence = prose(orderer, ["会議を", cause], "延期した")
    assert sentence == f"{REASON}、朝から電車が止まったので、会議を延期した"


@pytest.mark.parametrize(
    ("places", "joined"),
    [
        (["東京で", "大阪で"], "東京と大阪で"),
        (["東京で", "大阪で", "福岡で"], "東京、大阪、福岡で"),
        (["東京で", "大阪から"], "東京で、大阪から"),
    ],
)
def test_the_values_of_one_kind_are_joined(orderer, places, joined):
    assert prose(orderer, {"place": places}, "売る") == f"{joined}売る"


def test_a_writers_commas_are_learnt_from_order_rows(tmp_path, backend, orderer):
    rows = [
        {"modifiers": modifiers, "head": verb, "commas": [True, False]}
        for modifiers, verb in SHORT_SENTENCES
    ]
    path, model = tmp_path / "house.jsonl", tmp_path / "house.model"
    path.write_text("".join(f"{json.dumps(row)}\n" for row in rows))
    realizer_order.train([path], model, lang="ja", backend=backend)
    adapted = Orderer("ja", model=model)
    assert prose(orderer, ["手紙を", "姉は"], "書いた") == "姉は手紙を書いた"
    assert prose(adapted, ["手紙を", "姉は"], "書いた") == "姉は、手紙を書いた"
    assert prose(adapted, ["電車が", REASON], "止まった") == f"{REASON}、電車が止まった"


def test_rows_that_say_nothing_of_commas_leave_those_of_the_base():
    with_commas = trained("maxent", "CN", None)
    adapted = Orderer("ja", model=trained("maxent", "", with_commas))
    assert prose(adapted, ["手紙を", "姉は"], "書いた") == "姉は、手紙を書いた"


def test_a_model_of_the_first_format_uses_the_shipped_commas(backend):
    old = Orderer("ja", model=FIXTURES / f"{backend}-1.model")
    sentence = prose(old, [REASON, "電車が"], "止まった", pinned=[0, 1])
    assert sentence == f"{REASON}、電車が止まった"


def test_a_model_of_the_first_format_can_learn_commas(backend):
    model = trained(backend, "CN", read_model(FIXTURES / f"{backend}-1.model"))
    sentence = prose(Orderer("ja", model=model), ["姉は", "本を"], "見た", pinned=[0])
    assert sentence == "姉は、本を見た"


@pytest.mark.parametrize(
    "values",
    [
        ["自動的に", "定期的に"],
        ["無料で", "高速で"],
        ["最新の", "無料の"],
    ],
)
def test_descriptions_keep_their_particles(orderer, values):
    phrase = prose(orderer, {"how": values}, "実行")
    assert all(value in phrase for value in values) and "と" not in phrase


def test_a_date_has_no_comma_inside(orderer):
    date = ["2026年", "12月", "27日に"]
    assert prose(orderer, date, "更新しました") == "2026年12月27日に更新しました"
