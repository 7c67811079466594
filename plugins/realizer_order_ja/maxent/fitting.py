"""Estimates the weights with PyTorch's L-BFGS.

P(a before b) = exp(w·f(a, b)) / (exp(w·f(a, b)) + exp(w·f(b, a))): the attested order
is the positive example and its reverse the negative one, in a single term of the
likelihood.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from scipy import sparse, special

from realizer_order.kit import Floats
from realizer_order.plugin import require

torch = require("torch", extra="train")

Progress = Callable[[int, int], None]


def maximise(
    blocks: Sequence[Any],
    counts: Floats,
    precision: Floats,
    *,
    offsets: Floats | float = 0.0,
    truths: Floats | float = 1.0,
    steps: int = 60,
    progress: Progress = lambda done, total: None,
) -> tuple[Floats, Floats]:
    """The likeliest weights under a Gaussian prior, and the curvature along each.

    `blocks` are the rows of the design matrix, and `offsets` log-odds that the rows
    have already. `truths` is 1 for a positive example and 0 for a negative one. A
    `precision` of 0 leaves the model unregularised.
    """
    # Features differ a millionfold in frequency; L-BFGS converges several times sooner
    # once that is partly evened out.
    frequency = _column_sums(blocks, counts, squared=True)
    scale = 1 / np.sqrt(frequency / 50 + precision + 1e-3)
    point = torch.zeros(len(precision), requires_grad=True)
    optimiser = torch.optim.LBFGS(
        [point], max_iter=steps, history_size=10, line_search_fn="strong_wolfe"
    )
    calls = 0

    def evaluate() -> tuple[Floats, Floats]:
        weights = point.detach().numpy() * scale
        return weights, np.concatenate([rows @ weights for rows in blocks]) + offsets

    def loss() -> float:
        nonlocal calls
        calls += 1
        progress(min(calls, steps), steps)
        weights, odds = evaluate()
        # By hand, since autograd would keep a transposed copy of the matrix.
        errors = counts * (special.expit(odds) - truths)
        gradient = precision * weights + _column_sums(blocks, errors)
        point.grad = torch.from_numpy(gradient * scale)
        misfit = counts * np.logaddexp(0, odds * (1 - 2 * truths))
        penalty = precision * weights**2 / 2
        return float(misfit.sum(dtype=np.float64) + penalty.sum(dtype=np.float64))

    optimiser.step(loss)
    weights, odds = evaluate()
    variances = counts * special.expit(odds) * special.expit(-odds)
    return weights, _column_sums(blocks, variances, squared=True)


def _column_sums(
    blocks: Sequence[Any], row_weights: Floats, *, squared: bool = False
) -> Floats:
    sums = np.zeros(blocks[0].shape[1], np.float32)
    start = 0
    for rows in blocks:
        # SciPy's own power() would first sort every row.
        values = rows.data**2 if squared else rows.data
        columns = sparse.csc_array(
            (values, rows.indices, rows.indptr), rows.shape[::-1]
        )
        sums += columns @ row_weights[start : start + rows.shape[0]]
        start += rows.shape[0]
    return sums
