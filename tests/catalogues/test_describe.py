"""`describe`. House rules fix the order, so that no test depends on a model."""

import csv
import gzip
import io
import json
import os
import subprocess
import sys
import time
from importlib.resources import files
from pathlib import Path

import pytest

from realizer_order import Orderer
from realizer_order.catalogues.describing import Describer
from realizer_order.catalogues.titling import Titler
from realizer_order.learning.counts import read_counts

TABLE = "product,material,brand\ntable,oak,Acme\n"


@pytest.fixture
def describe(run):
    Path("house.toml").write_text('pairs = [["brand", "size", "organic", "material"]]')

    def describe(*arguments, **options):
        fixed = ["--style", "plain", "--rules", "house.toml", "--backend", "evidence"]
        return run("describe", *fixed, *arguments, **options)

    return describe


# «Text» is only in the output.
@pytest.mark.parametrize(
    ("name", "marked", "encoding"),
    [
        ("a.csv", "product,material,brand«,phrase»\ntable,oak,Acme«,Acme oak table»\n", "utf-8"),
        ("a.csv", '\ufeffStock\r\n\r\nid; Product ;price;size«;phrase»\r\n007;"box";1,50; 2.50«;2.50 box»', "utf-8"),
        ("a.csv", '\ufefftype,size«,phrase»\rbox,"12"" wide"«,"12"" wide box"»\r', "utf-8-sig"),
        ("a.csv", 'type«,phrase»\n«"»box, big«","box, big"»\n', "utf-8"),
        ("a.csv", "type,size«,phrase»\nbox,N/A«,box»\n", "utf-8-sig"),
        ("a.csv", '"type","notes"«,"phrase"»\n"box","a\r\nb"«,"box"»\n', "utf-8"),
        ("a.csv", "type,size,notes«,phrase»\nbox«,,,box»\n\n,,«,»\n,big,«,»\nbox,,«,box»,,\n", "utf-8"),
        ("a.tsv", 'type\tsize\tnotes«\tphrase»\nTV\t65"\t"new«\t65" TV»\n', "utf-8"),
        ("a.tsv", "\ufefftype\tmaterial«\tphrase»\r\nbox\tpapier-mâché«\tpapier-mâché box»\r\n", "utf-16"),
        ("a.csv", "type,material«,phrase»\nbox,café«,café box»\n", "cp1252"),
        ("a.jsonl", '{"id":1e3,"type":"box","size":2.50,"new":true«,"phrase":"2.50 box"»}\r\n\n', "utf-8"),
        ("a.jsonl", '\ufeff{ "head": "caf\\u00e9", "attributes": {"brand": "Acme"}«, "phrase": "Acme caf\\u00e9"» } \n{"size": 1}', "utf-8"),
    ],
)  # fmt: skip
def test_only_the_new_cells_differ(describe, name, marked, encoding):
    codec = {"utf-8-sig": "utf-8", "utf-16": "utf-16-be"}.get(encoding, encoding)
    pieces = marked.replace("»", "«").split("«")
    Path(name).write_bytes("".join(pieces[::2]).encode(codec))
    result = describe(name, "--encoding", encoding)
    assert (result.exit_code, result.stdout_bytes) == (0, "".join(pieces).encode(codec))


def test_a_character_with_two_codes_keeps_its_own(describe):
    Path("a.csv").write_bytes(b"type,notes\nbox,\xfb\xfc\n")
    result = describe("a.csv", "--encoding", "cp932")
    assert result.stdout_bytes == b"type,notes,phrase\nbox,\xfb\xfc,box\n"


def cells(result):
    assert result.exit_code == 0, result.stderr
    return [row[-1] for row in csv.reader(io.StringIO(result.stdout))][1:]


def test_the_columns_that_were_read_are_told(describe):
    table = "sku,Product Type,imageUrl,brand,empty,size\n1,box,x,Acme,,+8\n2,,x,,,\n"
    result = describe("--format", "csv", input=table + "3,box,x,,,+8\n")
    assert cells(result) == ["Acme +8 box", "", "'+8 box"]
    told, passed, formula, headless = result.stderr.splitlines()
    assert told == (
        "wrote 'phrase' in 2 rows, "
        "from the head 'Product Type' and the attributes 'brand', 'size'"
    )
    assert passed == "passed over the columns 'sku', 'imageUrl': -a adds one"
    assert "put an apostrophe in front in 1 row" in formula
    assert "left 1 row alone for want of a head" in headless


PRIVATE = (
    "product,brand,material,supplier,supplier email,margin,wholesale\n"
    "table,Acme,oak,Shenzhen Ltd,bob@example.invalid,42%,12.50\n"
)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("", "Acme oak table"),
        ("-a margin", "Acme oak 42% table"),
        ("-a margin -a brand", "Acme 42% table"),
        ("-a margin --no-guess", "42% table"),
    ],
)
def test_a_private_column_is_said_only_when_it_is_named(describe, flags, words):
    (phrase,) = cells(describe("--format", "csv", *flags.split(), input=PRIVATE))
    assert set(phrase.replace(",", "").split()) == set(words.split())


def test_a_column_that_the_rules_name_is_an_attribute(describe):
    Path("house.toml").write_text('pairs = [["brand", "Leg_Style", "material"]]')
    table = "product,material,leg style,brand,bay\ntable,oak,hairpin,Acme,north\n"
    assert cells(describe("--format", "csv", input=table)) == ["Acme hairpin oak table"]


@pytest.mark.parametrize("value", ["+8", "-20°C", "=1+1", "@home"])
def test_a_cell_stays_text_unless_a_program_is_to_read_it(describe, value):
    table = f"type,size\nbox,{value}\n"
    assert cells(describe("--format", "csv", input=table)) == [f"'{value} box"]
    bare = describe("--format", "csv", "--no-escape", input=table)
    assert cells(bare) == [f"{value} box"]
    row = describe(
        "--format", "jsonl", input=json.dumps({"type": "box", "size": value})
    )
    assert json.loads(row.stdout)["phrase"] == f"{value} box"


def test_train_reads_back_what_describe_wrote(describe, run):
    Path("a.csv").write_text("type,size,material\nsword,'+8,steel\n")
    assert describe("a.csv", "--column", "title", "--in-place").exit_code == 0
    assert Path("a.csv").read_text().endswith(",'+8 steel sword\n")
    assert run("train", "a.csv", "--counts", "a.counts").exit_code == 0
    (example,) = read_counts("a.counts", "en")
    assert (example.modifiers, example.head) == (("+8", "steel"), "sword")


@pytest.mark.parametrize(
    "value",
    ["#REF!", "#N/A", "#DIV/0!", "#NAME?", "#WERT!", "#####", "Err:502", "3 Jan 2026", "03-Jan", "Jan-26",
     "January 3, 2026", "2026-01-15 10:00", "31/1/2026", "01/03/26", "https://x.example", "bob@example.invalid", "$5"],
)  # fmt: skip
def test_a_cell_that_is_broken_or_no_attribute_is_left_out_and_named(describe, value):
    table = f'type,size,material,added\nbox,"{value}",oak,3 Jan 2026\n'
    result = describe("--format", "csv", input=table)
    assert cells(result) == ["oak box"]
    assert f"{value!r} in line 2, column 'size'" in result.stderr


@pytest.mark.parametrize("value", ["#2", "10/12/14", "3 Marine", "1/2", "2 Decor"])
def test_a_value_that_only_looks_like_a_date_or_an_error_is_said(describe, value):
    assert cells(describe("--format", "csv", input=f"type,size\nbox,{value}\n")) == [
        f"{value} box"
    ]


def test_a_named_column_may_hold_a_price_but_no_broken_cell(describe):
    table = "type,d\nbox,$5\nbox,#REF!\n#REF!,$5\n"
    result = describe("--format", "csv", "-a", "d", input=table)
    assert cells(result) == ["$5 box", "box", ""]


def test_named_columns_are_all_that_is_read(describe):
    table = "what,organic,brand,size\negg,Yes,Acme,big\negg,no,Acme,big\n"
    arguments = "--format csv --head WHAT -a organic -a brand --determiner a --column x"
    result = describe(*arguments.split(), input=table)
    assert cells(result) == ["an Acme organic egg", "an Acme egg"]


def test_another_script_stops_the_run_only_if_it_is_the_catalogues(describe):
    table = "type,brand,material\nbox,無印良品,oak\n箱,無印良品,木\ncup,Acme,\n"
    result = describe("--format", "csv", input=table)
    assert cells(result) == ["無印良品 oak box", "", "Acme cup"]
    assert "left 1 row alone, such as line 3" in result.stderr
    japanese = describe("--format", "csv", input="type,material\n箱,木\n")
    assert japanese.exit_code == 2 and "is the language really 'en'" in japanese.stderr


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("house.toml", "both an input and an output"),
        ("my.model", "both an input and an output"),
        ("./a.csv", "give --in-place"),
        ("out.xlsx", "ends in .csv"),
        ("out.jsonl.gz", "ends in .csv"),
        ("out.tsv", "ends in .csv"),
    ],
)
def test_an_output_is_no_input_and_has_the_catalogues_format(describe, output, cause):
    Path("a.csv").write_text(TABLE)
    Path("my.model").write_text("a model")
    before = {path: path.read_bytes() for path in Path().iterdir()}
    result = describe("a.csv", "--model", "my.model", "-o", output)
    assert result.exit_code == 2 and cause in result.stderr
    assert {path: path.read_bytes() for path in Path().iterdir()} == before


def test_a_plot_replaces_no_input(run):
    Path("rules.svg").write_text("first = []")
    result = run("evaluate", "--rules", "rules.svg", "--plot", "rules.svg", input="x")
    assert result.exit_code == 2 and "both an input and an output" in result.stderr


def test_a_model_tells_its_language(run):
    model = files("realizer_order_data") / "ja-maxent.model"
    row = json.dumps({"modifiers": ["太郎は", "テニスを"], "head": "した"})
    scored = run("evaluate", "--model", model, "--format", "jsonl", "--json", input=row)
    assert json.loads(scored.stdout)["lang"] == "ja"
    counted = run(
        "train",
        "--model",
        model,
        "--format",
        "jsonl",
        "--counts",
        "a.counts",
        input=row,
    )
    assert counted.exit_code == 0 and len(read_counts("a.counts", "ja")) == 1
    table = run(
        "describe", "--model", model, "--format", "csv", input="商品,色\n箱,赤い\n"
    )
    assert cells(table) == ["赤い箱"]


@pytest.mark.parametrize(
    ("name", "content", "flag", "expected"),
    [
        ("a.csv", 'Phrase,type\n"old",box\n,cup\nold,\n', "--overwrite", 'Phrase,type\n"box",box\ncup,cup\nold,\n'),
        ("a.csv", "type,x,phrase\nbox,,old\ncup\n", "--fill", "type,x,phrase\nbox,,old\ncup,,cup\n"),
        ("a.jsonl", '{"x": "}\\"", "phrase" : {"phrase": 1} , "type": "box"}\n', "--overwrite",
         '{"x": "}\\"", "phrase" : "box" , "type": "box"}\n'),
        ("a.jsonl", '{"phrase":"old","type":"box"}\n{"phrase":null,"type":"cup"}\n', "--fill",
         '{"phrase":"old","type":"box"}\n{"phrase":"cup","type":"cup"}\n'),
        ("a.jsonl", '{"type":"box","attributes":{"phrase":"old"},"id":1}\n', "--overwrite",
         '{"type":"box","attributes":{"phrase":"box"},"id":1}\n'),
    ],
)  # fmt: skip
def test_a_column_that_exists_is_written_only_when_asked(
    describe, name, content, flag, expected
):
    Path(name).write_text(content)
    refused = describe(name, "--in-place")
    assert refused.exit_code == 2 and "--overwrite" in refused.stderr
    assert Path(name).read_text() == content
    assert (
        describe(name, "--in-place", flag, "-a", "type", "--head", "type").exit_code
        == 0
    )
    assert Path(name).read_text() == expected


@pytest.mark.parametrize(
    ("name", "content", "arguments", "cause"),
    [
        ("a.csv", "what,size\nbox,big\n", "", "no column such as 'product' among ['what', 'size']"),
        ("a.csv", TABLE, "--head kind", "no column 'kind'"),
        ("a.csv", TABLE, "-a colour", "no column 'colour' among ['product', 'material', 'brand']"),
        ("a.csv", TABLE + "box,a,b,c\n", "", "a.csv, line 3: the row has 4 fields"),
        ("a.csv", TABLE + 'box,"oak\n', "", "line 3: malformed CSV"),
        ("a.csv", "product,size\n,big\n", "", "no row of a.csv has a head"),
        ("a.csv", TABLE, "--style poem", "unknown style 'poem'"),
        ("a.csv", TABLE, "--fill --overwrite", "one of --fill and --overwrite"),
        ("a.xlsx", TABLE, "", "save its sheet as CSV"),
        ("a.txt", TABLE, "", "give the format of a.txt (--format)"),
        ("a.jsonl", '{"type": "box"}\n{"type": "box", "size": {"w": 1}}', "", "line 2: 'size' is a nested mapping"),
        ("a.jsonl", '{"type": "box", "size": 1}\n', "-a sise", "no column 'sise' among"),
        ("a.jsonl", '[{"type": "box"}]', "", "must hold a JSON object"),
    ],
)  # fmt: skip
def test_a_failure_names_its_cause_and_loses_nothing(
    describe, name, content, arguments, cause
):
    Path(name).write_text(content)
    Path("out").write_text("precious")
    for target in (["--in-place"], ["-o", "out"]):
        result = describe(name, *target, *arguments.split())
        assert result.exit_code == 2 and cause in result.stderr
    assert (Path(name).read_text(), Path("out").read_text()) == (content, "precious")
    assert {path.name for path in Path().iterdir()} == {name, "out", "house.toml"}


def test_a_file_that_grows_meanwhile_is_left_as_it_is(describe, monkeypatch):
    Path("a.csv").write_text(TABLE)
    describe_all = Describer.describe

    def and_append(*arguments):
        done = describe_all(*arguments)
        Path("a.csv").write_text(TABLE + "box,,\n")
        return done

    monkeypatch.setattr(Describer, "describe", and_append)
    assert "changed while it was read" in describe("a.csv", "--in-place").stderr
    assert Path("a.csv").read_text() == TABLE + "box,,\n"


@pytest.mark.skipif(os.name != "posix", reason="needs SIGTERM")
def test_sigterm_leaves_no_draft(run):
    command = [sys.executable, "-m", "realizer_order", "describe", "--format", "csv"]
    with subprocess.Popen([*command, "-o", "out.csv"], stdin=subprocess.PIPE) as child:
        while not list(Path().glob(".*.part")):
            assert child.poll() is None
            time.sleep(0.05)
        child.terminate()
        assert child.wait() != 0
    assert not list(Path().iterdir())


def test_a_copy_is_as_private_as_its_catalogue(describe):
    Path("a.csv").write_text(TABLE)
    Path("a.csv").chmod(0o600)
    assert describe("a.csv", "-o", "out.csv").exit_code == 0
    assert Path("out.csv").stat().st_mode & 0o077 == 0


def test_other_hard_links_are_told_of(describe):
    Path("a.csv").write_text(TABLE)
    Path("b.csv").hardlink_to("a.csv")
    assert "other hard links" in describe("a.csv", "--in-place").stderr
    assert Path("b.csv").read_text() == TABLE != Path("a.csv").read_text()


def test_a_compressed_catalogue_stays_compressed(describe):
    Path("a.csv.gz").write_bytes(gzip.compress(TABLE.encode()))
    assert describe("a.csv.gz", "--in-place").exit_code == 0
    assert gzip.decompress(Path("a.csv.gz").read_bytes()).endswith(b",Acme oak table\n")


def test_rows_come_out_before_the_input_ends(monkeypatch):
    line = json.dumps({"type": "box", "notes": "x" * 1000}) + "\n"
    stream = io.BytesIO(line.encode() * 1000)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(stream))
    describer = Describer(Titler(lambda plugins: Orderer(backend="evidence")))
    read_so_far = []
    describer.describe(
        "-",
        "jsonl",
        "utf-8",
        lambda data: read_so_far.append(stream.tell()),
    )
    ahead = [read - row * len(line) for row, read in enumerate(read_so_far)]
    assert len(ahead) >= 1000 and max(ahead) < 200_000


@pytest.mark.parametrize("name", ["Notes", "Remarks", "memo"])
def test_a_column_of_remarks_is_no_attribute(describe, name):
    Path("a.csv").write_text(f"product,material,{name}\ntable,oak,checked\n")
    assert describe("a.csv").stdout.splitlines()[1] == "table,oak,checked,oak table"
