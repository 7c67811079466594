import bz2
import gzip
import io
import json
import lzma
import sys
import unicodedata
from pathlib import Path

import pytest

from realizer_order import InputError
from realizer_order.io.decoding import MAX_LINE
from realizer_order.learning import shards, sources
from realizer_order.learning.counts import read_counts
from realizer_order.plugin import Example

TEXT = "A big red box.\nA big red box.\nIt is a très petit café.\n"
COUNTS = {"big red box": 2, "très petit café": 1}


def write(name, content):
    Path(name).parent.mkdir(exist_ok=True, parents=True)
    Path(name).write_bytes(content if isinstance(content, bytes) else content.encode())
    return name


def conllu(*sentences):
    return "".join(
        "".join(
            f"{at}\t{word}" + "\t_" * 8 + "\n"
            for at, word in enumerate(sentence.split(), 1)
        )
        + "\n"
        for sentence in sentences
    )


def jsonl(*records):
    return "".join(f"{json.dumps(record)}\n" for record in records)


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.txt", TEXT),
        ("no-suffix", TEXT),
        ("a.txt", unicodedata.normalize("NFD", TEXT).replace(" ", "\xa0")),
        (
            "a.jsonl",
            jsonl(
                {"text": "A big\xa0red box. " * 2},
                {"modifiers": ["tre\u0300s ", "petit"], "head": " café"},
            ),
        ),
        ("a.txt", "\ufeff" + TEXT.replace("\n", "\r\n")),
        ("a.txt", TEXT.replace("\n", "\r").rstrip()),
        ("a.txt.gz", gzip.compress(TEXT.encode())),
        ("a.txt.bz2", bz2.compress(TEXT.encode())),
        ("A.TXT.XZ", lzma.compress(TEXT.encode())),
        (
            "a.csv",
            'id,text\n1,"Yes, a big red box.\n\nA big red box."\n\n2,\n,\n3,A très petit café\n',
        ),
        (
            "a.csv",
            "\ufeffStock list\r\n\r\nid; Text \r\n1;Yes, a big red box. A big red box\r\n2;A très petit café;",
        ),
        (
            "a.tsv.gz",
            gzip.compress(("text\tid\n" + TEXT.replace("\n", "\t1\n")).encode()),
        ),
        (
            "a.tsv",
            "id\tnote\ttext\n1\t\tA big red box. A big red box.\n2\t\tA très petit café\n",
        ),
        ("a.tsv", "text\n" + TEXT.replace("It is", "Yes, it is")),
        ("a.csv", "text\n" + TEXT.replace("It is", "Yes | so, it is")),
        (
            "a.tsv",
            'text\tid\n"Hi." A big red box.\t1\n"A big red box.\t2\nA très petit café\t3"\n',
        ),
        ("a.jsonl", jsonl({"text": TEXT}, {"text": None}) + "\n"),
        (
            "a.jsonl",
            jsonl(
                {"text": "A big red box. " * 2},
                {"modifiers": ["très", "petit"], "head": "café", "id": 1},
            ),
        ),
        (
            "a.conllu",
            conllu("A big red box", "A big red box")
            + "# text = A très petit café.\n"
            + conllu("Other"),
        ),
    ],
    ids=lambda value: value[:12] if isinstance(value, str) else "packed",
)
def test_every_form_of_a_text_gives_the_same_counts(count, name, content):
    assert count(write(name, content)) == COUNTS


def test_standard_input_is_read_in_any_format_and_left_open(count, monkeypatch):
    monkeypatch.setattr(
        sys, "stdin", io.TextIOWrapper(io.BytesIO(jsonl({"body": TEXT}).encode()))
    )
    assert count("-", format="jsonl", column="body") == COUNTS
    assert not sys.stdin.closed


@pytest.mark.parametrize("encoding", ["utf-16", "cp1252"])
def test_another_encoding_must_be_named(count, encoding):
    write("a.txt", TEXT.encode(encoding))
    assert count("a.txt", encoding=encoding) == COUNTS
    with pytest.raises(
        InputError,
        match=rf"a.txt, line {3 if encoding == 'cp1252' else 1}: .*--encoding",
    ):
        count("a.txt")


def test_a_folder_gives_each_known_file_once_and_tells_what_it_skips(count, caplog):
    write("house/a.txt", "A big red box.")
    write("house/deep/b.csv", "text\nA big red box.\nA très petit café\n")
    for name in "house/.hidden.txt", "house/.git/c.txt", "house/logo.png":
        write(name, "A never seen thing.")
    assert count(["house", Path("house/a.txt")]) == COUNTS
    assert "skipped 1 of the files in house, such as logo.png" in caplog.text


def test_counts_written_into_the_folder_are_not_counted_again(count):
    write("a.txt", TEXT)
    assert count(".") == count(".") == COUNTS


def test_an_order_row_keeps_its_context_and_ignores_other_keys(train):
    train(
        write(
            "a.jsonl",
            jsonl({"modifiers": ["x", "y"], "context": "Hi.", "labels": "JJ NN"}),
        ),
        counts="a.counts",
    )
    assert read_counts("a.counts", "toy") == {Example(("x", "y"), None, "Hi."): 1}


def test_a_treebank_without_a_reader_is_spelt_out(count):
    rest = "\t_" * 7
    words = ["1\tA", "2-3\tdel", "2\tde", "3\tel", "3.1\tghost", "4\tred"]
    write(
        "a.conllu",
        "".join(f"{word}{rest}\t_\n" for word in words)
        + f"5\tbo{rest}\tSpaceAfter=No\n6\tx{rest}\t_\n",
    )
    assert count("a.conllu") == {"del red box": 1}


def test_a_reader_gets_whole_sentences_and_its_lines_are_the_files(
    count, small_batches
):
    sentences = ["big red box"] * 20
    assert count(
        write("a.conllu", conllu(*sentences).replace("\n", " \n")), lang="treed"
    ) == {"big red box": 20}
    with pytest.raises(InputError, match=r"^a.conllu, line 82: a broken word"):
        count(write("a.conllu", conllu(*sentences, "big broken box")), lang="treed")


def test_a_docbin_gives_its_annotations_or_else_its_text(count, monkeypatch):
    from spacy.tokens import Doc, DocBin
    from spacy.vocab import Vocab

    doc = Doc(
        Vocab(),
        ["A", "Big", "red", "box"],
        [True, True, True, False],
        tags=["DT", "JJ", "JJ", "NN"],
    )
    DocBin(docs=[doc, doc]).to_disk("a.spacy")
    assert count("a.spacy", lang="treed") == {"big red box": 2}
    assert count("a.spacy") == {"Big red box": 2}
    monkeypatch.setattr(shards, "MAX_DOCBIN", 100)
    with pytest.raises(InputError, match=r"a.spacy unpacks to more than the limit"):
        count("a.spacy")
    monkeypatch.setattr(sources, "MAX_WHOLE_FILE", 100)
    with pytest.raises(InputError, match=r"a.spacy is over the limit"):
        count("a.spacy")


GOOD_ROWS = jsonl({"modifiers": ["big", "red"]}) * 30


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.jsonl", GOOD_ROWS + '{"text": ', "line 31: malformed JSON"),
        ("a.jsonl", GOOD_ROWS + "[" * 100_000, "line 31: malformed JSON"),
        ("a.jsonl", GOOD_ROWS + "[1]", "line 31: each line must hold a JSON object"),
        (
            "a.jsonl",
            '{"body": "x"}',
            r"line 1: no key 'text', 'modifiers', 'attributes' or 'title' among \['body'\]",
        ),
        ("a.jsonl", '\n{"text": 3}', "line 2: 'text' must be a string"),
        ("a.jsonl", '{"modifiers": "big red"}', "line 1: modifiers must be a list"),
        ("a.jsonl", '{"modifiers": ["big", " "]}', "line 1: modifier 1 is blank"),
        ("a.jsonl", '{"modifiers": ["big", "\\ud800"]}', "line 1: .* lone surrogate"),
        ("a.jsonl", jsonl({"modifiers": ["a"] * 65}), "line 1: too many modifiers"),
        (
            "a.csv",
            "id,body\n1,x\n",
            r"line 1: no column 'text' among \['id', 'body'\].*--column",
        ),
        ("a.csv", "text,Text\nx,y\n", "line 1: 2 columns are named"),
        (
            "a.csv",
            'Title\nid,text\n1,"x\ny"\n2,big, red\n',
            "line 5: the row has 3 fields, but the header has 2",
        ),
        ("a.xlsx", b"PK", "save its sheet as CSV"),
        ("a.csv", 'id,text\n1,x\n2,"never closed\n3,y\n', "line 3: malformed CSV"),
        ("a.conllu", conllu("A box") * 9 + "1 A _ _\n", "line 28: a CoNLL-U word has"),
        (
            "a.knp",
            "# S-ID:1\n* -1D\n箱 はこ\nEOS\n",
            "the language 'toy' has no reader for the format knp",
        ),
        (
            "a.txt",
            b"text\n\x00\x01",
            "line 2: a NUL character, so this is not utf-8 text",
        ),
        ("a.txt.gz", gzip.compress(TEXT.encode())[:-9], "Compressed file ended"),
        ("a.txt.xz", TEXT, "format not supported"),
        ("a.spacy", TEXT, "is no spaCy DocBin"),
        ("a.counts", TEXT, "is no counts file"),
        ("a.counts", "", "is no counts file"),
    ],
    ids=lambda value: value[-20:] if isinstance(value, str) else "bytes",
)
def test_a_malformed_record_is_reported_with_its_file_and_line(
    train, small_batches, name, content, message
):
    with pytest.raises(InputError, match=f"{name}.*{message}"):
        train([write("good.txt", TEXT), write(name, content)], "model")
    assert not Path("model").exists()


@pytest.mark.parametrize(
    ("name", "unit"),
    [("a.jsonl", "x"), ("a.knp", "x" * 999 + "\n")],
    ids=["line", "sentence"],
)
def test_a_record_past_the_limit_is_refused(count, name, unit):
    with pytest.raises(InputError, match=r"line 1: .*limit .* 10,000,000 characters"):
        count(write(name, unit * (MAX_LINE // len(unit) + 1)))


def test_a_long_cell_is_ordinary_input(count):
    assert count(write("a.csv", "text\n" + "A big red box. " * 20_000)) == {
        "big red box": 20_000
    }


@pytest.mark.parametrize(
    ("inputs", "options", "message"),
    [
        ("missing.txt", {}, "cannot read missing.txt: No such file"),
        ("Some text, not a path. " * 99, {}, "cannot read Some text"),
        ([], {}, "one or more paths"),
        (None, {}, "one or more paths"),
        ("a.txt", {"format": "xml"}, "unknown format 'xml': choose from text"),
        ("a.txt", {"encoding": "zip"}, "unknown encoding"),
        ("a.txt", {"lang": "de"}, "no installed plugin reads text"),
        ("a.txt", {"jobs": 0}, "jobs must be"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_bad_arguments(count, inputs, options, message):
    write("a.txt", TEXT)
    with pytest.raises(InputError, match=message):
        count(inputs, **options)
