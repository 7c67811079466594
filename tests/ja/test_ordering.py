import json
import pickle
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from itertools import permutations

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order import InputError, Orderer, order, realize

NATURAL = [
    (["太郎は", "テニスを"], "した"),
    (["花子は", "図書館で", "本を"], "読んだ"),
    (["しかし", "彼は", "ゆっくり"], "歩いた"),
    (["雨が降ったので", "試合は", "中止に"], "なった"),
    (["この道具は", "とても", "役に"], "立つ"),
    (["私は", "Pythonで", "3Dゲーム😀を"], "作った"),
    (["ﾀﾛｳは", "ﾃﾆｽを"], "した"),
]


@pytest.mark.parametrize(("modifiers", "head"), NATURAL)
def test_every_permutation_gets_the_natural_order(orderer, modifiers, head):
    assert {tuple(orderer.order(given, head)) for given in permutations(modifiers)} == {
        tuple(modifiers)
    }


def test_realize_joins_without_spaces():
    assert realize(["テニスを", "太郎は"], "した", lang="ja") == "太郎はテニスをした"
    assert (
        realize(["テニスを", "太郎は"], "した", lang="ja", separator="、")
        == "太郎は、テニスをした"
    )


def test_rank_gives_a_distribution(orderer):
    ranked = orderer.rank(["テニスを", "昨日", "太郎は"], "した", k=6)
    assert ranked[0].modifiers[-1] == "テニスを"
    assert sum(ordering.probability for ordering in ranked) == pytest.approx(1)


def test_a_word_from_the_context_moves_forward(orderer):
    def first(context):
        decision = orderer.compute_order("写真を", "友人に", "送った", context=context)
        return (
            decision.probability
            if decision.first == "写真を"
            else 1 - decision.probability
        )

    assert first("写真を撮った。") > first("友人が来た。")


@pytest.mark.parametrize("pair", [("傘を", "太郎は"), ("太郎は", "傘を")])
def test_explain_gives_a_reason_and_the_heaviest_features(orderer, pair):
    decision = orderer.compute_order(*pair, "買った")
    details = json.loads(json.dumps(decision.details))
    assert (decision.first, decision.source) == ("太郎は", orderer.backend)
    assert decision.reason == "the topic (は) usually comes before the object (を)"
    weights = [abs(feature["log_odds"]) for feature in details["features"]]
    assert len(weights) == 10
    assert weights == sorted(weights, reverse=True)
    odds = decision.probability / (1 - decision.probability)
    assert odds == pytest.approx(
        2.718282 ** (details["all_features"] + details.get("network", 0)), rel=1e-3
    )


def test_phrases_that_nothing_tells_apart_keep_their_order(orderer):
    assert orderer.order(["★", "☆"]) == ["★", "☆"]
    assert orderer.compute_order("☆", "★").first is None


def test_a_batch_gets_the_answers_of_single_calls(orderer):
    groups = [(modifiers[::-1], head) for modifiers, head in NATURAL] * 60
    assert orderer.order_many(groups) == [modifiers for modifiers, _ in NATURAL] * 60


def test_the_largest_group(orderer):
    modifiers = [f"{number}番の箱{'をにでは'[number % 4]}" for number in range(64)]
    assert sorted(orderer.order(modifiers, "運ぶ")) == sorted(modifiers)


def test_threads_share_an_orderer(orderer):
    with ThreadPoolExecutor(8) as pool:
        answers = list(
            pool.map(lambda row: orderer.order(row[0][::-1], row[1]), NATURAL * 40)
        )
    assert answers == [modifiers for modifiers, _ in NATURAL] * 40


def test_an_orderer_pickles(orderer):
    assert pickle.loads(pickle.dumps(orderer)).order(
        ["テニスを", "太郎は"], "した"
    ) == ["太郎は", "テニスを"]


@pytest.mark.parametrize("where", ["modifier", "head", "context"])
def test_a_lone_surrogate_is_named(where):
    texts = {
        "modifier": "本を",
        "head": "読む",
        "context": "朝だ。",
        where: "本\ud83dを",
    }
    with pytest.raises(InputError, match=r"lone surrogate, U\+D83D"):
        order(
            [texts["modifier"], "私は"],
            texts["head"],
            context=texts["context"],
            lang="ja",
        )


@pytest.mark.parametrize(
    ("phrase", "message"),
    [("あ" * 20_000, "limit is 10,000"), ("ﷺ" * 3000 + "を", "too long")],
)
def test_a_phrase_past_sudachis_limits_is_refused(phrase, message):
    with pytest.raises(InputError, match=message):
        order([phrase, "私は"], "読む", lang="ja")
    assert order(["本を", "私は"], "読む", lang="ja") == ["私は", "本を"]


@pytest.mark.parametrize(
    "modifiers", [["wooden", "big"], ["책을", "나는"], ["Большой", "красный"]]
)
def test_another_language_is_refused(modifiers):
    with pytest.raises(InputError, match="foreign script"):
        order(modifiers, lang="ja")


@pytest.mark.parametrize(
    ("modifiers", "head"),
    [(["iPhone", "etc"], "など"), (["NHK", "2020"], "TV"), (["♪", "→"], None)],
)
def test_latin_words_and_symbols_are_ordinary(modifiers, head):
    assert sorted(order(modifiers, head, lang="ja")) == sorted(modifiers)


@settings(derandomize=True, deadline=None, max_examples=150, database=None)
@given(
    st.lists(st.text(min_size=1).filter(str.strip), max_size=5), st.text(), st.text()
)
def test_arbitrary_unicode_is_only_permuted(orderer, modifiers, head, context):
    ordered = orderer.order(modifiers, head + "だ", context=context)
    assert sorted(ordered) == sorted(modifiers)
    assert orderer.order(ordered, head + "だ", context=context) == ordered


def test_ordering_imports_nothing_heavy_and_english_nothing_japanese():
    script = """
import sys, realizer_order, realizer_order_ja
assert not {"sudachipy", "realizer_order_ja.scorer"} & sys.modules.keys()
assert realizer_order.order(["本を", "私は"], "読む", lang="ja") == ["私は", "本を"]
assert not {"spacy", "torch", "scipy"} & sys.modules.keys()
"""
    subprocess.run([sys.executable, "-c", script], check=True)


@pytest.mark.parametrize(
    ("module", "call", "extra"),
    [
        ("sudachipy", "Orderer('ja')", "ja"),
        ("sudachidict_core", "Orderer('ja')", "ja"),
        ("ginza", "list(Japanese().extract(['本を私は読む。']))", "ja"),
        ("rhoknp", "list(Japanese.treebank_readers['.knp'](''))", "train"),
        ("torch", "order_backends()[0].train(None)", "train"),
    ],
)
def test_a_missing_extra_gives_the_install_command(module, call, extra):
    script = f"""
import sys
sys.modules[{module!r}] = None
from realizer_order import Orderer, reorder
from realizer_order_ja import Japanese, order_backends
{call}
"""
    failure = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True
    ).stderr
    assert f"pip install 'realizer-order[{extra}]'" in failure.splitlines()[-1]


def test_the_default_backend():
    assert Orderer("ja").backend == "neural"
