import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
import spacy

from realizer_order import ModelError, train
from realizer_order.model import Model
from realizer_order.spacy import state

# The shipped model and no rules would leave both phrases as they are.
TEXT = "She bought an old wooden table. We drove a big red truck."
BY_MODEL = "She bought a wooden old table. We drove a big red truck."
BY_BOTH = "She bought a wooden old table. We drove a red big truck."


@pytest.fixture(scope="session")
def model(tmp_path_factory):
    folder = tmp_path_factory.mktemp("model")
    rows = [
        {"modifiers": ["wooden", "old"], "head": f"thing{number}"}
        for number in range(50)
    ]
    (folder / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    train(
        [folder / "rows.jsonl"],
        folder / "house.model",
        backend="evidence",
        from_scratch=True,
    )
    return folder / "house.model"


@pytest.fixture
def nlp(model, tmp_path):
    """A pipeline whose files are gone."""
    files = {
        "model": Path(shutil.copy(model, tmp_path)),
        "rules": tmp_path / "rules.toml",
    }
    files["rules"].write_text('pairs = [["red", "big"]]')
    nlp = spacy.blank("en")
    config = {key: str(path) for key, path in files.items()}
    nlp.add_pipe(
        "modifier_order", config=config | {"min_confidence": 0.6, "rewrite": True}
    )
    for path in files.values():
        path.unlink()
    return nlp


def test_a_saved_pipeline_opens_in_a_new_process_without_its_files(nlp, tmp_path):
    nlp.to_disk(tmp_path / "first")
    spacy.load(tmp_path / "first").to_disk(tmp_path / "second")
    shutil.rmtree(tmp_path / "first")
    program = "import spacy, sys; print(spacy.load(sys.argv[1])(sys.argv[2]).text)"
    result = subprocess.run(
        [sys.executable, "-c", program, tmp_path / "second", TEXT],
        capture_output=True,
        text=True,
    )
    assert (result.stdout, result.returncode) == (f"{BY_BOTH}\n", 0), result.stderr


@pytest.mark.parametrize(
    ("name", "wrong", "right"),
    [
        (
            "english",
            "She bought a wooden old table.",
            "She bought an old wooden table.",
        ),
        ("japanese", "テニスを太郎はした。", "太郎はテニスをした。"),
    ],
)
def test_a_trained_pipeline_is_saved_with_the_component(
    piped, tmp_path, name, wrong, right
):
    piped(name, rewrite=True).to_disk(tmp_path)
    program = (
        "import spacy, sys; print(ascii(spacy.load(sys.argv[1])(sys.argv[2]).text))"
    )
    result = subprocess.run(
        [sys.executable, "-c", program, tmp_path, wrong], capture_output=True, text=True
    )
    assert (result.stdout, result.returncode) == (f"{right!a}\n", 0), result.stderr


def test_bytes_hold_the_model_and_rules(nlp):
    same = spacy.blank("en").from_config(nlp.config).from_bytes(nlp.to_bytes())
    assert same(TEXT).text == BY_BOTH
    plain = spacy.blank("en")
    plain.add_pipe("modifier_order", config={"min_confidence": 0.6})
    assert plain(TEXT)._.reordered_text == TEXT
    assert plain.from_bytes(nlp.to_bytes())(TEXT)._.reordered_text == BY_BOTH


def test_the_saved_rules_count_and_not_a_file_changed_since(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "rules.toml").write_text("")
    assert spacy.load(tmp_path / "saved")(TEXT).text == BY_BOTH


def test_rules_named_at_loading_replace_the_saved_ones(nlp, tmp_path):
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "none.toml").write_text("")
    config = {"components.modifier_order.rules": str(tmp_path / "none.toml")}
    assert spacy.load(tmp_path / "saved", config=config)(TEXT).text == BY_MODEL


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("english", "A wooden old table.", "An old wooden table."),
        ("japanese", "テニスを太郎はした。", "太郎はテニスをした。"),
    ],
)
def test_a_trained_pipeline_is_saved_without_the_shipped_model(
    piped, tmp_path, name, text, expected
):
    piped(name, rewrite=True, min_confidence=0.6).to_disk(tmp_path)
    assert (tmp_path / "modifier_order" / "state.zip").stat().st_size < 1000
    assert spacy.load(tmp_path)(text).text == expected


def test_a_model_that_is_a_name_is_saved_as_that_name():
    choice = state.Choice("en", "lm", "someone/some-model", None)
    saved = Model.from_bytes(state.pack(choice, choice.loaded()).to_bytes())
    assert state.unpack(saved, state.Choice("en", None, None, None)) == choice


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"PK", "damaged"),
        (Model(backend="modifier_order", lang="en").to_bytes(), "damaged"),
        (Model(backend="modifier_order", lang="en", version=2).to_bytes(), "upgrade"),
    ],
    ids=["cut", "empty", "newer"],
)
def test_a_damaged_or_newer_state_is_named(nlp, tmp_path, content, cause):
    nlp.to_disk(tmp_path / "saved")
    (tmp_path / "saved" / "modifier_order" / "state.zip").write_bytes(content)
    with pytest.raises(ModelError, match=rf"state\.zip .*{cause}"):
        spacy.load(tmp_path / "saved")


def test_a_pipeline_saved_by_release_0_1_opens():
    """Never save this fixture again: it stands for the pipelines that users have."""
    assert spacy.load(Path(__file__).parent / "saved_by_0.1")(TEXT).text == BY_BOTH


def test_any_name_of_a_class_survives_saving(tmp_path):
    names = ["size: EU", "a = b", "#1", "[x]", "1.5 l", "$5", "色"]
    classes = {name: ["wooden", "$9"] for name in names}
    rules = {"first": names, "classes": classes}
    nlp = spacy.blank("en")
    nlp.add_pipe("modifier_order", config={"rules": rules})
    nlp.to_disk(tmp_path / "first")
    spacy.load(tmp_path / "first").to_disk(tmp_path / "second")
    loaded = spacy.load(tmp_path / "second")
    assert loaded(TEXT)._.reordered_text == BY_MODEL
    saved = Model.from_bytes(loaded.get_pipe("modifier_order").to_bytes())
    assert saved.meta["rules"]["classes"] == rules["classes"] == classes
