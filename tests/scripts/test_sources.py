"""The manifest, and the converters that make development sets from treebanks."""

import json
import random
import re
from pathlib import Path

import pytest

import realizer_order_data
from benchmarks.sets import read_json_lines
from recipes import manifest

from ..treebank import conllu
from . import tiny_japanese
from .tiny_files import write_rows, write_text


def names_in(folder):
    paths = filter(Path.is_file, folder.rglob("*"))
    return {path.relative_to(folder).as_posix() for path in paths}


@pytest.mark.parametrize("part", ["corpora", "bench"])
def test_the_manifest_has_each_file_that_the_scripts_are_run_on(part, request):
    sources = manifest.sources(part)
    listed = [name for source in sources for name in source["sha256"]]
    texts = {name for name in listed if not name.endswith(".LICENSE")}
    assert texts == names_in(request.getfixturevalue(part))
    assert len(listed) == len(set(listed))
    for source in sources:
        assert source["licence"] and isinstance(source["published"], list)
        assert all(re.fullmatch("[0-9a-f]{64}", s) for s in source["sha256"].values())


def test_each_corpus_is_credited_with_its_licence():
    lines = (realizer_order_data.FOLDER / "CREDITS.md").read_text("utf-8").splitlines()
    for source in manifest.sources("corpora"):
        credit = f"| {source['name']} |"
        found = [line for line in lines if line.startswith(credit)]
        assert any(source["licence"] in line for line in found), credit


def test_a_folder_is_checked_against_the_manifest(
    run_script, tmp_path, monkeypatch, capsys
):
    abc = "ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad"
    entries = "".join(f'sha256."en/{name}" = "{abc}"\n' for name in "ab")
    write_text(tmp_path / "manifest.toml", f'[[bench]]\nname = "Letters"\n{entries}')
    monkeypatch.setattr(manifest, "MANIFEST", tmp_path / "manifest.toml")
    for name in "ab":
        write_text(tmp_path / "en" / name, "abc")
    assert "all 2 files" in run_script("recipes.manifest", "bench", tmp_path)

    (tmp_path / "en/a").rename(tmp_path / "en/c")
    write_text(tmp_path / "en/b", "abd")
    with pytest.raises(SystemExit, match="1"):
        run_script("recipes.manifest", "bench", tmp_path)
    assert capsys.readouterr().out.splitlines() == [
        "missing: en/a, from Letters",
        "differs: en/b, from Letters",
        "unknown: en/c",
    ]


ENGLISH = [
    "We/PRON/2/nsubj sell/VERB/0/root soft/ADJ/7/amod+ ,/PUNCT/7/punct very/ADV/6/advmod warm/ADJ/7/amod socks/NOUN/2/obj+ ./PUNCT/2/punct",
    "Cheap/ADJ/3/amod Paris/PROPN/3/compound hotels/NOUN/0/root",
    "Buy/VERB/0/root an/DET/5/det old/ADJ/5/amod red/ADJ/5/amod car/NOUN/1/obj",
    # One modifier of two words, and then two that do not stand side by side.
    "ice/NOUN/2/compound cream/NOUN/3/compound van/NOUN/0/root",
    "big/ADJ/4/amod two/NUM/4/nummod red/ADJ/4/amod cars/NOUN/0/root",
]


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
def test_english_rows(run_script, tmp_path, mark, newline):
    treebank = tmp_path / "bank.conllu"
    write_text(
        treebank, mark + "".join(map(conllu, ENGLISH * 2)).replace("\n", newline)
    )
    run_script("recipes.bench_en", tmp_path / "en/web", treebank)
    socks = {"modifiers": ["soft", "very warm"], "head": "socks"}
    car = {"modifiers": ["old", "red"], "head": "car"}
    assert read_json_lines(tmp_path / "en/web.jsonl") == [
        socks | {"kind": "adjectives"},
        {"modifiers": ["cheap", "Paris"], "head": "hotels", "kind": "mixed"},
        car | {"kind": "adjectives"},
    ]
    assert read_json_lines(tmp_path / "en/web.commas.jsonl") == [
        socks | {"commas": [True, False]},
        car | {"commas": [False, False]},
    ]
    # "an red old car" would give the swap away.
    assert read_json_lines(tmp_path / "en/web.text.jsonl") == [
        {
            "text": "We sell soft, very warm socks.",
            "scrambled": "We sell very warm, soft socks.",
        }
    ]


@pytest.mark.parametrize("suffix", ["knp", "conllu"])
def test_japanese_rows(run_script, tmp_path, suffix):
    bunsetsu = tiny_japanese.sentence(random.Random(1))
    time, subject, place, owner, adjective, thing, verb = (b.text for b in bunsetsu)
    treebank = tmp_path / f"bank.{suffix}.xz"
    write_text(treebank, getattr(tiny_japanese, suffix)(bunsetsu, 0))
    run_script("recipes.bench_ja", tmp_path / "news", treebank)
    modifiers = [time.removesuffix("、"), subject, place, owner + adjective + thing]
    whole = {"modifiers": modifiers, "head": verb.removesuffix("。")}
    assert read_json_lines(tmp_path / "news.jsonl") == [
        {"modifiers": [owner, adjective], "head": thing},
        whole,
    ]
    assert read_json_lines(tmp_path / "news.commas.jsonl") == [
        whole | {"commas": [True, False, False, False]}
    ]
    (row,) = read_json_lines(tmp_path / "news.text.jsonl")
    assert row["text"] == tiny_japanese.spelt(bunsetsu)
    assert row["scrambled"] in (
        time + place + subject + owner + adjective + thing + verb,
        time + subject + owner + adjective + thing + place + verb,
        time + subject + place + adjective + owner + thing + verb,
    )


def test_record_rows(run_script, tmp_path):
    def labelled(title, **values):
        scores = {kind: {value: 1} for kind, value in values.items()}
        return {"input": title, "target_scores": scores}

    titles, learnt = tmp_path / "titles.jsonl", tmp_path / "learnt.jsonl.xz"
    rows = [
        labelled("Acme Red Cup, 2 Pack", Color="Red", Count="2 Pack", Brand="Acme"),
        labelled("Acme Oak Desk", Brand="Acme", Material="Oak", Type="Desk", Age="n/a"),
        labelled("Acme Blue Mug", Brand="Acme", Color="Blue"),
        labelled("Acme Lamp", Brand="Acme"),
        labelled("Dark Oak Shelf", Color="Dark Oak", Material="Oak"),
    ]
    write_rows(titles, rows)
    write_rows(learnt, [{"title": "Acme Blue Mug", "attributes": {}}])
    output = tmp_path / "titles.records.jsonl"
    run_script("recipes.bench_titles", output, titles, "--except", learnt)
    # As text, since the order of the keys is the label.
    assert output.read_text().splitlines() == [
        json.dumps({"attributes": {"brand": "Acme", "color": "Red"}, "head": "Cup"}),
        json.dumps(
            {"attributes": {"brand": "Acme", "material": "Oak"}, "head": "Desk"}
        ),
    ]
