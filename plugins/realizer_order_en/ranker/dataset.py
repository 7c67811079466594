"""What the network learns from: pairs, with the counts that it would see for them."""

import numpy as np
import torch
from torch import Tensor

from realizer_order.kit import Floats
from realizer_order_en.ranker.counts import (
    BEFORE,
    FAR_FROM,
    HASHING,
    HEAD,
    HEAD_LOOKUPS,
    NEXT_TO,
    A,
    B,
    Counts,
)
from realizer_order_en.ranker.network import STACKS
from realizer_order_en.ranker.pairs import PairCounts, Pairs
from realizer_order_en.ranker.vocabulary import NONE

#: The weights of a pair whose units were split into words, of a stressed one, and of a
#: made-up one.
SPLIT, STRESS, MADE_UP = 0.3, 1.5, 0.33
#: A phrase weighs as the root of its count, up to this count.
MAX_COUNT = 100
#: The share of made-up pairs that are shown as part of each stack. The corpora teach
#: short phrases better, and have few long ones.
MADE_UP_STACKS = (0.1, 0.3, 0.6)


class PairDataset:
    """The real pairs, and after them the made-up ones.

    A phrase to be ordered is usually new, so each real pair is shown with its own
    phrase taken out of the counts.
    """

    def __init__(
        self, real: Pairs, made_up: Pairs, counts: Counts, statistics: Floats
    ) -> None:
        stacks = np.random.default_rng(0).choice(
            STACKS, len(made_up.rows), p=MADE_UP_STACKS
        )
        made_up = made_up._replace(stacks=stacks)
        pairs = Pairs._make(
            np.concatenate([real[at], made_up[at]]) for at in range(len(real))
        )
        weights = np.minimum(pairs.counts, MAX_COUNT) ** 0.5
        weights *= SPLIT**pairs.split * STRESS**pairs.stressed
        weights[len(real.rows) :] *= MADE_UP
        own = np.concatenate([real.counts, np.zeros_like(made_up.counts)])
        self.real_size = len(real.rows)
        self.rows = torch.from_numpy(pairs.rows.astype(np.int32))
        self.weights = torch.from_numpy(weights).float()
        self.statistics = torch.from_numpy(statistics)
        self._stacks = torch.from_numpy(pairs.stacks)
        self._last = torch.from_numpy(pairs.last).float()
        self._seen = torch.from_numpy(counts.counts(pairs.rows @ HASHING)).float()
        self._own = torch.from_numpy(own).float()

    def batch(
        self, chosen: Tensor, headless: float = 0.0
    ) -> tuple[Tensor, Tensor, Tensor, Tensor]:
        """The network's inputs. A share `headless` of the pairs lose their head."""
        rows, own = self.rows[chosen].long(), self._own[chosen]
        # A phrase in new text is sometimes a repeat of a known one, and sometimes not.
        own = torch.where(torch.rand(len(own)) < 0.5, own, own.clamp(max=1))[:, None]
        # What one sighting of the phrase added to each lookup, and to each statistic.
        near = self._last[chosen]
        far, one, zero = 1 - near, torch.ones_like(near), torch.zeros_like(near)
        to_lookups = torch.stack([one, zero, zero, near, one, far, zero, zero], 1)
        to_a = torch.stack([one, zero, zero, one, zero], 1)
        to_b = torch.stack([zero, one, near, far, zero], 1)

        seen = self._seen[chosen] - own * to_lookups
        without_head = torch.rand(len(rows)) < headless
        rows[without_head, HEAD:] = NONE
        seen[without_head, HEAD_LOOKUPS] = 0
        statistics = self.statistics[rows[:, [A, B]]]
        statistics -= torch.stack([own * to_a, own * to_b], 1)
        logs = seen.clamp(min=0).log1p()
        return rows, statistics.clamp(min=0), logs, self._stacks[chosen]


def usage_statistics(sightings: PairCounts, size: int) -> Floats:
    """The `STATISTICS` of each row of the vocabulary."""
    relations, left, right, counts = sightings
    columns = []
    for relation, rows in (
        (BEFORE, left),
        (BEFORE, right),
        (NEXT_TO, left),
        (FAR_FROM, left),
        (NEXT_TO, right),
    ):
        chosen = relations == relation
        columns.append(np.bincount(rows[chosen], counts[chosen], size))
    return np.stack(columns, axis=1).astype(np.float32)
