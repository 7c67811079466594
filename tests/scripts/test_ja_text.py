"""The recipes of the Japanese reader, and the benchmarks of text."""

import pytest

from realizer_order.kit.reader import Move
from realizer_order.model import read_model
from realizer_order_ja.text.reader import JapaneseReader, best_heads
from realizer_order_ja.text.sentences import sentences
from recipes import ja_bunsetsu, ja_disorder, ja_reader
from recipes.ja_disorder import Ending


def test_the_recipes_train_a_reader_and_go_on_from_it(
    run_script, corpora, ja_trees, tmp_path, monkeypatch
):
    schedule = ja_bunsetsu.CHUNKER_SCHEDULE._replace(steps=60, warmup=1)
    monkeypatch.setattr(ja_bunsetsu, "CHUNKER_SCHEDULE", schedule)
    monkeypatch.setattr(ja_bunsetsu, "CHUNKER_BATCH", 256)
    monkeypatch.setattr(ja_reader, "BATCH_BUNSETSU", 100)
    work, first, second = (tmp_path / name for name in ("work", "1.model", "2.model"))
    written = run_script("recipes.ja_bunsetsu", ja_trees, corpora / "ja", work)
    assert "dialogues-000" in written and "dialogues-001" not in written
    assert run_script("recipes.ja_bunsetsu", ja_trees, corpora / "ja", work) == ""
    run_script("recipes.ja_reader", work, first, "--steps", 70)
    run_script("recipes.ja_reader", work, second, "--steps", 2, "--start", first)

    reader = JapaneseReader(read_model(second))
    (parse,) = reader.read(list(sentences("昨日姉は駅で母の赤い傘を買った。")), 0)
    assert best_heads(parse.arcs) == [6, 6, 6, 5, 5, 6, -1]


@pytest.mark.parametrize(
    ("conjuncts", "moves"),
    [([False] * 4, {Move(0, 1, 3)}), ([True, False, False, False], set())],
)
def test_disorder_moves_whole_subtrees_and_no_conjunct(conjuncts, moves):
    found = ja_disorder.weighted_moves([3, 2, 3, -1], conjuncts, [False] * 4)
    assert set(found) == moves


def test_a_phrase_is_stranded_behind_its_noun_or_the_last_verb():
    endings = [Ending.ADNOMINAL, Ending.CASE, Ending.OTHER]
    found = ja_disorder.stranding_moves([1, 2, -1], endings)
    assert set(found) == {Move(0, 1, 2), Move(0, 2, 3)}


def test_fix_is_measured_beside_ginza(run_script, corpora):
    output = run_script("benchmarks.ja_fix", corpora / "ja", "--sentences", 2)
    rows = [line.split(" | ") for line in output.splitlines()[3:]]
    assert ["spacy" in row[1] for row in rows] == [True, False, False]
    assert int(rows[2][3]) > 5 * int(rows[1][3])


def test_text_is_measured_on_held_back_sentences(
    run_script, corpora, ja_trees, tmp_path, monkeypatch
):
    faults = tmp_path / "faults.txt"
    faults.write_text(
        "#\n: order\n[本を|花子が]読んだ。\n[花子が|本を]読んだ。\n", "utf-8"
    )
    monkeypatch.setattr("benchmarks.ja_text.FAULTS", faults)
    output = run_script("benchmarks.ja_text", corpora / "ja", ja_trees)
    assert "| order | 2 | 1 |" in output
    assert "| manuals | " in output and "| All changes | " in output
