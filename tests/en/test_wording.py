"""`realize` in English: styles, postmodifiers, nested phrases and guards."""

import json
from pathlib import Path

import pytest

from realizer_order import InputError, Orderer, Phrase, order, realize
from realizer_order_en.wording.capitals import title_case

LINES = Path(__file__).with_name("phrases.jsonl").read_text(encoding="utf-8")
CASES = [json.loads(line) for line in LINES.splitlines()]


@pytest.mark.parametrize("case", CASES, ids=[case["expected"] for case in CASES])
def test_model_labelled_cases(case):
    assert realize(**case["arguments"]) == case["expected"]


@pytest.mark.parametrize(
    "modifier",
    [
        "with pockets",
        "without a lid",
        "for women",
        "in size 10",
        "made in Italy",
        "hand-made in Peru",
        "lovingly restored by hand",
        "suitable for children",
        "compatible with iPhone",
        "featuring a hood",
        "that folds flat",
        "holding a key",
        "smelling of lavender",
        "reminiscent of Spain",
        "taller than a man",
        "under $20",
        "from the 1950s",
        "WITH POCKETS",
    ],
)
@pytest.mark.parametrize("backend", ["ranker", "evidence"])
def test_a_postmodifier_follows_the_head(modifier, backend):
    given = [modifier, "wooden", "old"]
    assert order(given, "box", backend=backend) == ["old", "wooden", modifier]
    phrase = realize(given, "box", determiner="a", separator=", ", backend=backend)
    assert phrase == f"an old, wooden box {modifier}"


@pytest.mark.parametrize(
    "modifier",
    [
        "off white",
        "over ear",
        "in vitro",
        "in ear",
        "over the counter",
        "ready to eat",
        "easy to clean",
        "built in",
        "with-profits",
        "Under Armour",
        "state of the art",
        "mother of pearl",
        "red on black",
        "3 in 1",
        "less than perfect",
        "string of pearls",
    ],
)
def test_a_premodifier_that_looks_like_one_stays(modifier):
    assert realize([modifier], "thing") == f"{modifier} thing"


def test_a_name_is_no_postmodifier():
    assert realize({"brand_name": "For Days"}, "shirt") == "For Days shirt"
    assert realize({"brand": "by Acme"}, "shirt") == "shirt by Acme"


@pytest.mark.parametrize(
    ("style", "expected"),
    [
        (None, "a red dress with an old brass zip"),
        ("prose", "a red dress with an old brass zip"),
        ("title", "A Red Dress with an Old Brass Zip"),
    ],
)
def test_a_nested_phrase(style, expected):
    zip_ = Phrase("zip", ["brass", "old"], determiner="with a")
    assert realize([zip_, "red"], "dress", determiner="a", style=style) == expected


def test_nested_phrases_on_both_sides():
    pockets = Phrase("pockets", ["deep"], determiner="with")
    phrase = realize([pockets, Phrase("cotton", ["organic"]), "red"], "dress")
    assert phrase == "red organic cotton dress with deep pockets"


@pytest.mark.parametrize(
    ("modifiers", "head", "expected"),
    [
        ({"colour": ["red", "white", "blue"]}, "flag", "red, white and blue flag"),
        (
            {"x": ["with pockets", "with a hood"]},
            "coat",
            "coat with pockets and a hood",
        ),
        (["genuine leather"], "leather belt", "genuine leather belt"),
        ({"type": "Running Shoe"}, "shoes", "Running shoes"),
        ({"material": "oak", "finish": "Oak"}, "table", "oak table"),
        (["great", "great"], "grandmother", "great great grandmother"),
        ({"brand": "Pepe Jeans", "colour": "blue"}, "jeans", "Pepe Jeans blue jeans"),
        ({"brand": "Nike"}, "Nike shoes", "Nike shoes"),
        (["red"], "bottle of red wine", "red bottle of red wine"),
        (["black and white"], "white board", "black and white white board"),
        (["beautiful", "three"], "boxes", "three beautiful boxes"),
        (["friendly", "helpful"], "staff", "friendly, helpful staff"),
        (["steel", "large"], "bridge", "large steel bridge"),
        ([], "box", "box"),
    ],
)
def test_prose(modifiers, head, expected):
    assert realize(modifiers, head, style="prose").lower() == expected.lower()


def test_a_separator_replaces_the_commas_of_prose():
    given = ["soft", "breathable"]
    assert (
        realize(given, "sock", style="prose", separator=" ") == "soft breathable sock"
    )


def test_every_backend_gets_commas():
    orderer = Orderer(backend="evidence")
    phrase = orderer.realize(
        ["friendly", "helpful"], "staff", style="prose", pinned=[0]
    )
    assert phrase == "friendly, helpful staff"


def test_without_a_style_no_word_is_dropped_or_added():
    assert realize(["leather"], "leather belt") == "leather leather belt"
    assert realize({"colour": ["black", "white"]}, "cat") == "black white cat"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("iPhone case", "iPhone Case"),
        ("XL 4K OLED", "XL 4K OLED"),
        ("xl usb-c", "XL USB-C"),
        ("STAINLESS STEEL USB", "Stainless Steel USB"),
        ("WOMEN'S", "Women's"),
        ("women’s", "Women’s"),
        ("off-the-shelf", "Off-the-Shelf"),
        ("built-in lace-up", "Built-In Lace-Up"),
        ("black and white", "Black and White"),
        ("Black And White", "Black and White"),
        ("off white", "Off White"),
        ("vitamin a", "Vitamin A"),
        ("Vitamin A cream", "Vitamin A Cream"),
        ("500ml", "500ml"),
        ("12 fl oz", "12 fl oz"),
        ("8 x 10 in", "8 x 10 in"),
        ("3-in-1", "3-in-1"),
        ("soft, warm 1,000-piece", "Soft Warm 1,000-Piece"),
        ("élite o'clock", "Élite O'clock"),
        ("black/white", "Black/White"),
    ],
)
def test_title_case(text, expected):
    assert title_case(text) == expected


@pytest.mark.parametrize(
    ("modifiers", "head", "expected"),
    [
        (["Of The Bear", "ancient"], "bow", "Ancient Bow of the Bear"),
        ({"colour": "BLACK", "brand": "GAP"}, "hoodie", "GAP Black Hoodie"),
        ({"colour": ["black", "white"]}, "mug", "Black and White Mug"),
        (["leather", "brown"], "leather belt", "Brown Leather Belt"),
        ({"brand": "eBay"}, None, "eBay"),
        (["with pockets"], None, "With Pockets"),
    ],
)
def test_titles(modifiers, head, expected):
    assert realize(modifiers, head, style="title") == expected


def test_an_unknown_style_is_named():
    with pytest.raises(InputError, match=r"'headline'.*'prose', 'title'"):
        realize(["red"], "box", style="headline")


@pytest.mark.parametrize("style", [None, "prose", "title"])
@pytest.mark.parametrize("odd", [",", "-", "'", "\ud800", "🙂", "®", "'s", ".", "a\nb"])
def test_odd_modifiers_raise_nothing(odd, style):
    assert "box" in realize([odd, "red"], "box", determiner="a", style=style).lower()
