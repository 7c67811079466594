"""The recipes of the Japanese reader, and the benchmark of `fix`."""

import pytest

from realizer_order.kit.reader import Move, Thresholds
from realizer_order.model import read_model
from realizer_order_ja.text.reading import JapaneseReader
from realizer_order_ja.text.sentences import sentences
from recipes import ja_bunsetsu, ja_disorder, ja_reader, ja_thresholds, ja_untouched


def test_the_recipes_train_a_reader_on_trees_and_on_its_own_parse(
    run_script, corpora, ja_trees, tmp_path, monkeypatch
):
    schedule = ja_bunsetsu.CHUNKER_SCHEDULE._replace(steps=60, warmup=1)
    monkeypatch.setattr(ja_bunsetsu, "CHUNKER_SCHEDULE", schedule)
    monkeypatch.setattr(ja_bunsetsu, "CHUNKER_BATCH", 256)
    monkeypatch.setattr(ja_reader, "BATCH_BUNSETSU", 100)
    work, output = tmp_path / "work", tmp_path / "reader.model"
    run_script("recipes.ja_bunsetsu", ja_trees, corpora / "ja", work)
    assert run_script("recipes.ja_bunsetsu", ja_trees, corpora / "ja", work) == ""
    run_script("recipes.ja_reader", work, output, "--steps", 60, "--second-steps", 5)

    heads = [6, 6, 6, 5, 5, 6, -1]
    parsed = ja_bunsetsu.Rows.load(work / "parsed/manuals.npz")
    assert parsed.heads[: len(heads)].tolist() == heads
    reader = JapaneseReader(read_model(output))
    (reading,) = reader.read(list(sentences("昨日姉は駅で母の赤い傘を買った。")))
    assert reading.heads == heads


def test_held_back_sentences_teach_nothing(corpora):
    for genre in ja_untouched.TRAINING_SIZES:
        training, held_back = ja_untouched.split_genre(corpora / "ja", genre)
        assert training and held_back
        assert set(training).isdisjoint(held_back)


@pytest.mark.parametrize(
    ("conjuncts", "moves"),
    [([False] * 4, {Move(0, 1, 3)}), ([True, False, False, False], set())],
)
def test_disorder_moves_whole_subtrees_and_no_conjunct(conjuncts, moves):
    found = ja_disorder.weighted_moves([3, 2, 3, -1], conjuncts, [False] * 4)
    assert set(found) == moves


def test_thresholds_keep_untouched_text_within_the_budget(
    run_script, corpora, tmp_path
):
    output = tmp_path / "reader.toml"
    run_script("recipes.ja_thresholds", corpora / "ja", output)
    fitted = Thresholds.load(output)
    trees = ja_thresholds.held_back_trees(corpora / "ja", None)
    faults, alarms = ja_thresholds.faults_and_alarms(trees)

    def is_safe(found):
        return fitted.score(found.finding) >= fitted.safe.get(found.finding.kind, 99)

    assert any(map(is_safe, faults))
    assert not any(map(is_safe, alarms))


def test_fix_is_measured_beside_ginza(run_script, corpora):
    output = run_script("benchmarks.ja_fix", corpora / "ja", "--sentences", 2)
    rows = [line.split(" | ") for line in output.splitlines()[3:]]
    assert ["spacy" in row[1] for row in rows] == [True, False, False]
    assert int(rows[2][3]) > 5 * int(rows[1][3])


def test_the_guards_effects_are_counted(run_script, corpora):
    table = run_script("benchmarks.text_rules", "ja", corpora / "ja")
    rows = [line.strip("| ").split(" | ") for line in table.splitlines()[3:]]
    restoring = {name: int(count) for name, _, count in rows}
    assert restoring["All changes"] > restoring["Stopped by any rule"]
    assert "`points_back`" in restoring
