"""The recipes and benchmarks of Japanese orders and commas."""

import random
import shutil
from itertools import permutations
from pathlib import Path

import numpy as np
import pytest

from benchmarks.ja_tables import without
from realizer_order import Orderer
from realizer_order.plugin import Example, read_model
from realizer_order_ja.bunsetsu import Bunsetsu, Tree
from realizer_order_ja.commas import Clause, encode_gaps, from_model
from realizer_order_ja.maxent.model import GROUPS, PAPER, templates
from recipes import ja_bonds, ja_lexicon, ja_train
from recipes.ja_comma_rows import with_commas
from recipes.ja_readings import readings, with_unknown_subject
from recipes.ja_rewritings import rewritten

FIXTURES = Path(__file__).parents[1] / "ja/fixtures"


def tree(texts, heads):
    ends = np.cumsum([len(text) for text in texts]).tolist()
    spans = zip([0, *ends], ends, heads, strict=False)
    return Tree("".join(texts), [Bunsetsu(*span) for span in spans])


def cells(output, label):
    """The rest of the first table row that starts with the label."""
    row = next(line for line in output.splitlines() if line.startswith(f"| {label}"))
    return [cell.strip() for cell in row.split("|")[2:-1]]


@pytest.mark.parametrize(
    ("texts", "heads", "modifiers"),
    [
        (["来年の", "春の", "予定"], [1, 2, -1], ("来年の", "春の")),
        (["大阪府堺市の", "工場"], [1, -1], ("大阪府の", "堺市の")),
        (["毎晩9時に", "寝る"], [1, -1], ("毎晩", "9時に")),
        (
            ["色を", "赤から", "青に", "変えた"],
            [3, 2, 3, -1],
            ("色を", "赤から", "青に"),
        ),
        (["卵を", "3個", "買った"], [1, 2, -1], ("卵を", "3個")),
    ],
)
def test_a_tree_attests_orders_of_phrases_that_are_no_siblings(texts, heads, modifiers):
    assert Example(modifiers, texts[-1]) in list(readings(tree(texts, heads)))


def test_only_a_person_gives_way_to_a_stand_in():
    draw = random.Random(0)
    row = with_unknown_subject(Example(("彼が", "本を"), "読む"), draw)
    assert row == Example(("Xが", "本を"), "読む")
    assert with_unknown_subject(Example(("雨が", "急に"), "降る"), draw) is None


def test_rewritings():
    rows = [
        Example(("姉は", "3個のりんごを"), "買う"),
        Example(("3人目の子供が",), "来た"),
        Example(("言語を", "英語に"), "変える"),
        Example(("表示を", "日本語に"), "変える"),
        Example(("機能が", "有効に"), "なった"),
        Example(("私は", "朝から雨が降っていたので"), "休んだ"),
    ]
    assert [row.modifiers for row in rewritten(rows)] == [
        ("姉は", "りんごを", "3個"),
        ("表示を", "英語から", "日本語に"),
        ("機能を", "有効に"),
        ("朝から雨が降っていたので", "私は"),
    ]


def test_ja_train_writes_both_models_and_goes_on_from_its_cache(
    run_script, corpora, ja_trees, tmp_path, monkeypatch
):
    monkeypatch.setattr(ja_lexicon, "CLASSES", (2, 3))
    monkeypatch.setattr(ja_train, "NETWORK", ja_train.NETWORK._replace(width=4))
    arguments = (corpora / "ja", ja_trees, tmp_path, "--cache", tmp_path / "cache")
    run_script("recipes.ja_train", *arguments)
    for backend in ("neural", "maxent"):
        orderer = Orderer("ja", model=tmp_path / f"ja-{backend}.model")
        assert orderer.backend == backend
        assert orderer.order(["駅で", "母は", "今朝"], "借りた") == [
            "今朝",
            "母は",
            "駅で",
        ]

    first = (tmp_path / "ja-neural.model").read_bytes()
    monkeypatch.delattr(ja_train, "learn_network")
    run_script("recipes.ja_train", *arguments)
    assert (tmp_path / "ja-neural.model").read_bytes() == first


def test_order_rows_get_their_commas_back_from_the_raw_text():
    rows = [
        Example(("昨日", "姉は", "駅前の店で"), "転んだので"),
        Example(("姉は駅前の店で転んだので", "病院へ"), "行った"),
        Example(("姉は駅前の店で転んだので", "家へ"), "帰った"),
    ]
    found = with_commas(rows, ["昨日、姉は駅前の店で転んだので、病院へ行った。"])
    assert [row.labels for row in found] == ["cnn", "CN"]


def test_ja_commas_learns_where_the_corpus_has_them(
    run_script, corpora, ja_trees, tmp_path
):
    run_script("recipes.ja_commas", corpora / "ja", ja_trees, tmp_path)
    model = from_model(read_model(tmp_path / "ja-commas.model"))
    gaps = encode_gaps([Clause(["昨日", "姉は", "駅で"], "買った", nested=False)])
    after_time, *others = model.log_odds(gaps)
    assert after_time > max(others) + 1


def test_ja_sentences(run_script, corpora, ja_trees, bench):
    folders = (corpora / "ja", ja_trees, bench / "ja")
    output = run_script("benchmarks.ja_sentences", "sentences", "commas", *folders)
    sentences, shuffled, ordered, with_commas = map(float, cells(output, "wikipedia"))
    assert sentences == 4
    assert shuffled < ordered >= with_commas
    assert float(cells(output, "manuals, parsed")[0]) > 0


def test_ja_tables(run_script, corpora, bench, tmp_path, monkeypatch):
    monkeypatch.setattr("benchmarks.ja_tables.CURVE_SHARES", [0.5, 1])
    tables, plot = ("agreement", "paper", "curve", "adapt"), tmp_path / "curve.png"
    folders = (corpora / "ja", bench / "ja")
    output = run_script("benchmarks.ja_tables", *tables, *folders, "--plot", plot)
    assert float(cells(output, "neural | wikipedia")[1]) > 70
    assert float(cells(output, "nothing")[0]) > 90
    assert "General after" in output
    assert plot.read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("groups", [GROUPS, PAPER])
def test_a_group_that_is_off_leaves_the_combinations_too(groups):
    assert without(groups, None) == templates(groups)
    assert not any("particle" in each for each in without(groups, "particles"))


def test_ja_bonds_learns_a_pair_that_is_never_parted(
    run_script, corpora, ja_trees, tmp_path
):
    idiom = tree(["猫が", "火蓋を", "切った"], [2, 2, -1])
    free = [
        tree([*pair, "切った"], [2, 2, -1]) for pair in permutations(["紙を", "姉が"])
    ]
    bonds = ja_bonds.learn([idiom, *free] * 50)
    assert bonds.find(Example(("火蓋を", "軍は"), "切る")) == [(0, 2, "idiom")]
    assert bonds.find(Example(("紙を", "軍は"), "切る")) == []

    for backend in ("neural", "maxent"):
        shutil.copy(FIXTURES / f"{backend}-1.model", tmp_path / f"ja-{backend}.model")
    run_script("recipes.ja_bonds", corpora / "ja", ja_trees, tmp_path)
    orderer = Orderer("ja", model=tmp_path / "ja-maxent.model")
    assert orderer.order(["手に", "剣を"], "入れた") == ["剣を", "手に"]
