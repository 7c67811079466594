"""Every format on the shipped models: odd characters, damage, size, and streams."""

import csv
import io
import json
import random

import pytest

from realizer_order import InputError, Orderer
from realizer_order.text.formats import DATA_FORMATS, FORMATS

from .noise import ROUNDS, content, noisy

SENTENCES = {
    "en": ("She bought a wooden old table.", "She bought an old wooden table."),
    "ja": ("テニスを太郎はした。", "太郎はテニスをした。"),
}
#: S stands for a sentence.
TEMPLATES = {
    "text": "S\n\nS\n",
    "markdown": "# Notes\n\n- S `code` [link](/a)\n\n> quoted\n\nS\n",
    "mdx": "import A from './a'\n\n<A b={1}>\n  S\n</A>\n\nS\n",
    "html": "<h1>Notes</h1><p class='a'>S</p><pre>a &lt; b</pre><li>S",
    "rst": "Notes\n=====\n\nS ``code``\n\n.. note::\n\n   S\n",
    "json": '{"a": ["S", 1], "b": {"c": "S"}}\n',
    "jsonl": '{"a": "S"}\n{"a": "S", "b": null}\n',
    "csv": 'id,text\n1,"S"\n2,S\n',
    "tsv": "id\ttext\n1\tS\n2\tS\n",
    "po": 'msgid "a"\nmsgstr "S"\n\nmsgid "b"\nmsgstr ""\n"S"\n',
}
formats = pytest.mark.parametrize("format", FORMATS)


@pytest.fixture(scope="module", params=SENTENCES)
def orderer(request):
    return Orderer(request.param)


@pytest.fixture(scope="module")
def english():
    return Orderer()


def chunks_of(text, rng):
    cuts = sorted(rng.choices(range(len(text) + 1), k=6))
    return [text[a:b] for a, b in zip([0, *cuts], [*cuts, None], strict=True)]


@formats
def test_a_noisy_file_keeps_its_characters_and_streams_alike(orderer, format):
    clean = TEMPLATES[format].replace("S", SENTENCES[orderer.lang][0])
    rng, changed = random.Random(0), 0
    for _ in range(ROUNDS * (40 if orderer.lang == "en" else 10)):
        text = noisy(clean, rng, 3)
        pieces = orderer.stream(chunks_of(text, rng), format=format)
        try:
            once = orderer.reorder(text, format=format)
        except InputError:
            # Only a data file can be malformed.
            assert format in DATA_FORMATS, ascii(text)
            with pytest.raises(InputError):
                list(pieces)
            continue
        changed += once != text
        assert content(once) == content(text), ascii(text)
        assert "".join(pieces) == once, ascii(text)
        assert orderer.edits(once, format=format) == [], ascii(text)
    assert changed


@pytest.mark.parametrize("ascii_only", [True, False])
def test_a_string_of_json_is_mended_as_markdown_is(orderer, ascii_only):
    rng = random.Random(1)
    texts = [noisy(SENTENCES[orderer.lang][0], rng) for _ in range(20 * ROUNDS)]
    source = json.dumps(texts, ensure_ascii=ascii_only)
    mended = json.loads(orderer.reorder(source, format="json"))
    assert mended != texts
    for text, found in zip(texts, mended, strict=True):
        assert found in (text, orderer.reorder(text, format="markdown")), ascii(text)


@pytest.mark.parametrize(("format", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_a_cell_is_mended_as_markdown_is(orderer, format, delimiter):
    rng, source = random.Random(2), io.StringIO(newline="")
    texts = [noisy(SENTENCES[orderer.lang][0], rng) for _ in range(20 * ROUNDS)]
    csv.writer(source, delimiter=delimiter).writerows(
        [("id", "text"), *enumerate(texts)]
    )
    mended = io.StringIO(orderer.reorder(source.getvalue(), format=format), newline="")
    cells = [row["text"] for row in csv.DictReader(mended, delimiter=delimiter)]
    assert cells != texts
    for text, found in zip(texts, cells, strict=True):
        assert found in (text, orderer.reorder(text, format="markdown")), ascii(text)


@pytest.mark.parametrize(
    ("format", "opening", "closing"),
    [
        ("markdown", "> ", ""),
        ("markdown", "- ", ""),
        ("markdown", "[", "]"),
        ("markdown", "*a ", " a*"),
        ("mdx", "<A>", "</A>"),
        ("mdx", "{", "}"),
        ("html", "<div>", "</div>"),
        ("html", "<b>", ""),
        ("rst", "- ", ""),
        ("rst", "`a ", ""),
    ],
)
def test_markup_nested_past_any_limit_is_no_error(english, format, opening, closing):
    wrong, right = SENTENCES["en"]
    deep = "\n\n" + opening * 3_000 + "x" + closing * 3_000 + "\n"
    assert english.reorder(wrong + deep, format=format) == right + deep


def test_deep_json_is_mended_or_refused(english):
    wrong, right = ("[" * 5_000 + json.dumps(s) + "]" * 5_000 for s in SENTENCES["en"])
    try:
        assert english.reorder(wrong, format="json") == right
    except InputError as error:
        assert "deep" in str(error)


def test_a_cell_whose_lines_run_past_the_limit_is_refused(english):
    lines = ("a" * 100_000 + "\n") * 102
    with pytest.raises(InputError, match="line 2"):
        english.reorder(f'text\n"{lines}"\n', format="csv")


@pytest.mark.parametrize("format", ["text", "markdown"])
def test_a_stream_goes_on_after_a_sentence_that_never_ends(english, format):
    wrong, right = SENTENCES["en"]
    endless = ["and so on " * 100] * 150
    mended = "".join(english.stream([*endless, "\n\n", wrong], format=format))
    assert mended == "".join([*endless, "\n\n", right])
