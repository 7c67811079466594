"""Trains the bunsetsu chunker, and turns trees into rows of the reader's features.

usage: python -m recipes.ja_bunsetsu TREES CORPORA/ja WORK

It writes WORK/chunker.npy, and the rows of each treebank and of each shard that is not
held back in WORK/rows. What is there already is skipped.
"""

import argparse
import random
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from realizer_order.io.files import replacing
from realizer_order.kit import Floats, Schedule, Tensor, optimise
from realizer_order_ja.bunsetsu import Bunsetsu, Tree
from realizer_order_ja.morphology import Word
from realizer_order_ja.text.chunks import (
    WEIGHTS,
    Chunk,
    chunk,
    features,
    gap_features,
    sentence_words,
)
from realizer_order_ja.text.sentences import without_layout
from recipes.ja_corpus import gold_trees
from recipes.ja_parse import is_held_back, read_trees, shards

CHUNKER_SENTENCES = 5_000  # from each genre
CHUNKER_SCHEDULE = Schedule(steps=900, rate=0.04, weight_decay=0.02)
CHUNKER_BATCH = 8_192
SHUFFLED_SHARE = 0.15


class Analysed(NamedTuple):
    """A tree's words, and the offset among them of each of its bunsetsu."""

    tree: Tree
    words: list[Word]
    starts: list[int]


class Rows(NamedTuple):
    """Sentences of `sizes[k]` bunsetsu each, one after another.

    A head is a place in its sentence, or -1 if it is unknown.
    """

    codes: NDArray[np.uint32]
    heads: NDArray[np.int16]
    conjuncts: NDArray[np.bool_]
    sizes: NDArray[np.int16]

    @classmethod
    def load(cls, path: Path) -> "Rows":
        """The rows that this recipe wrote."""
        with np.load(path) as arrays:
            return cls(**arrays)

    @classmethod
    def join(cls, parts: Iterable["Rows"]) -> "Rows":
        """One after another."""
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def save(self, path: Path) -> None:
        """The file appears whole or not at all."""
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as file:
            np.savez(file, **self._asdict())


def analyse(tree: Tree) -> Analysed:
    """The sentence as the reader meets it, without its layout."""
    bare, offsets = without_layout(tree.text)
    starts = [bisect_left(offsets, bunsetsu.start) for bunsetsu in tree.bunsetsu]
    return Analysed(tree, sentence_words(bare), starts)


def boundaries(sentence: Analysed) -> list[bool]:
    """Whether each word begins a bunsetsu."""
    offsets = [0, *accumulate(len(word.surface) for word in sentence.words)]
    starts = set(sentence.starts)
    begins = [offset in starts for offset in offsets[:-1]]
    for at, word in enumerate(sentence.words[:-1]):
        # GiNZA often cuts a compound at the space after its Latin word.
        if word.surface.isascii() and word.surface.isalnum():
            begins[at + 1] = False
    return begins


def train_chunker(sentences: Sequence[Analysed]) -> Floats:
    """The weights that `chunk` takes."""
    gaps = gap_features([sentence.words for sentence in sentences])
    labels = [label for sentence in sentences for label in boundaries(sentence)]
    inputs, truth = torch.tensor(gaps).long(), torch.tensor(labels).float()
    weights = torch.zeros(WEIGHTS, requires_grad=True)

    def loss_at(step: int) -> Tensor:
        batch = torch.randint(len(truth), (CHUNKER_BATCH,))
        chosen = weights.index_select(0, inputs[batch].flatten())
        log_odds = chosen.reshape(CHUNKER_BATCH, -1).sum(1)
        return torch.nn.functional.binary_cross_entropy_with_logits(
            log_odds, truth[batch]
        )

    return optimise({"chunker": weights}, loss_at, CHUNKER_SCHEDULE)["chunker"]


def project(sentence: Analysed, chunks: Sequence[Chunk]) -> Iterator[tuple[int, bool]]:
    """The head of each of our chunks, and whether it is a conjunct.

    The sources cut bunsetsu in three ways, and the reader knows only the chunker's.
    """
    starts = [each.start for each in chunks]
    ends = [*sentence.starts[1:], chunks[-1].end]
    for at, each in enumerate(chunks):
        source = max(0, bisect_right(sentence.starts, each.end - 1) - 1)
        bunsetsu = sentence.tree.bunsetsu[source]
        if at + 1 < len(chunks) and starts[at + 1] < ends[source]:
            yield at + 1, False
        elif bunsetsu.head > source:
            head = bisect_right(starts, ends[bunsetsu.head] - 1) - 1
            yield (head if head > at else -1), bunsetsu.conjunct
        else:
            yield -1, False


def encode(trees: Sequence[Tree], weights: Floats) -> Rows:
    """The features and heads of each sentence's bunsetsu."""
    sentences = [each for each in map(analyse, trees) if each.words]
    chunked = chunk(weights, [sentence.words for sentence in sentences])
    arcs = [
        arc
        for sentence, chunks in zip(sentences, chunked, strict=True)
        for arc in project(sentence, chunks)
    ]
    return Rows(
        np.array([features(each) for chunks in chunked for each in chunks], np.uint32),
        np.array([head for head, _ in arcs], np.int16),
        np.array([conjunct for _, conjunct in arcs], bool),
        np.array([len(chunks) for chunks in chunked], np.int16),
    )


def shuffled(tree: Tree, draw: random.Random) -> Tree:
    """The bunsetsu in any order, since the chunker must also cut a sentence that no
    writer would write. Their heads are lost."""
    texts = [tree.phrase(at, at) for at in range(len(tree.bunsetsu))]
    draw.shuffle(texts)
    edges = pairwise(accumulate(map(len, texts), initial=0))
    return Tree("".join(texts), [Bunsetsu(start, end, -1) for start, end in edges])


def chunker_lessons(sources: Iterable[Sequence[Tree]]) -> list[Analysed]:
    """The first sentences of each source, and a share of them shuffled."""
    trees = [tree for source in sources for tree in source[:CHUNKER_SENTENCES]]
    draw = random.Random(0)
    trees += [shuffled(tree, draw) for tree in trees if draw.random() < SHUFFLED_SHARE]
    return list(map(analyse, trees))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("trees", type=Path)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("work", type=Path)
    args = parser.parse_args()
    args.work.mkdir(parents=True, exist_ok=True)
    learnt = [shard for shard in shards(args.trees) if not is_held_back(shard)]
    gold = gold_trees(args.corpora)[0]

    path = args.work / "chunker.npy"
    if not path.exists():
        # The Wikipedia treebank cuts its bunsetsu by other rules than GiNZA's.
        firsts = [
            list(read_trees(each)) for each in learnt if each.stem.endswith("000")
        ]
        np.save(path, train_chunker(chunker_lessons([*firsts, gold["news"]])))
    weights = np.load(path)
    sources = {f"gold_{name}": iter(trees) for name, trees in gold.items()}
    sources |= {shard.stem: read_trees(shard) for shard in learnt}
    for name, trees in sources.items():
        if not (path := args.work / f"rows/{name}.npz").exists():
            encode(list(trees), weights).save(path)
            print(path, flush=True)


if __name__ == "__main__":
    main()
