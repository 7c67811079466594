"""How `reorder` does on Japanese that no model learnt from, and what each test costs.

usage: python -m benchmarks.ja_text CORPORA/ja TREES [--sentences N]

The held-back sentences of the treebanks and of the manuals are read as they were
written, and with two neighbouring phrases swapped. The model-labelled sentences of
ja_faults.txt are of the kinds that machine translation and templates produce.
"""

import argparse
import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path

from benchmarks.tables import Cell, print_table
from realizer_order import Orderer
from realizer_order_ja.bunsetsu import Tree
from realizer_order_ja.text import passages
from realizer_order_ja.text.changes import bonds_changed, changes
from realizer_order_ja.text.reader import shipped_reader
from realizer_order_ja.text.rules import broken_rules
from realizer_order_ja.text.sentences import sentences
from recipes.bench_ja import phrase_of, scramble
from recipes.ja_commas import genre_trees
from recipes.ja_corpus import gold_trees

FAULTS = Path(__file__).with_name("ja_faults.txt")


def swapped(trees: Sequence[Tree]) -> dict[str, str]:
    """For each sentence that allows a swap: one such, and the sentence as written."""
    draw, found = random.Random(0), {}
    for tree in trees:
        phrases = (phrase_of(tree, head) for head in range(len(tree.bunsetsu)))
        if rows := [row for each in phrases if each and (row := scramble(each, draw))]:
            found[draw.choice(rows)["scrambled"]] = tree.text
    return found


def accuracy(right: dict[str, str]) -> list[Cell]:
    """The sentences, and the per cent that are kept, restored, and suggested."""
    mend = Orderer("ja").reorder
    hits = [
        (mend(text) == text, mend(wrong) == text, mend(wrong, suggest=True) == text)
        for wrong, text in right.items()
    ]
    return [
        len(hits),
        *(100 * sum(each) / len(hits) for each in zip(*hits, strict=True)),
    ]


def objections(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each change that is likely enough to suggest: its result, and what stops it."""
    parses = shipped_reader().read(list(sentences(text)))
    for change in changes(parses, passages.SUGGESTED_FROM):
        tests = {
            "another head": change.doubt > passages.MOST_DOUBT,
            "a neighbour for a head": change.capture > passages.MOST_CAPTURE,
            "a bond parted": bonds_changed(change)[0],
        }
        names = [name for name, fails in tests.items() if fails]
        offset = change.parse.sentence.start
        start, middle = change.earlier[0].start + offset, change.later[0].start + offset
        end = change.later[-1].end + offset
        result = text[:start] + text[middle:end] + text[start:middle] + text[end:]
        yield result, names + [f"`{name}`" for name in broken_rules(change)]


def effect_rows(written: Sequence[str], right: dict[str, str]) -> list[list[Cell]]:
    """A change counts for every test that stops it, and apart if no other does."""
    needless = (names for text in written for _, names in objections(text))
    restoring = (
        names
        for wrong, text in right.items()
        for result, names in objections(wrong)
        if result == text
    )
    tallies = []
    for found in (list(needless), list(restoring)):
        every = Counter(name for names in found for name in ["All changes", *names])
        tallies += [every, Counter(names[0] for names in found if len(names) == 1)]
    names = (tallies[0] + tallies[2]).most_common()
    return [[name, *(tally[name] for tally in tallies)] for name, _ in names]


def fault_rows() -> list[list[Cell]]:
    """For each kind: its sentences, and those that are right with suggestions."""
    orderer = Orderer("ja")
    rows: list[list[Cell]] = []
    for section in FAULTS.read_text("utf-8").split("\n: ")[1:]:
        kind, *lines = section.splitlines()
        right = sum(
            orderer.reorder(re.sub(r"[][|]", "", line), suggest=True)
            == re.sub(r"\[(.*)\|(.*)\]", r"\2\1", line)
            for line in lines
        )
        rows.append([kind, len(lines), right])
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("trees", type=Path)
    parser.add_argument("--sentences", type=int, default=1500, help="of each source")
    args = parser.parse_args()
    sources = {**gold_trees(args.corpora)[1]}
    sources["manuals"] = list(genre_trees(args.trees, "manuals", held_back=True))
    sources = {
        name: list(islice(each, args.sentences)) for name, each in sources.items()
    }
    right = {name: swapped(trees) for name, trees in sources.items()}

    rows = [[name, *accuracy(each)] for name, each in right.items()]
    print_table("", ["Text", "Sentences", "Kept", "Restored", "With suggestions"], rows)
    written = [tree.text for trees in sources.values() for tree in trees]
    pooled = {wrong: text for each in right.values() for wrong, text in each.items()}
    header = ["Stopped by", "As written", "By it alone", "Restoring", "By it alone"]
    print_table("", header, effect_rows(written, pooled))
    print_table("", ["Kind", "Sentences", "Right"], fault_rows())


if __name__ == "__main__":
    main()
