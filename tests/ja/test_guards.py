"""Each guard of the text path, on a swap that it must stop and on one that it must not.

In a sentence, [ | ] mark the two spans. All sentences are model-written.
"""

import re
from dataclasses import replace

import pytest

from realizer_order.kit.reader import Move
from realizer_order_ja.text import clauses, guards
from realizer_order_ja.text.reading import shipped_reader
from realizer_order_ja.text.rearrangement import rearrangement
from realizer_order_ja.text.sentences import sentences

STOPPED = {
    "is_parted": ["[本を、|花子が]読んだ。"],
    "points_back": ["[その話を|私は]母から聞いた。"],
    "has_anaphor": ["[作家が|その本を]書いた。", "[兄は|自分の部屋で]寝た。"],
    "is_told_by_order": ["[象は|鼻が]長い。", "[父も|母も]来た。"],
    "doubles_a_case": ["[肉を|太郎は]魚を食べた。"],
    "splits_a_range": ["[朝から|晩まで]働いた。", "[駅から|会場へ]向かった。"],
    "splits_a_figure": ["[5人に|1人は]賛成している。", "[客が|五人]来た。"],
    "splits_a_predicate": ["[設定を|変更も]できます。"],
    "splits_an_absolute": ["[敵を|前に]兵は逃げた。", "[顔を|真っ赤に]彼は怒った。"],
    "splits_a_list": ["[しかし|彼は]来た。", "[兄と|弟が]来た。"],
    "shifts_a_focus": ["[主に|穀物を]使う。"],
    "leaves_a_chain": ["[箱を|ナイフで開けて]捨てた。"],
    "strands_a_modifier": ["姉の[傘を|弟は]なくした。"],
    "mistakes_the_head": ["[絵を|部屋は]広い。", "[主な|特長は]軽さです。"],
    "invites_misreading": ["[駅前の店で買った傘を|姉は]なくした。"],
    "leaves_its_clause": ["[ポインタが|外に動いたときに]発火します。"],
}


def swap(marked):
    before, first, second, _ = parts = re.split(r"[\[|\]]", marked)
    reader = shipped_reader()
    (reading,) = reader.read(list(sentences("".join(parts))))
    starts = [chunk.start for chunk in reading.chunks]
    edges = before, before + first, before + first + second
    move = Move(*(starts.index(len(edge)) for edge in edges))
    (mended,) = reader.opinions([reading.rows[move.order(len(starts))]])
    opinion = reading.opinion._replace(moves={move: 0.0})
    return rearrangement(replace(reading, opinion=opinion), move, mended)


@pytest.mark.parametrize("guard", guards.GUARDS, ids=lambda guard: guard.__name__)
def test_a_guard_stops_its_construction_and_no_plain_swap(guard):
    for marked in STOPPED[guard.__name__]:
        assert guard(swap(marked)), marked
    assert not guard(swap("[新しい傘を|姉は]駅でなくした。"))


def test_a_topic_that_points_out_of_its_sentence_may_come_forward():
    assert not guards.is_guarded(swap("[黒電話が|そこには]ある。"))


@pytest.mark.parametrize(
    "marked",
    [
        "[部長に|会議で決まった計画を]報告した。",
        "[赤い|母が編んだ]セーターを着た。",
        "[警告が|容量が減ると]表示されます。",
        "[駅で|母は]拾った財布を届けた。",
        "[値が|0のフラグは]変更されました。",
        "[道路利用者に|法律を守らせるためにも]機能する。",
    ],
)
def test_a_move_beside_a_clause_is_never_safe(marked):
    assert clauses.may_change_meaning(swap(marked))


def test_a_lone_adjective_is_no_clause():
    assert not clauses.may_change_meaning(swap("[姉は|赤い傘を]なくした。"))
