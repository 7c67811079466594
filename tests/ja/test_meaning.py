"""What keeps an edit from changing the meaning: heads, bonds and rules.

In a sentence, [ | ] mark the two spans of a swap. All sentences are model-written.
"""

import re

import pytest

from realizer_order import Orderer
from realizer_order.kit.reader import Move
from realizer_order_ja.text import passages
from realizer_order_ja.text.changes import bonds_changed, changes
from realizer_order_ja.text.reader import shipped_reader
from realizer_order_ja.text.rules import broken_rules
from realizer_order_ja.text.sentences import sentences

PLAIN = "[新しい傘を|姉は]駅で買った。"


def swap(marked):
    before, first, second, _ = parts = re.split(r"[\[|\]]", marked)
    (parse,) = shipped_reader().read(list(sentences("".join(parts))))
    starts = [chunk.start for chunk in parse.chunks]
    edges = before, before + first, before + first + second
    move = Move(*(starts.index(len(edge)) for edge in edges))
    (change,) = changes([parse._replace(moves=[(move, 1.0)])], 0)
    return change


def test_a_plain_swap_passes_every_test():
    change = swap(PLAIN)
    assert change.doubt < passages.MOST_DOUBT
    assert bonds_changed(change) == (False, [])
    assert broken_rules(change) == []


@pytest.mark.parametrize(
    "marked",
    [
        "[友人に|借りた本を]返した。",
        "[ポインタが|外に動いたときに]発火します。",
    ],
)
def test_a_phrase_that_leaves_its_clause_has_another_head(marked):
    assert swap(marked).doubt > passages.MOST_DOUBT


@pytest.mark.parametrize(
    "marked",
    [
        "[朝から|晩まで]働いた。",
        "姉は[りんごを|3個]買った。",
        "勇者は[剣を|手に]入れた。",
        "[順番を|逆に]します。",
    ],
)
def test_what_belongs_together_is_not_parted(marked):
    assert bonds_changed(swap(marked))[0]


@pytest.mark.parametrize(
    ("rule", "marked"),
    [
        ("is_parted", "[本を、|花子が]読んだ。"),
        ("points_back", "[その話を|私は]母から聞いた。"),
        ("has_anaphor", "[兄は|自分の部屋で]寝た。"),
        ("is_told_by_order", "[象は|鼻が]長い。"),
        ("is_told_by_order", "[父も|母も]来た。"),
        ("bears_on_the_next", "[また|彼は]来た。"),
        ("bears_on_the_next", "[主に|穀物を]使う。"),
        ("invites_misreading", "[駅前の店で買った傘を|姉は]なくした。"),
        ("may_modify_the_next", "[若い|社員が書いた]案を読む。"),
        ("may_open_the_next", "[姉が|昔から使っている机に]傷がある。"),
        ("leaves_its_degree", "以前より[丁寧に|部屋を]掃除した。"),
        ("may_modify_the_next", "[古い|車の部品を集める]趣味がある。"),
        ("hides_a_count", "[本を|3冊友人に]貸した。"),
        ("mistakes_an_object", "[データを|ブラウザが]表示できる形式に変換します。"),
        ("breaks_a_parallel", "東京に兄は、[大阪に|姉は]住んでいる。"),
        ("splits_a_predicate", "[設定を|変更も]できます。"),
    ],
)
def test_a_rule_stops_its_construction(rule, marked):
    assert rule in broken_rules(swap(marked))


@pytest.mark.parametrize(
    "text",
    [
        "先生に書いた手紙を母に見せた。",
        "若い社員が提案した企画が通った。",
        "優しい母が作ってくれた弁当を食べた。",
        "不要なファイルの読み込みを避ける設定です。",
        "データをブラウザが表示できる形式に変換します。",
        "文書をWordからPDFに変換します。",
        "配列の要素の順番を逆にします。",
        "すぐに壊れる傘は買わない。",
        "美しい水車小屋の娘に会った。",
        "空港まで友人から借りた車で行った。",
        "朝まで図書館から借りた本を読んだ。",
        "それは幸運にほかなりません。",
    ],
)
def test_no_suggestion_says_something_else(text):
    assert Orderer("ja").edits(text, suggest=True) == []


def test_an_object_passes_a_passive_clause_and_never_enters_it():
    text = Orderer("ja").reorder("警告をボタンが押された際に表示します。", suggest=True)
    assert text == "ボタンが押された際に警告を表示します。"
