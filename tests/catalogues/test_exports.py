"""Exports of shops. House rules fix order and sides, so no test depends on a model."""

import csv
import io
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order import Orderer
from realizer_order.catalogues.describing import Describer
from realizer_order.catalogues.titling import Titler

EXPORTS = Path(__file__).with_name("exports")
RULES = """
pairs = [["brand", "condition", "gender", "material", "colour", "size", "pack"]]
before = ["brand", "condition", "gender", "material"]
after = ["colour", "size", "pack"]
title_separator = ", "
[formats]
size = "{}"
pack = "Pack of {}"
"""
SHOPIFY = (
    "Handle,Title,Vendor,Type,Option1 Name,Option1 Value,Option2 Name,Option2 Value\n"
)
GOOGLE = "id,title,item_group_id,product_type,brand,gender,age_group,condition,color\n"
WOO = "Type,Name,Categories,Attribute 1 name,Attribute 1 value(s),Attribute 1 visible\n"


@pytest.fixture
def describe(run):
    Path("house.toml").write_text(RULES)
    fixed = ["--rules", "house.toml", "--overwrite", "--format", "csv"]
    return lambda table, *flags: run("describe", *fixed, *flags, input=table)


def titles(result):
    assert result.exit_code == 0, result.stderr
    text = result.stdout.removeprefix("\ufeff")
    rows = csv.DictReader(io.StringIO(text), delimiter="\t" if "\t" in text else ",")
    name = next(
        n for n in rows.fieldnames if n in ("Title", "title", "Name", "item_name")
    )
    return [row[name] for row in rows]


@pytest.mark.parametrize(
    ("name", "flags", "expected"),
    [
        ("amazon.csv", [], ["Norda Men's Cotton Crew Socks, White, Large, Pack of 12"]),
        ("google.tsv", [], ["Acme Red Cotton T-Shirt, Men's, Red/Black, M"]),
        ("google.tsv", ["--head", "product_type"], ["Acme Men's Cotton T-Shirts, Red/Black, M"]),
        ("shopify.csv", [], ["Acme Red Cotton T-Shirt", "", "", "Acme Mug"]),
        ("shopify.csv", ["--head", "Type"], ["Acme T-Shirt", "", "", "Acme Mug"]),
        ("woocommerce.csv", [], ["Hoodie"]),
    ],
)  # fmt: skip
def test_an_export_needs_no_flag_for_a_column(describe, name, flags, expected):
    first = describe((EXPORTS / name).read_bytes(), *flags)
    assert titles(first) == expected
    assert describe(first.stdout_bytes).stdout_bytes == first.stdout_bytes


@pytest.mark.parametrize(
    ("table", "expected"),
    [
        (SHOPIFY + "a,Tee,Acme,,Color,Red,Size,S\n,,,\n A ,,,,,red,,M\na,,,,,,,\n", ["Acme Tee, Red", "", "", ""]),
        (SHOPIFY + "a,,Acme,Tee,Color,Red,,\na,,,,,Blue,,\nb,,Acme,Cup,Title,Default Title,,\n", ["Acme Tee", "", "Acme Cup"]),
        (SHOPIFY + "a,iPhone case (2-pack),Acme,Case,Size,L,,\n", ["Acme iPhone case (2-pack), L"]),
        (SHOPIFY + "a,Medium Tee by ACME,Acme,,Size,M,,\n", ["Medium Tee by ACME"]),
        (GOOGLE + "1,,,Home > Tops > Tee,Acme,male,kids,used,\n", ["Acme Used Boys' Tee"]),
        (GOOGLE + "1,,,Tee,,unisex,infant,new,\n2,,,Tee,,female,adult,,\n", ["Baby Tee", "Women's Tee"]),
        (GOOGLE + "1,Tee for Men,,,,male,,,\n2,Women's Tee,,,,male,,,\n", ["Tee for Men", "Men's Women's Tee"]),
        (GOOGLE + "1,,,Kettle,,unisex,adult,new,\n", ["Kettle"]),
        ("id,item_group_id,title,gender,size\n1,,Tee,unisex,L\n", ["Unisex Tee, L"]),
        (GOOGLE + "1,#REF!,,Tee,,,,,red\n", ["Tee, Red"]),
        (WOO + 'variable,Cap,,Color,"Red, Blue",1\nvariation,Cap - Red,,Color,Red,\n', ["Cap", "Cap - Red"]),
        (WOO + 'simple,Cap,,Supplier,Shenzhen,0\nsimple,,"Hats > Caps, Sale",Color,Red,1\n', ["Cap", "Caps, Red"]),
        (WOO + "simple,,Uncategorized,Color,Red,1\nsimple,Cap,,,,\n", ["", "Cap"]),
    ],
)  # fmt: skip
def test_a_title_keeps_its_words_and_gains_what_it_lacks(describe, table, expected):
    assert titles(describe(table)) == expected


def test_a_plain_catalogue_is_written_anew_from_its_head(describe):
    table = "id,product,title,brand,image_link\n1,mug,Old words,Acme,\n"
    assert titles(describe(table)) == ["Acme Mug"]
    assert titles(describe("title,brand\nOld Mug,Acme\n")) == ["Acme Old Mug"]


def test_amazons_template_has_two_lines_above_its_header(describe):
    above = (
        "TemplateType=fptcustom,Version=1,,\nSeller SKU,Brand Name,Item Name,Colour\n"
    )
    table = "item_sku,brand_name,item_name,color_name\n"
    result = describe(f"{above}{table}1,Acme,Mug,Red\n")
    assert result.stdout == f'{above}{table}1,Acme,"Acme Mug, Red",Red\n'


def test_variants_that_stand_apart_are_refused(describe):
    result = describe(SHOPIFY + "a,Tee,,,Color,Red,,\nb,Cup,,,,,,\na,,,,,Blue,,\n")
    assert result.exit_code == 2 and "line 4: a variant stands apart" in result.stderr


def test_a_title_stays_within_the_shops_limit_or_the_users(describe):
    fits, too_long = "Mug " * 35 + "Mug", "Mug " * 40 + "Mug"
    result = describe(GOOGLE + f"1,{fits},,,Acme,,,,red\n2,{too_long},,,Acme,,,,\n")
    assert titles(result) == [f"Acme {fits}", too_long]
    assert "in 1 row, the title was too long" in result.stderr
    table = GOOGLE + "1,Big Mug,,,Acme,,,,red\n"
    assert titles(describe(table, "--max-length", "12")) == ["Acme Big Mug"]
    refused = describe(table, "--max-length", "5")
    assert refused.exit_code == 2 and "line 2: the head" in refused.stderr


words = st.sampled_from(
    ["Acme", "red", "M", "32", "Black & Decker", "black", "2.5 l", "mug", "++", "無印"]
)
cells = st.lists(words, max_size=2).map(" ".join)
TITLER = Titler(lambda plugins: Orderer(plugins=plugins), max_length=45)


@settings(derandomize=True, max_examples=120, deadline=None)
@given(st.lists(cells, min_size=5, max_size=5))
def test_no_title_is_lost_and_a_second_run_changes_nothing(tmp_path_factory, row):
    path = tmp_path_factory.getbasetemp() / "feed.csv"
    title = f"{row[0]} cup".strip() if row[0] else ""
    header = "id,item_group_id,product_type,title,brand,color,size,multipack\n"
    versions = [f"{header}1,,Cup,{title},{','.join(row[1:])}\n"]
    for _ in range(2):
        path.write_text(versions[-1], "utf-8")
        written = []
        Describer(TITLER, overwrite=True).describe(
            str(path), "csv", "utf-8", written.append
        )
        versions.append(b"".join(written).decode())
    assert versions[2] == versions[1]
    assert title in next(csv.DictReader(io.StringIO(versions[1])))["title"]
