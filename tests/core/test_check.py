"""No edit changes more than the order, whatever a language asks for."""

import json
import re
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order import Orderer, reorder
from realizer_order.plugin import Group, Passage, Piece, Proposal, Request

from .toy import Toy, toy

BRACKETS = ["()", "[]", "（）", "「」", "『』", "【】", "《》", "〈〉", "〔〕", "［］"]
UNNAMED = [
    "%s",
    "%d",
    "%lu",
    "%u",
    "%5.2f",
    "%-10s",
    "%@",
    "%zx",
    "{}",
    "{:>5}",
    "{!r}",
]
NAMED = ["{user}", "{0}", "%(name)s", "%1$s", "%2", "$name", "${item}", "{{ n }}"]
WORDS = ["red ", "Box ", "a ", "42 ", "本を", "姉は", "に", "、", "! "]
PLACEHOLDER = re.compile("|".join(map(re.escape, UNNAMED + NAMED)))


class Reckless(Toy):
    """Is sure of whatever pieces it is given, for the whole text."""

    quotation_marks = ()

    def __init__(self, pieces_for):
        self.pieces_for = pieces_for

    def read(self, text, doc=None):
        if len(text) > 2:
            pieces = self.pieces_for(text)
            proposal = Proposal(
                order=(1, 0), log_odds=9, backend_weight=0, pieces=pieces
            )
            spans = (0, 1), (1, 2)
            group = Group(
                request=Request(("b", "a")), spans=spans, proposals=[proposal]
            )
            yield Passage(start=0, text=text, groups=[group])


def enclosed(text):
    """The letters inside each pair of brackets."""
    inside = (re.findall(f"\\{a}([^\\{b}]*)\\{b}", text) for a, b in BRACKETS)
    return Counter("".join(sorted(re.findall(r"\w", x))) for xs in inside for x in xs)


units = st.one_of(
    st.sampled_from(WORDS),
    st.sampled_from(UNNAMED + NAMED).map(lambda placeholder: placeholder + "を"),
    st.tuples(st.sampled_from(BRACKETS), st.sampled_from(WORDS)).map(
        lambda pair: f"{pair[0][0]}{pair[1]}{pair[1]}{pair[0][1]}"
    ),
)


@settings(max_examples=600, deadline=None, derandomize=True)
@given(
    st.lists(units, min_size=2, max_size=6).map("".join),
    st.lists(st.floats(0, 1), min_size=3, max_size=3).map(sorted),
    st.sampled_from([None, None, None, "", "x"]),
    st.sampled_from(["text", "json"]),
)
def test_words_brackets_and_placeholders_survive_any_edit(text, cuts, new, format):
    def swap(prose):
        start, middle, end = (round(cut * len(prose)) for cut in cuts)
        return [Piece(middle, end), Piece(start, middle, new)]

    orderer = toy(language=Reckless(swap))
    if format == "json":
        mended = json.loads(
            orderer.reorder(json.dumps(text), format=format, verify=False)
        )
    else:
        mended = orderer.reorder(text, verify=False)

    def words(text):
        return Counter(re.findall(r"[a-z0-9]+|[^\s、]", text.lower()))

    def unnamed(text):
        return [each for each in PLACEHOLDER.findall(text) if each in UNNAMED]

    assert words(mended) == words(text)
    assert enclosed(mended) == enclosed(text)
    assert Counter(PLACEHOLDER.findall(mended)) == Counter(PLACEHOLDER.findall(text))
    assert unnamed(mended) == unnamed(text)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("本を【姉】は", "【姉】は本を"),
        ("本を{user}は", "{user}は本を"),
        ("本を%sは", "%sは本を"),
        ("%1$sを%2$sは", "%2$sは%1$sを"),
        ("%sを%dは", "%sを%dは"),
        ("{}を{:d}は", "{}を{:d}は"),
    ],
)
def test_a_plain_swap_passes(text, expected):
    def swap(prose):
        return [Piece(2, len(prose)), Piece(0, 2)]

    assert toy(language=Reckless(swap)).reorder(text, verify=False) == expected


@pytest.mark.parametrize("pair", BRACKETS)
def test_japanese_keeps_its_brackets(pair):
    text = f"テニスを{pair[0]}太郎はした{pair[1]}。"
    assert reorder(text, lang="ja", suggest=True, quotes=True) == text


@pytest.mark.parametrize("format", ["text", "markdown", "po"])
@pytest.mark.parametrize(
    ("first", "second"), [("%s", "%s"), ("{}", "{}"), ("%lu", "%u"), ("`%s`", "`%d`")]
)
def test_japanese_keeps_unnamed_placeholders_in_order(format, first, second):
    text = f"ファイル{first}をユーザー{second}は削除しました。"
    text = f'msgid "a"\nmsgstr "{text}"\n' if format == "po" else text
    assert reorder(text, lang="ja", format=format, suggest=True) == text


def test_a_japanese_placeholder_is_one_word_and_moves_with_its_phrase():
    ja = Orderer("ja")
    text = "%d件のメッセージをあなたは受信しました。"
    assert ja.reorder(text, suggest=True) == "あなたは%d件のメッセージを受信しました。"
    value = '["ファイルを{user}さんは削除しました。"]'
    mended = '["{user}さんはファイルを削除しました。"]'
    assert ja.reorder(value, format="json", suggest=True) == mended


@pytest.mark.parametrize(
    "document",
    [
        '{"default": "red big box", "red big box": {"price": 1}}',
        '{"red big box": {"price": 1}, "default": ["red big box"]}',
    ],
)
@pytest.mark.parametrize("format", ["json", "jsonl"])
def test_a_value_that_is_a_key_stays(document, format):
    assert reorder(document, format=format) == document
    assert "".join(Orderer().stream(document, format=format)) == document
    unreferenced = document.replace('"red big box":', '"other":')
    assert "big red box" in "".join(Orderer().stream(unreferenced, format=format))
