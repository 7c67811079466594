"""Safe edits in Japanese text. All sentences here are model-written."""

import json
import multiprocessing
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order import Orderer, reorder
from realizer_order_ja.parsing import parse

CASES = [
    json.loads(line)
    for line in (Path(__file__).parent / "fixtures/cases.jsonl")
    .read_text("utf-8")
    .splitlines()
]
WRONG, RIGHT = "テニスを太郎はした。", "太郎はテニスをした。"


def mended(text, **options):
    return reorder(text, lang="ja", **options)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["kind"])
def test_cases(case):
    text, expected, suggest = case["text"], case["expected"], case["kind"] == "suggest"
    assert mended(text, suggest=suggest) == expected
    assert mended(text) in (text, expected)
    assert mended(expected) == expected


def test_either_backend_gives_the_second_opinion(orderer, backend):
    (edit,) = orderer.edits("傘を太郎は買った。")
    assert (edit.after, edit.source, edit.safe) == ("太郎は傘を", backend, True)
    assert edit.reason == "Usual order: writers put 「太郎は」 before 「傘を」."


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("本を、花子が読んだ。", "本を、花子が読んだ。"),
        ("手紙を 私は 書いた。", "手紙を 私は 書いた。"),
        ("5mgを医師は投与した。", "医師は5mgを投与した。"),
        ("昨日、手紙を私は書いた。", "昨日、私は手紙を書いた。"),
        ("昨日、JSON を私は読んだ。", "昨日、私は JSON を読んだ。"),
        ("API をこのツールは提供します。", "このツールは API を提供します。"),
        ("Python3 を私は使う。", "私は Python3 を使う。"),
        (
            "結果（速報）\n\n予算案を政府は決定した。",
            "結果（速報）\n\n政府は予算案を決定した。",
        ),
        ("APIをこのツールは提供します。", "このツールはAPIを提供します。"),
    ],
)
def test_commas_and_spaces_stay_sensible(text, expected):
    assert mended(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("新しい\n赤い傘を姉は\nなくした。\n", "姉は新しい\n赤い傘を\nなくした。\n"),
        ("> 新しい赤い\n> 傘を姉はなくした。", "> 姉は新しい赤い\n> 傘をなくした。"),
        ("- `x`の値をこの関数は返します。", "- この関数は`x`の値を返します。"),
        ("**赤い傘**を姉はなくした。", "姉は**赤い傘**をなくした。"),
    ],
)
def test_markdown_is_read_as_whole_sentences(text, expected):
    for line_end in "\n", "\r\n":
        written, wanted = (each.replace("\n", line_end) for each in (text, expected))
        assert mended(written, format="markdown", quotes=True) == wanted
        chunks = Orderer("ja").stream(written, format="markdown", quotes=True)
        assert "".join(chunks) == wanted


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            "前置きです。\n\n「保存」ボタンをユーザーは押します。\n",
            "前置きです。\n\nユーザーは「保存」ボタンを押します。\n",
        ),
        ("**注意**設定を管理者は変更できます。", "**注意**"),
        ("- **重要**ファイルを私は消した。", "- **重要**"),
        ("**注意：**設定を管理者は変更できます。", "**注意：**管理者は設定を"),
    ],
)
def test_how_a_markdown_paragraph_opens_is_respected(text, expected):
    result = mended(text, format="markdown")
    assert result.startswith(expected)
    assert "".join(Orderer("ja").stream(text, format="markdown")) == result


def test_a_wrapped_clause_keeps_its_phrases():
    text = "酒を飲んで運転していた\n男を警察官は逮捕した。"
    assert mended(text) == mended(text, format="markdown") == text


@pytest.mark.parametrize(
    "frame",
    [
        "・{}",
        "- {}",
        "1. {}",
        "（1）{}",
        "①{}",
        "　{}",
        "😀{}",
        "# {}",
        "件名：{}",
        "a\t{}\tb",
        "\ufeff{}\r\n",
        "概要\n{}",
        "\ud800{}\udfff",
    ],
)
def test_what_surrounds_a_sentence_stays_in_place(frame):
    assert mended(frame.format(WRONG)) == frame.format(RIGHT)


@pytest.mark.parametrize(
    "text",
    [
        "駅前の店で買った\n傘を姉はなくした。",
        "「雨だ。」と父は言った。",
        "（本を）花子が読んだ。",
        "モーニング娘。の歌を彼は聞いた。",
        "「本を花子が読んだ。」",
    ],
)
def test_a_phrase_is_never_torn_from_its_beginning(text):
    assert mended(text) == text


@pytest.mark.parametrize(
    "text",
    [
        "工場に田中が納品した部品は不良品だった。",
        "友人に母が送った荷物は重かった。",
        "駅で弟が拾った財布は空だった。",
    ],
)
def test_no_phrase_jumps_over_a_clause_that_could_take_it(text):
    assert mended(text, min_confidence=0.5, verify=False).endswith(text[-11:])


@pytest.mark.parametrize(
    "prefix", ["田中様\u3000", "2025-12-25 10:30 ", "件名 ", "INFO ", "本日 "]
)
@pytest.mark.parametrize(
    "sentence", ["報告書を田中は提出した。", "ご注文の商品を弊社は本日発送しました。"]
)
def test_a_prefix_before_a_space_stays_first(prefix, sentence):
    assert mended(prefix + sentence).startswith(prefix)


@pytest.mark.parametrize(
    "pair",
    ["【】", "《》", "〈〉", "〔〕", "〖〗", "［］", "｛｝", "＜＞", "«»", "‘’", "()"],
)
@pytest.mark.parametrize(
    "frame",
    [
        "テニスを{}太郎はした{}。",
        "テニスを{}太郎は{}した。",
        "{}テニスを{}太郎はした。",
    ],
)
def test_no_phrase_enters_or_leaves_brackets(frame, pair):
    text = frame.format(*pair)
    result = mended(text, suggest=True, quotes=True)
    assert sorted(result) == sorted(text)
    assert text[text.index(pair[0]) : text.index(pair[1]) + 1] in result


def test_quotations_can_be_edited_on_request():
    assert mended(f"「{WRONG}」", quotes=True) == f"「{RIGHT}」"


@pytest.mark.parametrize(
    "text",
    [
        "-5度を気温は記録した。",
        "▲3%を売上は記録した。",
        "A社をB社が、C社をD社が買収した。",
        "肉を太郎は、魚を花子は食べた。",
        "午前10：30に会議を太郎は開いた。",
        "Yahoo!ニュースを太郎は読んだ。",
        "モーニング娘。の曲を太郎は聴いた。",
    ],
)
def test_no_figure_name_or_pair_of_clauses_is_torn(text):
    assert Orderer("ja").reorder(text) in (
        text,
        text.replace("会議を太郎は", "太郎は会議を"),
    )


@pytest.mark.parametrize(
    "filler",
    [
        "あ" * 60_000 + "。",
        "ﷺ" * 3000 + "あ。",
        "ﷺ" * 490 + "あ。",
        "x" * 1_100_000 + "\n\n",
        "。" * 60_000,
    ],
)
def test_texts_past_sudachis_and_spacys_limits(filler):
    assert mended(WRONG + filler + WRONG) == RIGHT + filler + RIGHT


def test_many_sentences():
    assert mended(WRONG * 150) == RIGHT * 150


@pytest.mark.parametrize(
    "text",
    [
        "",
        " \n",
        "😀",
        "a wooden old table.",
        "책을 나는 읽었다.",
        "我把书读了。",
        "あ\x00あ",
    ],
)
def test_other_text_passes_through(text):
    assert mended(text) == text


PIECES = st.sampled_from(
    [WRONG, "本を", "私は", "花子が", "読んだ", "、", "。", "「", "」", " ", "\n"]
) | st.text(st.characters() | st.characters(categories=["Cs"]), max_size=3)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(st.lists(PIECES, max_size=10).map("".join))
def test_arbitrary_unicode_loses_no_character_and_settles(text):
    result = mended(text)
    assert sorted(result) == sorted(text)
    assert mended(result) == result


def test_threads_share_the_reader():
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(mended, [WRONG * 3] * 18)) == {RIGHT * 3}


def read_both_ways():
    assert mended(WRONG * 5) == RIGHT * 5
    assert len(list(parse([WRONG]))) == 1


@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_child_forked_while_a_thread_reads_does_not_hang():
    read_both_ways()
    stop = threading.Event()

    def keep_reading():
        while not stop.is_set():
            read_both_ways()

    thread = threading.Thread(target=keep_reading)
    thread.start()
    try:
        for _ in range(5):
            child = multiprocessing.get_context("fork").Process(target=read_both_ways)
            child.start()
            child.join(120)
            child.kill()
            assert child.exitcode == 0
    finally:
        stop.set()
        thread.join()


def test_fix_imports_neither_ginza_nor_spacy():
    command = ["-X", "importtime", "-m", "realizer_order", "fix", "--lang", "ja"]
    run = subprocess.run(
        [sys.executable, *command],
        input=WRONG.encode(),
        capture_output=True,
        check=True,
    )
    assert run.stdout.decode() == RIGHT
    imported = {line.split()[-1] for line in run.stderr.decode().splitlines()}
    assert "realizer_order_ja.text.reader" in imported
    assert imported.isdisjoint({"ginza", "ja_ginza", "spacy", "thinc", "torch"})


@pytest.mark.parametrize("rewrite", [False, True])
def test_the_component_needs_no_parser(rewrite):
    nlp = spacy.blank("ja")
    nlp.add_pipe("modifier_order", config={"rewrite": rewrite})
    doc = nlp(WRONG)
    assert [edit["after"] for edit in doc._.modifier_edits] == ["太郎はテニスを"]
    assert doc.text == (RIGHT if rewrite else WRONG)


def test_a_house_rule_overrules_the_reader():
    orderer = Orderer("ja", rules={"pairs": [["*を", "*は"]]})
    assert orderer.reorder(RIGHT) == orderer.reorder(WRONG) == WRONG


def test_no_edit_drops_a_line_break():
    assert mended("ログを\nFluentd は収集します。", format="markdown").count("\n") == 1
