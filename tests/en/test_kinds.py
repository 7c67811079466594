"""Records: kinds are placed by their names, and a house can teach its own order."""

import json
import random
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

from realizer_order import Orderer, order, train
from realizer_order.plugin import Example, Training, read_model
from realizer_order_en.ranker import training
from realizer_order_en.ranker.kinds import name_words
from realizer_order_en.ranker.scorer import SHIPPED

#: A made-up house, in its unusual order. Half of each list is kept for new records.
HOUSE = {
    "material": "oak steel cotton glass wool brass leather bamboo marble linen",
    "Colour": "red blue green black white grey yellow purple beige navy",
    "zone": "north south east west upper lower inner outer central coastal",
    "brand_name": "Acme Zorvex Kelmo Brightway Nike Sony Bosch Lunaro Vexo Oakhurst",
    "size": "small large tiny huge medium XL giant mini 6-inch compact",
    "origin": "French Italian Thai Danish Indian Swiss Peruvian Irish Greek Korean",
}


def house_records(count, half):
    chance = random.Random(half)
    for _ in range(count):
        chosen = chance.sample(list(HOUSE), chance.randint(2, 5))
        attributes = {
            kind: chance.choice(values.split()[half::2])
            for kind, values in HOUSE.items()
            if kind in chosen
        }
        yield attributes, chance.choice(["table", "lamp", "bag", "rug", "box"])


def share_in_house_order(orderer):
    right = [
        list(orderer.order(dict(reversed(record.items())), head)) == list(record)
        for record, head in house_records(200, half=1)
    ]
    return sum(right) / len(right)


def house_examples():
    return Counter(
        Example(tuple(record.values()), head, kinds=tuple(record))
        for record, head in house_records(70, half=0)
    )


def test_70_records_teach_an_order_that_carries_over_to_new_values(tmp_path):
    rows = [{"attributes": a, "head": head} for a, head in house_records(70, half=0)]
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    train(tmp_path / "rows.jsonl", tmp_path / "house.model")
    orderer = Orderer(model=tmp_path / "house.model")
    assert share_in_house_order(Orderer()) < 0.3
    assert share_in_house_order(orderer) >= 0.9
    (decision,) = orderer.explain({"BrandName": "Ikea", "MATERIAL": "pine"}).pairs
    assert (decision.first, decision.source) == ("pine", "habit")
    assert orderer.order(["pine", "small"], "bed") == ["small", "pine"]


@pytest.mark.parametrize("base", [None, Path(__file__).with_name("ranker-1.model")])
def test_a_new_model_and_one_of_format_1_learn_it_too(base):
    given = Training(
        lang="en", examples=house_examples(), base=base and read_model(base)
    )
    assert share_in_house_order(Orderer(model=training.train(given))) >= 0.9


def test_later_records_add_to_a_house_order():
    first = Training(lang="en", examples=house_examples(), base=read_model(SHIPPED))
    more = Counter({Example(("round", "old"), "rug", kinds=("shape", "age")): 10})
    second = Training(lang="en", examples=more, base=training.train(first))
    orderer = Orderer(model=training.train(second))
    assert share_in_house_order(orderer) >= 0.9
    assert list(orderer.order({"age": "new", "shape": "oval"})) == ["shape", "age"]


def test_learning_a_house_order_needs_no_pytorch(tmp_path):
    row = {"attributes": {"material": "oak", "brand": "Acme"}, "head": "table"}
    (tmp_path / "rows.jsonl").write_text(json.dumps(row))
    program = (
        "import sys, realizer_order; realizer_order.train(*sys.argv[1:]); "
        "sys.exit('torch' in sys.modules)"
    )
    paths = [tmp_path / "rows.jsonl", tmp_path / "model"]
    assert subprocess.run([sys.executable, "-c", program, *paths]).returncode == 0


@pytest.mark.parametrize(
    "name", ["brand", "Brand", "BRAND_NAME", "brandName", "brandname", "manufacturer"]
)
def test_a_brand_goes_first_however_its_column_is_spelt(name):
    record = {"colour": "red", "size": "large", name: "Maple"}
    assert list(order(record, "chair")) == [name, "size", "colour"]


@pytest.mark.parametrize("name", ["material", "fabric type", "Frame Material", "woods"])
def test_the_name_places_an_unknown_value(name):
    record = {name: "zorblium", "colour": "flimsh", "maker": "quabble"}
    assert list(order(record, "chair")) == ["maker", "colour", name]


def test_values_decide_between_unknown_kinds():
    record = {"zq1": "wooden", "色": "red", "": "big"}
    assert list(order(record, "box").values()) == ["big", "red", "wooden"]
    plain = Orderer().explain(list(record.values()), "box").pairs
    typed = Orderer().explain(record, "box").pairs
    assert [pair.probability for pair in typed] == [pair.probability for pair in plain]


def test_the_value_of_an_unknown_kind_finds_its_place_among_known_ones():
    record = {"material": "oak", "zq1": "red", "size": "large"}
    assert list(order(record, "table")) == ["size", "zq1", "material"]


@pytest.mark.parametrize(
    ("record", "head"),
    [
        ({"size": "huge", "fur": "matted", "colour": "grey", "home": "swamp"}, "rat"),
        ({"mood": "grumpy", "age": "old", "gender": "male", "job": "cook"}, "dwarf"),
        ({"count": "two", "condition": "dented", "material": "tin"}, "cups"),
        ({"force": "strong", "direction": "northerly", "form": "gale"}, "winds"),
        ({"severity": "severe", "course": "chronic", "site": "abdominal"}, "pain"),
        ({"rooms": "3-bed", "era": "Victorian", "type": "terraced"}, "house"),
    ],
)
def test_outside_shops_a_record_of_plain_values_is_its_list(record, head):
    typed, plain = (
        [pair.probability for pair in Orderer().explain(given, head).pairs]
        for given in (record, list(record.values()))
    )
    assert typed == plain


def test_a_kind_says_which_class_a_value_has():
    record = {"material": "glass", "colour": "walnut", "origin": "Zorblandi"}
    assert list(order(record, "vase")) == ["colour", "origin", "material"]


def test_a_count_goes_before_a_brand():
    record = {"make": "Ford", "colour": "red", "count": 2}
    assert list(order(record, "trucks")) == ["count", "make", "colour"]


def test_a_patient_record():
    record = {
        "sex": "female",
        "race": "Hispanic",
        "build": "obese",
        "age": "61-year-old",
    }
    assert list(order(record, "patient")) == ["age", "build", "race", "sex"]


def test_the_words_of_a_name():
    known = {"screen", "size", "sku", "colour"}
    for name in ("Screen Size", "screenSizes", "SCREEN_SIZE_2", "screensize"):
        assert name_words(name, known) == ["screen", "size"]
    assert name_words("SKUColour (zzz)", known) == ["sku", "colour"]
