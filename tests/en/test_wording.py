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
        "worth 50 gold",
        "worth a fortune",
        "named Grok",
        "called Excalibur",
        "dealing 5 damage",
        "labelled 'poison'",
        "containing nuts",
        "woven from silk",
        "perfect for travel",
        "(do not touch)",
        "[cursed]",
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
        "set of 4",
        "ready to hang",
        "best of breed",
        "carrying case",
        "smoked Gouda",
        "folding 3-tier",
        "(S)-enriched",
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
        ("8' x 10'", "8' x 10'"),
        ("12 ct", "12 ct"),
        ("500 µg", "500 µg"),
        ("5 μg/ml serum", "5 μg/ml Serum"),
        ("80 g/m² paper", "80 g/m² Paper"),
        ("2.5 cu. ft. fridge", "2.5 cu. ft. Fridge"),
        ("½ oz", "½ oz"),
        ("1 GAL", "1 GAL"),
        ("2 t-shirts", "2 T-Shirts"),
        ("α-lipoic acid", "α-Lipoic Acid"),
        ("intel core i7", "Intel Core i7"),
        ("Ryzen z1", "Ryzen z1"),
        ("vitamin b12", "Vitamin B12"),
        ("3-in-1", "3-in-1"),
        ("soft, warm 1,000-piece", "Soft, Warm 1,000-Piece"),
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
        ({"colour": "BLACK", "brand": "GAP"}, "hoodie", "GAP Hoodie, Black"),
        ({"colour": ["black", "white"]}, "mug", "Mug, Black and White"),
        (["leather", "brown"], "leather belt", "Brown Leather Belt"),
        ({"brand": "eBay"}, None, "eBay"),
        (["with pockets"], None, "With Pockets"),
    ],
)
def test_titles(modifiers, head, expected):
    assert realize(modifiers, head, style="title") == expected


@pytest.mark.parametrize("style", [None, "prose"])
@pytest.mark.parametrize(
    ("modifiers", "head", "determiner", "expected"),
    [
        (["old", "Zorb's"], "car", None, "Zorb's old car"),
        (["cracked", "Lady Morwen's"], "skull", "the", "Lady Morwen's cracked skull"),
        (["rusty", "the king’s"], "crown", "a", "the king’s rusty crown"),
        (["red", "my"], "hat", "the", "my red hat"),
        (["stale", "yesterday's"], "bread", "this", "yesterday's stale bread"),
        (["old", "Zorb's"], "car", "in the", "in Zorb's old car"),
        (["old", "Zorb's"], "cars", "two", "Zorb's two old cars"),
        (["old", "Zorb's"], "cars", "all", "all Zorb's old cars"),
        ({"age": "old", "owner": "troll's"}, "club", "a", "troll's old club"),
        (["men's"], "shirt", "a", "a men's shirt"),
        (["Big Kids'"], "shirt", "a", "a Big Kids' shirt"),
        (["Chef's"], "Knife", "a", "a Chef's Knife"),
        (["Levi's", "blue"], "jacket", "a", "a blue Levi's jacket"),
        ({"brand": "Halden's"}, "jam", "a", "a Halden's jam"),
        (["Whipple's", "severe"], "disease", None, "severe Whipple's disease"),
        ([], "The Pale Crown", "a", "The Pale Crown"),
        ([], "The Pale Crown", "with a", "with The Pale Crown"),
        (["cracked"], "The Pale Crown", "a", "the cracked Pale Crown"),
        (["Zorb's"], "The Pale Crown", None, "Zorb's Pale Crown"),
        ([], "the crown", "my", "my crown"),
        (["old"], "a sword", None, "an old sword"),
        ([], "A frame", "a", "an A frame"),
    ],
)
def test_a_phrase_has_one_determiner(modifiers, head, determiner, expected, style):
    assert realize(modifiers, head, determiner=determiner, style=style) == expected


@pytest.mark.parametrize(
    ("modifiers", "head", "expected"),
    [
        (["wool", "grey"], "pair of mittens", "a pair of grey wool mittens"),
        (["striped", "old"], "pair of socks", "an old pair of striped socks"),
        (["pale", "blue"], "set of 4 mugs", "a set of 4 pale blue mugs"),
        (["hiking", "leather"], "pair of boots", "a pair of leather hiking boots"),
        ({"fabric": "zorbweave"}, "roll of cloth", "a roll of zorbweave cloth"),
        (["large"], "cup of coffee", "a large cup of coffee"),
        (["green"], "bottle of wine", "a green bottle of wine"),
        (["oak"], "Bow of Frost", "an oak Bow of Frost"),
        (["golden"], "piece of the sun", "a golden piece of the sun"),
    ],
)
def test_a_measure_leaves_colour_and_material_to_its_noun(modifiers, head, expected):
    assert realize(modifiers, head, determiner="a") == expected


@pytest.mark.parametrize("style", [None, "prose", "title"])
def test_a_label_goes_last(style):
    phrase = realize(["(used)", "with a lid", "greasy"], "jar", style=style)
    assert phrase.lower() == "greasy jar with a lid (used)"


def test_an_unknown_style_is_named():
    with pytest.raises(InputError, match=r"'headline'.*'prose', 'title'"):
        realize(["red"], "box", style="headline")


@pytest.mark.parametrize("style", [None, "prose", "title"])
@pytest.mark.parametrize("odd", [",", "-", "'", "\ud800", "🙂", "®", "'s", ".", "a\nb"])
def test_odd_modifiers_raise_nothing(odd, style):
    assert "box" in realize([odd, "red"], "box", determiner="a", style=style).lower()
