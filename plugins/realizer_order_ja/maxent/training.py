"""Learns log-linear weights from examples, or adapts those that there are.

P(a before b) = exp(w·f(a, b)) / (exp(w·f(a, b)) + exp(w·f(b, a))): the attested order
is the positive example and its reverse the negative one, in a single term of the
likelihood. PyTorch's L-BFGS finds the weights.
"""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse, special

from realizer_order.kit import Floats, find
from realizer_order.plugin import InputError, require
from realizer_order_ja.maxent.model import BOTH_PHRASES, Featuriser, Weights

#: The precision of the Gaussian prior, chosen on held-back rows.
PRECISION = 15.0
# In adapting, a habit with two phrases or two types should go to the feature that names
# both, and not spread.
_HABIT_PRECISION = {BOTH_PHRASES: 0.05, "a.type b.type": 1.0}
# However much text the base model saw, the user's must be able to move it.
_MAX_CURVATURE = 80.0
#: As in the paper, a feature that is seen less often is left out.
MIN_COUNT = 3
_CHUNK = 512
_BLOCK = 131_072
torch = require("torch", extra="train")

Progress = Callable[[int, int], None]


class Observations(NamedTuple):
    """Each row of `places` gives the rows of a, b and h in `attributes`.

    `counts` weighs it. `truths` is 0 for a negative example; an attested pair is always
    a positive one.
    """

    attributes: NDArray[np.uint32]
    places: NDArray[np.intp]
    counts: Floats
    truths: Floats | float = 1.0


def learn(
    featuriser: Featuriser,
    seen: Observations,
    *,
    precision: float = PRECISION,
    progress: Progress = lambda done, total: None,
) -> Weights:
    """Weights from the observations alone."""
    keys, _, blocks = design(featuriser, seen)
    prior = np.full(len(keys), precision, np.float32)
    values, curvature = maximise(
        blocks, seen.counts, prior, truths=seen.truths, progress=progress
    )
    return Weights(featuriser, keys, np.pad(values, (1, 0)), np.pad(curvature, (1, 0)))


def adapt(
    base: Weights, offsets: Floats, seen: Observations, progress: Progress
) -> Weights:
    """The base model is the prior, and `offsets` are its log-odds for the observations.

    It holds each weight as firmly as its own data did (a Laplace approximation).
    """
    keys, templates, blocks = design(base.featuriser, seen)
    habits = [_HABIT_PRECISION.get(name, 0) for name in base.featuriser.templates]
    habit = np.array(habits)[templates]
    resistance = np.minimum(base.curvature[find(base.keys, keys)], _MAX_CURVATURE)
    precision = np.where(habit, habit, PRECISION + resistance).astype(np.float32)
    changes, curvature = maximise(
        blocks,
        seen.counts,
        precision,
        offsets=offsets,
        truths=seen.truths,
        progress=progress,
    )
    merged = np.union1d(base.keys, keys)
    old = np.append(0, find(base.keys, merged))
    new = np.append(0, find(keys, merged))
    return Weights(
        base.featuriser,
        merged,
        base.values[old] + np.pad(changes, (1, 0))[new],
        base.curvature[old] + np.pad(curvature, (1, 0))[new],
    )


class Design(NamedTuple):
    """`keys` are the features, sorted, and `templates` numbers the template of each.

    `blocks` are sparse matrices which, one below the other, have a row for each pair:
    f(a, b) - f(b, a). They are not stacked, since that would double the memory.
    """

    keys: NDArray[np.uint32]
    templates: NDArray[np.intp]
    blocks: list[Any]


def design(featuriser: Featuriser, observations: Observations) -> Design:
    """Which features each pair has, of those that are seen `MIN_COUNT` times."""
    attributes, places, counts, _ = observations
    tables = [
        _keys_by_template(featuriser, attributes, places[start : start + _BLOCK])
        for start in range(0, len(places), _BLOCK)
    ]
    block_starts = range(_BLOCK, len(places), _BLOCK)
    sightings = np.repeat(np.maximum(counts, 1), featuriser.sides)
    seen, kept = [], []
    for template in range(len(featuriser.templates)):
        keys = np.concatenate([table[template] for table in tables])
        distinct, inverse = _unique(keys.ravel())
        seen.append(distinct)
        kept.append(distinct[np.bincount(inverse, sightings) >= MIN_COUNT])
        # To save memory, each key gives way to its place among the distinct ones.
        parts = np.split(inverse.reshape(keys.shape), block_starts)
        for table, part in zip(tables, parts, strict=True):
            table[template] = part
    vocabulary, firsts = np.unique(np.concatenate(kept), return_index=True)
    templates = np.repeat(np.arange(len(kept)), [len(keys) for keys in kept])[firsts]

    numbers = [find(vocabulary, distinct).astype(np.int32) for distinct in seen]
    blocks = []
    while tables:
        columns = map(np.take, numbers, tables.pop(0))
        blocks.append(_block(np.stack(list(columns), axis=2), len(vocabulary)))
    if not any(rows.nnz for rows in blocks):
        raise InputError(
            "too little to learn from: no feature that tells two orders apart occurs "
            f"{MIN_COUNT} times"
        )
    return Design(vocabulary, templates, blocks)


def _keys_by_template(
    featuriser: Featuriser, attributes: NDArray[np.uint32], places: NDArray[np.intp]
) -> NDArray[np.uint32]:
    """In the shape (templates, pairs, sides)."""
    chunks = np.array_split(places, len(places) // _CHUNK + 1)
    keys = np.concatenate([featuriser.keys(attributes, chunk) for chunk in chunks])
    return keys.transpose(2, 0, 1).copy()


def _unique(keys: NDArray[np.uint32]) -> tuple[NDArray[np.uint32], NDArray[np.uint32]]:
    """`np.unique` with the inverse, but several times faster.

    Each key carries its position in its low half, so that one plain sort is enough.
    """
    tagged = keys.astype(np.uint64) << np.uint64(32)
    tagged |= np.arange(len(keys), dtype=np.uint64)
    tagged.sort()
    ordered = (tagged >> np.uint64(32)).astype(np.uint32)
    is_new = np.append(True, ordered[1:] != ordered[:-1])
    inverse = np.empty(len(keys), np.uint32)
    inverse[tagged.astype(np.uint32)] = is_new.cumsum() - 1
    return ordered[is_new], inverse


def _block(features: NDArray[np.int32], width: int) -> Any:
    """`features` are places in the vocabulary, counted from 1, or else 0."""
    sides = features.shape[1]
    active = features > 0
    if sides == 2:
        # A feature that both orders have cancels out.
        active &= features[:, :1] != features[:, 1:]
    signs = np.array([[1], [-1]], np.float32)[:sides]
    values = np.broadcast_to(signs, features.shape)[active]
    ends = np.append(0, active.sum(axis=(1, 2)).cumsum()).astype(np.int32)
    return sparse.csr_array((values, features[active] - 1, ends), (len(active), width))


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
