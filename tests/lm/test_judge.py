import pytest
import torch
from transformers import GPT2LMHeadModel

from realizer_order import InputError, ModelError, Orderer
from realizer_order.plugin import Rewording
from realizer_order_lm import judge

from .tiny_model import WORDS


@pytest.fixture(scope="module")
def tiny(folder):
    return judge.load("en", folder)


def rewording(text, old, new):
    return Rewording(text, text.index(old), text.index(old) + len(old), new)


def test_its_opinion_is_the_ratio_of_the_models_probabilities(tiny, folder):
    model = GPT2LMHeadModel.from_pretrained(folder)

    def log_probability(text):
        tokens = torch.tensor([[0, *map(WORDS.index, text.split())]])
        return -model(input_ids=tokens, labels=tokens).loss.item() * len(text.split())

    old, new = "the big wooden old table", "the big old wooden table"
    opinion = tiny.log_odds(rewording(old, "wooden old", "old wooden"))
    assert opinion == pytest.approx(log_probability(new) - log_probability(old), 1e-3)


def test_the_context_decides_but_not_a_line_break_in_it(tiny):
    usual = tiny.log_odds(rewording("usually red big box", "red big", "big red"))
    odd = tiny.log_odds(rewording("oddly red big box", "red big", "big red"))
    assert usual > 0 > odd
    assert tiny.log_odds(rewording("oddly\n  red big box", "red big", "big red")) == odd


def test_it_sees_only_a_few_words_of_a_long_sentence(tiny):
    near = "the " * 20 + "red big box" + " table" * 20
    opinions = [
        tiny.log_odds(rewording(text, "red big", "big red"))
        for text in (near, f"{'oddly ' * 500}{near}{' box' * 500}")
    ]
    assert opinions[0] == opinions[1] != 0


def test_it_has_no_opinion_on_an_edit_that_is_too_long_for_it(tiny):
    old = "red big " * 20
    assert tiny.log_odds(rewording(f"{old}box", old, "big red " * 20)) == 0


def test_it_bears_on_an_edits_confidence_but_not_on_a_house_rule(folder):
    text = "the wooden old table"
    (alone,), (judged,) = Orderer().edits(text), Orderer(judge=folder).edits(text)
    assert judged.after == "old wooden"
    assert judged.confidence != alone.confidence
    house = Orderer(judge=folder, rules={"first": ["wooden"]})
    assert house.reorder("the old wooden table") == house.reorder(text) == text


def test_a_language_without_a_default_needs_a_name():
    with pytest.raises(InputError, match="no default judge"):
        judge.load("ja", None)


def test_the_default_judge_mends_what_the_reader_only_suspects():
    try:
        judge.load("en", None)
    except ModelError as error:
        pytest.skip(f"the default judge cannot be had: {error}")
    orderer = Orderer(judge=True)
    mended = orderer.reorder("It was a summer hot day. She gave the dog small bones.")
    assert mended == "It was a hot summer day. She gave the dog small bones."
