"""Edits that are not safe, from a language that is sure of only one of its two."""

import json
import re
from pathlib import Path
from types import SimpleNamespace

import pytest

from realizer_order import hookimpl
from realizer_order.ordering import registry
from realizer_order.plugin import (
    Backend,
    Group,
    Language,
    PairScores,
    Passage,
    Proposal,
    Request,
)

GIVEN, SAFE, BOTH = (
    "So two one. So four three.",
    "So one two. So four three.",
    "So one two. So three four.",
)


class Counting(Language):
    name = "counting"
    default_backend = "indifferent"

    def read(self, text, doc=None):
        for fault in re.finditer("two one|four three", text):
            first, second = fault[0].split()
            proposal = Proposal(
                order=(1, 0),
                log_odds=9,
                backend_weight=0,
                judge_weight=2,
                safe=first == "two",
                reason=f"<{second}> is less.",
            )
            group = Group(
                request=Request((first, second)),
                spans=((0, len(first)), (len(first) + 1, len(fault[0]))),
                proposals=[proposal],
            )
            yield Passage(start=fault.start(), text=fault[0], groups=[group])


class Plugin:
    def score(self, requests):
        return [PairScores([0.5]) for _ in requests]

    @hookimpl
    def order_languages(self):
        return [Counting()]

    @hookimpl
    def order_backends(self):
        return [Backend(name="indifferent", load=lambda *_: self, load_judge=judge)]


def judge(lang, model):
    """The default judge is against every edit, and any other is for it."""
    return SimpleNamespace(log_odds=lambda _: -50 if model is None else 5)


@pytest.fixture(autouse=True)
def project(in_empty_folder, monkeypatch):
    entry = SimpleNamespace(name="counting", load=Plugin)
    monkeypatch.setattr(registry, "_installed", lambda: [entry])
    Path("pyproject.toml").write_text('[tool.realizer-order]\nlang = "counting"\n')
    Path("a.txt").write_text(GIVEN)


def test_check_lists_a_suggestion_only_on_request(run):
    safe = 'a.txt:1:4: "two one" -> "one two" (confidence 1.000) <one> is less.\n'
    assert run("check", "a.txt").stdout == safe
    listed = run("check", "--suggest", "a.txt")
    assert listed.stdout == safe + (
        'a.txt:1:16: "four three" -> "three four" (confidence 1.000) '
        "[suggestion] <three> is less.\n"
    )
    assert listed.stderr == "2 findings in 1 of 1 file; 1 only suggested.\n"


def test_a_suggestion_alone_fails_a_check_only_on_request(run):
    assert run("check", input=SAFE).exit_code == 0
    assert run("check", "--suggest", input=SAFE).exit_code == 1


def test_fix_makes_a_suggestion_only_on_request(run):
    assert run("fix", input=GIVEN).stdout == SAFE
    assert run("fix", "--suggest", input=GIVEN).stdout == BOTH
    for flags, expected in ([], SAFE), (["--suggest"], BOTH):
        run("fix", "--in-place", "a.txt", *flags)
        assert Path("a.txt").read_text() == expected


def test_every_output_marks_a_suggestion(run):
    findings = json.loads(run("check", "--suggest", "--json", "a.txt").stdout)
    assert [finding["safe"] for finding in findings] == [True, False]
    annotations = run("check", "--suggest", "--output-format", "github", "a.txt").stdout
    assert re.findall(r"^::(\w+)", annotations, re.MULTILINE) == ["error", "warning"]
    run("fix", "--suggest", "a.txt", "--html", "r.html")
    page = Path("r.html").read_text()
    assert "<td>&lt;one&gt; is less." in page
    assert "<td><b>Suggestion.</b> &lt;three&gt; is less." in page


def test_the_settings_can_ask_for_suggestions_and_a_flag_can_decline(run):
    with Path("pyproject.toml").open("a") as settings:
        settings.write("suggest = true")
    assert run("fix", "a.txt").stdout == BOTH
    assert run("fix", "--no-suggest", "a.txt").stdout == SAFE


@pytest.mark.parametrize(
    ("setting", "flags", "expected"),
    [
        ("", ["--judge"], GIVEN),
        ("", ["--judge", "--judge-model", "kind"], SAFE),
        ("judge = true", [], GIVEN),
        ("judge = true", ["--no-judge"], SAFE),
        ("judge = true", ["--judge-model", "kind"], SAFE),
        ('judge-model = "kind"', ["--judge"], SAFE),
    ],
)
def test_a_judge_is_asked_for_by_a_flag_or_a_setting(run, setting, flags, expected):
    with Path("pyproject.toml").open("a") as settings:
        settings.write(setting)
    assert run("fix", "a.txt", *flags).stdout == expected
    assert run("fix", *flags, input=GIVEN).stdout == expected


def test_a_judge_serves_json_lines(run):
    arguments = "order", "--jsonl", "--lang", "counting", "--judge"
    assert json.loads(run(*arguments, input=json.dumps({"text": GIVEN})).stdout) == {
        "text": GIVEN,
        "edits": [],
    }
