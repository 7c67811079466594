from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
import torch

from realizer_order import ModelError, Orderer, compute_order, order
from realizer_order.plugin import Example, Request, Training, read_model, unpack_words
from realizer_order_data import FOLDER
from realizer_order_en.ranker.counts import VALUES, Counts, keys_of, pack_counts
from realizer_order_en.ranker.network import Network
from realizer_order_en.ranker.scorer import load
from realizer_order_en.ranker.training import train
from realizer_order_en.ranker.vocabulary import FIRST_ENTRY, A, B

SHIPPED = FOLDER / "en-ranker.model"
TINY = Counter(
    {
        Example(("wooden", "small"), "box"): 20,
        Example(("red", "big"), "truck"): 20,
        Example(("red", "wooden", "small"), "chair"): 5,
    }
)


@pytest.mark.parametrize(
    ("expected", "head"),
    [
        (["big", "red", "wooden"], "box"),
        (["big", "red", "wooden"], None),
        (["lovely", "small", "antique", "green", "French", "silver"], "spoon"),
        (["very old", "dark blue", "stainless steel"], "pan"),
        (["beautiful", "hand-painted", "ceramic"], "bowls"),
        (["sturdy", "14-inch", "cast iron"], "skillet"),
        (["BIG", "RED"], "TRUCK"),
        (["new", "Nike", "running"], "shoes"),
        (["first", "three", "beautiful"], "boxes"),
        (["my", "red"], "car"),
        (["Anna's", "old"], "car"),
        (["waterproof", "leather"], "boots"),
        (["severe", "abdominal"], "pain"),
        (["large", "Zorblandian"], "rug"),
        (["last", "five", "competitive"], "games"),
        (["narrow", "2-1", "away"], "victory"),
        (["XXL", "black", "cotton"], "hoodie"),
        (["oval", "Moroccan", "brass"], "tray"),
        (["large", "1950s", "bakelite"], "radio"),
        (["62-year-old", "obese", "hypertensive", "black", "male"], "patient"),
        (["severe", "chronic", "left", "lower", "abdominal"], "pain"),
    ],
)
def test_natural_orders(expected, head):
    assert order(expected[::-1], head=head) == expected


@pytest.mark.parametrize(
    ("expected", "head"),
    [
        (["green", "plastic", "water"], "bottle"),
        (["big", "brown", "hot"], "dog"),
        (["old", "French", "wooden", "coffee"], "table"),
    ],
)
def test_a_compound_is_not_parted_from_its_head(expected, head):
    assert order(expected[::-1], head=head) == expected


@pytest.mark.parametrize(
    ("modifier", "name"),
    [
        ("velvet", "material"),
        ("rose gold", "material"),
        ("36 inch", "size"),
        ("very old", "age"),
        ("Seychellois", "origin"),
        ("tulip-shaped", "shape"),
        ("baker's", "type"),
    ],
)
def test_the_class_of_any_modifier(modifier, name):
    assert load(SHIPPED).class_of(modifier) == name


def test_a_rare_word_is_found_as_a_common_one_is():
    arrays = read_model(SHIPPED).arrays
    words, rows = unpack_words(arrays["words"]), load(SHIPPED).vocabulary.rows
    places = [*range(0, len(words), 97), len(words) - 1]
    assert [rows[words[at]] - FIRST_ENTRY for at in places] == places
    assert [rows[word] for word in ("", "zorbly", "\U0010ffff")] == [0, 0, 0]


def test_the_head_matters():
    assert order(["hot", "spicy"], head="dog") == ["spicy", "hot"]
    assert order(["hot", "spicy"], head="soup") == ["hot", "spicy"]


def test_two_unknown_words_are_undecided():
    assert order(["zorbly", "flimsh"]) == ["zorbly", "flimsh"]
    assert order(["flimsh", "zorbly"]) == ["flimsh", "zorbly"]
    assert compute_order("zorbly", "flimsh").first is None


def test_explain_gives_counts_and_likeness():
    seen, unseen = (
        compute_order("red", "big", "truck"),
        compute_order("Peruvian", "hideous"),
    )
    assert (seen.first, seen.source) == ("big", "counts")
    assert seen.details["counts"][1] > 10 * seen.details["counts"][0]
    assert (unseen.first, unseen.source) == ("hideous", "likeness")
    assert unseen.reason.startswith("opinion comes before origin; ")
    assert unseen.details["classes"] == ["origin", "opinion"]
    assert "words like 'hideous' come before words like 'Peruvian'" in unseen.reason


def test_a_foreign_script_is_refused_but_greek_letters_are_not():
    with pytest.raises(ValueError, match="Latin script"):
        order(["テニスを", "太郎は"])
    assert sorted(order(["β", "\ud800", "µ", "🙂", "-"], head="_")) == sorted(
        ["β", "\ud800", "µ", "🙂", "-"]
    )


def test_counts_are_exact_when_small_and_close_when_large():
    keys, counts = (
        np.array([0, 7, 7, 2**31, 2**32 - 1], np.uint32),
        np.array([1, 2, 3, 5000, 99]),
    )
    found = Counts(pack_counts(keys, counts)).table.get(
        np.array([0, 7, 8, 2**31, 2**32 - 1], np.uint32)
    )
    assert found.tolist() == [1, 5, 0, pytest.approx(5000, rel=0.06), 99]


def test_the_quick_lookup_agrees_with_the_search():
    draw = np.random.default_rng(0)
    rows = draw.integers(300, size=(20_000, 10)).astype(np.uint32)
    keys = keys_of(rows[::2]).ravel()
    counts = Counts(pack_counts(keys, draw.integers(1, 10**4, len(keys))))
    quick = VALUES[[counts.codes(row) for row in rows.tolist()]]
    assert quick[::2].all() and not quick[1::2].all()
    assert (quick == counts.table.get(keys_of(rows))).all()


@pytest.mark.parametrize("size", [2, 3, 4])
def test_the_export_gives_pytorchs_log_odds(size):
    torch.manual_seed(0)
    model = train(Training(lang="en", examples=TINY))
    usage = torch.rand(len(model.arrays["table"]), 5) * 50
    network = Network(torch.randn(len(usage), 8), usage, torch.arange(len(usage)))
    torch.nn.init.normal_(network.stacks)
    ranker = load(replace(model, arrays={**model.arrays, **network.export(1.0)}))
    ranker.habits.clear()
    words, vocabulary = ("red", "wooden", "small", "big")[:size], ranker.vocabulary
    pairs = combinations(map(vocabulary.unit, words), 2)
    rows = np.array([a + b + vocabulary.head("box") for a, b in pairs], np.uint32)
    logs = torch.tensor(ranker.counts.table.get(keys_of(rows))).log1p()
    rows = torch.tensor(rows.astype(int))
    stacks = torch.full((len(rows),), size - 2)
    expected = network(rows, usage[rows[:, [A, B]]], logs, stacks).tolist()
    got = [steps.values for steps in ranker.steps(Request(words, "box"))]
    assert got == pytest.approx(expected, abs=0.02)


def test_from_scratch_knows_only_its_text():
    orderer = Orderer(model=train(Training(lang="en", examples=TINY)))
    assert orderer.order(["small", "wooden"], "box") == ["wooden", "small"]
    assert orderer.order(["economic", "strong"], "growth") == ["economic", "strong"]


def test_learning_resumes_from_a_checkpoint_to_the_same_model(tmp_path, monkeypatch):
    monkeypatch.setattr("realizer_order.kit.optimiser._CHECKPOINT_STEPS", 50)
    steps = []

    def interrupt(step, done, total):
        if done == 120:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(Training(lang="en", examples=TINY, work=tmp_path, progress=interrupt))
    resumed = train(
        Training(
            lang="en",
            examples=TINY,
            work=tmp_path,
            progress=lambda _, done, __: steps.append(done),
        )
    )
    assert steps[0] == 101
    assert resumed.to_bytes() == train(Training(lang="en", examples=TINY)).to_bytes()


def test_a_habit_wins_and_the_rest_stays():
    habits = Counter(
        {
            Example(("wooden", "small"), "box"): 300,
            Example(("zorbly", "flimsh"), "box"): 30,
        }
    )
    habits[Example(("economic", "strong"), "growth")] = 1
    once = train(Training(lang="en", examples=habits, base=read_model(SHIPPED)))
    twice = train(
        Training(
            lang="en",
            examples=Counter({Example(("red", "big"), "hat"): 300}),
            base=once,
        )
    )
    orderer = Orderer(model=twice)
    assert (
        orderer.reorder("I see a small wooden box and a big red hat.")
        == "I see a wooden small box and a red big hat."
    )
    assert orderer.compute_order("small", "wooden").source == "habit"
    stack = orderer.order(["lovely", "small", "wooden", "jewellery"], "box")
    assert stack.index("wooden") < stack.index("small")
    assert orderer.order(["flimsh", "zorbly"]) == ["zorbly", "flimsh"]
    assert orderer.order(["economic", "strong"], "growth") == ["strong", "economic"]
    assert orderer.order(["wooden", "old"], "table") == ["old", "wooden"]


@pytest.mark.parametrize(
    "name",
    [
        "words",
        "second",
        "table",
        "table_scale",
        "first",
        "out",
        "count_gaps",
        "count_codes",
    ],
)
def test_a_model_with_a_cut_array_is_damaged(name):
    model = read_model(Path(__file__).with_name("ranker-1.model"))
    with pytest.raises(ModelError, match="damaged"):
        Orderer(
            model=replace(model, arrays={**model.arrays, name: model.arrays[name][:-1]})
        )


def test_a_model_of_format_1_opens():
    decision = Orderer(model=Path(__file__).with_name("ranker-1.model")).compute_order(
        "small", "wooden", "box"
    )
    assert (decision.first, decision.details["counts"]) == ("wooden", [0, 25])
    assert decision.probability == pytest.approx(1.0000, abs=1e-4)
    assert Orderer(model=Path(__file__).with_name("ranker-1.model")).order(
        ["flimsh", "zorbly"]
    ) == ["zorbly", "flimsh"]


def test_a_model_of_format_1_still_reads_capitals_when_adapted():
    old = read_model(Path(__file__).with_name("ranker-1.model"))
    adapted = train(Training(lang="en", examples=TINY, base=old))
    vocabulary = load(adapted).vocabulary
    assert vocabulary.unit("Red") != vocabulary.unit("red")


def test_a_model_of_format_2_opens():
    orderer = Orderer(model=Path(__file__).with_name("ranker-2.model"))
    decision = orderer.compute_order("SMALL", "Wooden", "box")
    assert (decision.first, decision.details["counts"]) == ("Wooden", [0, 25])
    assert list(orderer.order({"brand": "x", "material": "y"})) == ["material", "brand"]


@pytest.mark.parametrize(
    "name", ["classes", "common_rows", "count_starts", "count_lows", "table"]
)
def test_a_cut_array_of_the_shipped_model_is_damage(name):
    model = read_model(SHIPPED)
    cut = {name: model.arrays[name][:-1]}
    with pytest.raises(ModelError, match="damaged"):
        Orderer(model=replace(model, arrays={**model.arrays, **cut}))
