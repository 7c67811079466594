import shutil
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples"

OUTPUTS = {
    "with_pyrealb.py": [
        "She bought an old wooden table.",
        "A big red box.",
        "the red big box",
        "She bought a wooden old table.",
    ],
    "with_simplenlg.py": [
        "Mary buys a wooden old table.",
        "Mary buys an old wooden table.",
    ],
    "with_jinja.py": [
        "<h1>An old wooden table</h1>",
        "<p>Tags: large, French</p>",
        '<p title="red big box">It comes in a big red box.</p>',
    ],
    "with_spacy.py": [
        "She bought an old wooden table. [('a wooden old', 'an old wooden')]",
        "It came in a big red box. []",
    ],
    "language_model_stream.py": [
        "She bought an old wooden table. It came in a **big red** box.",
        "",
        "```",
        "print(a wooden old table)",
        "```",
    ],
    "own_plugin_manager.py": ["wooden red big box", "big red wooden box"],
    "from_node.mjs": [
        "big red wooden",
        "refused: modifiers must be a list of strings",
        "an old wooden table",
        "Good news 🎉! She bought an old wooden table. Run `a red big box` to see it.",
        "a wooden old -> an old wooden",
    ],
    "house_rules.py": [
        "an Acme 14-inch black laptop",
        "red hot deal",
        "14-inch < black  1.000  rules: a constraint fixes this pair",
    ],
    "product_descriptions.py": [
        "A large antique French oak table.",
        "An elegant Italian leather jacket.",
        "A lovely blue porcelain teapot.",
        "An old dark red Persian wool rug.",
        "A new stainless steel kettle.",
        "An umbrella.",
    ],
    "german.py": [
        "ein alter hölzerner Tisch",
        "Sie kaufte einen großen roten Ball, keinen „roten großen Ball“.",
    ],
}


def test_no_example_is_left_out():
    names = {path.name for path in EXAMPLES.iterdir() if path.suffix in (".py", ".mjs")}
    assert names == {*OUTPUTS, "japanese_sports_reports.py"}


@pytest.mark.parametrize("name", OUTPUTS)
def test_output(name, run):
    interpreter = sys.executable if name.endswith(".py") else shutil.which("node")
    if interpreter is None:
        pytest.skip("Node.js is not installed")
    assert run(interpreter, EXAMPLES / name) == OUTPUTS[name]


def test_japanese_reports_say_each_phrase_once_and_begin_with_the_winner(run):
    """The phrases of time, place and score have several natural orders."""
    expected = [
        ("青葉FCは", "港ユナイテッドに", "12日", "仙台市の県立競技場で", "3対1で"),
        ("北山クラブは", "若葉SCに", "13日", "2対0で"),
        ("川辺FCは", "南町SCに", "市民公園で", "1対0で"),
    ]
    reports = run(sys.executable, EXAMPLES / "japanese_sports_reports.py")
    assert "シュートを18本放って" in reports[0] and "5位から3位に" in reports[0]
    assert "伸ばしたため、" in reports[0]
    for report, phrases in zip(reports, expected, strict=True):
        sentence = report.partition("。")[0].replace("、", "")
        assert sentence == "".join(sorted(phrases, key=sentence.index)) + "勝った"
        assert sentence.startswith(phrases[0])


@pytest.mark.parametrize("delimiter", ",;\t")
def test_products_as_a_spreadsheet_saves_them(run, tmp_path, delimiter):
    content = 'Material, Product ,Age\r\n"wooden",table , old,\r\n,,\r\n\r\n'.replace(
        ",", delimiter
    )
    (tmp_path / "p.csv").write_bytes(content.encode("utf-8-sig"))
    assert run(sys.executable, EXAMPLES / "product_descriptions.py", "p.csv") == [
        "An old wooden table."
    ]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("name,age\ntable,old\n", "one must be product"),
        ("product,age\ntable,old,red\n", "line 2"),
    ],
)
def test_a_malformed_product_file_is_refused(run, tmp_path, content, message):
    (tmp_path / "p.csv").write_text(content)
    (error,) = run(
        sys.executable, EXAMPLES / "product_descriptions.py", "p.csv", status=1
    )
    assert message in error
