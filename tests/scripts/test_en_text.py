import lzma

import pytest

from realizer_order.kit.reader import Thresholds
from realizer_order.plugin import read_model
from realizer_order_en.tagger.network import Tagger
from realizer_order_en.text.model import EnglishReader


def test_tagging_gives_a_letter_for_each_token(run_script, tmp_path):
    (tmp_path / "train").mkdir()
    (tmp_path / "train" / "a.txt").write_text("It is a big  box. We left.\n\n")
    run_script("recipes.en_tag", tmp_path)
    lines = (tmp_path / "tagged" / "train" / "a.tsv").read_text().splitlines()
    assert lines == ["It is a big box.\tOODJNO\t---uh-", "We left.\tOOO\t---"]


@pytest.fixture
def work(run_script, corpora, tmp_path):
    """A WORK folder with a few genres, which are held back too."""
    for part in "train", "held":
        (tmp_path / part).mkdir()
        for genre in "fiction_litbank", "manuals_python":
            text = lzma.decompress((corpora / "en" / f"{genre}.txt.xz").read_bytes())
            (tmp_path / part / f"{genre}.txt").write_bytes(text)
    run_script("recipes.en_tag", tmp_path)
    return tmp_path


def test_the_tagger_learns_from_its_teacher(run_script, work):
    run_script("recipes.en_label", work, "--teacher", "en_core_web_sm")
    report = run_script("recipes.en_tagger", work, work / "tagger.model")
    (tagged,) = Tagger(read_model(work / "tagger.model")).tag([["a", "big", "box"]])
    assert len(tagged.tags) == 3
    assert "disordered: tags" in report


def test_the_reader_learns_to_find_a_swap(run_script, work):
    path = work / "reader.model"
    options = ["--vectors", "en_core_web_sm", "--steps", 25, 3]
    run_script("recipes.en_reader", work, path, *options)
    reader = EnglishReader(read_model(path))
    words = ["She", "bought", "the", "wooden", "old", "table", "."]
    (analysis,) = reader.analyse([words], floor=-99)
    assert analysis.moves[0][0] == (3, 4, 5)
    assert reader.lexicon.keeps_capital("Zorbly")
    assert not reader.lexicon.keeps_capital("Bought")


def test_thresholds_are_fitted_for_the_kinds_that_are_met(run_script, work):
    with (work / "held" / "manuals_python.txt").open("a") as file:
        file.write("She bought a wooden old table.\n")
    path = work / "thresholds.toml"
    options = ["--faults", 60, "--packages", "json"]
    run_script("recipes.en_thresholds", work, path, *options)
    thresholds = Thresholds.load(path)
    assert {"reader", "backend"} <= set(thresholds.weights)
    assert thresholds.safe["adjective"] >= thresholds.suggest["adjective"]


def test_fix_is_timed_at_two_sizes(run_script, bench):
    table = run_script("benchmarks.en_fix_time", bench)
    rows = [line.split("|") for line in table.strip().splitlines()[-2:]]
    once, repeated = (int(row[1].replace(",", "")) for row in rows)
    assert repeated == 10 * once


def test_the_rules_effects_are_counted(run_script, work):
    with (work / "tagged" / "held" / "manuals_python.tsv").open("a") as file:
        file.write("He was the French former president.\tOODJJNO\t---uuh-\n")
    table = run_script("benchmarks.text_rules", "en", work, "--sentences", 40)
    assert "| Scope | 1 |" in table
