"""The ranker in PyTorch. `export` folds it into the arrays that `scorer` runs on."""

import numpy as np
import torch
from torch import Tensor, nn

from realizer_order.kit import Arrays, quantise
from realizer_order_en.ranker.counts import LOOKUPS
from realizer_order_en.ranker.scorer import STACKS
from realizer_order_en.ranker.vocabulary import HEAD, SLOTS, A, B

# Small enough to stay in the processor's cache beside a generator; twice the width was
# no more accurate.
DEPTH, HIDDEN, SECOND = 32, 64, 32
#: A bias is one number among hundreds of inputs, so it must learn faster than they.
STACK_GAIN = 4
#: While learning, so much is hidden: of the words' own vectors, and of the static
#: vectors' dimensions.
DROPOUT, STATIC_DROPOUT = 0.6, 0.2
_EXPORT_BLOCK = 10_000


class Network(nn.Module):
    """A word's vector is the sum of three.

    One is predicted from its `static` vector, one from its `usage`, and the rest is
    learnt freely. Only rows with an entry in `own` have that rest, so rare words are
    placed by their likeness to common ones.
    """

    def __init__(self, static: Tensor, usage: Tensor, own: Tensor) -> None:
        super().__init__()
        self.static, self.usage, self.own = static, usage, own
        self.rest = nn.Embedding(int(own.max()) + 1, DEPTH, padding_idx=0)
        nn.init.zeros_(self.rest.weight)
        self.from_static = nn.Sequential(
            nn.Linear(static.shape[1], 160), nn.ReLU(), nn.Linear(160, DEPTH)
        )
        self.from_usage = nn.Sequential(
            nn.Linear(usage.shape[1], 32), nn.ReLU(), nn.Linear(32, DEPTH)
        )
        self.units = nn.Linear((B - A) * DEPTH, 2 * HIDDEN, bias=False)
        self.head = nn.Linear((SLOTS - HEAD) * DEPTH, HIDDEN)
        self.stacks = nn.Parameter(torch.zeros(STACKS, HIDDEN))
        self.counts = nn.Linear(len(LOOKUPS), HIDDEN, bias=False)
        self.second = nn.Linear(HIDDEN, SECOND)
        self.out = nn.Linear(SECOND, 1, bias=False)

    def forward(
        self, rows: Tensor, usage: Tensor, logs: Tensor, stacks: Tensor
    ) -> Tensor:
        """The log-odds of a before b: the score of that order less that of the reverse.

        `usage` is for the main words of a and b, in place of their usual one.
        """
        distinct, where = rows.unique(return_inverse=True)
        known = self._known(distinct)
        usual = known + self._used(self.usage[distinct])
        mains = nn.functional.embedding(where[:, [A, B]], known) + self._used(usage)
        # The main words get rows of their own in the table, after the usual ones.
        table = torch.cat([usual, mains.flatten(0, 1)])
        places = where.clone()
        places[:, [A, B]] = torch.arange(len(usual), len(table)).reshape(-1, 2)
        vectors = nn.functional.embedding(places, table).flatten(1)
        inputs = torch.cat([vectors, logs, torch.eye(STACKS)[stacks]], 1)
        hidden = (inputs @ self._first()).relu().unflatten(1, (2, HIDDEN))
        scores: Tensor = self.out(self.second(hidden).relu())
        return scores[:, 0, 0] - scores[:, 1, 0]

    @torch.no_grad()
    def export(self, inverse_temperature: float) -> Arrays:
        """The layers, and each word's finished vector."""
        self.eval()
        blocks = [
            self._known(rows) + self._used(self.usage[rows])
            for rows in torch.arange(len(self.own)).split(_EXPORT_BLOCK)
        ]
        out = inverse_temperature * self.out.weight[0]
        layers = {
            "first": self._first(),
            "second": self.second.weight.T,
            "second_bias": self.second.bias,
            "out": torch.cat([out, -out]),
        }
        return quantise("table", torch.cat(blocks).numpy(), axis=None) | {
            name: np.ascontiguousarray(weight.detach().numpy())
            for name, weight in layers.items()
        }

    def _first(self) -> Tensor:
        """The first layer for the given order, and beside it that for the reverse."""
        first, second = self.units.weight.T.chunk(2, 1)
        head, counts = self.head.weight.T, self.counts.weight.T
        swapped = counts.unflatten(0, (-1, 2)).flip(1).flatten(0, 1)
        biases = self.head.bias + STACK_GAIN * self.stacks
        given = torch.cat([first, second, head, counts, biases])
        return torch.cat([given, torch.cat([second, first, head, swapped, biases])], 1)

    def _known(self, rows: Tensor) -> Tensor:
        rest, static = self.rest(self.own[rows]), self.static[rows].float()
        if self.training:
            rest = rest * (torch.rand(len(rest), 1) > DROPOUT)
            static *= nn.functional.dropout(torch.ones(static.shape[1]), STATIC_DROPOUT)
        vectors: Tensor = self.from_static(static) + rest
        return vectors

    def _used(self, usage: Tensor) -> Tensor:
        vectors: Tensor = self.from_usage(usage.log1p() / 4)
        return vectors
