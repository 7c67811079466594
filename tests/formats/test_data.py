import csv
import io
import json
import re
import shutil
import subprocess

import polib
import pytest

from realizer_order import InputError, reorder
from realizer_order.errors import RecordError
from realizer_order.plugin import Piece
from realizer_order.records.po import language_of
from realizer_order.text.formats import FORMATS, format_of

from .swapping import RIGHT, WRONG, Swapping, filled, swapper

PO = """\
# KEEP
msgid ""
msgstr ""
"Content-Type: text/plain; charset=UTF-8\\n"
"X-Remark: KEEP\\n"

#: a.py:1
msgctxt "KEEP"
msgid "KEEP"
msgstr "GOOD"

msgid "One. KEEP"
msgid_plural "KEEP"
msgstr[0] "He said \\"KEEP\\"\\n\\nGOOD"
msgstr[1] ""
"It costs %d. "
"GOOD"

#~ msgid "Old"
#~ msgstr "KEEP"
"""
SAMPLES = [
    ("text", 'GOOD\n\n"KEEP"\n'),
    ("markdown", "# Title\n\n* GOOD  `KEEP`\n"),
    ("mdx", "<Note a={1}>\n    GOOD\n</Note>\n"),
    ("html", "<P CLASS=a >GOOD &amp; more</p >\n"),
    ("rst", "Title\n=====\n\nGOOD  ``KEEP``\n"),
    ("json", '{ "KEEP" : [1.0E+2, null, {"a":"GOOD"}],\n\t"b": "\\u00e9\\/. GOOD" }\n'),
    ("json", '"He said \\"KEEP\\" \\ud83d\\ude00.\\nGOOD"'),
    ("json", '[ // KEEP\n"```\\nKEEP\\n```\\n<p title=\\"KEEP\\">GOOD</p>"]'),
    ("json", '{"a": ["GOOD", ",]", /* KEEP */ ],\n}'),
    ("jsonl", '{"KEEP": "GOOD"}\n\n["He said \\"Look.", "GOOD"]\n'),
    ("csv", 'id,KEEP\n1,GOOD\n\n2,"GOOD"\n3,"He said ""KEEP"",\nthen left. GOOD"\n4\n'),
    ("csv", 'id;KEEP;price\n1;"GOOD";1,50\n2;Yes, sir. GOOD;2,50\n'),
    ("csv", "sep=;\nid;KEEP\n1;GOOD"),
    ("csv", "KEEP,,\n\nid,KEEP,note\n1,GOOD,\n"),
    ("csv", 'KEEP\nYes, sir. GOOD\n"No, sir. GOOD"\nGOOD\n'),
    ("csv", 'id, KEEP\n1, GOOD\n2, "GOOD"\n'),
    ("tsv", 'id\tKEEP\n"Big" one\tGOOD\n5" nail\t"GOOD"\n'),
    ("csv", "text\nGOOD | More\n"),
    ("csv", "text\nGOOD | More\nGOOD | Less\nGOOD; so\n"),
    ("csv", "text\nGOOD|More\nGOOD|Less\n"),
    ("csv", "ID,Variant SKU,productSlug,key features\nKEEP,KEEP,KEEP,GOOD\n"),
    (
        "json",
        '{"id": "KEEP", "$ref": "KEEP", "tag_ids": ["KEEP"], "keys": {"a": "GOOD"}}',
    ),
    ("po", PO),
]


def test_every_format_has_a_sample():
    assert {format for format, _ in SAMPLES} == set(FORMATS)


@pytest.mark.parametrize(("mark", "newline"), [("", "\n"), ("\ufeff", "\r\n")])
@pytest.mark.parametrize(("format", "template"), SAMPLES)
def test_a_file_differs_only_at_its_edits(mend, format, template, mark, newline):
    template = mark + template.replace("\n", newline)
    clean = filled(template, RIGHT)
    assert mend(format, clean) == clean
    assert mend(format, filled(template, WRONG)) == clean


@pytest.mark.parametrize("format", FORMATS)
def test_an_empty_file_has_no_edits(mend, format):
    assert mend(format, "") == ""
    assert mend(format, " \n") == " \n"


@pytest.mark.parametrize(
    "template",
    ["{}.jpg", "img/{}.PNG", "C:\\Shop\\{}\\1", "/srv/{}", "=LOOKUP({})"],
)
def test_file_names_paths_and_formulas_are_no_prose(mend, template):
    name = template.format("Copy of a wooden old table")
    mended = mend("json", json.dumps([name, WRONG]))
    assert json.loads(mended) == [name, RIGHT]


def test_a_phrase_runs_over_the_strings_of_a_po_message(mend):
    source = 'msgid "a"\nmsgstr ""\n"It is a wooden "\n"o"\n"ld table."\n'
    mended = mend("po", source)
    assert polib.pofile(mended)[0].msgstr == "It is an old wooden table."
    assert mended.count("\n") == source.count("\n")


def test_quotes_opens_no_key_header_or_msgid_to_edits(mend):
    templates = {
        "po": 'msgid "KEEP"\nmsgstr "He said \\"GOOD\\""',
        "json": '{"KEEP": "He said \\"GOOD\\""}',
        "csv": 'id,"KEEP"\n1,"He said ""GOOD"""',
    }
    for format, template in templates.items():
        mended = mend(format, filled(template, WRONG), quotes=True)
        assert mended == filled(template, RIGHT)


def test_escapes_move_with_their_words(quick):
    source = json.dumps(['今日"A"とテニスを太郎はした。'])
    mended = quick.reorder(source, format="json", quotes=True)
    assert mended == json.dumps(['今日太郎は"A"とテニスをした。'])


@pytest.mark.parametrize(
    "template",
    [
        'msgid\n"KEEP"\nmsgstr\n\n"GOOD"\n',
        'msgid "KEEP" msgstr "GOOD" msgid "b" msgstr"" "GOOD" # KEEP\n',
        'msgid "a"\nmsgid_plural "KEEP"\nmsgstr [0] "GOOD"\nmsgstr[ 1 ]\n"GOOD"',
        'domain "shop"\nmsgid "a"\nmsgstr "Yes\\\n. GOOD"\n',
        '# realizer-order: ignore-next-line\nmsgid "msgstr" msgstr "KEEP"\nmsgid "b" msgstr "GOOD"',
    ],
)
def test_po_is_read_as_gettext_takes_it(mend, template, tmp_path):
    source = filled(template, WRONG)
    assert mend("po", source) == filled(template, RIGHT)
    if shutil.which("msgfmt"):
        subprocess.run(["msgfmt", "-"], input=source.encode(), cwd=tmp_path, check=True)


@pytest.mark.parametrize(
    ("source", "lang"),
    [
        ('msgid ""\nmsgstr ""\n"Language-Team: de\\n"\n"Language: ja\\n"\n', "ja"),
        ('# x\nmsgid "" msgstr "Language: pt_BR\\n"\nmsgid "cut of', "pt"),
        ('msgid ""\nmsgstr "Language: \\nX: y\\n"', None),
        ('msgid "a"\nmsgstr "Language: ja"', None),
        ("no catalogue", None),
    ],
)
def test_the_header_of_a_po_file_names_its_language(source, lang):
    assert language_of(source) == lang


def test_no_edit_makes_a_formula_of_a_cell():
    class Signed(Swapping):
        fault = re.compile(r"(wooden) (\+old)")

    reorder = swapper(Signed()).reorder
    table = "text\nwooden +old\nan wooden +old\n"
    assert reorder(table, format="csv") == "text\nwooden +old\nan +old wooden\n"


class Inserting(Swapping):
    def mend(self, passage, group, indices):
        first, second = group.spans
        return [Piece(*second), Piece(first[1], first[1], ", 、"), Piece(*first)]


def test_new_characters_are_escaped_as_the_format_needs():
    reorder, expected = swapper(Inserting()).reorder, "old, 、wooden"
    assert reorder('"wooden old"', format="json") == json.dumps(expected)
    catalogue = reorder('msgid "a"\nmsgstr "wooden old"', format="po")
    assert polib.pofile(catalogue)[0].msgstr == expected
    table = reorder('a,b\n"wooden old",wooden old', format="csv")
    assert list(csv.reader(io.StringIO(table)))[1] == [expected, "wooden old"]


@pytest.mark.parametrize(
    ("format", "template", "fields"),
    [
        (
            "json",
            '{"a": "KEEP", "b": ["GOOD", {"c": "GOOD"}], "d": {"b": "GOOD"}}',
            ["b"],
        ),
        (
            "json",
            '{"b": "KEEP", "d": [{"a": "KEEP", "b": "GOOD"}], "e": "KEEP"}',
            ["d.b"],
        ),
        ("json", '{"a.b": "GOOD", "caf\\u00e9": "GOOD", "b": "KEEP"}', ["a.b", "café"]),
        ("jsonl", '{"a": "KEEP"}\n{"a": "KEEP", "b": "GOOD"}', ["b"]),
        ("csv", "Report\na; Body ;c\nKEEP;GOOD;GOOD", ["c", "body"]),
        ("csv", "body\nYes, sir. GOOD\nNo, sir. GOOD", ["body"]),
        ("tsv", "a\tb\nKEEP\tGOOD", ("b",)),
        ("csv", "id,Long_Text,sku\nGOOD,GOOD,KEEP", ["id", "long text"]),
        ("json", '{"sku": "GOOD", "a": {"id": "KEEP", "b": "GOOD"}}', ["a", "sku"]),
    ],
)
def test_only_the_named_fields_are_mended(format, template, fields):
    mended = reorder(filled(template, WRONG), format=format, fields=fields)
    assert mended == filled(template, RIGHT)


@pytest.mark.parametrize(
    ("format", "source", "fields", "message"),
    [
        ("json", '{"a": "b"}', ["a", "b"], "no key 'b'.*'a'"),
        ("jsonl", '{"a": 1}\n{"c": 1}', ["b"], "no key 'b'.*'a', 'c'"),
        ("csv", "a;c\n1;2", ["b"], "no column 'b' among .'a', 'c'"),
        ("csv", "a,A\n1,2", ["a"], "2 columns are named 'a'"),
        ("markdown", "", ["a"], "markdown has no fields"),
        ("json", "{}", "a", "list of names"),
        ("json", "{}", [1], "list of names"),
        ("yaml", "", None, "unknown format 'yaml'"),
    ],
)
def test_a_field_that_cannot_be_found_is_an_error(
    quick, format, source, fields, message
):
    with pytest.raises(InputError, match=message):
        quick.edits(source, format=format, fields=fields)


@pytest.mark.parametrize(
    ("format", "source", "line", "message"),
    [
        ("json", '{\r\n"a": 1,\r\n"b" 2}', 3, "malformed JSON"),
        ("json", '[\n"a', 2, "Unterminated string$"),
        ("json", '{"a": 1}\n{"a": 2}', 2, "Extra data"),
        ("json", "[" * 100_000, 1, "nested too deeply"),
        ("jsonl", '{"a": 1}\r\n\r\n{"a":\r\n1}', 3, "malformed JSON"),
        ("csv", 'a,b\n1,2\n3,"x\n4,y\n', 3, "not closed"),
        ("csv", 'a,b\n1,"x\ny"\n2,x,y\n', 4, "3 fields, but the header has 2"),
        ("po", 'msgid "a"\nmsgstr "b\n', 2, "quoted string"),
        ("po", 'msgid "a"\nmsgid "b"\n', 2, "msgid cannot follow msgid"),
        ("po", '\nmsgid "a"\n', 2, "no msgstr"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_malformed_file_is_refused_with_its_line(
    quick, format, source, line, message
):
    with pytest.raises(RecordError, match=message) as refusal:
        quick.edits(source, format=format)
    assert refusal.value.line == line


def test_protected_spans_are_offsets_in_the_file(quick):
    source = '["\\n wooden old", "wooden old"]'
    edits = quick.edits(source, format="json", protected=[(6, 7)])
    assert [(edit.start, edit.before) for edit in edits] == [(19, "wooden old")]


@pytest.mark.parametrize(
    ("name", "format"),
    [
        ("docs/A.MD", "markdown"),
        ("notes.v2.txt", "text"),
        ("page.html.j2", "html"),
        ("a.md.jsonl", "jsonl"),
        ("fr.po", "po"),
        ("data.json.j2", None),
        ("a.md.bak", None),
        ("main.py", None),
        ("a.md/README", None),
    ],
)
def test_a_name_shows_its_format(name, format):
    assert format_of(name) == format
