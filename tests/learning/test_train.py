import sys
from pathlib import Path

import pytest
from toy_language import Plugin

from realizer_order import (
    InputError,
    MissingExtraError,
    ModelError,
    Orderer,
    PluginError,
)
from realizer_order.plugin import Model


@pytest.fixture(autouse=True)
def house(in_empty_folder, monkeypatch):
    Path("house.txt").write_text("A wooden small box.\n" * 5)
    Model(
        backend="votes",
        lang="toy",
        meta={"votes": {"small<wooden": 2, "strong<economic": 9}},
    ).save("shipped")
    monkeypatch.setenv("TOY_LOG", "log")


def orders(model):
    orderer = Orderer("toy", model=model, plugins=[Plugin()])
    return [
        " ".join(orderer.order(words))
        for words in (["small", "wooden"], ["economic", "strong"])
    ]


def test_a_file_that_is_no_model_is_not_replaced(train):
    Path("notes.txt").write_text("mine")
    with pytest.raises(InputError, match="no model is there"):
        train("house.txt", "notes.txt")
    assert Path("notes.txt").read_text() == "mine"


def test_the_shipped_model_is_adapted_unless_from_scratch(train):
    plugins = [Plugin(shipped=Path("shipped"))]
    train("house.txt", "adapted", plugins=plugins)
    train("house.txt", "scratch", plugins=plugins, from_scratch=True)
    assert orders("adapted") == ["wooden small", "strong economic"]
    assert orders("scratch") == ["wooden small", "economic strong"]
    assert {path.name for path in Path().iterdir()} == {
        "house.txt",
        "shipped",
        "log",
        "adapted",
        "scratch",
    }


def test_a_model_can_be_adapted_in_place(train):
    train("house.txt", "shipped", model="shipped")
    assert orders("shipped") == ["wooden small", "strong economic"]


def test_neither_the_order_of_inputs_nor_a_counts_file_between_changes_the_model(train):
    Path("more.txt").write_text("A big red bus.\nA red big bus.\nA wooden small box.")
    train(["house.txt", "more.txt"], "one")
    train(["more.txt", "house.txt"], "two")
    train("more.txt", counts="more.counts")
    train(["more.counts", "house.txt"], "three")
    assert (
        Path("one").read_bytes()
        == Path("two").read_bytes()
        == Path("three").read_bytes()
    )


@pytest.mark.parametrize(
    "text", ["", "\n\n", "A red box. A big big box.", "Nothing here"]
)
def test_nothing_to_learn_from_gives_a_message_and_no_model(train, text):
    Path("house.txt").write_text(text)
    with pytest.raises(InputError, match="nothing to learn from"):
        train("house.txt", "model", counts="a.counts")
    assert {path.name for path in Path().iterdir()} <= {"house.txt", "shipped", "log"}


@pytest.mark.parametrize(
    ("options", "error", "message"),
    [
        ({"output": None}, InputError, "give a file for the model"),
        (
            {"output": "nowhere/model"},
            InputError,
            "cannot write nowhere/model: No such file",
        ),
        ({"output": "."}, InputError, "it is a folder"),
        ({"output": "house.txt"}, InputError, "both an input and an output"),
        ({"counts": "nowhere/a.counts"}, InputError, "cannot write nowhere/a.counts"),
        ({"counts": "a.txt"}, InputError, r"ends in \.counts"),
        ({"column": 3}, InputError, "column must be a string"),
        ({"counts": "model"}, InputError, "one for each"),
        ({"model": "missing"}, ModelError, "cannot open the model missing"),
        ({"model": "house.txt"}, ModelError, "damaged"),
        (
            {"model": "shipped", "lang": "treed"},
            ModelError,
            "for the language 'toy', not 'treed'",
        ),
        ({"model": Model(backend="votes", lang="toy", version=2)}, ModelError, "newer"),
        ({"model": "shipped", "from_scratch": True}, InputError, "one of the two"),
        ({"backend": "none"}, InputError, "unknown backend"),
        ({"plugins": [Plugin(train=None)]}, InputError, "'votes' cannot be trained"),
        (
            {"plugins": [Plugin(train_needs={"not_there": "train"})]},
            MissingExtraError,
            r"realizer-order\[train\]",
        ),
    ],
)
def test_what_would_fail_at_the_end_is_told_before_any_text_is_read(
    train, options, error, message
):
    with pytest.raises(error, match=message):
        train("house.txt", **{"output": "model"} | options)
    assert not Path("log").exists()


@pytest.mark.parametrize(
    ("answer", "error"),
    [(None, PluginError), (Model(backend="votes", lang="toy"), ModelError)],
)
def test_a_model_that_does_not_open_never_replaces_the_old_one(train, answer, error):
    old = Path("shipped").read_bytes()
    with pytest.raises(error):
        train("house.txt", "shipped", plugins=[Plugin(train=lambda training: answer)])
    assert Path("shipped").read_bytes() == old


def test_files_of_others_in_the_work_folder_stay(train):
    Path(".model.work").mkdir()
    Path(".model.work/notes.shard").write_text("mine")
    train("house.txt", "model")
    assert [path.name for path in Path(".model.work").iterdir()] == ["notes.shard"]


def test_progress_goes_to_standard_error_when_asked_for(train, capsys, monkeypatch):
    monkeypatch.setattr("realizer_order.learning.progress._SECONDS_BETWEEN_LINES", 0)
    train("house.txt", "model")
    assert capsys.readouterr() == ("", "")
    train("house.txt", "model", progress=True)
    assert "counting: 100%\nlearning [votes]: 100%\n" in capsys.readouterr().err
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    train("house.txt", "model", progress=True)
    out, err = capsys.readouterr()
    assert not out and "learning [votes]" in err and "━" in err
