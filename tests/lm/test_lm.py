import json
import pickle
import shutil
import sys
from itertools import permutations

import pytest
import torch
from transformers import (
    BertConfig,
    BertForMaskedLM,
    GPT2LMHeadModel,
)

from realizer_order import MissingExtraError, ModelError, Orderer
from realizer_order.conformance import check_backend

from .tiny_model import LIMIT, WORDS


@pytest.fixture(scope="module")
def orderer(folder):
    return Orderer(backend="lm", model=folder)


@pytest.fixture
def copied(folder, tmp_path):
    return shutil.copytree(folder, tmp_path / "model")


def test_it_orders_as_the_model_learnt(orderer):
    groups = [
        (list(order), "table") for order in permutations(["big", "old", "wooden"])
    ]
    assert orderer.order_many(groups) == [["big", "old", "wooden"]] * 6


@pytest.mark.parametrize(
    ("context", "lead"), [(None, "the"), (" ", "the"), ("usually", "usually")]
)
def test_probabilities_are_the_models_own(orderer, folder, context, lead):
    model = GPT2LMHeadModel.from_pretrained(folder)

    def log_probability(text):
        tokens = torch.tensor([[0, *map(WORDS.index, text.split())]])
        return -model(input_ids=tokens, labels=tokens).loss * (tokens.shape[1] - 1)

    expected = torch.stack(
        [log_probability(f"{lead} {pair} box") for pair in ("red old", "old red")]
    )
    ranked = orderer.rank(["red", "old"], "box", context=context)
    found = {tuple(ordering.indices): ordering.probability for ordering in ranked}
    assert [found[0, 1], found[1, 0]] == pytest.approx(
        expected.softmax(0).tolist(), rel=1e-3
    )


def test_context_decides(orderer):
    assert orderer.order(["red", "big"], "box", context="usually") == ["big", "red"]
    assert orderer.order(["big", "red"], "box", context="oddly ") == ["red", "big"]


def test_japanese(folder):
    orderer = Orderer("ja", "lm", folder)
    assert orderer.order(["テニスを", "太郎は"], "した") == ["太郎は", "テニスを"]


def test_a_large_group_is_ordered_in_pairs_and_obeys_pins_and_rules(orderer, folder):
    words = ["wooden", "old", "big"] * 5
    assert orderer.order(words, "table") == sorted(words)
    assert orderer.order(words, "table", pinned=[0, 14]) == [
        "wooden",
        *sorted(words[1:-1]),
        "big",
    ]
    ruled = Orderer(backend="lm", model=folder, rules={"first": ["wooden"]})
    assert ruled.order(words, "table") == ["wooden"] * 5 + ["big"] * 5 + ["old"] * 5
    assert "this pair alone" in orderer.explain(words, "table").pairs[0].reason


def test_a_long_context_loses_its_start(orderer):
    def probability(context):
        return orderer.rank(["red", "big"], "box", context=context)[0].probability

    ending = "table " * LIMIT
    assert (
        probability("old " * 500 + ending)
        == probability("big " * 500 + ending)
        != probability(None)
    )


def test_a_phrase_past_the_models_limit_is_undecided_and_says_so(orderer):
    long = "big " * LIMIT
    assert orderer.order([long, "wooden", "old"], "table") == [long, "old", "wooden"]
    decision = orderer.compute_order("wooden", long, "table")
    assert decision.first is None
    assert f"longer than the language model's {LIMIT} tokens" in decision.reason


def test_a_special_token_in_a_modifier_is_plain_text(orderer):
    spelt, broken = (
        orderer.compute_order(word, "old", "table") for word in ("<end>", "< end >")
    )
    assert spelt.probability == broken.probability


def test_it_conforms_and_pickles(orderer, folder):
    groups = [(["wooden", "old"], "table"), (["old", "wooden", "big"], "table")]
    # With a plugin the check stays in this process, which saves importing PyTorch
    # again.
    check_backend("lm", groups, model=folder, plugins=["lm"], unknown=["blick", "frab"])
    assert pickle.loads(pickle.dumps(orderer)).order(["wooden", "old"], "table") == [
        "old",
        "wooden",
    ]


def test_pickled_weights_are_refused(copied):
    torch.save(
        GPT2LMHeadModel.from_pretrained(copied).state_dict(),
        copied / "pytorch_model.bin",
    )
    (copied / "model.safetensors").unlink()
    with pytest.raises(ModelError, match=r"no file named model\.safetensors"):
        Orderer(backend="lm", model=copied)


def test_a_models_own_code_is_never_run(copied):
    marker = copied / "ran"
    (copied / "custom.py").write_text(f"open({str(marker)!r}, 'w').close()")
    classes = {"AutoConfig": "custom.Config", "AutoModelForCausalLM": "custom.Model"}
    (copied / "config.json").write_text(
        json.dumps({"model_type": "custom", "auto_map": classes})
    )
    with pytest.raises(ModelError, match="custom code"):
        Orderer(backend="lm", model=copied)
    assert not marker.exists()


def test_a_masked_model_is_refused(copied):
    torch.manual_seed(0)
    size = {
        "hidden_size": 8,
        "num_hidden_layers": 1,
        "num_attention_heads": 1,
        "intermediate_size": 8,
    }
    BertForMaskedLM(
        BertConfig(vocab_size=len(WORDS), initializer_range=0.5, **size)
    ).save_pretrained(copied)
    with pytest.raises(ModelError, match="it is not causal"):
        Orderer(backend="lm", model=copied)


def test_a_folder_without_a_tokenizer_is_refused(copied):
    for path in copied.glob("token*"):
        path.unlink()
    with pytest.raises(ModelError, match="it has no tokenizer"):
        Orderer(backend="lm", model=copied)


def test_missing_weights_are_refused(copied):
    config = copied / "config.json"
    config.write_text(json.dumps(json.loads(config.read_text()) | {"n_layer": 2}))
    with pytest.raises(ModelError, match=r"no weights for transformer\.h\.1"):
        Orderer(backend="lm", model=copied)


@pytest.mark.parametrize(
    ("name", "message"),
    [("absent", "no such folder"), ("config.json", "not a model file")],
)
def test_a_wrong_path_is_named(folder, name, message):
    with pytest.raises(ModelError, match=message):
        Orderer(backend="lm", model=folder / name)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    with pytest.raises(MissingExtraError, match=r"\[lm\]"):
        Orderer(backend="lm")
