"""`describe`. House rules fix the order, so that no test depends on a model."""

import gzip
import io
import json
from pathlib import Path

import pytest

from realizer_order import Orderer
from realizer_order.corpus.columns import Columns
from realizer_order.corpus.sources import Source
from realizer_order.describing import run as describing
from realizer_order.describing.describer import Describer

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


def test_the_columns_that_were_read_are_told(describe):
    table = (
        "sku,Product Type,imageUrl,brand,active,size\n1,box,x,Acme,yes,+8\n2,,x,,,\n"
    )
    result = describe("--format", "csv", input=table + "3,box,x,,no,+8\n")
    assert result.stdout.splitlines()[1].endswith(",Acme +8 box")
    told, headless, formula = result.stderr.splitlines()
    assert told == (
        "wrote 'phrase' in 2 rows, "
        "from the head 'Product Type' and the attributes 'brand', 'size'"
    )
    assert "left 1 row alone for want of a head" in headless
    assert "in 1 row the new cell starts with" in formula


def test_dates_links_and_prices_are_left_out_unless_named(describe):
    table = (
        "type,a,b,c,d,size\nbox,2026-01-15 10:00,31/1/2026,https://x.example,$5,big\n"
    )
    assert describe("--format", "csv", input=table).stdout.endswith(",big box\n")
    assert describe("--format", "csv", "-a", "d", input=table).stdout.endswith(
        ",$5 box\n"
    )


def test_named_columns_are_all_that_is_read(describe):
    table = "what,organic,brand,size\negg,Yes,Acme,big\negg,no,Acme,big\n"
    arguments = "--format csv --head WHAT -a organic -a brand --determiner a --column x"
    lines = describe(*arguments.split(), input=table).stdout.splitlines()
    cells = [line.split(",")[-1] for line in lines]
    assert cells == ["x", "an Acme organic egg", "an Acme egg"]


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
        ("a.csv", "what,size\nbox,big\n", "", "no column such as 'product' in 'what,size'"),
        ("a.csv", TABLE, "--head kind", "no column 'kind'"),
        ("a.csv", TABLE, "-a colour", "no column 'colour' among ['product', 'material', 'brand']"),
        ("a.csv", TABLE + "box,a,b,c\n", "", "a.csv, line 3: the row has 4 fields"),
        ("a.csv", TABLE + 'box,"oak\n', "", "line 3: malformed CSV"),
        ("a.csv", "product,size\n,big\n", "", "no row of a.csv has a head"),
        ("a.csv", TABLE, "--style poem", "unknown style 'poem'"),
        ("a.csv", TABLE, "--fill --overwrite", "one of --fill and --overwrite"),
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
    describe_all = describing.describe

    def and_append(*arguments):
        describe_all(*arguments)
        Path("a.csv").write_text(TABLE + "box,,\n")

    monkeypatch.setattr(describing, "describe", and_append)
    assert "changed while it was read" in describe("a.csv", "-o", "./a.csv").stderr
    assert Path("a.csv").read_text() == TABLE + "box,,\n"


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
    describer = Describer(Orderer(backend="evidence"), Columns("phrase"))
    read_so_far = []
    describing.describe(
        Source(None, "jsonl", None),
        "utf-8",
        describer,
        lambda data: read_so_far.append(stream.tell()),
    )
    ahead = [read - row * len(line) for row, read in enumerate(read_so_far)]
    assert len(ahead) == 1000 and max(ahead) < 100_000


@pytest.mark.parametrize("name", ["Notes", "Remarks", "memo"])
def test_a_column_of_remarks_is_no_attribute(describe, name):
    Path("a.csv").write_text(f"product,material,{name}\ntable,oak,checked\n")
    assert describe("a.csv").stdout.splitlines()[1] == "table,oak,checked,oak table"
