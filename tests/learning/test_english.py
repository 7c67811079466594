"""From a user's text to their order, with the real tagger and the shipped models."""

import json
from itertools import product

import pytest
import spacy
from typer.testing import CliRunner

from realizer_order import Orderer
from realizer_order.cli import app

SUBJECTS = ["She", "He", "They", "We", "The clerk", "My aunt"]
VERBS = ["bought", "opened", "sold", "found", "carried", "painted", "wanted"]
ENDINGS = [
    "yesterday",
    "in the shop",
    "for the kitchen",
    "at the market",
    "again",
    "on Monday",
    "with care",
]


def run(*arguments, **options):
    return CliRunner().invoke(app, list(map(str, arguments)), **options)


@pytest.fixture(scope="module")
def house(tmp_path_factory):
    path = tmp_path_factory.mktemp("house") / "house.txt"
    path.write_text(
        "".join(
            f"{s} {v} a wooden small box {e}.\n"
            for s, v, e in product(SUBJECTS, VERBS, ENDINGS)
        )
    )
    return path


@pytest.fixture(scope="module", params=["evidence", "ranker"])
def model(request, house):
    path = house.with_name(request.param)
    result = run("train", house, "--lang", "en", "--backend", request.param, "-o", path)
    assert result.exit_code == 0, result.output
    return path


def test_a_habit_wins_in_the_library_and_the_rest_stays(model):
    assert Orderer(backend=model.name).order(["wooden", "small"], "box") == [
        "small",
        "wooden",
    ]
    orderer = Orderer(model=model)
    assert orderer.backend == model.name
    assert orderer.order(["small", "wooden"], "box") == ["wooden", "small"]
    assert orderer.order(["economic", "strong"], "growth") == ["strong", "economic"]
    assert (
        orderer.reorder("We saw strong economic growth.")
        == "We saw strong economic growth."
    )


def test_a_habit_wins_on_the_command_line(model):
    assert (
        run("order", "small", "wooden", "--head", "box", "--model", model).stdout
        == "wooden small box\n"
    )
    assert (
        run("order", "economic", "strong", "--head", "growth", "--model", model).stdout
        == "strong economic growth\n"
    )


def test_a_habit_wins_in_the_component(model):
    nlp = spacy.blank("en")
    nlp.add_pipe("modifier_order", config={"model": str(model)})
    assert (
        nlp("She has a small wooden box.")._.reordered_text
        == "She has a wooden small box."
    )


def test_evaluate_shows_the_gain(model, house, tmp_path):
    before = json.loads(
        run("evaluate", house, "--backend", model.name, "--json").stdout
    )
    (top,) = before["disagreements"]
    assert (before["pair_agreement"]["value"], top["first"], top["second"]) == (
        0,
        "wooden",
        "small",
    )
    after = run(
        "evaluate",
        "--model",
        model,
        "--plot",
        tmp_path / "plot.png",
        input=house.read_text(),
    )
    assert "pair agreement      100.0%" in after.stdout
    assert (tmp_path / "plot.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize("backend", ["evidence", "ranker"])
def test_from_scratch_on_one_repeated_sentence(backend):
    text = "She bought a wooden small box.\n" * 300
    assert (
        run(
            "train", "--from-scratch", "--backend", backend, "-o", "model", input=text
        ).exit_code
        == 0
    )
    assert Orderer(model="model").order(["small", "wooden"], "box") == [
        "wooden",
        "small",
    ]


def test_bad_input_exits_with_2_and_a_message():
    result = run("train", "-o", "model", input="It rains.")
    assert result.exit_code == 2 and "nothing to learn from" in result.stderr
    result = run("evaluate", "missing.txt", "--plot", "plot.doc")
    assert result.exit_code == 2 and ".png" in result.stderr
