import lzma
import tomllib
from types import SimpleNamespace

import pytest

from realizer_order.plugin import read_model
from realizer_order_en.tagger.network import Tagger
from realizer_order_en.text.findings import shipped_weights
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
    pytest.importorskip("en_core_web_sm")
    run_script("recipes.en_label", work, "--teacher", "en_core_web_sm")
    report = run_script("recipes.en_tagger", work, work / "tagger.model")
    (tagged,) = Tagger(read_model(work / "tagger.model")).tag([["a", "big", "box"]])
    assert len(tagged.tags) == 3
    assert "disordered: tags" in report


def test_the_reader_learns_to_find_a_swap(run_script, work):
    pytest.importorskip("en_core_web_sm")
    path = work / "reader.model"
    options = ["--vectors", "en_core_web_sm", "--steps", 25, 3]
    (work / "index.noun").write_text("quick_bread n 1 0\n")
    run_script("recipes.en_reader", work, work, path, *options)
    reader = EnglishReader(read_model(path))
    words = ["She", "bought", "the", "wooden", "old", "table", "."]
    (analysis,) = reader.analyse([words], floor=-99)
    assert analysis.moves[0][0] == (3, 4, 5)
    assert reader.usage.keeps_capital("Zorbly")
    assert not reader.usage.keeps_capital("Bought")
    assert reader.usage.is_term("First", "responders")
    assert reader.usage.is_term("quick", "breads")

    (work / "reader" / "first.model").unlink()
    options = ["--vectors", "en_core_web_sm", "--steps", 1, 0, "--base", path]
    run_script("recipes.en_reader", work, work, work / "more.model", *options)
    (again,) = EnglishReader(read_model(work / "more.model")).analyse([words], -99)
    assert again.moves[0][0] == (3, 4, 5)


def test_the_weights_are_fitted(run_script, work, monkeypatch):
    judge = SimpleNamespace(log_odds=lambda rewording: len(rewording.new) % 3)
    monkeypatch.setattr("recipes.en_weights.load_judge", lambda *_: judge)
    with (work / "held" / "manuals_python.txt").open("a") as file:
        file.write("She bought a wooden old table.\n")
    path = work / "weights.toml"
    options = ["--faults", 60, "--packages", "json"]
    run_script("recipes.en_weights", work, path, *options)
    fitted = tomllib.loads(path.read_text())
    assert {name: set(table) for name, table in fitted.items()} == {
        name: set(table) for name, table in shipped_weights().items()
    }


def test_fix_is_timed_at_two_sizes(run_script, bench):
    table = run_script("benchmarks.en_fix_time", bench, "--times", 3)
    rows = [line.split("|") for line in table.strip().splitlines()[-2:]]
    once, repeated = (int(row[2].replace(",", "")) for row in rows)
    assert repeated == 3 * once


def test_the_effects_of_rules_and_cues_are_counted(run_script, work):
    with (work / "held" / "manuals_python.txt").open("a") as file:
        file.write("He was the French former president.\n")
    options = ["--faults", 60, "--packages", "json"]
    tables = run_script("benchmarks.en_decision", work, *options)
    assert "| scope | 1 |" in tables
    assert "| cue: backend |" in tables


def test_the_model_labelled_sentences_are_scored(run_script):
    assert "| Faults | 144 |" in run_script("benchmarks.en_sentences")
