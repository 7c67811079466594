"""A language that has a treebank, and no plugin."""

import json
import pickle

import pytest

from realizer_order import InputError, ModelError, Orderer, evaluate, train
from realizer_order.kit import noun_phrases

from ..treebank import conllu
from .test_phrases import command

ITALIAN = [
    "Una/DET/3/det bella/ADJ/3/amod casa/NOUN/0/root rossa/ADJ/3/amod",
    "un/DET/3/det bello/ADJ/3/amod studio/NOUN/0/root storico/ADJ/3/amod",
    "sistema/NOUN/0/root politico/ADJ/1/amod italiano/ADJ/1/amod",
    "Vino/NOUN/0/root rosso/ADJ/1/amod di/ADP/4/case qualità/NOUN/1/nmod",
]


@pytest.fixture(scope="module")
def treebank(tmp_path_factory):
    path = tmp_path_factory.mktemp("italian") / "it.conllu"
    path.write_text("".join(map(conllu, ITALIAN * 3)), encoding="utf-8")
    return path


@pytest.fixture(scope="module")
def model(treebank):
    path = treebank.with_suffix(".model")
    done = command("train", treebank, "--lang", "it", "-o", path)
    assert done.returncode == 0, done.stderr
    return path


@pytest.mark.parametrize(
    ("sentence", "rows"),
    [
        (ITALIAN[0], [(("bella", "rossa"), "casa", 1)]),
        (ITALIAN[3], [(("rosso", "di qualità"), "vino", 0)]),
        ("più/ADV/2/advmod alta/ADJ/3/amod torre/NOUN/0/root", [(("più alta",), "torre", 1)]),
        ("opera/NOUN/0/root d'/ADP/3/case+ arte/NOUN/1/nmod:poss nuova/ADJ/1/amod", [(("d'arte", "nuova"), "opera", 0)]),
        # No adjective, a name, a coordination, and an adjective beyond a comma.
        ("vino/NOUN/0/root di/ADP/3/case qualità/NOUN/1/nmod", []),
        ("bella/ADJ/2/amod Roma/PROPN/0/root", []),
        ("vino/NOUN/0/root rosso/ADJ/1/amod e/CCONJ/4/cc forte/ADJ/2/conj", []),
        ("vino/NOUN/0/root ,/PUNCT/1/punct rosso/ADJ/1/amod", []),
    ],
)  # fmt: skip
def test_a_row_is_a_noun_with_the_modifiers_that_adjoin_it(sentence, rows):
    found = noun_phrases(conllu(sentence))
    assert [(row.modifiers, row.head, row.before) for row in found] == rows


def test_the_model_knows_other_forms_and_like_words(model):
    italian = pickle.loads(pickle.dumps(Orderer("it", model=model)))
    assert italian.arrange(["rosse", "belle"], "case") == (["belle"], ["rosse"])
    assert italian.realize(["magico"], "anello", determiner="l'") == "l'anello magico"
    record = {"taglia": "XL", "colore": "rossa"}
    assert italian.realize(record, "maglia", style="title") == "Maglia rossa, XL"
    assert "stem bell" in str(italian.explain(["bella"], "vita"))


def test_the_commands_take_the_language_from_the_model(model, treebank):
    assert evaluate(treebank, model=model).complete_agreement.value == 1
    done = command("order", "rossa", "bella", "--head", "casa", "--model", model)
    assert done.stdout.split() == ["bella", "casa", "rossa"]
    done = command("check", "-", "--model", model, stdin="una rossa casa")
    assert done.returncode == 2 and "no reader" in done.stderr


def test_rows_without_sides_leave_all_before_the_head(tmp_path):
    rows, model = tmp_path / "rows.jsonl", tmp_path / "de.model"
    rows.write_text(json.dumps({"modifiers": ["alter", "roter"], "head": "Tisch"}))
    train(rows, model, lang="de")
    assert (
        Orderer("de", model=model).realize(["roter", "alter"], "Hut")
        == "alter roter Hut"
    )


def test_a_mistyped_language_is_an_error(model, treebank, tmp_path):
    with pytest.raises(InputError, match=r"unknown language 'ti'.*a model trained"):
        Orderer("ti")
    with pytest.raises(ModelError, match="for the language 'it', not 'ti'"):
        Orderer("ti", model=model)
    with pytest.raises(InputError, match="unknown language 'Italian'"):
        train(treebank, tmp_path / "x.model", lang="Italian")
    with pytest.raises(ModelError, match="ships no model for 'en'"):
        Orderer("en", backend="universal")
