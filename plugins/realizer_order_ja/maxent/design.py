"""The design matrix: which features each attested pair has."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

from realizer_order.kit import Floats, find
from realizer_order_ja.maxent.features import Featuriser

MIN_COUNT = 3
_CHUNK = 512
_BLOCK = 131_072


class Design(NamedTuple):
    """`keys` are the features, sorted, and `templates` numbers the template of each.

    `blocks` are sparse matrices which, one below the other, have a row for each pair:
    f(a, b) - f(b, a). They are not stacked, since that would double the memory.
    """

    keys: NDArray[np.uint32]
    templates: NDArray[np.intp]
    blocks: list[Any]


def design(
    featuriser: Featuriser,
    attributes: NDArray[np.uint32],
    places: NDArray[np.intp],
    counts: Floats,
) -> Design:
    """Features that are seen fewer than `MIN_COUNT` times are left out."""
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
