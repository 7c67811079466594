"""What a model learns of a house's titles, besides their order."""

import csv
import io
import json
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from realizer_order.catalogues.house import learn_habits
from realizer_order.catalogues.titles import Title
from realizer_order.model import read_model

VALUES = [("Acme", "red", "30", "34"), ("Norda", "navy", "32", "32"), ("Kivik", "grey", "36", "30"), ("Acme", "teal", "28", "31")]  # fmt: skip


def learnt(template, head="Jeans"):
    habits = Counter()
    for values in VALUES:
        record = dict(zip(("brand", "colour", "a", "b"), values, strict=True))
        title = Title(
            template.format(**record), head, {k: [v] for k, v in record.items()}
        )
        habits.update(title.habits())
    titles = learn_habits(habits, {})
    return titles.get("separator"), titles.get("formats", {})


@pytest.mark.parametrize(
    ("template", "separator", "formats"),
    [
        ("{brand} Jeans - {colour} - W{a} - L{b}", " - ", {"a": "W{}", "b": "L{}"}),
        ("{brand} Jeans W{a} L{b}", " ", {"a": "W{}", "b": "L{}"}),
        ("{brand} Jeans, {a}, Pack of {b}", ", ", {"a": "{}", "b": "Pack of {}"}),
        ("{brand} Jeans | Taille {a} | {b} pièces", " | ", {"a": "Taille {}", "b": "{} pièces"}),
        ('{brand} {a}" {b}-Pocket Jeans', None, {"a": '{}"', "b": "{}-Pocket"}),
        ("Jeans by {brand}, Colour: {colour}", ", ", {"brand": "by {}", "colour": "Colour: {}"}),
        ("{brand} Jeans ({colour})", " ", {"colour": "({})"}),
        ("{brand} Jeans ({colour}, {a})", ", ", {"a": "{}"}),
        ("{brand} Jeans {colour}, W{a}", ", ", {"a": "W{}"}),
        ("{brand} Organic {colour} Jeans", None, {}),
        ("{brand} Jeans/{a}号/{b}本セット", "/", {"a": "{}号", "b": "{}本セット"}),
    ],
)  # fmt: skip
def test_separators_and_formats_are_learnt_in_any_language(
    template, separator, formats
):
    assert learnt(template) == (separator, formats)


def test_what_new_titles_do_not_show_stays_as_it_was():
    known = {"separator": " | ", "formats": {"pack": "x{}"}}
    assert learn_habits(Counter(), known) == known


@pytest.fixture
def shop(run):
    """Its titles say the wash, and never the weight or the supplier."""
    rows = ["product,brand,Wash,waist,weight,supplier,bay,title"]
    for brand, wash, waist in product(
        ["Acme", "Norda"], ["Raw", "Stone"], [30, 32, 34]
    ):
        title = f"{brand} {wash} Jeans - W{waist}"
        rows.append(f"jeans,{brand},{wash},{waist},600 g,{brand},north,{title}")
    Path("shop.csv").write_text("\n".join(rows))
    Path("new.csv").write_text(
        f"{rows[0]}\njeans,Kivik,Acid,28,550 g,Shenzhen,south,\n"
    )
    Path("house.toml").write_text(
        'pairs = [["brand", "wash"]]\nbefore = ["wash"]\nafter = ["waist"]'
    )
    assert run("train", "shop.csv", "--counts", "a.counts").exit_code == 0
    assert (
        run("train", "a.counts", "--backend", "evidence", "-o", "model").exit_code == 0
    )
    return lambda *arguments: run(
        *arguments, "--model", "model", "--rules", "house.toml"
    )


def test_a_new_product_gets_the_houses_wording_and_no_other_column(shop):
    (row,) = csv.DictReader(io.StringIO(shop("describe", "new.csv", "--fill").stdout))
    assert row["title"] == "Kivik Acid Jeans - W28"
    assert (
        "550 g"
        in shop("describe", "new.csv", "--fill", "-a", "weight").stdout.split("south")[
            1
        ]
    )
    kinds = {"brand": True, "wash": True, "waist": True, "weight": False, "bay": False}
    assert read_model("model").meta["titles"]["kinds"] == kinds


def test_evaluate_scores_sides_and_the_titles_as_written(shop):
    with Path("shop.csv").open("a") as file:
        file.write("\njeans,Acme,Raw,36,,,,Acme Raw Jeans (36 in)")
        file.write("\njeans,Acme,Raw,38,,,,Acme Jeans Raw W38")
        file.write("\njeans,Kivik,,,,,,Kivik Jeans")
    scores = json.loads(shop("evaluate", "shop.csv", "--json").stdout)
    assert (scores["phrases"], scores["titles"]) == (15, 15)
    assert scores["pair_agreement"]["value"] == 1
    assert scores["side_agreement"]["value"] == pytest.approx(42 / 43)
    assert scores["complete_agreement"]["value"] == pytest.approx(14 / 15)
    assert scores["exact_titles"]["value"] == pytest.approx(13 / 15)
    assert "exactly as written  86.7%" in shop("evaluate", "shop.csv").stdout
