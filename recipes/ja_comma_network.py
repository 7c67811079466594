"""Trains the network of the shipped comma model."""

import numpy as np
import torch

from realizer_order.kit import Schedule, Tensor, find, optimise, parameter, quantise
from realizer_order_ja.commas import GapTable, forward, input_keys
from realizer_order_ja.maxent.training import Observations
from realizer_order_ja.neural.network import EmbeddingNetwork
from realizer_order_ja.neural.training import commonest

WIDTH = 64
EMBEDDINGS = 8000
BATCH_SIZE = 512
EPOCHS = 2
MIN_STEPS = 100
DROPOUT = 0.2
RATE = 4e-3
DECAY = 0.15


def learn_gap_network(seen: Observations) -> EmbeddingNetwork:
    """A gap is drawn in proportion to its count."""
    keys = input_keys(GapTable(seen.attributes, seen.places))
    vocabulary = commonest(keys, EMBEDDINGS)
    rows = np.stack([find(vocabulary, each).astype(np.int32) for each in keys.T], 1)
    truths = np.asarray(seen.truths)

    random = np.random.default_rng(0)
    steps = max(MIN_STEPS, EPOCHS * len(rows) // BATCH_SIZE)
    # Even steps through the running sum draw each gap as often as it should be.
    ends = seen.counts.cumsum(dtype=np.float64)
    drawn = ends.searchsorted(np.linspace(0, ends[-1], steps * BATCH_SIZE))
    batches = random.permutation(drawn).reshape(steps, BATCH_SIZE)

    embeddings = parameter(random, 0.03, len(vocabulary) + 1, WIDTH)
    layers = {
        "hidden": parameter(random, 0.1, WIDTH, WIDTH),
        **{name: parameter(random, 0.05, WIDTH) for name in ("bias", "output", "skip")},
    }

    def survivors(shape: tuple[int, ...]) -> np.ndarray:
        return random.integers(256, size=shape, dtype=np.uint8) >= DROPOUT * 256

    def dropout(units: Tensor) -> Tensor:
        return units * torch.from_numpy(survivors(units.shape)) / (1 - DROPOUT)

    def loss(step: int) -> Tensor:
        bags = rows[batches[step]]
        bags *= survivors(bags.shape)
        embedded = torch.nn.functional.embedding_bag(
            torch.from_numpy(bags), embeddings, mode="sum", padding_idx=0
        )
        return torch.nn.functional.binary_cross_entropy_with_logits(
            forward(layers, embedded, dropout), torch.from_numpy(truths[batches[step]])
        )

    schedule = Schedule(steps, RATE, steps // 10, DECAY, (0.9, 0.999))
    learnt = optimise({"embeddings": embeddings, **layers}, loss, schedule)
    # In training some inputs were dropped, and from now on all are summed.
    table = learnt.pop("embeddings") * np.float32(1 - DROPOUT)
    table[0] = 0
    quantised, step = quantise("embeddings", table, axis=None, levels=63).values()
    return EmbeddingNetwork(
        vocabulary, quantised, learnt | {"step": step.astype(np.float32)}
    )
