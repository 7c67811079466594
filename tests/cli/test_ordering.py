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
        ("-a brand=Acme -a material=stoneware --head mug --max-length 9", "Acme mug"),
        ("red big --separator / --min-confidence 1", "red/big"),
        ("-a material=wooden -a colour= -a age=old --head table", "old wooden table"),
        ("-a material=wooden -a age=old --pinned material", "wooden old"),
        ("-a colour=red -a colour=blue -a size=big", "big red blue"),
        ('--tree {"material":"wooden","age":"old"} --head box', "old wooden box"),
        ('--tree {"head":"box","modifiers":["old"],"determiner":"a"}', "an old box"),
        (
            '--lang ja --head なくした --tree [{"head":"傘を","modifiers":["赤い","その"]},"姉は"]',
            "姉はその赤い傘をなくした",
        ),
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


def test_explain_says_why_each_stands_on_its_side(run):
    Path("rules.toml").write_text('after = ["red"]')
    result = run("explain", "red", "big", "--head", "box", "--rules", "rules.toml")
    best, _, red, big = result.stdout.splitlines()
    assert best.startswith("big < [box] < red  (")
    assert red.startswith("  red after the head  1.000  rules: ")
    assert big.startswith("  big before the head  ")


def test_explain_names_kinds_and_goes_down_a_tree(run):
    tree = (
        '{"material": "wooden", "size": {"head": "sized", "modifiers": ["red", "big"]}}'
    )
    pins = ["--pinned", "0", "--pinned", "1"]
    result = run("explain", "--tree", tree, "--head", "box", "--determiner", "a", *pins)
    best, _, under, inner, _, phrase = result.stdout.splitlines()
    assert best.startswith("material=wooden < size=big red sized  (")
    assert (under, phrase) == ("  under sized:", "phrase: a wooden big red sized box")
    assert inner.startswith("    big < red  (")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("-a red", "KIND=VALUE, not 'red'"),
        ("big -a colour=red", "in one way"),
        ("--tree {", "--tree is not JSON"),
        ('--tree {"size":{"width":1}}', "nested mapping"),
        ('--tree {"head":"a","modifiers":[]} --head b', "its own head"),
        ("-a colour=red --pinned size", "'size' is not in the record"),
        ("red --style poem", "unknown style 'poem'"),
    ],
)
@pytest.mark.parametrize("command", ["order", "explain"])
def test_a_bad_record_or_tree_is_told(run, command, arguments, cause):
    result = run(command, *arguments.split())
    assert (result.exit_code, result.stdout) == (2, "") and cause in result.stderr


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
        (["order", "big", "--judge"], "text alone"),
        (["explain", "big", "--backend", "oracle"], "unknown backend 'oracle'"),
        (["order", "big", "--model", "gone.model"], "gone.model"),
        (["order", "big", "--model", "cycle.toml"], "damaged"),
        (["check", "--rules", "cycle.toml"], "cycle"),
        (["check", "--min-confidence", "nan"], "from 0 to 1"),
        (["fix", "--in-place"], "needs files"),
        (["fix", "--encoding", "klingon"], "klingon"),
        (["fix", "gone"], "cannot read gone"),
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
