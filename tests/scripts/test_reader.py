"""The reader's kit, on a language whose sentences are rising numbers."""

from itertools import combinations

import numpy as np
import pytest

from realizer_order.kit import optimiser
from realizer_order.kit.reader import Move, Reader, Sentence, Shape
from realizer_order.kit.reader.moves import allowed_moves, lay_out
from recipes.reader_training import ExtraLayer, Lesson, Plan, train_reader

SHAPE = Shape(10, 8, 24, 16, dilations=(1, 2), shorter=1, longer=2, labels=(2,))
PLAN = Plan(steps=120, second_steps=20, tokens=200, rate=0.03, flag_from=-4)
VECTORS = np.linspace(-1, 1, 20, dtype=np.float32).reshape(10, 2)


def lesson(numbers):
    numbers = np.array(numbers, int)
    free = np.ones(len(numbers), bool)
    rows = np.column_stack([numbers, numbers])
    return Lesson(Sentence(rows, free, ~free), labels=rows[:, :1] % 2)


def draw(random):
    numbers = np.sort(random.choice(10, 5, replace=False))
    start = int(random.integers(4))
    swap = Move(start, start + 1, start + 2)
    if random.random() < 0.5:
        return lesson(numbers[swap.order(5)])._replace(answers=[swap.inverse()])
    return lesson(numbers)


def train(work, plan=PLAN, **options):
    untouched = map(lesson, combinations(range(10), 3))
    return train_reader(SHAPE, draw, untouched, plan, work=work, **options)


@pytest.fixture(scope="module")
def reader(tmp_path_factory):
    return Reader(SHAPE, train(tmp_path_factory.mktemp("reader"), vectors=VECTORS))


def test_it_learns_the_move_back_and_the_tags(reader):
    sentences = [lesson(row).sentence for row in ([0, 2, 7, 4, 9], [0, 2, 4, 7, 9])]
    disordered, untouched = reader.read(sentences)
    assert disordered.moves[0][0] == Move(2, 3, 4)
    assert untouched.moves == []
    assert untouched.labels.argmax(axis=1).tolist() == [0, 0, 0, 1, 1]


def test_no_sentence_affects_another(reader):
    sentences = [lesson(row).sentence for row in ([3, 1], [], [9], [5, 2, 8, 0])]
    for sentence, reading in zip(sentences, reader.read(sentences, -99), strict=True):
        (alone,) = reader.read([sentence], -99)
        assert dict(reading.moves) == pytest.approx(dict(alone.moves), abs=0.011)
        assert reading.states == pytest.approx(alone.states, abs=1e-4)


def test_a_killed_run_gives_the_same_model(tmp_path, monkeypatch):
    monkeypatch.setattr(optimiser, "_CHECKPOINT_STEPS", 2)
    plan = PLAN._replace(steps=5, second_steps=5, flag_from=-9)
    extra = ExtraLayer(
        {"own": np.ones(2, np.float32)}, lambda weights, *_: weights["own"].sum()
    )
    whole = train(tmp_path / "whole", plan, extra=extra)
    assert (whole["own"] < 1).all()
    steps = []

    def dying(stage, done, total, loss):
        steps.append((stage, done))
        if (stage, done) == ("second", 4) and steps.count(("second", 4)) == 1:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train(tmp_path / "killed", plan, extra=extra, progress=dying)
    resumed = train(tmp_path / "killed", plan, extra=extra, progress=dying)
    assert steps.count(("first", 1)) == steps.count(("second", 2)) == 1
    assert all(np.array_equal(whole[name], resumed[name]) for name in whole)


def test_moves_keep_to_units_limits_and_sentences():
    starts, fixed = np.array([1, 0, 1, 1, 1, 1], bool), np.arange(6) == 4
    sentence = Sentence(np.zeros((6, 1), int), starts, fixed)
    batch = lay_out([sentence])
    moves = allowed_moves(batch.tokens, 1, 2)[:, :3] - batch.offsets[0]
    assert sorted(moves.tolist()) == [[0, 2, 3], [0, 2, 4], [0, 3, 4], [2, 3, 4]]
    two = lay_out([lesson([1]).sentence] * 2)
    assert len(allowed_moves(two.tokens, 1, 2)) == 0


def test_a_move_is_undone_by_its_inverse():
    move = Move(1, 2, 4)
    assert np.array(move.order(5))[move.inverse().order(5)].tolist() == [0, 1, 2, 3, 4]
