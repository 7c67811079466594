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
from realizer_order_en.ranker.network import forward

# Small enough to stay in the processor's cache beside a generator; twice the width was
# no more accurate.
DEPTH, HIDDEN, SECOND = 32, 64, 32
#: How often a word came before another modifier, after one, next to its head, further
#: from it, and as a head.
STATISTICS = 5


class Network(nn.Module):
    """A word's vector is a sum: what its static vector predicts, what its statistics
    predict, and a learnt rest.

    Only rows with an entry in `own` have that rest, so rare words are placed by their
    likeness to common ones.
    """

    def __init__(self, static: Tensor, own: Tensor, dropout: float) -> None:
        super().__init__()
        self.static, self.own, self.dropout = static, own, dropout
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
        self.counts = nn.Linear(len(LOOKUPS), HIDDEN, bias=False)
        self.second = nn.Linear(HIDDEN, SECOND)
        self.out = nn.Linear(SECOND, 1, bias=False)

    def vectors(self, rows: Tensor, statistics: Tensor) -> Tensor:
        distinct, where = rows.unique(return_inverse=True)
        rest = self.rest(self.own[distinct])
        if self.training:
            rest = rest * (torch.rand(len(rest), 1) > self.dropout)
        known = self.likeness(self.static[distinct].float()) + rest
        vectors: Tensor = nn.functional.embedding(where, known) + self.usage(
            statistics.log1p() / 4
        )
        return vectors

    def forward(self, rows: Tensor, statistics: Tensor, logs: Tensor) -> Tensor:
        """The log-odds of a before b."""
        odds: Tensor = forward(self.layers(), self.vectors(rows, statistics), logs)
        return odds

    def layers(self) -> dict[str, Tensor]:
        """The weights as `forward` takes them: each once for the given order, and once
        for the reverse."""
        first, second = self.units.weight.T.chunk(2, 1)
        head, counts = self.head.weight.T, self.counts.weight.T
        swapped = counts.unflatten(0, (-1, 2)).flip(1).flatten(0, 1)
        return {
            "first": torch.cat(
                [torch.cat([first, second, head]), torch.cat([second, first, head])], 1
            ),
            "first_counts": torch.cat([counts, swapped], 1),
            "first_bias": self.head.bias.repeat(2),
            "second": self.second.weight.T,
            "second_bias": self.second.bias,
            "out": torch.cat([self.out.weight[0], -self.out.weight[0]]),
        }

    @torch.no_grad()
    def export(
        self, statistics: Tensor, inverse_temperature: float
    ) -> dict[str, NDArray[Any]]:
        """The layers, and each word's finished vector."""
        self.eval()
        table = torch.cat(
            [
                self.vectors(rows, statistics[rows])
                for rows in torch.arange(len(self.own)).split(10_000)
            ]
        )
        arrays = {
            name: np.ascontiguousarray(weight.detach().numpy())
            for name, weight in self.layers().items()
        }
        arrays["out"] *= inverse_temperature
        return arrays | quantise("table", table.numpy())
