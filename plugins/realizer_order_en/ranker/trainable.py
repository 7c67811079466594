"""The ranker in PyTorch, for training.

`export` folds it into the few arrays that `scorer` runs on.
"""

from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from realizer_order.kit import quantise
from realizer_order_en.ranker.counts import HEAD, LOOKUPS, SLOTS, A, B
from realizer_order_en.ranker.network import STACKS, forward

# Small enough to stay in the processor's cache beside a generator; twice the width was
# no more accurate.
DEPTH, HIDDEN, SECOND = 32, 64, 32
#: How often a word came before another modifier, after one, next to its head, further
#: from it, and as a head.
STATISTICS = 5
#: A bias is one number among hundreds of inputs, so it must learn faster than they.
STACK_GAIN = 4
_EXPORT_BLOCK = 10_000


class Network(nn.Module):
    """A word's vector is the sum of three.

    One is predicted from its `static` vector, one from its `statistics`, and the rest
    is learnt freely. Only rows with an entry in `own` have that rest, so rare words are
    placed by their likeness to common ones.
    """

    def __init__(
        self, static: Tensor, statistics: Tensor, own: Tensor, dropout: float
    ) -> None:
        super().__init__()
        self.static, self.statistics = static, statistics
        self.own, self.dropout = own, dropout
        self.rest = nn.Embedding(int(own.max()) + 1, DEPTH, padding_idx=0)
        nn.init.zeros_(self.rest.weight)
        self.likeness = nn.Sequential(
            nn.Linear(static.shape[1], 160), nn.ReLU(), nn.Linear(160, DEPTH)
        )
        self.usage = nn.Sequential(
            nn.Linear(STATISTICS, 32), nn.ReLU(), nn.Linear(32, DEPTH)
        )
        self.units = nn.Linear((B - A) * DEPTH, 2 * HIDDEN, bias=False)
        self.head = nn.Linear((SLOTS - HEAD) * DEPTH, HIDDEN)
        self.stacks = nn.Parameter(torch.zeros(STACKS, HIDDEN))
        self.counts = nn.Linear(len(LOOKUPS), HIDDEN, bias=False)
        self.second = nn.Linear(HIDDEN, SECOND)
        self.out = nn.Linear(SECOND, 1, bias=False)

    def forward(
        self, rows: Tensor, statistics: Tensor, logs: Tensor, stacks: Tensor
    ) -> Tensor:
        """The log-odds of a before b.

        `statistics` is for the main words of a and b, in place of their usual ones.
        """
        distinct, where = rows.unique(return_inverse=True)
        known = self._known(distinct)
        usual = known + self._used(self.statistics[distinct])
        mains = nn.functional.embedding(where[:, [A, B]], known) + self._used(
            statistics
        )
        # The main words get rows of their own in the table, after the usual ones.
        table = torch.cat([usual, mains.flatten(0, 1)])
        places = where.clone()
        places[:, [A, B]] = torch.arange(len(usual), len(table)).reshape(-1, 2)
        vectors = nn.functional.embedding(places, table)
        layers = self.layers()
        bias = nn.functional.embedding(stacks, layers["first_bias"])
        odds: Tensor = forward(layers, vectors, logs, bias)
        return odds

    def layers(self) -> dict[str, Tensor]:
        """The weights as `forward` takes them: for the given order, and the reverse."""
        first, second = self.units.weight.T.chunk(2, 1)
        head, counts = self.head.weight.T, self.counts.weight.T
        given = torch.cat([first, second, head])
        reverse = torch.cat([second, first, head])
        swapped = counts.unflatten(0, (-1, 2)).flip(1).flatten(0, 1)
        return {
            "first": torch.cat([given, reverse], 1),
            "first_counts": torch.cat([counts, swapped], 1),
            "first_bias": (self.head.bias + STACK_GAIN * self.stacks).repeat(1, 2),
            "second": self.second.weight.T,
            "second_bias": self.second.bias,
            "out": torch.cat([self.out.weight[0], -self.out.weight[0]]),
        }

    @torch.no_grad()
    def export(self, inverse_temperature: float) -> dict[str, NDArray[Any]]:
        """The layers, and each word's finished vector."""
        self.eval()
        blocks = [
            self._known(rows) + self._used(self.statistics[rows])
            for rows in torch.arange(len(self.own)).split(_EXPORT_BLOCK)
        ]
        arrays = {
            name: np.ascontiguousarray(weight.detach().numpy())
            for name, weight in self.layers().items()
        }
        arrays["out"] *= inverse_temperature
        return arrays | quantise("table", torch.cat(blocks).numpy())

    def _known(self, rows: Tensor) -> Tensor:
        rest = self.rest(self.own[rows])
        if self.training:
            rest = rest * (torch.rand(len(rest), 1) > self.dropout)
        vectors: Tensor = (
            self.likeness(self.static.index_select(0, rows).float()) + rest
        )
        return vectors

    def _used(self, statistics: Tensor) -> Tensor:
        vectors: Tensor = self.usage(statistics.log1p() / 4)
        return vectors
