"""Trains the shipped model of Japanese commas.

usage: python -m recipes.ja_commas CORPORA/ja TREES resources/realizer_order_data

TREES is what ja_parse.py made.
"""

import argparse
import lzma
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from realizer_order.plugin import Example
from realizer_order_ja.bunsetsu import Tree, examples
from realizer_order_ja.commas import SHIPPED, CommaModel, featuriser
from realizer_order_ja.maxent.training import Observations, learn
from realizer_order_ja.training import observed_commas
from recipes import ja_parse
from recipes.ja_comma_network import learn_gap_network
from recipes.ja_comma_rows import with_commas
from recipes.ja_corpus import gold_trees, read
from recipes.ja_train import pruned

#: By genre, how many parsed sentences are read and what each counts beside a gold one.
#: Old fiction has far more commas than today's prose, and chat far fewer.
GENRES = {
    "manuals": (25_000, 0.4),
    "wikipedia": (30_000, 0.4),
    "wikinews": (5_000, 0.4),
    "tanaka": (10_000, 0.2),
    "chat": (10_000, 0.3),
    "dialogues": (5_000, 0.3),
    "captions": (5_000, 0.2),
    "questions": (5_000, 0.2),
    "aozora": (5_000, 0.1),
}
#: Most heads have one modifier and no comma. Only one sentence in so many gives them.
SINGLES_EVERY = 4
PRECISION = 10.0
FEATURES = 100_000


def train(corpora: Path, trees: Path) -> CommaModel:
    """From the treebanks and from a sample of each genre."""
    treebanks = gold_trees(corpora)[0].values()
    sources = [(observed(treebank), 1.0) for treebank in treebanks]
    for genre, (size, weight) in GENRES.items():
        sources.append((observed(islice(genre_trees(trees, genre), size)), weight))
    news = observed_commas(further_rows(corpora, trees, "wikinews"))
    return fit(joined([*sources, (news, GENRES["wikinews"][1])]))


def fit(seen: Observations) -> CommaModel:
    """The mean of a log-linear model and a network, which learn apart."""
    weights = pruned(learn(featuriser(), seen, precision=PRECISION), FEATURES)
    return CommaModel(weights.scaled(0.5), learn_gap_network(seen).scaled(0.5))


def further_rows(corpora: Path, trees: Path, genre: str) -> dict[Example, int]:
    """The order rows of a genre that none of its trees has, with their commas."""
    parsed = (*genre_trees(trees, genre), *genre_trees(trees, genre, held_back=True))
    known = {row.modifiers for tree in parsed for row in examples(tree)}
    rows = read(corpora / "parsed" / f"{genre}.jsonl.xz")
    with lzma.open(corpora / "raw" / f"{genre}.txt.xz", "rt", encoding="utf-8") as raw:
        labelled = with_commas(rows, (line.strip() for line in raw))
        return {row: 1 for row in labelled if row.modifiers not in known}


def genre_trees(trees: Path, genre: str, held_back: bool = False) -> Iterator[Tree]:
    """The parsed sentences of a genre: those for training, or those held back."""
    for shard in ja_parse.shards(trees):
        is_wanted = ja_parse.is_held_back(shard) == held_back
        if is_wanted and ja_parse.genre_of(shard) == genre:
            yield from ja_parse.read_trees(shard)


def observed(trees: Iterable[Tree]) -> Observations:
    """The gaps of the sentences. A row that recurs counts once."""
    rows: dict[Example, int] = {}
    for number, tree in enumerate(trees):
        least = 2 if number % SINGLES_EVERY else 1
        rows |= dict.fromkeys(examples(tree, least=least), 1)
    return observed_commas(rows)


def joined(sources: Sequence[tuple[Observations, float]]) -> Observations:
    """All the gaps, each weighed by its source."""
    places, start = [], 0
    for seen, _ in sources:
        places.append(seen.places + start)
        start += len(seen.attributes)
    return Observations(
        np.concatenate([seen.attributes for seen, _ in sources]),
        np.concatenate(places),
        np.concatenate([seen.counts * np.float32(weight) for seen, weight in sources]),
        np.concatenate([seen.truths for seen, _ in sources]),
    )


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    for name in ("corpora", "trees", "out"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    train(args.corpora, args.trees).to_model().save(args.out / SHIPPED.name)


if __name__ == "__main__":
    main()
