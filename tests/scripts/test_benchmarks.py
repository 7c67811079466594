"""The benchmarks that both languages share, on tiny input."""

import shutil
from pathlib import Path

import pytest

from benchmarks import accuracy, compare, soak, speed, text_path
from benchmarks.sets import read_rows
from realizer_order import Orderer

from .tiny_files import write_rows, write_text

REPOSITORY = Path(__file__).parents[2]


def tables(output):
    """Each table as a list of rows, and each row as a dict by the header."""
    found = []
    for block in output.split("\n\n"):
        if block.startswith("|"):
            lines = [line[2:-2].split(" | ") for line in block.strip().splitlines()]
            found.append([dict(zip(lines[0], row, strict=True)) for row in lines[2:]])
    return found


def number(cell):
    return float(cell.replace(",", "").rstrip("%"))


def test_accuracy(run_script, tmp_path):
    bench = tmp_path / "bench"
    right = {"modifiers": ["big", "old", "wooden"], "head": "table"}
    one_pair_wrong = {"modifiers": ["big", "wooden", "old"], "head": "table"}
    write_rows(
        bench / "en/web.jsonl",
        [right | {"kind": "adjectives"}, one_pair_wrong | {"kind": "mixed"}],
    )
    record = {"attributes": {"size": "big", "material": "wooden"}, "head": "table"}
    write_rows(bench / "en/titles.records.jsonl", [record])
    write_rows(
        bench / "en/web.commas.jsonl", [right | {"commas": [True, False, False]}]
    )
    write_rows(
        bench / "ja/news.jsonl", [{"modifiers": ["姉は", "本を"], "head": "読む"}]
    )
    title = {"attributes": {"brand": "Acme", "volume": "12 oz"}, "head": "cola"}
    titles = [title | {"before": 1}, title | {"before": 2}]
    write_rows(bench / "en/titles.sides.jsonl", titles)
    output = run_script("benchmarks.accuracy", bench)
    orders, (sides,), commas = tables(output)
    assert [*sides.values()] == ["`en/titles.sides`", "2", "50.0", "75.0"]
    figures = {(row.pop("Set"), row.pop("Backend")): [*row.values()] for row in orders}
    assert len(figures) == 6
    assert figures["`en/web`", "`ranker`"] == ["2", "50.0", "83.3", "100.0"]
    assert figures["`en/titles.records`", "`ranker`"][1] == "100.0"
    assert figures["`ja/news`", "`neural`"][1] == "100.0"
    assert [*commas[1].values()][1:] == ["everywhere", "1", "50.0", "100.0", "66.7"]


def test_commas_are_found_after_their_own_modifier():
    found = accuracy.commas_in("red, bright red big cup", ["red", "bright red", "big"])
    assert found == [True, False, False]


def test_made_up_rows_are_in_no_table(run_script, bench):
    assert (bench / "en/attributes.jsonl").exists()
    output = run_script("benchmarks.accuracy", bench, "--rows", 2)
    assert "en/web" in output and "attributes" not in output


def test_a_record_is_shuffled_with_its_kinds(bench):
    rows = read_rows(bench, "en/titles.records")
    assert any(row.given != row.attested for row in rows)
    assert all(row.modifiers()["brand"] == row.attested[0] for row in rows)


def test_text_accuracy(run_script, tmp_path):
    right, wrong = "She bought an old wooden table.", "She bought a wooden old table."
    rows = [{"text": right, "scrambled": wrong}] * 3
    rows.append({"text": right, "scrambled": "She bought it."})
    write_rows(tmp_path / "en/web.text.jsonl", rows)
    write_text(tmp_path / "en/manuals/a.md", f"{wrong}\n\n    {wrong}\n")
    write_text(tmp_path / "ja/manuals/a.md", "雨が降った。風も吹いた。\n")
    sentences, manuals = tables(run_script("benchmarks.text_accuracy", tmp_path))
    assert [*sentences[0].values()][1:] == ["`ranker`", "4", *["100.0", "75.0"] * 2]
    assert [[*row.values()][1:] for row in manuals] == [
        ["12 words", "1", "833.33 in 10,000 words", "0"],
        ["2 sentences", "0", "0.00 in 1,000 sentences", "0"],
    ]


def test_compare(run_script, bench, tmp_path):
    chart = tmp_path / "chart.svg"
    (rows,) = tables(run_script("benchmarks.compare", bench, "--chart", chart))
    web = {row[""]: number(row["Web (12)"]) for row in rows}
    assert [*web] == ["Input order", "SimpleNLG", "`evidence`", "`ranker`"]
    assert web["`ranker`"] > web["Input order"]
    assert "mean of 4 sets, 48 phrases" in chart.read_text(encoding="utf-8")


def test_a_language_model_is_measured_once_on_the_same_rows(
    bench, tmp_path, monkeypatch
):
    runs = []

    def call(*arguments):
        runs.append(arguments)
        return [[50.0], len(runs)]

    monkeypatch.setattr(compare, "call", call)
    asked = [(2, "a"), (2, "a"), (3, "a"), (2, "b"), (2, "a")]
    saved = tmp_path / "saved.json"
    results = [compare.measure_lm(bench, *each, saved) for each in asked]
    assert [result.microseconds for result in results] == [1, 1, 2, 3, 1]


def test_adapters(run_script, bench):
    (rows,) = tables(run_script("benchmarks.adapters", bench))
    assert [row["Host"] for row in rows] == ["pyrealb"] * 2 + ["SimpleNLG"] * 2
    for row in rows:
        assert number(row["with the adapter"]) > number(row["Complete agreement, %"])


def test_speed(run_script, bench):
    calls, starts = tables(run_script("benchmarks.speed", bench, "--starts", 1))
    assert len(calls) == 9 and calls[0]["× pyrealb"] == "1.00"
    assert all(number(row["µs"]) > 0 for row in calls)
    imports = {row[""]: row["Of spaCy, PyTorch and SciPy, imports"] for row in starts}
    assert len(imports) == 6 and set(imports.values()) == {"none"}


def test_no_phrase_that_is_timed_as_new_has_been_seen(bench, tmp_path):
    folder = shutil.copytree(bench, tmp_path / "bench")
    shutil.copy(folder / "en/web.jsonl", folder / "en/medical.jsonl")
    rows = [row for hand in speed.deal(folder, "en", 4, None) for row in hand]
    records = speed.records(folder, 50)
    phrases = [(*sorted(row.given), row.head) for row in rows + records]
    assert len(phrases) == len(set(phrases)) > 50
    assert {len(row.modifiers()) for row in records} == {5}


def test_search_sizes(run_script):
    ((row,),) = tables(run_script("benchmarks.search_sizes", "--trials", 1))
    assert [*row] == ["Modifiers", "3", "6", "12", "13", "32", "64"]
    assert number(row["64"]) > 0


def test_soak(run_script):
    (rows,) = tables(run_script("benchmarks.soak", "--calls", 50, "en:evidence"))
    assert [row["Answers of 8 threads that differ"] for row in rows] == ["0"]


@pytest.mark.parametrize("result", [(100.0, 106.0, 0), (100.0, 100.0, 1)])
def test_soak_fails_on_growth_or_on_a_wrong_answer(run_script, monkeypatch, result):
    monkeypatch.setattr(soak, "call", lambda *arguments: result)
    with pytest.raises(SystemExit, match="1"):
        run_script("benchmarks.soak", "en:ranker")


def test_soak_tells_an_answer_that_differs(monkeypatch):
    monkeypatch.setattr(soak, "THREAD_GROUPS", 10)
    assert soak.differing_answers(Orderer(rules={"last": ["*ish"], "first": ["red"]}))


def test_extraction(run_script, corpora):
    (rows,) = tables(
        run_script("benchmarks.extraction", corpora / "en", "--words", 900)
    )
    sizes = [(row["Words"], row["Jobs"]) for row in rows]
    assert sizes == [("90", "1"), ("90", "2"), ("900", "2")]
    one, two, more = (number(row["Distinct examples"]) for row in rows)
    assert 0 < one == two < more


def test_text_path(run_script, corpora, monkeypatch):
    pytest.importorskip("en_core_web_sm")
    # A process for each row would load each pipeline three times over.
    monkeypatch.setattr(text_path, "call", lambda function, *args: function(*args))
    monkeypatch.setattr(text_path, "SETTINGS", {"With `rewrite`": {"rewrite": True}})
    growth, added = tables(
        run_script("benchmarks.text_path", corpora, "--size", 0.0004)
    )
    assert [row["Characters"] for row in growth] == ["120", "1,200", "4", "40"]
    assert [row["Pipeline"] for row in added] == ["`en_core_web_sm`", "`ja_ginza`"]
    with pytest.raises(SystemExit, match="too little text"):
        run_script("benchmarks.text_path", corpora)
