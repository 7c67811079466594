"""A program written against the names, arguments and flags of 0.2.0 keeps working."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from realizer_order.cli import app

from .interface import arguments, describe

RELEASED = json.loads(Path(__file__).with_name("interface-0.2.0.json").read_bytes())
#: Each has its upgrade step in CHANGELOG.md.
IN_THE_CHANGELOG = [
    "realizer_order.evaluate lost: default lang='en'",
    "realizer_order.train lost: default lang='en'",
    "filter reorder lost: keyword markdown",
    "filter reorder lost: default markdown=False",
]


def breaks(released, today):
    """Later code may add facts, but no requirement, and may drop only a requirement."""
    for name, promised in released.items():
        if name not in today:
            yield f"{name} is gone"
            continue
        for fact in promised:
            if fact not in today[name] and not fact.startswith("requires "):
                yield f"{name} lost: {fact}"
        for fact in today[name]:
            if fact not in promised and fact.startswith("requires "):
                yield f"{name} now {fact}"


def test_all_that_was_released_is_there():
    assert list(breaks(RELEASED, describe())) == IN_THE_CHANGELOG


def test_breaks_are_told_from_additions():
    def changed_to(function):
        before = arguments(lambda items, head=None, *, k=3: None)
        return list(breaks({"f": before}, {"f": arguments(function)}))

    assert changed_to(lambda items=(), head=None, k=3, *, style=None: None) == []
    assert changed_to(lambda items, head=None, *, k=4: None) == ["f lost: default k=3"]
    assert changed_to(lambda items, *, head=None, k=3: None) == [
        "f lost: place 1: head"
    ]
    assert changed_to(lambda items, head=None, *, k=3, style: None) == [
        "f now requires style"
    ]
    assert list(breaks({"f": []}, {})) == ["f is gone"]


@pytest.mark.parametrize(
    ("command", "formats"),
    [
        ("fix", "text markdown html"),
        ("check", "text markdown html"),
        ("evaluate", "text csv jsonl conllu knp docbin counts"),
        ("train -o model", "text csv jsonl conllu knp docbin counts"),
    ],
)
def test_the_released_formats_are_taken(command, formats, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def gets_as_far_as_the_file(name):
        words = [*command.split(), "missing", "--format", name]
        return "missing" in CliRunner().invoke(app, words).stderr

    assert all(map(gets_as_far_as_the_file, formats.split()))
    assert not gets_as_far_as_the_file("no-such-format")
