import io
import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order.io.decoding import tidy
from realizer_order.learning.paragraphs import MAX_PARAGRAPH, paragraphs

PROSE = (
    "The shop on the corner sold her an old wooden table and six well-made oak chairs, which she carried home one "
    "at a time through the narrow wet streets of the town. Nobody offered to help, though a tall young man watched "
    "from the top of the long stone staircase that leads to the church."
)


def read(text):
    return list(paragraphs(io.StringIO(text)))


@pytest.mark.parametrize("indent", ["", "    "])
def test_wrapped_prose_is_joined_again_at_any_width(indent):
    for width in range(40, 121):
        wrapped = textwrap.fill(
            PROSE, width, initial_indent=indent, subsequent_indent=indent
        )
        found = read(f"A title\n\n{wrapped}\n\n{wrapped}\n")
        assert " ".join(found) == f"A title {PROSE} {PROSE}"
        assert found[0] == "A title"
        assert all(paragraph.endswith(".") for paragraph in found[1:]), width


def test_a_long_wrapped_block_is_cut_only_after_sentences():
    assert all(
        paragraph.endswith(".")
        for paragraph in read(textwrap.fill(f"{PROSE} " * 30, 72) + "\n")
    )


def test_a_heading_is_not_joined_to_wrapped_prose():
    assert (
        read("Wooden furniture\n" + textwrap.fill(PROSE, 60))[0] == "Wooden furniture"
    )


@pytest.mark.parametrize(
    "text",
    [
        "太郎は駅前で買った傘を、昨日の夕方に電車の中に置き忘れてしまったので、今朝は濡れながら学校へ行った。",
        "나는 어제 시장에서 크고 빨간 상자를 하나 사서 집으로 천천히 걸어 돌아왔다.",
    ],
)
def test_spaces_come_back_only_in_a_script_that_has_them(text):
    assert read("\n".join(textwrap.wrap(text, 20))) == [text]


@pytest.mark.parametrize(
    "lines",
    [
        ["wooden small box"] * 5,
        [
            "she bought a wooden small box for the hall",
            "he painted a wooden small box in the shed",
        ]
        * 3,
        ["No. 5 is a wooden small box for the kitchen"] * 5,
        [
            "a red bus",
            "a man in a long black coat waits at the bus stop.",
            "two small dogs",
            "a cat on a mat",
        ],
        [PROSE.rstrip(".")] * 3,
    ],
)
def test_a_list_stays_a_line_each(lines):
    assert read("\n".join(lines)) == lines


@pytest.mark.parametrize("unit", ["A big red box. ", "太郎はテニスをした。", "word "])
def test_a_huge_line_is_cut_between_sentences_or_words(unit):
    text = unit * 7_001
    found = list(paragraphs(text[at : at + 999] for at in range(0, len(text), 999)))
    assert max(map(len, found)) <= MAX_PARAGRAPH
    assert sum(paragraph.count(unit.strip()) for paragraph in found) == 7_001


@settings(derandomize=True, max_examples=150, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            ["\n", "\n\n", " ", ".", "-", "語", "\x0c", "word " * 9, "x" * 6_000]
        )
        | st.text()
    )
)
def test_nothing_but_white_space_changes(parts):
    text = "".join(parts)
    found = read(text)
    assert "".join("".join(found).split()) == "".join(tidy(text).split())
    assert all(
        0 < len(paragraph) <= MAX_PARAGRAPH and "\n" not in paragraph
        for paragraph in found
    )
