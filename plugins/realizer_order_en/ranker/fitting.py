"""Learning a ranker from scratch."""

import math
from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from realizer_order.kit import Floats, Schedule, inverse_temperature, optimise
from realizer_order.plugin import Example, Model, Training, pack_words
from realizer_order_en.ranker import VERSION
from realizer_order_en.ranker.counts import (
    BEFORE,
    FAR_FROM,
    HASHING,
    HEAD,
    NEXT_TO,
    A,
    B,
    Counts,
    pack_counts,
)
from realizer_order_en.ranker.pairs import (
    PairCounts,
    Pairs,
    choose_entries,
    encode,
    words_of,
)
from realizer_order_en.ranker.trainable import STATISTICS, Network
from realizer_order_en.ranker.vocabulary import FIRST_ENTRY, NONE, Vocabulary

EPOCHS, BATCH, MIN_STEPS, RATE, DECAY, DROPOUT = 4, 1024, 200, 0.004, 0.1, 0.3
#: The share of pairs that are shown without their head, since callers may give none.
HEADLESS = 0.05
#: A word needs this many pairs to get a vector of its own besides its static one.
OWN_VECTOR = 20
#: The weight of a pair from a phrase whose units were split into words.
SPLIT = 0.3


class Priors(NamedTuple):
    """What the text does not give: static word vectors, and made-up phrases, which
    teach but are never counted."""

    vectors: Mapping[str, Floats]
    phrases: Mapping[Example, int]


class PairDataset:
    """Pairs with their counts as they would be had their own phrase not been seen: so
    they are when ordering."""

    def __init__(
        self,
        real: Pairs,
        made_up: Pairs,
        sightings: PairCounts,
        counts: Counts,
        size: int,
    ) -> None:
        pairs = Pairs._make(
            np.concatenate([real[at], made_up[at]]) for at in range(len(real))
        )
        self.rows, self.last = (
            torch.from_numpy(pairs.rows.astype(np.int32)),
            torch.from_numpy(pairs.last).float(),
        )
        self.seen = torch.from_numpy(counts.counts(pairs.rows @ HASHING)).float()
        self.own = torch.from_numpy(
            np.concatenate([real.counts, 0 * made_up.counts])
        ).float()
        self.weights = torch.from_numpy(
            np.minimum(pairs.counts, 100) ** 0.5 * SPLIT**pairs.split
        ).float()
        self.statistics = torch.from_numpy(_statistics(sightings, size))

    def batch(
        self, chosen: Tensor, headless: float = 0.0
    ) -> tuple[Tensor, Tensor, Tensor]:
        rows, last, own = self.rows[chosen].long(), self.last[chosen], self.own[chosen]
        # A phrase in new text is sometimes a repeat of a known one, and sometimes not.
        own = torch.where(torch.rand(len(own)) < 0.5, own, own.clamp(max=1))[:, None]
        one, zero = torch.ones_like(last), torch.zeros_like(last)
        seen = self.seen[chosen] - own * torch.stack(
            [one, zero, zero, last, one, 1 - last, zero, zero], 1
        )
        hidden = torch.rand(len(rows)) < headless
        rows[hidden, HEAD:], seen[hidden, 2:6] = NONE, 0
        statistics = self.statistics[rows]
        statistics[:, A] -= own * torch.stack([one, zero, zero, one, zero], 1)
        statistics[:, B] -= own * torch.stack([zero, one, last, 1 - last, zero], 1)
        return rows, statistics.clamp(min=0), seen.clamp(min=0).log1p()


def fit(training: Training, priors: Priors | None = None) -> Model:
    vectors, phrases = priors or Priors({}, {})
    words, suffixes = choose_entries(training.examples, [*vectors, *words_of(phrases)])
    vocabulary = Vocabulary(words, suffixes)
    real, sightings = encode(training.examples, vocabulary)
    table = pack_counts(*sightings.table())
    dataset = PairDataset(
        real, encode(phrases, vocabulary)[0], sightings, Counts(table), vocabulary.size
    )
    with torch.random.fork_rng(devices=[]), torch.enable_grad():
        torch.manual_seed(0)
        # One real pair in a hundred sets how sure the model may be.
        shuffled = torch.randperm(len(real.rows))
        held = shuffled[: len(shuffled) // 100]
        taught = torch.cat(
            [shuffled[len(held) :], torch.arange(len(real.rows), len(dataset.rows))]
        )
        common = torch.bincount(dataset.rows.flatten(), minlength=vocabulary.size) >= (
            OWN_VECTOR if vectors else 2
        )
        network = Network(
            _static(vectors, words, vocabulary.size), common.cumsum(0) * common, DROPOUT
        )
        _descend(network, dataset, taught, training)
        arrays = network.export(dataset.statistics, _calibrate(network, dataset, held))
    arrays |= table | {"words": pack_words(words), "suffixes": pack_words(suffixes)}
    return Model(backend="ranker", lang=training.lang, version=VERSION, arrays=arrays)


def _descend(
    network: Network, dataset: PairDataset, taught: Tensor, training: Training
) -> None:
    per_epoch = math.ceil(len(taught) / BATCH)

    @lru_cache(maxsize=1)
    def batches(epoch: int) -> Sequence[Tensor]:
        shuffled = torch.randperm(
            len(taught), generator=torch.Generator().manual_seed(epoch)
        )
        return [*taught[shuffled].split(BATCH)]

    def loss(step: int) -> Tensor:
        chosen = batches(step // per_epoch)[step % per_epoch]
        losses = torch.nn.functional.softplus(
            -network(*dataset.batch(chosen, HEADLESS))
        )
        return losses @ dataset.weights[chosen] / dataset.weights[chosen].sum()

    optimise(
        dict(network.named_parameters()),
        loss,
        Schedule(
            max(EPOCHS * per_epoch, MIN_STEPS) if per_epoch else 0,
            RATE,
            weight_decay=DECAY,
        ),
        checkpoint=training.work and training.work / "ranker.pt",
        progress=partial(training.progress, "learning"),
    )


@torch.no_grad()
def _calibrate(network: Network, dataset: PairDataset, held: Tensor) -> float:
    """The inverse temperature that best fits held-back pairs.

    With too few of those, a modest one.
    """
    if len(held) < 100:
        return 0.3
    torch.default_generator.manual_seed(0)
    return inverse_temperature(network.eval()(*dataset.batch(held[:50_000])).numpy())


def _statistics(sightings: PairCounts, size: int) -> Floats:
    kinds, left, right, counts = sightings
    columns = (
        (BEFORE, left),
        (BEFORE, right),
        (NEXT_TO, left),
        (FAR_FROM, left),
        (NEXT_TO, right),
    )
    statistics = np.zeros((size, STATISTICS), np.float32)
    for column, (kind, rows) in enumerate(columns):
        statistics[:, column] = np.bincount(
            rows[kinds == kind], counts[kinds == kind], size
        )
    return statistics


def _static(vectors: Mapping[str, Floats], words: Sequence[str], size: int) -> Tensor:
    static = np.zeros((size, len(next(iter(vectors.values()), [0]))), np.float16)
    for row, word in enumerate(words, FIRST_ENTRY):
        static[row] = vectors.get(word, 0)
    return torch.from_numpy(static)
