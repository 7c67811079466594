"""Record rows and catalogues as input."""

import json
from pathlib import Path

import pytest
from toy_language import Plugin, Toy, learn

from realizer_order import InputError, evaluate, hookimpl
from realizer_order.catalogues.titles import Title
from realizer_order.learning.counts import read_counts
from realizer_order.plugin import Backend, Example, PairScores

ACME = Example(
    ("Acme", "oak"), "table", kinds=("brand", "material"), before=2, style="title"
)


def jsonl(*rows):
    return "".join(f"{json.dumps(row)}\n" for row in rows)


@pytest.fixture
def examples(train):
    def read(name, content, **options):
        Path(name).write_bytes(content.encode())
        train(name, counts="out.counts", **options)
        return read_counts("out.counts", "toy")

    return read


def test_a_record_row_keeps_its_kinds_and_drops_what_is_missing(examples):
    attributes = {"size": 12, "x": None, "y": " ", "colour": ["red", "blue"]}
    row = {"attributes": attributes, "head": "rug", "context": "Hi.", "id": 1}
    assert examples("a.jsonl", jsonl(row)) == {
        Example(("12", "red"), "rug", "Hi.", kinds=("size", "colour")): 1
    }


def test_a_row_with_text_or_modifiers_is_read_as_before(examples):
    others = {"attributes": {"a": "x", "b": "y"}, "title": "x y"}
    rows = {"text": "A big red box."}, {"modifiers": ["big", "red"], "head": "box"}
    content = jsonl(*(row | others for row in rows))
    assert examples("a.jsonl", content) == {Example(("big", "red"), "box"): 2}
    table = "title,size,text\nbig x,big,A big red box.\n"
    assert examples("a.csv", table) == {Example(("big", "red"), "box"): 1}


def test_the_language_spells_a_rows_commas(examples, monkeypatch):
    def labels(self, modifiers, commas):
        return "".join(",-"[not comma] for comma in commas)

    monkeypatch.setattr(Toy, "comma_labels", labels)
    rows = jsonl(
        {"modifiers": ["a", "b"], "commas": [True, False]}, {"modifiers": ["c"]}
    )
    assert {example.labels for example in examples("a.jsonl", rows)} == {",-", ""}


@pytest.mark.parametrize(
    ("name", "content", "options"),
    [
        ("a.csv", "title,product,material,brand\nACME Oak Table,table,oak,Acme\n", {}),
        (
            "a.tsv",
            "\ufeffStock\r\n\r\nid\tTitle\tprice\tmaterial\tbrand\tType\tcolour\r\n"
            "2\t2 Acme 9 Oak Tables\t9\toak\tAcme\ttable\tN/A\r\n\t\t\r\n",
            {},
        ),
        (
            "a.csv",
            "name;what;brand;material;age\nAcme old oak table;table;Acme;oak;old\n",
            {"title": "Name", "head": "what", "attributes": ["material", "BRAND"]},
        ),
        ("a.jsonl", jsonl({"title": "Acme oak table", "material": "oak", "brand": "Acme", "new": True}), {}),
        (
            "a.jsonl",
            "\n" + jsonl({"title": "Acme oak table", "attributes": {"material": ["elm", "oak"], "brand": "Acme"}}),
            {},
        ),
        (
            "a.jsonl",
            jsonl({"n": "Acme oak table", "material": "oak", "brand": "Acme", "seller": {"id": 1}}),
            {"title": "n", "attributes": ["brand", "material"]},
        ),
    ],
)  # fmt: skip
def test_every_form_of_a_catalogue_gives_the_same_example(
    examples, name, content, options
):
    assert examples(name, content, **options) == {ACME: 1}


@pytest.mark.parametrize(
    ("title", "head", "values", "expected"),
    [
        ("Tailored Oak Table", "table", "red|oak", ["oak table"]),
        ("Black & Decker Cordless Black Drill", "drill", "black|cordless|Black & Decker",
         ["Black & Decker cordless black drill"]),
        ("Black & Decker Drill", "drill", "black|Black & Decker", ["Black & Decker drill"]),
        ("Men's 2.5 L Flask", "flask", "S|5|L|mens", ["mens L flask"]),
        ("GUM™ 500ML 65-Inch Café Mug", "mug", "65 inch|500 ml|Gum|CAFE\u0301",
         ["Gum 500 ml 65 inch CAFE\u0301 mug"]),
        ("Coffee Oak Coffee Table", "coffee table", "oak|coffee", ["coffee oak coffee table"]),
        ("Acme Oak Table, Brown (Large)", "table", "large|brown|oak|Acme",
         ["Acme oak table brown large"]),
        ("Acme Oak Dining Table - Brown", None, "brown|oak|Acme",
         ["Acme oak Dining Table brown"]),
        ("Acme 60, Oak (New) Brown", None, "oak|Acme|brown", ["Acme oak brown None"]),
        ("Acme Slim Jeans W32 L34", None, "34|32|Acme", ["Acme Slim Jeans 32 34"]),
        ("Acme Maxi Dress Navy Size M", "Dresses", "Medium|navy|Acme", ["Acme Dresses navy Medium"]),
        ("Acme Oak", None, "oak|Acme", ["Acme oak None"]),
        ("無印の赤いコットンシャツ", "シャツ", "ｺｯﾄﾝ|赤い|無印", ["無印 赤い ｺｯﾄﾝ シャツ"]),
    ],
)  # fmt: skip
def test_values_are_found_as_whole_words_on_each_side_of_the_head(
    title, head, values, expected
):
    attributes = {f"kind of {value}": [value] for value in values.split("|")}
    found = Title(title, head, attributes).example()
    words = list(found.modifiers)
    words.insert(len(words) if found.before is None else found.before, str(found.head))
    assert [" ".join(words)] == expected
    assert found.kinds == tuple(f"kind of {m}" for m in found.modifiers)


def test_a_row_may_say_how_many_modifiers_precede_the_head(examples):
    record = {"brand": None, "colour": "red", "size": "M"}
    rows = (
        {"modifiers": ["rouge"], "before": 0},
        {"attributes": record, "before": 2, "style": "title"},
    )
    assert examples("a.jsonl", jsonl(*rows)) == {
        Example(("rouge",), before=0): 1,
        Example(("red", "M"), kinds=("colour", "size"), before=1, style="title"): 1,
    }


@pytest.mark.parametrize(
    ("places_head", "expected"),
    [
        (True, {("Acme", "oak", "brown"): 2}),
        (False, {("Acme", "oak"): None, ("brown",): None}),
    ],
)
def test_only_a_backend_that_places_the_head_is_given_whole_titles(
    train, places_head, expected
):
    given = {}

    def note(training):
        given.update(
            {example.modifiers: example.before for example in training.examples}
        )
        return learn(training)

    Path("a.csv").write_text(
        'title,brand,material,colour\n"Acme Oak Table, Brown",Acme,oak,brown\n'
    )
    train("a.csv", "model", plugins=[Plugin(train=note, places_head=places_head)])
    assert given == expected


@pytest.mark.parametrize(
    ("name", "content", "options", "message"),
    [
        ("a.csv", "name,brand\nx,y\n", {}, "no column 'text' among .*--title"),
        ("a.csv", "name,brand\nx,y\n", {"head": "name"}, "no column 'title' among"),
        ("a.csv", "title,a\nx,y\n", {"attributes": ["b"]}, r"no column 'b' among \['title', 'a'\]"),
        ("a.csv", "title,size,Size\nx,y,z\n", {}, "line 1: 2 columns are named 'size'"),
        ("a.csv", "title,brand\nOak table,Acme\n", {}, "no value .* is found in the titles, such as 'Oak table'"),
        ("a.csv", "title\nOak table\n", {}, "no value .*--column"),
        ("a.jsonl", jsonl({"name": "x"}), {"title": "titel"}, r"no column 'titel' among \['name'\]"),
        ("a.jsonl", jsonl({"title": "x y", "a": "x"}, {"title": "x", "size": {"w": 1}}), {},
         "line 2: 'size' is a nested mapping"),
        ("a.jsonl", jsonl({"attributes": {"size": {"w": 1}}}), {}, "line 1: .*'size' is a nested mapping"),
        ("a.jsonl", jsonl({"attributes": ["x"]}), {}, "line 1: attributes must be an object"),
        ("a.jsonl", jsonl({"modifiers": ["x"], "commas": [True, False]}), {}, "line 1: commas must be"),
        ("a.jsonl", jsonl({"modifiers": ["x"], "before": 2}), {}, "line 1: before must be a whole number from 0 to 1"),
        ("a.jsonl", jsonl({"modifiers": ["x"], "before": True}), {}, "line 1: before must be"),
        ("a.txt", "title,a\n", {"title": "title"}, "read as plain text.*--format"),
        ("a.csv", "title,a\n", {"title": "title", "column": "a"}, "one of the two"),
        ("a.csv", "title,a\n", {"attributes": "a"}, "must be a list"),
    ],
)  # fmt: skip
def test_bad_input_gets_its_cause(examples, name, content, options, message):
    with pytest.raises(InputError, match=message):
        examples(name, content, **options)
    assert not Path("out.counts").exists()


def test_rows_without_a_title_are_counted_in_a_warning(examples, caplog):
    table = "title,brand,material\nAcme oak table,Acme,oak\n,Acme,elm\n"
    assert examples("a.csv", table) == {ACME: 1}
    assert "skipped 1 of the 2 rows in a.csv" in caplog.text


def test_a_catalogues_first_row_may_lack_its_title(examples):
    row = {"attributes": {"material": "oak", "brand": "Acme"}}
    assert examples("a.jsonl", jsonl(row, row | {"title": "Acme oak table"})) == {
        ACME: 1
    }


def test_evaluate_keeps_each_kind_with_its_value():
    class BrandFirst:
        def score(self, requests):
            return [
                PairScores([0.99 if r.kinds[0] == "brand" else 0.01]) for r in requests
            ]

        @hookimpl
        def order_backends(self):
            return [Backend(name="kinds", load=lambda lang, model: self)]

    rows = [{"attributes": {"brand": f"b{n}", "size": n}} for n in range(20)]
    Path("a.jsonl").write_text(jsonl(*rows))
    result = evaluate(
        "a.jsonl", lang="toy", backend="kinds", plugins=[Plugin(), BrandFirst()]
    )
    assert (result.phrases, result.complete_agreement.value) == (20, 1)
    assert result.tradeoff[0].mended == 1


def test_a_link_that_leads_to_itself_is_told(train):
    Path("loop").symlink_to("loop")
    Path("a.txt").write_text("A big red box.")
    with pytest.raises(InputError, match="cannot read loop"):
        train("loop", "model")
    with pytest.raises(InputError, match="cannot write loop"):
        train("a.txt", "loop")
