import math
import random

import numpy as np
import pytest
import torch

from realizer_order import Orderer
from realizer_order.kit import find
from realizer_order.plugin import Example, Model, Request
from realizer_order_ja.maxent.model import Featuriser, Weights, templates
from realizer_order_ja.maxent.training import Observations, design, learn, maximise
from realizer_order_ja.neural import network
from realizer_order_ja.neural.training import NetworkSettings, learn_network
from realizer_order_ja.pairs import EMPTY, encode
from realizer_order_ja.scorer import PairModel, load

PHRASES = ["昨日", "太郎は", "私は", "公園で", "学校で", "テニスを", "宿題を"]


@pytest.fixture(scope="module")
def rows():
    """Every pair in both orders, so that the unregularised optimum is finite."""
    counts = random.Random(0)
    return {
        Example((a, b), "した"): counts.randint(5, 30)
        if i < j
        else counts.randint(1, 4)
        for i, a in enumerate(PHRASES)
        for j, b in enumerate(PHRASES)
        if i != j
    }


def arrays(rows):
    pairs = encode(rows)
    return (
        pairs,
        pairs.attributes(EMPTY),
        np.array(list(rows.values()), np.float32)[pairs.groups],
    )


def learnt(*observations, **options):
    """As in the paper, no feature sees the modifiers outside its pair."""
    names = [name for name in templates() if "frame" not in name]
    return learn(Featuriser(names), Observations(*observations), **options)


def exported(model, rows):
    scorer = load(model.backend, Model.from_bytes(model.to_model().to_bytes()))
    return [
        answer.probabilities[0]
        for answer in scorer.score([Request(*row[:2]) for row in rows])
    ]


def test_the_papers_worked_example():
    attested = {
        ("昨日", "太郎は"): 6,
        ("昨日", "テニスを"): 8,
        ("太郎は", "テニスを"): 7,
    }
    rows = {Example(pair, "した"): count for pair, count in attested.items()}
    rows |= {
        Example(pair[::-1], "した"): 10 - count for pair, count in attested.items()
    }
    pairs, attributes, counts = arrays(rows)
    model = PairModel(
        EMPTY, learnt(attributes, pairs.places, counts, precision=0)
    ).to_model()

    explanation = Orderer("ja", model=model).explain(
        ["テニスを", "太郎は", "昨日"], "した"
    )

    assert explanation.ordering.modifiers == ["昨日", "太郎は", "テニスを"]
    assert math.prod(pair.probability for pair in explanation.pairs) == pytest.approx(
        0.336, abs=5e-4
    )


def test_expected_counts_equal_observed_ones_at_the_unregularised_optimum(rows):
    pairs, attributes, counts = arrays(rows)
    weights = learnt(attributes, pairs.places, counts, precision=0)
    right = 1 / (1 + np.exp(-PairModel(EMPTY, weights).log_odds(pairs)))
    features = find(weights.keys, weights.featuriser.keys(attributes, pairs.places))

    def tally(order, shares):
        return np.bincount(
            features[:, order].ravel(),
            shares.repeat(features.shape[2]),
            len(weights.values),
        )[1:]

    observed = tally(0, counts)
    assert tally(0, counts * right) + tally(1, counts * (1 - right)) == pytest.approx(
        observed, abs=0.1
    )
    assert tally(0, counts / 2) + tally(1, counts / 2) != pytest.approx(
        observed, abs=10
    )


def test_the_export_gives_pytorchs_probabilities(rows):
    pairs, attributes, counts = arrays(rows)
    featuriser = Featuriser(templates())
    keys, _, (matrix,) = design(
        featuriser, Observations(attributes, pairs.places, counts)
    )
    values, curvature = maximise([matrix], counts, np.ones(len(keys), np.float32))
    expected = torch.sigmoid(
        torch.from_numpy(matrix.toarray()) @ torch.from_numpy(values)
    )
    model = PairModel(
        EMPTY,
        Weights(featuriser, keys, np.pad(values, (1, 0)), np.pad(curvature, (1, 0))),
    )
    assert exported(model, rows) == pytest.approx(expected.tolist(), abs=1e-3)
    assert expected.max() > 0.8


def test_the_exported_network_gives_pytorchs_probabilities(rows, monkeypatch):
    pairs, attributes, counts = arrays(rows)
    optimised, adam = [], torch.optim.AdamW
    monkeypatch.setattr(
        torch.optim,
        "AdamW",
        lambda tensors, **options: (
            optimised.extend(tensors) or adam(tensors, **options)
        ),
    )
    trained = learn_network(pairs, counts, EMPTY, NetworkSettings(width=8, dropout=0))
    keys, words, heads = network.inputs(attributes, pairs.places, EMPTY)
    embedded = torch.nn.functional.embedding_bag(
        torch.from_numpy(find(trained.keys, keys)),
        optimised[0],
        mode="sum",
        padding_idx=0,
    )
    layers = dict(zip(trained.layers, optimised[1:], strict=False))
    vectors = torch.from_numpy(EMPTY.vectors[words]).float()
    odds = network.forward(
        layers,
        embedded,
        vectors,
        torch.from_numpy(heads),
        torch.from_numpy(pairs.places),
    )
    expected = odds.mean(dim=0).sigmoid()
    silent = learnt(attributes, pairs.places, counts).scaled(0)
    assert exported(PairModel(EMPTY, silent, trained), rows) == pytest.approx(
        expected.tolist(), abs=0.01
    )
    assert expected.max() > 0.8


def test_features_seen_fewer_than_three_times_are_dropped():
    rows = {
        Example(("太郎は", "本を"), "読む"): 3,
        Example(("花子が", "駅に"), "行く"): 2,
    }
    pairs, attributes, counts = arrays(rows)
    featuriser = Featuriser(["a.type"])
    keys, _, _ = design(featuriser, Observations(attributes, pairs.places, counts))
    assert set(keys) == set(featuriser.keys(attributes, pairs.places)[0].ravel())
