import json
from concurrent.futures import ThreadPoolExecutor
from itertools import accumulate
from math import comb
from pathlib import Path

import pytest
import spacy
from hypothesis import given, settings
from hypothesis import strategies as st
from spacy.tokens import Doc, DocBin

from realizer_order import Orderer, reorder
from realizer_order.plugin import Backend, Example, PairScores, hookimpl
from realizer_order_ja.bunsetsu import Bunsetsu, Tree
from realizer_order_ja.language import Japanese
from realizer_order_ja.text.attachments import repaired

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
def test_cases(orderer, case):
    assert orderer.reorder(case["text"]) == case["expected"]
    assert orderer.reorder(case["expected"]) == case["expected"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("本を、花子が読んだ。", "花子が、本を読んだ。"),
        ("手紙を私は、駅で書いた。", "私は、駅で手紙を書いた。"),
        ("昨日、手紙を私は書いた。", "昨日、私は手紙を書いた。"),
        ("手紙を 私は 書いた。", "私は 手紙を 書いた。"),
    ],
)
def test_commas_and_spaces_stay_sensible(text, expected):
    assert mended(text) == expected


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


def test_quotations_can_be_edited_on_request():
    assert mended(f"「{WRONG}」", quotes=True) == f"「{RIGHT}」"


class Contrary:
    """A backend that wants every pair the other way round, so that only the language's
    own care holds it back."""

    @hookimpl
    def order_backends(self):
        return [Backend(name="contrary", load=lambda lang, model: self)]

    def score(self, requests):
        return [
            PairScores([1e-6] * comb(len(request.modifiers), 2)) for request in requests
        ]


@pytest.mark.parametrize(
    "text",
    [
        "朝から晩まで働いた。",
        "駅から会場へ向かった。",
        "父も母も来た。",
        "しかし彼は来た。",
        "雨が降ったので帰った。",
        "起きてから新聞を読んだ。",
        "象は鼻が長い。",
        "5人に1人は賛成している。",
        "十人に一人が辞めた。",
        "二人に一人は反対した。",
        "10件に1件は不良品だ。",
        "4社に1社は赤字だった。",
        "客が五人来た。",
        "彼は腹を立てた。",
        "彼は医者になった。",
        "兄の古い時計だ。",
        "作家がその本を書いた。",
    ],
)
def test_fixed_constructions_hold_whatever_the_backend_says(text):
    contrary = Orderer("ja", "contrary", plugins=[Contrary()])
    assert contrary.reorder("姉が傘をなくした。", verify=False) == "傘を姉がなくした。"
    assert contrary.reorder(text, verify=False) == text


@pytest.mark.parametrize(
    ("head", "expected"), [(3, "母が泣く子を見た。"), (1, "泣く子を母が見た。")]
)
def test_an_edit_that_changes_who_does_what_is_dropped(monkeypatch, head, expected):
    heads = {
        "泣く子を母が見た。": [1, 3, 3, -1],
        "母が泣く子を見た。": [head, 2, 3, -1],
    }

    def parse(texts):
        return [
            Tree(
                text,
                [Bunsetsu(2 * at, 2 * at + 2, up) for at, up in enumerate(heads[text])],
            )
            for text in texts
        ]

    monkeypatch.setattr("realizer_order_ja.parsing._parse", parse)
    assert (
        mended("泣く子を母が見た。", min_confidence=0.6, verify=False)
        == "母が泣く子を見た。"
    )
    assert mended("泣く子を母が見た。", min_confidence=0.6) == expected


@pytest.mark.parametrize(
    ("phrases", "heads", "expected"),
    [
        (["賞を", "弟の", "絵が", "取った"], [1, 2, 3, -1], 3),
        (["鍵を", "古い", "箱に", "入れた"], [1, 2, 3, -1], 3),
        (["荷物を", "傘を", "持った", "人が", "運んだ"], [2, 2, 3, 4, -1], 4),
        (["気に", "母が", "選んだ", "服が", "入った"], [2, 2, 3, 4, -1], 4),
        (["東京を", "中心に", "店を", "開いた"], [1, 3, 3, -1], 1),
        (["車を", "運転中の", "男が", "見た"], [1, 2, 3, -1], 1),
        (["本を", "読んだ", "人が", "書いた"], [1, 2, 3, -1], 1),
    ],
)
def test_only_impossible_arcs_are_lifted(phrases, heads, expected):
    ends = list(accumulate(map(len, phrases)))
    tree = Tree(
        "".join(phrases),
        [Bunsetsu(*each) for each in zip([0, *ends], ends, heads, strict=False)],
    )
    assert [bunsetsu.head for bunsetsu in repaired(tree).bunsetsu] == [
        expected,
        *heads[1:],
    ]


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


def test_threads_share_the_parser():
    with ThreadPoolExecutor(6) as pool:
        assert set(pool.map(mended, [WRONG * 3] * 18)) == {RIGHT * 3}


def groups(text, doc):
    return [
        (passage.start, group.request)
        for passage in Japanese().read(text, doc)
        for group in passage.groups
    ]


def test_a_parsed_doc_is_not_parsed_again(ginza, monkeypatch):
    text = f"件名：報告\r\n\r\n{WRONG}・本を花子が読んだ。"
    expected = groups(text, None)
    assert groups(text, spacy.blank("ja")(text)) == expected
    doc = ginza(text)
    monkeypatch.setattr("realizer_order_ja.parsing._parse", None)
    assert groups(text, doc) == expected
    doc.user_data.clear()
    assert groups(text, doc) == expected
    assert len(expected) == 2


def test_extraction_from_text_and_docs(ginza):
    text = "姉は赤い傘を買った。傘は駅で壊れた。"
    expected = [
        Example(("姉は", "赤い傘を"), "買った", labels="NN"),
        Example(("傘は", "駅で"), "壊れた", "姉は赤い傘を買った。", "NN"),
    ]
    assert list(Japanese().extract([text, text])) == expected * 2
    stored = (
        DocBin().from_bytes(DocBin(docs=[ginza(text)]).to_bytes()).get_docs(ginza.vocab)
    )
    assert (
        list(Japanese().extract_docs([*stored, ginza.make_doc(text)])) == expected * 2
    )


def test_ginzas_state_follows_the_tokens(ginza):
    old, expected = (
        ginza("雨だ。赤い傘を姉は買った。"),
        ginza("雨だ。姉は赤い傘を買った。"),
    )
    sources = [0, 1, 2, 6, 7, 3, 4, 5, 8, 9, 10]
    new = Doc(
        old.vocab,
        [old[source].text for source in sources],
        user_data=dict(old.user_data),
    )
    Japanese().remap(old, new, sources)
    assert new.user_data == expected.user_data
    assert new.user_data != old.user_data


@pytest.mark.parametrize(
    "text",
    [
        "-5度を気温は記録した。",
        "▲3%を売上は記録した。",
        "5mgを医師は投与した。",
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
