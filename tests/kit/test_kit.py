import numpy as np
import pytest
import torch

from realizer_order import kit
from realizer_order.plugin import Model, RecordError, open_model


def test_a_quantised_table_is_within_half_a_step_of_the_original():
    table = (
        np.random.default_rng(0)
        .normal(0, [[0.1], [1], [10]], (3, 50))
        .astype(np.float32)
    )
    arrays = kit.quantise("table", table)
    assert arrays["table"].dtype == np.int8
    error = np.abs(kit.dequantise("table", arrays) - table).max(axis=1)
    assert (error < np.abs(table).max(axis=1) / 250).all()


def test_a_hashed_table_answers_for_unknown_keys_too():
    table = kit.HashedTable(
        np.array([0, 7, 2**32 - 1], np.uint32), np.array([-1, 10, 20, 30])
    )
    again = kit.HashedTable.from_gaps(table.gaps(), table.values)
    assert again.get(np.array([[7, 8], [2**32 - 1, 0]], np.uint32)).tolist() == [
        [20, -1],
        [30, 10],
    ]
    with pytest.raises(ValueError, match="do not fit"):
        kit.HashedTable.from_gaps(table.gaps(), table.values[1:])


def test_a_network_gives_the_same_on_numpy_and_pytorch():
    def network(state, filters, bias, groups):
        hidden = kit.relu(kit.convolve(state, filters, bias, 2))
        return kit.group_sums(kit.concatenate([hidden, state])[None], groups)

    draw = np.random.default_rng(0).normal
    inputs = [
        draw(size=(5, 4)),
        draw(size=(3, 4, 4)),
        draw(size=4),
        np.array([1, 1, 4, 4, 4]),
    ]
    assert network(*inputs) == pytest.approx(
        network(*map(torch.from_numpy, inputs)).numpy()
    )


def test_a_convolution_reads_the_rows_on_both_sides():
    filters = np.array([[[100]], [[10]], [[1]]])
    assert kit.convolve(np.array([[1], [2], [3]]), filters, 0, 1).ravel().tolist() == [
        12,
        123,
        230,
    ]


def learn(checkpoint, stop_at=None):
    weights = {"point": kit.parameter(np.random.default_rng(0), 1, 2)}

    def loss(step):
        if step == stop_at:
            raise KeyboardInterrupt
        return (
            (weights["point"] - torch.tensor([3, -2]) - torch.randn(2) / 10) ** 2
        ).sum()

    return kit.optimise(weights, loss, kit.Schedule(600, 0.1), checkpoint=checkpoint)[
        "point"
    ]


def test_a_killed_run_resumes_to_the_result_of_an_unbroken_one(tmp_path):
    unbroken = learn(None)
    assert unbroken == pytest.approx([3, -2], abs=0.05)
    with pytest.raises(KeyboardInterrupt):
        learn(tmp_path / "run.pt", stop_at=550)
    # Step 10 would stop a run that began again.
    assert learn(tmp_path / "run.pt", stop_at=10).tolist() == unbroken.tolist()


def test_an_overconfident_model_is_found_out():
    calibration = kit.Calibration()
    for right in [True] * 3 + [False]:
        calibration.add(0.9, right)
    assert calibration.error == pytest.approx(0.15)
    assert kit.inverse_temperature(
        np.log(9) * np.array([1, 1, 1, -1])
    ) == pytest.approx(0.5)


def test_only_the_shipped_model_is_built_once(tmp_path):
    path = tmp_path / "toy.model"
    Model(backend="toy", lang="xx").save(path)

    def build(model):
        return object()

    def opened(shipped):
        return open_model(path, build, backend="toy", version=1, shipped=shipped)

    assert opened(path) is opened(path)
    assert opened(tmp_path / "other.model") is not opened(tmp_path / "other.model")


@pytest.mark.parametrize("line", ["1\tword", "x" + "\t_" * 9, "_" + "\t_" * 9])
def test_a_malformed_conllu_word_names_its_line(line):
    with pytest.raises(RecordError, match="line 4"):
        list(kit.conllu_sentences("1" + "\t_" * 9 + f"\n\n# text = a\n{line}\n"))
