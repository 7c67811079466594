"""The shipped models of French, Spanish and Portuguese, through each front end."""

import csv
import json
import re
import subprocess
import sys
from pathlib import Path

import jinja2
import pytest

from realizer_order import (
    InputError,
    Orderer,
    Phrase,
    arrange,
    evaluate,
    realize,
    train,
)
from realizer_order.conformance import check_backend
from realizer_order_data import FOLDER

CASES = Path(__file__).with_name("cases.jsonl").read_text("utf-8").splitlines()


def command(*arguments, stdin=""):
    line = [sys.executable, "-X", "utf8", "-m", "realizer_order", *map(str, arguments)]
    return subprocess.run(line, input=stdin, capture_output=True, encoding="utf-8")


@pytest.mark.parametrize(
    "case", [*map(json.loads, CASES)], ids=lambda x: x["arguments"]["head"]
)
def test_cases(case):
    pattern = case.get("matches") or f"^{re.escape(case['expected'])}$"
    assert re.search(pattern, realize(**case["arguments"]))


@pytest.mark.parametrize(
    ("lang", "before", "head", "after"),
    [
        ("fr", ["petites"], "fleurs", ["bleues"]),
        ("fr", [], "potion", ["zorglubique"]),
        ("fr", ["ces", "trois", "belles"], "épées", ["de Tolède"]),
        ("fr", ["12"], "flèches", ["empoisonnées"]),
        ("fr", [], "vélo", ["neuf"]),
        ("fr", [], "tapis", ["neuf"]),
        ("fr", ["trois"], "tapis", []),
        ("fr", ["neuf"], "vélos", []),
        ("fr", [], "chambre", ["12"]),
        ("fr", [], "pizza", ["quatre fromages"]),
        ("es", ["mis", "otros", "dos"], "perros", ["negros"]),
        ("es", [], "vitamina", ["C"]),
        ("pt", [], "vitamina", ["A"]),
        ("pt", ["vinte e dois"], "livros", ["didáticos", "de couro"]),
    ],
)
def test_sides_and_order(lang, before, head, after):
    assert arrange([*before, *after][::-1], head, lang=lang) == (before, after)


def test_a_number_counts_only_where_its_kind_says_so():
    record = {"pointure": 38, "quantité": 2}
    assert arrange(record, "bottes", lang="fr") == ({"quantité": 2}, {"pointure": 38})


def test_an_adverb_precedes_its_adjective():
    phrase = realize([Phrase("beau", ["très"])], "arbre", determiner="un", lang="fr")
    assert phrase == "un très bel arbre"


def test_an_adjective_of_two_meanings_follows_its_head_or_a_rule():
    french = Orderer("fr")
    assert french.realize(["ancien"], "élève") == "ancien élève"
    assert french.realize(["ancienne"], "histoire") == "histoire ancienne"
    assert french.realize(["propre"], "chemise") == "chemise propre"
    assert "changes its meaning" in str(french.explain(["ancien"], "élève"))
    assert "changes its meaning" not in str(french.explain(["rouge"], "vin"))
    ruled = Orderer("fr", rules={"after": ["ancien"]})
    assert ruled.realize(["ancien"], "élève") == "élève ancien"


@pytest.mark.parametrize(
    ("lang", "record", "head", "title"),
    [
        ("fr", {"taille": 38, "couleur": "Bleu Marine"}, "Robe", "Robe bleu marine, taille 38"),
        ("fr", {"taille": "Petite", "matière": "En chêne"}, "Table", "Petite table en chêne"),
        ("fr", {"couleur": "Bleu de Prusse"}, "encre", "Encre bleu de Prusse"),
        ("fr", {"capacité": "128 Go", "couleur": "noir"}, "iPhone", "iPhone noir, 128 Go"),
        ("es", {"talla": ["S", "M"], "color": "Roja", "marca": "Zeta"}, "camiseta", "Camiseta Zeta roja, talla S y M"),
        ("pt", {"volume": "500 ml", "material": "de vidro"}, "garrafa", "Garrafa de vidro, 500 ml"),
    ],
)  # fmt: skip
def test_a_title_is_in_sentence_case(lang, record, head, title):
    assert realize(record, head, lang=lang, style="title") == title


def test_a_title_follows_the_house():
    rules = {
        "before": ["marque"],
        "title_separator": " - ",
        "formats": {"taille": "T{}"},
    }
    record = {"taille": 38, "couleur": "rouge", "marque": "Acme"}
    title = Orderer("fr", rules=rules).realize(record, "Robe", style="title")
    assert title == "Acme Robe rouge - T38"


def test_jinja():
    from realizer_order.jinja import OrderExtension

    environment = jinja2.Environment(extensions=[OrderExtension], autoescape=True)
    template = (
        '{{ ["rouillée", "vieille"] | realize("épée", determiner="l\'", lang="fr") }}'
    )
    assert environment.from_string(template).render() == "la vieille épée rouillée"


def test_json_lines():
    row = {"modifiers": ["rojo", "primero"], "head": "coche", "lang": "es"}
    answer = json.loads(command("order", "--jsonl", stdin=json.dumps(row)).stdout)
    assert (answer["modifiers"], answer["before"]) == (["primero", "rojo"], 1)


def test_describe(tmp_path):
    shop = tmp_path / "shop.csv"
    shop.write_text("type,taille,couleur\nRobe,M,Rouge\n", encoding="utf-8")
    done = command("describe", shop, "--lang", "fr")
    (row,) = csv.DictReader(done.stdout.splitlines())
    assert row["title"] == "Robe rouge, taille M"


def test_a_few_titles_teach_a_house_its_habits(tmp_path):
    shop, model = tmp_path / "shop.csv", tmp_path / "shop.model"
    lines = [
        f"{brand} {noun} {colour} - {size},{noun},{brand},{colour},{size}"
        for brand, size in [("Lumo", "M"), ("Kerla", "XL"), ("Odile", "S")]
        for noun in ("Robe", "Jupe", "Veste")
        for colour in ("rouge", "noire", "verte")
    ]
    shop.write_text("\n".join(["title,type,marque,couleur,taille", *lines]), "utf-8")
    train(shop, model, lang="fr")
    house = Orderer("fr", model=model)
    record = {"taille": "L", "couleur": "bleue", "marque": "Zéphyr"}
    assert house.realize(record, "Chemise", style="title") == "Zéphyr Chemise bleue - L"
    assert house.arrange(["rouge", "belle"], "voiture") == (["belle"], ["rouge"])
    assert evaluate(shop, model=model).complete_agreement.value == 1


@pytest.mark.parametrize("lang", ["fr", "es", "pt"])
def test_text_is_refused_and_the_model_is_small(lang):
    with pytest.raises(InputError, match="no reader"):
        Orderer(lang).reorder("une rouge voiture")
    assert (FOLDER / f"{lang}-universal.model").stat().st_size < 4_000_000


def test_the_backend_keeps_the_promises():
    groups = [(["rouge", "belle", "en acier"], "voiture"), (["petit", "bon"], "vin")]
    assert check_backend("universal", groups, lang="fr") is None
