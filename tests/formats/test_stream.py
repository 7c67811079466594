import asyncio
import random
import re
from itertools import chain, islice, repeat

import pytest

from realizer_order import InputError, Orderer
from realizer_order.errors import RecordError
from realizer_order.plugin import Language
from realizer_order.text import anchors, mender

from .rich_text import cut, rich_text
from .swapping import RIGHT, WRONG, Swapping, swapper

streamed = pytest.mark.parametrize("format", ["text", "markdown"])


def check_any_cut(orderer, format, texts, length=30, **options):
    """Also checks that the texts are fit for the test: edited, and really cut."""
    edited = in_pieces = 0
    for seed in range(texts):
        chance = random.Random(seed)
        text = rich_text(chance, length)
        whole = orderer.reorder(text, format=format, **options)
        pieces = list(orderer.stream(cut(chance, text), format=format, **options))
        assert "".join(pieces) == whole, repr(text)
        edited += whole != text
        in_pieces += len(pieces) > 1
    assert min(edited, in_pieces) > texts / 5


@streamed
def test_any_cut_gives_what_reorder_does(quick, format):
    check_any_cut(quick, format, 150)


@streamed
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_any_cut_in_a_real_language(lang, format):
    check_any_cut(Orderer(lang), format, 25, suggest=True, min_confidence=0.6)


@streamed
def test_any_cut_where_windows_fill_up(quick, format, monkeypatch):
    monkeypatch.setattr(mender, "WINDOW", 200)
    check_any_cut(quick, format, 40, length=120)


def test_a_language_that_names_no_sentence_end_is_cut_at_paragraphs():
    class Silent(Swapping):
        sentence_ends = Language.sentence_ends

    pieces = swapper(Silent()).stream("A wooden old one. Two.\r\n\r\nThree. Four.")
    assert list(pieces) == ["A old wooden one. Two.\r\n\r\n", "Three. Four."]


def lags(orderer, chunks, format):
    """Each time that a chunk is asked for, how much text has not yet come out."""
    given = taken = 0
    found = []

    def counted():
        nonlocal given
        for chunk in chunks:
            found.append(given - taken)
            given += len(chunk)
            yield chunk

    for piece in orderer.stream(counted(), format=format):
        taken += len(piece)
    return found


@pytest.mark.parametrize(
    ("format", "opening", "unit"),
    [
        ("text", "", f"{WRONG} "),
        ("text", 'He said "', f"{WRONG} "),
        ("text", "realizer-order: off\n", f"{WRONG} "),
        ("text", "", "今日テニスを太郎はした。"),
        ("markdown", "", f"**{WRONG}** See [this](a) and `that`. "),
        ("markdown", "1. Items\n", f"   - {WRONG}\n"),
        ("markdown", "> - Quoted\n", f">   {WRONG}\r\n"),
        ("markdown", "- Code\n\n  ```\n", f"  {WRONG}\n"),
        ("markdown", "| a |\n|---|\n", f"| {WRONG} |\n"),
        ("markdown", "{% highlight %}\n\n", f"{WRONG}\n\n"),
        ("jsonl", "", f'{{"a": "{WRONG}"}}\n'),
    ],
)
def test_a_stream_is_never_two_sentences_behind(quick, format, opening, unit):
    text = opening + unit * 12
    chunks = re.findall(".{1,3}", text, re.DOTALL)
    assert max(lags(quick, chunks, format)) < len(opening) + 2 * len(unit)
    assert "".join(quick.stream(chunks, format=format)) == quick.reorder(
        text, format=format
    )


@streamed
@pytest.mark.parametrize("opening", ["", "`", "<!-- ", "```\n"])
@pytest.mark.parametrize("unit", ["word ", "x", "\n"])
def test_no_more_than_a_window_waits(quick, format, opening, unit, monkeypatch):
    monkeypatch.setattr(mender, "WINDOW", 200)
    assert max(lags(quick, [opening, *[unit * 20] * 40], format)) <= 200


def test_a_fence_is_remembered_past_a_window(quick, monkeypatch):
    monkeypatch.setattr(mender, "WINDOW", 200)
    code = f"- ```\n  {'wooden old ' * 60}\n  wooden old\n  ```\n"
    assert quick.reorder(code + "wooden old", format="markdown") == code + "old wooden"


def test_an_endless_stream_is_read_lazily(english):
    pieces = english.stream(repeat(f"{WRONG}\n\n"))
    assert list(islice(pieces, 2)) == [f"{RIGHT}\n\n"] * 2


def test_an_edited_heading_waits_for_links(quick, monkeypatch):
    def mended(*chunks):
        return list(quick.stream(chunks, format="markdown"))

    heading = "# A wooden old table\n\n"
    assert "".join(mended(heading, "Yes. ", "No.")).startswith("# A old wooden")
    assert mended(heading, "Yes. ", "[See](#a-wooden-old-table)")[0] == heading
    monkeypatch.setattr(anchors, "MAX_AFTER_HEADING", 100)
    endless = chain([heading], repeat("Yes. "))
    assert next(quick.stream(endless, format="markdown")) == heading


def test_past_the_limit_of_anchors_every_heading_stays(quick, monkeypatch):
    monkeypatch.setattr(anchors, "MAX_ANCHORS", 1)
    text = "[a](#first) [b](#second)\n\n# A wooden old table"
    assert quick.reorder(text, format="markdown") == text


def test_an_async_iterable_gives_an_async_iterator(english):
    async def tokens():
        for token in re.findall(r"\S+\s*", f"{WRONG}\n\n{WRONG}"):
            await asyncio.sleep(0)
            yield token

    async def collect():
        return [piece async for piece in english.stream(tokens())]

    assert asyncio.run(collect()) == [f"{RIGHT}\n\n", RIGHT]


def test_other_formats_come_out_at_the_end(english):
    pieces = english.stream(f"a,b\n{WRONG},{WRONG}\n", format="csv", fields=["b"])
    assert list(pieces) == [f"a,b\n{WRONG},{RIGHT}\n"]
    assert list(english.stream([], format="html")) == []


def test_a_stream_of_json_lines_names_the_faulty_line_or_key(quick):
    with pytest.raises(RecordError, match="line 3"):
        list(quick.stream('"a"\r\n\r\n"b\r\n', format="jsonl"))
    with pytest.raises(InputError, match="no key 'b'"):
        list(quick.stream('{"a": 1}\n', format="jsonl", fields=["b"]))


@pytest.mark.parametrize(
    ("chunks", "options", "message"),
    [
        (None, {}, "iterable of strings"),
        ([], {"format": "yaml"}, "unknown format"),
        ([], {"min_confidence": 2}, "min_confidence"),
    ],
)
def test_bad_arguments_are_refused_at_once(quick, chunks, options, message):
    with pytest.raises(InputError, match=message):
        quick.stream(chunks, **options)


def test_a_chunk_must_be_a_string(quick):
    with pytest.raises(InputError, match="not bytes"):
        list(quick.stream(["a", b"b"]))
