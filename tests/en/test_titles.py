"""English titles: their sides, their wording, and a house's own layout."""

import json
import random
import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from pathlib import Path

import pytest

from realizer_order import ModelError, Orderer, arrange, realize
from realizer_order.plugin import Example, Training, read_model
from realizer_order_en.ranker.scorer import SHIPPED
from realizer_order_en.titles.backend import train

LINES = Path(__file__).with_name("sides.cases.jsonl").read_text(encoding="utf-8")
CASES = [json.loads(line) for line in LINES.splitlines()]
DRESS = {"size": 10, "colour": "navy", "brand": "Acme", "detail": "with pockets"}


def title(modifiers, head, **options):
    return realize(modifiers, head, style="title", **options)


@pytest.mark.parametrize("case", CASES, ids=[x["arguments"]["head"] for x in CASES])
def test_model_labelled_cases(case):
    phrase = realize(**case["arguments"])
    assert re.search(case.get("matches") or f"^{re.escape(case['expected'])}$", phrase)


@pytest.mark.parametrize(
    ("modifiers", "head", "expected"),
    [
        (DRESS, "maxi dress", "Acme Maxi Dress with Pockets, Navy, Size 10"),
        ({"size": "large", "material": "oak"}, "table", "Large Oak Table"),
        ({"size": "large", "material": "wool"}, "sweater", "Wool Sweater, Large"),
        ({"volume": "25.4 fl oz"}, "olive oil", "Olive Oil, 25.4 fl oz"),
        ({"zzz": "fish", "material": "glass"}, "tank", "Glass Fish Tank"),
        ({"suffix": "of frost", "level": 5}, "bow", "Bow of Frost, Level 5"),
        (["500 ml", "olive", "organic"], "oil", "Organic Olive Oil, 500 ml"),
        (["65-inch", "Samsung"], "tv", "Samsung 65-Inch TV"),
        (["cotton", "red"], "dress", "Red Cotton Dress"),
        ({"note": "(used)", "colour": "red"}, "mug", "Mug, Red (Used)"),
        ({"brand": "lululemon"}, "tights", "lululemon Tights"),
        ({"model": "e50"}, "stud finder", "e50 Stud Finder"),
        ({"collection": "summer"}, "hat", "Summer Hat"),
    ],
)
def test_a_title_follows_the_marketplaces(modifiers, head, expected):
    assert title(modifiers, head) == expected


def behind(record, **rules):
    """The title of a record, all of which follows the head in its given order."""
    orderer = Orderer(rules={"after": list(record), **rules})
    return orderer.realize(record, "thing", style="title", pinned=list(record))


@pytest.mark.parametrize(
    ("record", "expected"),
    [
        ({"shoe_size": 9.5}, "Size 9.5"),
        ({"Size": "m"}, "Size M"),
        ({"size": "XL"}, "XL"),
        ({"size": ["S", "M", "L"]}, "Size S, M and L"),
        ({"waist": 32, "length": 32}, "Waist 32, Length 32"),
        ({"width": "24 in", "height": "36 in"}, "Width 24 in, Height 36 in"),
        ({"pack_size": 6}, "Pack of 6"),
        ({"unit count": 60}, "60 Count"),
        ({"threadCount": 400}, "400 Thread Count"),
        ({"number_of_drawers": 3}, "3 Drawers"),
        ({"seats": 1}, "1 Seat"),
        ({"spf": 50}, "SPF 50"),
        ({"Weight (kg)": 2}, "2 kg"),
        ({"vintage": 2018}, "2018"),
        ({"option1": 7}, "7"),
        ({"type": "B"}, "Type B"),
        ({"screen_size": 55}, "55-Inch"),
    ],
)
def test_a_bare_figure_says_its_kind(record, expected):
    assert behind(record) == f"Thing, {expected}"


def test_a_figure_in_front_and_in_prose():
    orderer = Orderer(rules={"before": ["drawers"]})
    assert orderer.realize({"drawers": 3}, "desk", style="title") == "3-Drawer Desk"
    assert realize({"size": 10}, "dress", style="prose") == "size 10 dress"
    assert realize({"count": 3}, "apples", style="prose") == "3 apples"
    assert realize({"size": 10}, "dress") == "10 dress"


def test_a_house_has_its_separator_and_formats():
    record = {"suffix": "of Frost", "waist": 32, "size": 9}
    house = {"title_separator": " - ", "formats": {"waist": "W{}", "size": "{}"}}
    assert behind(record, **house) == "Thing of Frost - W32 - 9"


@pytest.mark.parametrize(
    ("record", "head", "expected"),
    [
        ({"brand": "Norda", "material": "steel"}, "Norda Lamp", "Norda Steel Lamp"),
        ({"colour": "navy blue"}, "Navy Jacket", "Navy Blue Jacket"),
        ({"colour": "dark blue"}, "Shirt, Blue", "Shirt, Dark Blue"),
        ({"colour": "grey"}, "Socks - Gray", "Socks - Gray"),
        ({"gender": "Men's"}, "Boots for Men", "Boots for Men"),
        ({"volume": "12 oz"}, "Cola 12-Ounce", "Cola 12-Ounce"),
        ({"pack": 6}, "Cola 6-Pack", "Cola 6-Pack"),
        ({"waist": 32, "length": 32}, "Jeans W32", "Jeans W32, Length 32"),
        ({"size": "M"}, "Hoodie (M)", "Hoodie (M)"),
        ({"size": "XL"}, "Hoodie, 2XL", "Hoodie, 2XL, XL"),
        ({"size": "S"}, "Men's Hoodie", "Men's Hoodie, Size S"),
        ({"pack": 12}, "iPhone 12 Case", "iPhone 12 Case, Pack of 12"),
        ({"colour": "black"}, "Mug with Black Lid", "Mug with Black Lid, Black"),
        ({"colour": "blue"}, "blue light glasses", "Blue Light Glasses, Blue"),
        (
            {"brand": "Black Diamond", "colour": "black"},
            "Black Diamond Harness",
            "Black Diamond Harness, Black",
        ),
        ({"detail": "with hood"}, "GAP Coat, Red", "GAP Coat, Red, with Hood"),
    ],
)
def test_a_whole_title_gains_only_what_it_lacks(record, head, expected):
    assert title(record, head) == expected


VALUES = {
    "brand": ["Acme", "adidas", "GAP", "The North Face", "Black & Decker", "楽天", "®"],
    "model": ["e50", "Air 13", 15],
    "gender": ["men's", "Kids'"],
    "colour": ["black", "off white", "navy blue", ["red", "white", "blue"]],
    "material": ["glass", "100% cotton", "genuine leather", "STEEL"],
    "feature": ["built in", "non-stick", "with lid", "for men", "(used)", True],
    "size": [10, "M", "large", "8' x 10'", ["S", "M"]],
    "waist": [32, "32 in"],
    "length": [32, "32 in"],
    "dose": ["500 µg"],
    "pack": [6, "12 ct", "pack of 10"],
    "drawers": [1, 6],
}
HEADS = ["mug", "leather belt", "Navy Jacket", "pair of mittens", "TV", "Bow of Frost"]


@pytest.mark.parametrize("separator", [", ", " - ", " "])
def test_adding_the_same_attributes_twice_changes_nothing(separator):
    draw, orderer = random.Random(0), Orderer(rules={"title_separator": separator})
    for _ in range(300):
        kinds = draw.sample(list(VALUES), draw.randint(1, 6))
        record = {kind: draw.choice(VALUES[kind]) for kind in kinds}
        once = orderer.realize(record, draw.choice(HEADS), style="title")
        assert orderer.realize(record, once, style="title") == once, record


def test_arrange_drops_and_rewords_nothing():
    record = {"size": 10, "brand": "Acme", "colour": "navy"}
    expected = {"brand": "Acme"}, {"colour": "navy", "size": 10}
    assert arrange(record, "Acme Navy Dress", style="title") == expected


def test_explain_gives_the_grounds():
    explanation = Orderer().explain(DRESS, "dress", style="title")
    sides = {side.modifier: side for side in explanation.sides}
    assert sides["Acme"].source == sides["navy"].source == "titles"
    assert "'brand'" in sides["Acme"].reason
    assert sides["with pockets"].source == "guard"
    assert "the head stands between them" in str(explanation)


def test_a_backend_that_knows_no_sides_keeps_its_order():
    given = ["with pockets", "cotton", "red"]
    assert title(given, "dress", backend="evidence") == "Red Cotton Dress with Pockets"


def test_only_a_title_loads_the_title_model():
    program = (
        "import sys, realizer_order as r; r.realize({'a': 'old', 'b': 'red'}, 'box');"
        "r.order(['red']); print('realizer_order_en.titles.model' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program]).strip() == b"False"


def trained(*examples, base=SHIPPED):
    base = base and read_model(base)
    return train(Training(lang="en", examples=Counter(examples), base=base))


def test_a_houses_layout_carries_over_to_new_values():
    kinds = ("colour", "size", "material", "brand")
    model = trained(
        *(
            Example((colour, size, material, brand), head, "", "", kinds, 2, "title")
            for colour, size in [("red", "XL"), ("grey", "S"), ("black", "M")]
            for material, brand in [("wool", "Acme"), ("cotton", "Norda")]
            for head in ["shirt", "coat"]
        )
    )
    record = {"brand": "Kivik", "material": "silk", "colour": "teal", "size": "XS"}
    expected = "Teal XS Scarf, Silk, Kivik"
    assert Orderer(model=model).realize(record, "scarf", style="title") == expected


def test_a_model_adapted_to_text_holds_the_title_model():
    model = trained(Example(("red", "big"), "box"))
    assert "title_keys" in model.arrays
    expected = "Acme Dress with Pockets, Navy, Size 10"
    assert Orderer(model=model).realize(DRESS, "dress", style="title") == expected


def test_a_copy_of_the_shipped_ranker_has_its_titles():
    orderer = Orderer(model=read_model(SHIPPED))
    assert orderer.realize({"colour": "red"}, "mug", style="title") == "Mug, Red"


def test_a_model_with_no_title_part_leaves_all_in_front():
    model = trained(Example(("red", "big"), "box"))
    arrays = {k: v for k, v in model.arrays.items() if not k.startswith("title_")}
    orderer = Orderer(model=replace(model, arrays=arrays))
    assert orderer.realize({"colour": "red"}, "mug", style="title") == "Red Mug"


def test_a_damaged_title_part_is_reported_on_opening():
    model = trained(Example(("red", "big"), "box"))
    arrays = {**model.arrays, "title_keys": model.arrays["title_keys"][:5]}
    with pytest.raises(ModelError, match="damaged"):
        Orderer(model=replace(model, arrays=arrays)).order(["red", "big"])
