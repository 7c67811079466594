"""Estimates the weights in PyTorch.

P(a before b) = exp(w·f(a, b)) / (exp(w·f(a, b)) + exp(w·f(b, a))): the attested order
is the positive example and its reverse the negative one, in a single term of the
likelihood.
"""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from realizer_order.kit import Floats, find
from realizer_order.plugin import require
from realizer_order_ja.maxent.features import Featuriser

torch = require("torch", extra="train")

MIN_COUNT = 3
_CHUNK = 8192


def design(
    featuriser: Featuriser,
    attributes: NDArray[np.uint32],
    places: NDArray[np.intp],
    counts: Floats,
) -> tuple[NDArray[np.uint32], NDArray[np.intp], Any]:
    """The features seen `MIN_COUNT` times, the template of each, and f(a, b) - f(b, a)
    as a sparse row a pair."""
    features = np.empty((len(featuriser.templates), len(places), 2), np.int32)
    sightings = np.repeat(np.maximum(counts, 1), 2)
    seen, kept = [], []
    for number, template in enumerate(featuriser.templates):
        keys, inverse = np.unique(
            Featuriser([template]).keys(attributes, places).ravel(), return_inverse=True
        )
        features[number] = inverse.reshape(-1, 2)
        seen.append(keys)
        kept.append(keys[np.bincount(inverse, sightings) >= MIN_COUNT])
    vocabulary, firsts = np.unique(np.concatenate(kept), return_index=True)
    for number, keys in enumerate(seen):
        features[number] = find(vocabulary, keys)[features[number]]
    blocks = []
    for start in range(0, len(places), _CHUNK):
        found = features[:, start : start + _CHUNK].transpose(1, 2, 0).copy()
        active = (found > 0) & (found[:, :1] != found[:, 1:])
        signs = np.broadcast_to(np.array([[1], [-1]], np.float32), found.shape)[active]
        ends = np.append(0, active.sum(axis=(1, 2)).cumsum()).astype(np.int32)
        blocks.append(
            sparse.csr_array(
                (signs, found[active] - 1, ends), (len(found), len(vocabulary))
            )
        )
    owners = np.repeat(np.arange(len(kept)), [len(keys) for keys in kept])
    return vocabulary, owners[firsts], sparse.vstack(blocks, format="csr")


def maximise(
    matrix: Any,
    counts: Floats,
    precision: Floats,
    offsets: Floats | None = None,
    *,
    steps: int = 80,
    progress: Callable[[int, int], None] = lambda done, total: None,
) -> tuple[Floats, Floats]:
    """The most probable weights under a Gaussian prior around 0, and the likelihood's
    curvature along each.

    `offsets` are log-odds that the pairs have already. A `precision` of 0 leaves the
    model unregularised.
    """
    rows, columns = _tensor(matrix), _tensor(matrix.T.tocsr())
    # abs() would first sort every row.
    present = sparse.csr_array(
        (np.abs(matrix.data), matrix.indices, matrix.indptr), matrix.shape
    ).T
    weight, prior = torch.from_numpy(counts), torch.from_numpy(precision)
    given = 0.0 if offsets is None else torch.from_numpy(offsets)
    # Features differ a millionfold in frequency; L-BFGS converges several times sooner
    # once that is partly evened out.
    scale = (torch.from_numpy(present @ counts) / 50 + prior + 1e-3).rsqrt()
    point = torch.zeros(matrix.shape[1], requires_grad=True)
    optimiser = torch.optim.LBFGS(
        [point], max_iter=steps, history_size=10, line_search_fn="strong_wolfe"
    )
    calls = 0

    def loss() -> Any:
        nonlocal calls
        calls += 1
        progress(min(calls, steps), steps)
        weights = point.detach() * scale
        odds = rows @ weights + given
        # By hand, since autograd would transpose the sparse matrix at every step.
        point.grad = (
            prior * weights - columns @ (weight * torch.sigmoid(-odds))
        ) * scale
        misfit = weight * torch.nn.functional.softplus(-odds)
        return (
            misfit.sum(dtype=torch.float64)
            + (prior * weights**2).sum(dtype=torch.float64) / 2
        )

    optimiser.step(loss)
    weights = point.detach() * scale
    right = torch.sigmoid(rows @ weights + given)
    return weights.numpy(), present @ (weight * right * (1 - right)).numpy()


def _tensor(matrix: Any) -> Any:
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Sparse CSR tensor support is in beta")
        parts = (
            torch.from_numpy(part)
            for part in (matrix.indptr, matrix.indices, matrix.data)
        )
        return torch.sparse_csr_tensor(*parts, matrix.shape, check_invariants=False)
