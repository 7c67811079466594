"""Word classes and short vectors, from the chiVe vectors that ja_ginza ships."""

from collections.abc import Set
from pathlib import Path

import ja_ginza
import numpy as np
from scipy.cluster.vq import kmeans2
from spacy.vocab import Vocab

from realizer_order.kit import hash_text
from realizer_order_ja.pairs import WordVectors

DIMENSIONS = 48
CLASSES = (48, 400)


def build(seen: Set[int]) -> WordVectors:
    """For the words that have a vector of their own, and those others whose codes are
    in `seen`."""
    vocab = Vocab().from_disk(
        next(Path(ja_ginza.__file__).parent.glob("ja_ginza-*")) / "vocab"
    )
    vectors = np.array(vocab.vectors.data)
    vectors -= vectors.mean(axis=0)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
    axes = np.linalg.eigh(vectors.T @ vectors)[1][:, ::-1]
    points = vectors @ axes[:, :100]
    points /= np.linalg.norm(points, axis=1, keepdims=True)
    classes = np.stack(
        [kmeans2(points, k, iter=20, minit="points", seed=0)[1] + 1 for k in CLASSES],
        axis=1,
    )
    short = points[:, :DIMENSIONS] / points[:, :DIMENSIONS].std(axis=0)
    entries, owned = {}, set()
    # ja_ginza keeps 20,000 vectors, and points every later word at the nearest of them.
    for key, row in vocab.vectors.key2row.items():
        word = hash_text(vocab.strings[key])
        if row not in owned or word in seen:
            entries[word] = row + 1
        owned.add(row)
    words = sorted(entries)
    return WordVectors(
        np.array(words, np.uint32),
        np.array([0, *(entries[word] for word in words)], np.uint16),
        np.pad(classes, ((1, 0), (0, 0))).astype(np.uint16),
        np.pad(np.round(short * 4), ((1, 0), (0, 0))).astype(np.int8),
    )
