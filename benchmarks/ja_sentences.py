"""Whole Japanese sentences from shuffled trees, and the commas of the style "prose".

usage: python -m benchmarks.ja_sentences {sentences,commas}... CORPORA/ja TREES BENCH/ja

All the sentences are held back from training: the last tenth of each treebank, and the
last shards of each genre in TREES.
"""

import argparse
import random
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np

from benchmarks.tables import Cell, print_table
from realizer_order import Orderer, Phrase
from realizer_order.plugin import Example
from realizer_order_ja.bunsetsu import Tree, examples
from realizer_order_ja.commas import THRESHOLD, GapTable, shipped
from realizer_order_ja.training import observed_commas
from recipes.ja_commas import GENRES, genre_trees
from recipes.ja_corpus import gold_trees, read

PARSED_SENTENCES = 1000


def shuffled(tree: Tree, head: int, draw: random.Random) -> Phrase:
    """The subtree under a bunsetsu, without its commas and in a random order."""
    dependents = draw.sample(tree.dependents[head], len(tree.dependents[head]))
    modifiers = [
        shuffled(tree, at, draw) if tree.dependents[at] else tree.phrase(at, at)
        for at in dependents
    ]
    return Phrase(tree.phrase(head, head), modifiers)


def written(tree: Tree, *, commas: bool) -> str:
    """The sentence as written, less its full stop and spaces between bunsetsu."""
    *inner, last = range(len(tree.bunsetsu))
    pieces = [
        tree.phrase(at, at) + ("、" if commas and tree.has_comma(at) else "")
        for at in inner
    ]
    return "".join(pieces) + tree.phrase(last, last)


def is_usable(tree: Tree) -> bool:
    """Whether it is one tree with no blank bunsetsu, and has some order to choose."""
    every = range(len(tree.bunsetsu))
    connected = sum(map(len, tree.dependents)) == len(every) - 1
    has_choice = any(len(dependents) > 1 for dependents in tree.dependents)
    return connected and has_choice and all(tree.phrase(at, at) for at in every)


def sentence_rows(treebanks: dict[str, list[Tree]]) -> Iterator[list[Cell]]:
    """Conjuncts are shuffled like any dependent, and crossing arcs count as misses."""
    orderer, draw = Orderer("ja"), random.Random(0)
    for name, trees in treebanks.items():
        usable = list(filter(is_usable, trees))
        plain = [tree for tree in usable if not any(b.conjunct for b in tree.bunsetsu)]
        sets = {name: usable}
        if len(plain) < len(usable):
            sets[f"{name}, without coordination"] = plain
        for label, sentences in sets.items():
            hits = [_hits(orderer, tree, draw) for tree in sentences]
            yield [label, len(hits), *100 * np.mean(hits, axis=0)]


def _hits(orderer: Orderer, tree: Tree, draw: random.Random) -> list[bool]:
    root = shuffled(tree, len(tree.bunsetsu) - 1, draw)
    return [
        _as_given(root) == written(tree, commas=False),
        orderer.realize(root) == written(tree, commas=False),
        orderer.realize(root, style="prose") == written(tree, commas=True),
    ]


def _as_given(phrase: Phrase | str) -> str:
    if isinstance(phrase, str):
        return phrase
    return "".join(map(_as_given, phrase.modifiers)) + (phrase.head or "")


def comma_figures(rows: Iterable[Example]) -> list[Cell]:
    """GapTable, precision, recall, F1, and the F1 of a comma in every gap."""
    seen = observed_commas(dict.fromkeys(rows, 1))
    placed = shipped().log_odds(GapTable(seen.attributes, seen.places)) > THRESHOLD
    attested = np.asarray(seen.truths, bool)
    both = 100 * np.count_nonzero(placed & attested)
    return [
        len(placed),
        both / max(placed.sum(), 1),
        both / max(attested.sum(), 1),
        2 * both / max(placed.sum() + attested.sum(), 1),
        200 * attested.sum() / (len(attested) + attested.sum()),
    ]


def comma_rows(
    treebanks: dict[str, list[Tree]], trees: Path, bench: Path
) -> Iterator[list[Cell]]:
    """The development set has top levels alone, and the others every level."""
    yield ["mixed.commas", *comma_figures(read(bench / "mixed.commas.jsonl"))]
    for name, sentences in treebanks.items():
        yield [f"{name} treebank", *comma_figures(_every_level(sentences))]
    for genre in GENRES:
        held = list(islice(genre_trees(trees, genre, held_back=True), PARSED_SENTENCES))
        if held:
            yield [f"{genre}, parsed", *comma_figures(_every_level(held))]


def _every_level(trees: Sequence[Tree]) -> Iterator[Example]:
    return (row for tree in trees for row in examples(tree, least=1))


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("tables", nargs="+", choices=["sentences", "commas"])
    for name in ("corpora", "trees", "bench"):
        parser.add_argument(name, type=Path)
    args = parser.parse_args()
    treebanks = gold_trees(args.corpora)[1]
    if "sentences" in args.tables:
        print_table(
            "Per cent of sentences that come out as written",
            ["Treebank", "Sentences", "Shuffled", "Order", "Order and commas"],
            sentence_rows(treebanks),
        )
    if "commas" in args.tables:
        print_table(
            "Commas, for modifiers in the attested order",
            ["Text", "Gaps", "Precision", "Recall", "F1", "F1, commas everywhere"],
            comma_rows(treebanks, args.trees, args.bench),
        )


if __name__ == "__main__":
    main()
