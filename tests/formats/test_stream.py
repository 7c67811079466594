import asyncio
import random
import re
import weakref
from itertools import chain, count, islice, repeat

import pytest

from realizer_order import InputError
from realizer_order.errors import RecordError
from realizer_order.functions import shipped_orderer
from realizer_order.plugin import Language
from realizer_order.text import driver, windows
from realizer_order.text.formats import FORMATS

from .rich_text import cut, document
from .swapping import RIGHT, WRONG, Swapping, filled, swapper

every_format = pytest.mark.parametrize("format", FORMATS)
windowed = pytest.mark.parametrize("format", ["text", "markdown"])


def async_pieces(orderer, chunks, **options):
    async def tokens():
        for chunk in chunks:
            await asyncio.sleep(0)
            yield chunk

    async def collect():
        return [piece async for piece in orderer.stream(tokens(), **options)]

    return asyncio.run(collect())


def check_any_cut(orderer, format, texts, length=30, **options):
    """Ordinary and async streams take turns. Returns how many texts were really cut."""
    edited = in_pieces = 0
    options["format"] = format
    for seed in range(texts):
        chance = random.Random(seed)
        text = document(chance, format, length)
        whole, chunks = orderer.reorder(text, **options), cut(chance, text)
        if seed % 2:
            pieces = async_pieces(orderer, chunks, **options)
        else:
            pieces = list(orderer.stream(chunks, **options))
        assert "".join(pieces) == whole, repr(text)
        edited += whole != text
        in_pieces += len(pieces) > 1
    assert edited > texts / 5
    return in_pieces


@every_format
def test_any_cut_gives_what_reorder_does(quick, format):
    assert check_any_cut(quick, format, 40, length=40) > 5


@every_format
@pytest.mark.parametrize("lang", ["en", "ja"])
def test_any_cut_in_a_real_language(lang, format):
    options = {"suggest": True, "min_confidence": 0.6}
    check_any_cut(shipped_orderer(lang), format, 6, **options)


@windowed
def test_any_cut_where_windows_fill_up(quick, format, monkeypatch):
    monkeypatch.setattr(windows, "WINDOW", 200)
    assert check_any_cut(quick, format, 10, length=120) > 5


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
        ("markdown", ":::{code-block}\n\n", f"{WRONG}\n\n"),
        ("mdx", "<Steps>\n", f"    {WRONG}\n"),
        ("mdx", "<Note>\n```\n", f"{WRONG}\n"),
        ("html", "<p>", f"<b>{WRONG}</b> See <code>x</code>. "),
        ("html", "<blockquote><ul>", f"<li>{WRONG}</li>\n"),
        ("rst", "", f"- {WRONG}\n\n"),
        ("jsonl", "", f'{{"a": "{WRONG}"}}\n'),
        ("csv", "id,text\n", f'1,"{WRONG}"\r\n'),
        ("tsv", "id\ttext\n", f"1\t{WRONG}\n"),
        ("po", "", f'msgid "a"\nmsgstr "{WRONG}"\n\n'),
    ],
)
def test_a_stream_is_never_two_sentences_behind(quick, format, opening, unit):
    text = opening + unit * 12
    chunks = re.findall(".{1,3}", text, re.DOTALL)
    assert max(lags(quick, chunks, format)) < len(opening) + 2 * len(unit)
    assert "".join(quick.stream(chunks, format=format)) == quick.reorder(
        text, format=format
    )


@windowed
@pytest.mark.parametrize("opening", ["", "`", "<!-- ", "```\n"])
@pytest.mark.parametrize("unit", ["word ", "x", "\n"])
def test_no_more_than_a_window_waits(quick, format, opening, unit, monkeypatch):
    monkeypatch.setattr(windows, "WINDOW", 200)
    assert max(lags(quick, [opening, *[unit * 20] * 40], format)) <= 200


def test_a_fence_is_remembered_past_a_window(quick, monkeypatch):
    monkeypatch.setattr(windows, "WINDOW", 200)
    code = f"- ```\n  {'wooden old ' * 60}\n  wooden old\n  ```\n"
    assert quick.reorder(code + "wooden old", format="markdown") == code + "old wooden"


@pytest.mark.parametrize(
    ("format", "opening", "unit"),
    [
        ("text", "", "{}\n\n"),
        ("markdown", "", "- {}\n"),
        ("mdx", "<Note>\n", "  {}\n\n"),
        ("html", "<ul>", "<li>{}"),
        ("rst", "", "{}\n\n"),
        ("json", '{"rows": [', '{{"a": "{}"}},'),
        ("jsonl", "", '"{}"\n'),
        ("csv", "id,text\n", '1,"{}\n"\n'),
        ("tsv", "id\ttext\n", "1\t{}\n"),
        ("po", "", 'msgid "a"\nmsgstr "{}"\n'),
    ],
)
def test_an_endless_stream_keeps_nothing_of_what_has_come_out(
    quick, format, opening, unit
):
    class Chunk(str):
        """Unlike a plain string, it can be watched by a weak reference."""

    alive = weakref.WeakSet()

    def endless():
        yield opening
        for number in count():
            chunk = Chunk(unit.format(f"{WRONG} {number}"))
            alive.add(chunk)
            yield chunk

    pieces = quick.stream(endless(), format=format)
    assert "old wooden table. 30" in "".join(islice(pieces, 50))
    assert len(alive) <= 3


def test_an_edited_heading_waits_for_links(quick, monkeypatch):
    def mended(*chunks):
        return list(quick.stream(chunks, format="markdown"))

    heading = "# A wooden old table\n\n"
    assert "".join(mended(heading, "Yes. ", "No.")).startswith("# A old wooden")
    assert mended(heading, "Yes. ", "[See](#a-wooden-old-table)")[0] == heading
    monkeypatch.setattr(driver, "MAX_AFTER_HEADING", 100)
    endless = chain([heading], repeat("Yes. "))
    assert next(quick.stream(endless, format="markdown")) == heading


def test_past_the_limit_of_anchors_every_heading_stays(quick, monkeypatch):
    monkeypatch.setattr(driver, "MAX_ANCHORS", 1)
    text = "[a](#first) [b](#second)\n\n# A wooden old table"
    assert quick.reorder(text, format="markdown") == text


def test_an_async_iterable_gives_an_async_iterator(english):
    tokens = re.findall(r"\S+\s*", f"{WRONG}\n\n{WRONG}")
    assert async_pieces(english, tokens) == [f"{RIGHT}\n\n", RIGHT]


@every_format
def test_an_empty_stream_gives_nothing(quick, format):
    assert list(quick.stream(["", ""], format=format)) == []


@pytest.mark.parametrize(
    ("format", "template"),
    [
        ("json", '[{"a": "KEEP", "b": ["GOOD", "GOOD"], "c": ["KEEP", "KEEP"]}]'),
        ("csv", "Report\na;b\n" + "KEEP;GOOD\n" * 25),
    ],
)
def test_a_stream_remembers_its_fields(quick, format, template):
    pieces = list(quick.stream(filled(template, WRONG), format=format, fields=["b"]))
    assert len(pieces) > 3
    assert "".join(pieces) == filled(template, "She bought a old wooden table.")


@pytest.mark.parametrize(
    ("format", "source", "line"),
    [
        ("jsonl", '"a"\r\n\r\n"b\r\n', 3),
        ("json", "[1,\n[\n,]]", 3),
        ("json", '{"a": [1,\r\n2,\r\n3}, "b": 1}', 3),
        ("json", "[1,\n2],\n3", 2),
        ("json", "[1,\n2,\n", 3),
        ("csv", "a,b\n" * 30 + '1,"2\n"3\n4,5\n', 31),
        ("csv", "a,b\n" * 30 + '1,"2\n4,5\n', 31),
        ("csv", "a,b\n" * 30 + "1,2,3\n", 31),
        ("po", 'msgid "a"\nmsgstr "b"\n' * 2 + 'msgid "c"\nmsgid "d"\n', 6),
    ],
    ids=lambda value: str(value)[-12:],
)
def test_a_stream_names_the_faulty_line_as_reorder_does(quick, format, source, line):
    with pytest.raises(RecordError) as whole:
        quick.reorder(source, format=format)
    with pytest.raises(RecordError) as streamed:
        list(quick.stream(source, format=format))
    assert whole.value.line == streamed.value.line == line


def test_a_key_that_never_came_is_an_error_at_the_end(quick):
    pieces = quick.stream('{"a": 1}\n', format="jsonl", fields=["b"])
    assert next(pieces) == '{"a": 1}\n'
    with pytest.raises(InputError, match="no key 'b'"):
        next(pieces)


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
