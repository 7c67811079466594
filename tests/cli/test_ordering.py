import subprocess
import sys
from importlib.metadata import version
from pathlib import Path

import pytest

from realizer_order import Orderer


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("wooden red big --head box", "big red wooden box"),
        ("wooden old --head table --determiner a", "an old wooden table"),
        ("wooden red big --head box --pinned 0", "wooden big red box"),
        ("テニスを 太郎は --head した --lang ja", "太郎はテニスをした"),
        ("--head box", "box"),
        ("[/bold] --head :smile:", "[/bold] :smile:"),
    ],
)
def test_order_prints_the_phrase(run, arguments, phrase):
    result = run("order", *arguments.split())
    assert (result.exit_code, result.stdout) == (0, f"{phrase}\n")


def test_rules_reach_order_and_explain(run):
    Path("rules.toml").write_text('first = ["wooden"]')
    assert (
        run("order", "old", "wooden", "--rules", "rules.toml").stdout == "wooden old\n"
    )
    assert (
        "wooden < old  1.000  rules"
        in run("explain", "old", "wooden", "--rules", "rules.toml").stdout
    )


def test_explain_gives_the_order_then_each_pair(run):
    best, *pairs = run(
        "explain", "wooden", "red", "big", "--head", "box"
    ).stdout.splitlines()
    assert best.startswith("big < red < wooden  (probability ")
    assert [pair.split("  ")[1] for pair in pairs] == [
        "red < wooden",
        "big < wooden",
        "big < red",
    ]


def test_backends_marks_each_default(run):
    rows = [line.split()[:3] for line in run("backends").stdout.splitlines()]
    assert ["en", "ranker", "(default)"] in rows
    assert ["ja", Orderer("ja").backend, "(default)"] in rows
    japanese = {
        line.split()[1] for line in run("backends", "--lang", "ja").stdout.splitlines()
    }
    assert japanese & {"maxent", "lm", "ranker"} == {"maxent", "lm"}


def test_version(run):
    assert run("--version").stdout == f"realizer-order {version('realizer-order')}\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["order", "big", " "], "modifier 1 is blank"),
        (["order", *["big"] * 65], "the limit is 64"),
        (["order", "big", "--lang", "[/xx]"], "unknown language '[/xx]'"),
        (["order", "big", "--[/x]"], "--[/x]"),
        (["order", "big", "--pinned", "3"], "pinned index 3"),
        (["order", "big", "--jsonl"], "--jsonl"),
        (["explain", "big", "--backend", "oracle"], "unknown backend 'oracle'"),
        (["order", "big", "--model", "gone.model"], "gone.model"),
        (["order", "big", "--model", "cycle.toml"], "damaged"),
        (["check", "--rules", "cycle.toml"], "cycle"),
        (["check", "--min-confidence", "nan"], "from 0 to 1"),
        (["fix", "--in-place"], "needs files"),
        (["fix", "--encoding", "klingon"], "klingon"),
        (["fix", "."], "cannot read ."),
        (["backends", "--lang", "xx"], "unknown language"),
    ],
)
def test_bad_input_exits_with_2_and_names_the_cause(run, arguments, cause):
    Path("cycle.toml").write_text('pairs = [["a", "b"], ["b", "a"]]')
    result = run(*arguments, input="Text.")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr


def test_order_imports_nothing_heavy():
    arguments = [
        sys.executable,
        "-X",
        "importtime",
        "-m",
        "realizer_order",
        "order",
        "red",
        "big",
    ]
    result = subprocess.run(arguments, capture_output=True, text=True, check=True)
    imported = {line.split("|")[-1].strip() for line in result.stderr.splitlines()}
    assert result.stdout == "big red\n"
    assert imported & {"typer", "spacy", "torch", "scipy", "markdown_it", "rich"} == {
        "typer"
    }
