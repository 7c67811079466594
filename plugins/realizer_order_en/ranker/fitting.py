"""Learning a ranker from scratch."""

import math
from collections.abc import Container, Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from realizer_order.kit import Floats, Schedule, inverse_temperature, optimise
from realizer_order.plugin import Example, Model, Training, pack_words
from realizer_order_en.ranker import VERSION
from realizer_order_en.ranker.counts import Counts, pack_counts
from realizer_order_en.ranker.dataset import PairDataset, usage_statistics
from realizer_order_en.ranker.pairs import (
    MIN_PHRASES,
    choose_entries,
    count_pairs,
    encode_pairs,
    words_of,
)
from realizer_order_en.ranker.trainable import Network
from realizer_order_en.ranker.vocabulary import FIRST_ENTRY, Vocabulary

EPOCHS, BATCH, MIN_STEPS, RATE, DECAY, DROPOUT = 5, 1024, 200, 0.004, 0.1, 0.3
#: The share of pairs that are shown without their head, since callers may give none.
HEADLESS = 0.05
#: A word needs this many pairs to get a vector of its own besides its static one.
OWN_VECTOR = 20
#: One real pair in so many is held back, to set how sure the model may be.
ONE_HELD_IN = 100
#: With too few of those pairs, the model gets a modest inverse temperature.
MIN_HELD, MAX_HELD, MODEST = 100, 50_000, 0.3


class Priors(NamedTuple):
    """What the text does not give."""

    #: Static word vectors.
    vectors: Mapping[str, Floats]
    #: Phrases that teach, but are never counted as sightings.
    phrases: Mapping[Example, int]
    #: The text's phrases that should weigh more.
    stressed: Container[Example] = ()


def fit(training: Training, priors: Priors | None = None) -> Model:
    """A new network, with the counts of the examples."""
    vectors, phrases, stressed = priors or Priors({}, {})
    taught_words = [word for word, n in words_of(phrases).items() if n >= MIN_PHRASES]
    words, affixes = choose_entries(training.examples, [*vectors, *taught_words])
    vocabulary = Vocabulary(words, affixes)
    sightings = count_pairs(training.examples, vocabulary)
    table = pack_counts(*sightings.table())
    dataset = PairDataset(
        encode_pairs(training.examples, vocabulary, stressed),
        encode_pairs(phrases, vocabulary),
        Counts(table),
        usage_statistics(sightings, vocabulary.size),
    )
    static = _static(vectors, words, vocabulary.size)
    uses = torch.bincount(dataset.rows.flatten(), minlength=vocabulary.size)
    common = uses >= (OWN_VECTOR if vectors else 2)
    with torch.random.fork_rng(devices=[]), torch.enable_grad():
        torch.manual_seed(0)
        held, taught = _split(dataset)
        network = Network(
            static, dataset.statistics, common.cumsum(0) * common, DROPOUT
        )
        _descend(network, dataset, taught, training)
        arrays = network.export(_calibrate(network, dataset, held))
    arrays |= table | {"words": pack_words(words), "suffixes": pack_words(affixes)}
    return Model(backend="ranker", lang=training.lang, version=VERSION, arrays=arrays)


def _split(dataset: PairDataset) -> tuple[Tensor, Tensor]:
    """The pairs to hold back, and those to learn from."""
    real = torch.randperm(dataset.real_size)
    made_up = torch.arange(dataset.real_size, len(dataset.rows))
    size = dataset.real_size // ONE_HELD_IN
    return real[:size], torch.cat([real[size:], made_up])


def _descend(
    network: Network, dataset: PairDataset, taught: Tensor, training: Training
) -> None:
    per_epoch = math.ceil(len(taught) / BATCH)

    @lru_cache(maxsize=1)
    def batches(epoch: int) -> Sequence[Tensor]:
        generator = torch.Generator().manual_seed(epoch)
        shuffled = torch.randperm(len(taught), generator=generator)
        return [*taught[shuffled].split(BATCH)]

    def loss(step: int) -> Tensor:
        epoch, place = divmod(step, per_epoch)
        chosen = batches(epoch)[place]
        log_odds = network(*dataset.batch(chosen, HEADLESS))
        weights = dataset.weights[chosen]
        return torch.nn.functional.softplus(-log_odds) @ weights / weights.sum()

    steps = max(EPOCHS * per_epoch, MIN_STEPS) if per_epoch else 0
    optimise(
        dict(network.named_parameters()),
        loss,
        Schedule(steps, RATE, weight_decay=DECAY),
        checkpoint=training.work and training.work / "ranker.pt",
        progress=partial(training.progress, "learning"),
    )


@torch.no_grad()
def _calibrate(network: Network, dataset: PairDataset, held: Tensor) -> float:
    """The inverse temperature that best fits the held-back pairs."""
    if len(held) < MIN_HELD:
        return MODEST
    torch.default_generator.manual_seed(0)
    log_odds = network.eval()(*dataset.batch(held[:MAX_HELD]))
    return inverse_temperature(log_odds.numpy())


def _static(vectors: Mapping[str, Floats], words: Sequence[str], size: int) -> Tensor:
    """A row without a static vector gets zeros."""
    width = len(next(iter(vectors.values()), [0]))
    static = np.zeros((size, width), np.float16)
    for row, word in enumerate(words, FIRST_ENTRY):
        static[row] = vectors.get(word, 0)
    return torch.from_numpy(static)
