"""The recipes and the benchmark of French, Spanish, Portuguese and Italian."""

import pytest
import spacy
import transformers

from realizer_order import Orderer
from realizer_order.kit import noun_phrases
from realizer_order.plugin import Example
from recipes import romance_lessons, romance_train

from . import tiny_romance
from .test_benchmarks import tables
from .tiny_files import write_text


@spacy.Language.component("adjective_noun_adjective")
def parse_by_position(doc):
    for token, tag in zip(doc, ["ADJ", "NOUN", "ADJ", "PUNCT"], strict=True):
        token.pos_, token.head = tag, doc[1]
        token.dep_ = {"ADJ": "amod", "NOUN": "ROOT", "PUNCT": "punct"}[tag]
    return doc


def test_parse(run_script, corpora, tmp_path, monkeypatch):
    def load(name, exclude):
        nlp = spacy.blank("xx")
        nlp.add_pipe("adjective_noun_adjective")
        return nlp

    monkeypatch.setattr(spacy, "load", load)
    assert "wivico-000" in run_script("recipes.romance_parse", corpora, tmp_path)
    shard = tmp_path / "fr/wivico-000.conllu"
    rows = [Example(("belle", "rouge"), "voiture", before=1)]
    assert list(noun_phrases(shard.read_text("utf-8"))) == rows
    assert list(romance_train.read([shard]).weights) == rows
    assert run_script("recipes.romance_parse", corpora, tmp_path) == ""


def test_train(run_script, corpora, tmp_path):
    write_text(tmp_path / "trees/es/wikipedia-000.conllu", tiny_romance.tree("es") * 9)
    letters = ["[UNK]", *"abcdefghijklmnopqrstuvwxyz"]
    pieces = [*letters, *(f"##{letter}" for letter in letters[1:])]
    pieces += ["[CLS]", "[SEP]", "[PAD]", "[MASK]"]
    encoder = tmp_path / "encoder"
    transformers.BertTokenizer(
        vocab={x: at for at, x in enumerate(pieces)}
    ).save_pretrained(encoder)
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    config = transformers.BertConfig(
        vocab_size=len(pieces), intermediate_size=8, **sizes
    )
    transformers.BertModel(config).save_pretrained(encoder)
    model = tmp_path / "es.model"
    folders = corpora, tmp_path / "trees", tmp_path
    run_script(
        "recipes.romance_train",
        "es",
        *folders,
        model,
        "--lessons",
        200,
        "--encoder",
        encoder,
    )
    phrase = Orderer("es", model=model).realize(["rojo", "bueno"], "coche")
    assert phrase == "buen coche rojo"


@pytest.mark.parametrize(
    ("lang", "entry", "plural"),
    [
        ("fr", "italien", "italiennes"),
        ("fr", "blanc/blanche", "blanches"),
        ("fr", "=marron", "marron"),
        ("es", "inglés", "inglesas"),
        ("pt", "azul", "azuis"),
    ],
)
def test_an_adjective_of_the_lessons_agrees(lang, entry, plural):
    rules = romance_lessons.DATA[lang]
    assert romance_lessons.inflected(entry, rules, True, True) == plural


def test_sides_benchmark(run_script, bench, corpora):
    (rows,) = tables(run_script("benchmarks.romance", bench, corpora))
    assert [[*row.values()] for row in rows] == [
        [f"`{lang}`", *["2", "50.0"] * 2] for lang in ("fr", "es", "pt", "it")
    ]
