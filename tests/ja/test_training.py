import json
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
import torch

import realizer_order
from realizer_order import InputError, ModelError, Orderer
from realizer_order.plugin import Example, Training, read_model
from realizer_order_ja import order_backends
from realizer_order_ja.maxent.model import PAPER, templates

FIXTURES = Path(__file__).parent / "fixtures"
BACKENDS = {backend.name: backend for backend in order_backends()}
SUBJECTS = ["母", "先生", "部長", "彼", "弟", "客", "医者", "友人"]
OBJECTS = ["資料", "写真", "荷物", "薬", "料理", "切符", "花", "地図"]
OBJECT_FIRST = Counter(
    Example((f"{thing}を", f"{person}が"), verb)
    for person, thing, verb in product(
        SUBJECTS, OBJECTS, ["見た", "運ぶ", "選んだ", "送る", "探した"]
    )
)


def trained(backend, examples, *, adapt):
    base = read_model(BACKENDS[backend].shipped) if adapt else None
    return BACKENDS[backend].train(Training(lang="ja", examples=examples, base=base))


def test_a_habit_with_particular_words_wins_and_spreads_no_further(backend, orderer):
    model = trained(
        backend, Counter({Example(("テニスを", "太郎は"), "した"): 200}), adapt=True
    )
    adapted = Orderer("ja", model=model)
    assert adapted.backend == backend
    assert adapted.reorder("太郎はテニスをした。") == "テニスを太郎はした。"
    for group in [
        ("本を", "太郎は", "読んだ"),
        ("テニスを", "私は", "した"),
        ("駅で", "彼に", "会った"),
    ]:
        before, after = orderer.compute_order(*group), adapted.compute_order(*group)
        assert after.first == before.first
        assert after.probability == pytest.approx(before.probability, abs=0.02)


def test_a_habit_with_many_words_wins_for_new_words(backend, orderer):
    adapted = Orderer("ja", model=trained(backend, OBJECT_FIRST, adapt=True))
    assert orderer.order(["手紙を", "姉が"], "送った") == ["姉が", "手紙を"]
    assert adapted.order(["姉が", "手紙を"], "送った") == ["手紙を", "姉が"]
    assert adapted.order(["東京に", "彼は"], "住んでいる") == ["彼は", "東京に"]


def test_from_scratch_is_repeatable_and_knows_only_the_users_text(backend):
    steps = []
    training = Training(
        lang="ja", examples=OBJECT_FIRST, progress=lambda *step: steps.append(step)
    )
    model = BACKENDS[backend].train(training)
    assert Orderer("ja", model=model).order(["姉が", "手紙を"], "書いた") == [
        "手紙を",
        "姉が",
    ]
    with torch.no_grad():
        assert (
            model.to_bytes()
            == trained(
                backend, Counter(list(OBJECT_FIRST)[::-1]), adapt=False
            ).to_bytes()
        )
    assert steps
    assert all(0 < done <= total for _, done, total in steps)


@pytest.mark.parametrize("adapt", [True, False])
@pytest.mark.parametrize(
    "rows", [[], [Example(("本を",), "読む")], [Example(("本を", "私は"), "読む")]]
)
def test_too_little_text_gets_a_message(backend, rows, adapt):
    with pytest.raises(InputError, match="to learn from"):
        trained(backend, Counter(rows), adapt=adapt)


def test_the_papers_features_alone_can_be_asked_for(tmp_path):
    rows, path = tmp_path / "rows.jsonl", tmp_path / "paper.model"
    lines = (json.dumps({"modifiers": row[0], "head": row[1]}) for row in OBJECT_FIRST)
    rows.write_text("\n".join(lines))
    command = ["train", rows, "-o", path, "--lang", "ja", "--features", "paper"]
    run = subprocess.run(
        [sys.executable, "-m", "realizer_order", *command, "--backend", "maxent"]
    )
    assert run.returncode == 0
    meta = read_model(path).meta
    assert meta["templates"] == templates(PAPER) and "bonds" not in meta
    assert Orderer("ja", model=path).order(["姉が", "本を"], "見た") == ["本を", "姉が"]
    with pytest.raises(InputError, match="'neural' has no set of features 'paper'"):
        realizer_order.train([rows], path, lang="ja", features="paper")


def test_plain_text_trains_through_ginza(tmp_path):
    text = tmp_path / "house.txt"
    text.write_text(
        "".join(
            f"{thing}を{person}が見た。\n"
            for person, thing in product(SUBJECTS, OBJECTS)
        ),
        "utf-8",
    )
    realizer_order.train(
        [text], tmp_path / "house.model", lang="ja", backend="maxent", from_scratch=True
    )
    assert Orderer("ja", model=tmp_path / "house.model").order(
        ["姉が", "手紙を"], "書いた"
    ) == ["手紙を", "姉が"]


@pytest.mark.parametrize(
    ("backend", "probability"), [("maxent", 0.8987), ("neural", 0.9413)]
)
def test_models_of_the_first_format_still_give_their_answers(backend, probability):
    decision = Orderer("ja", model=FIXTURES / f"{backend}-1.model").compute_order(
        "姉が", "赤い傘を", "探した"
    )
    assert (decision.source, decision.first) == (backend, "赤い傘を")
    assert decision.probability == pytest.approx(probability, abs=1e-3)


def test_a_model_with_any_array_missing_or_cut_is_reported():
    model = read_model(FIXTURES / "neural-1.model")
    for name, array in model.arrays.items():
        rest = {key: value for key, value in model.arrays.items() if key != name}
        for arrays in (
            rest,
            rest | {name: array[:-1]},
            rest | {name: np.full(array.shape, np.inf)},
        ):
            with pytest.raises(ModelError, match="damaged"):
                Orderer("ja", model=replace(model, arrays=arrays))


@pytest.mark.parametrize("templates", [None, [], ["a.colour"], [7], ["a.type " * 5]])
def test_damaged_templates_are_reported(templates):
    with pytest.raises(ModelError, match="damaged"):
        Orderer(
            "ja",
            model=replace(
                read_model(FIXTURES / "maxent-1.model"), meta={"templates": templates}
            ),
        )
