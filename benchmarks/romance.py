"""Complete agreement, of order and sides, in French, Spanish, Portuguese and Italian.

usage: python -m benchmarks.romance BENCH CORPORA

Italian has no plugin. Its model is trained here, on the treebanks in CORPORA/it.
"""

import argparse
from pathlib import Path
from statistics import fmean
from tempfile import TemporaryDirectory

from benchmarks.sets import read_json_lines, shuffled
from benchmarks.tables import Cell, print_table
from realizer_order import Orderer, train


def figures(orderer: Orderer, path: Path) -> list[Cell]:
    """The number of rows, and the percentage that come out as attested."""
    entries, right = read_json_lines(path), []
    for entry, row in zip(entries, shuffled(entries), strict=True):
        before, after = orderer.arrange(row.given, row.head)
        right.append(before + after == row.attested and len(before) == entry["before"])
    return [len(right), 100 * fmean(right)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("bench", type=Path)
    parser.add_argument("corpora", type=Path)
    args = parser.parse_args()
    with TemporaryDirectory() as folder:
        train(args.corpora / "it", model := Path(folder, "it.model"), lang="it")
        orderers = [*map(Orderer, ("fr", "es", "pt")), Orderer("it", model=model)]
    table = []
    for orderer in orderers:
        nouns = figures(orderer, args.bench / orderer.lang / "nouns.sides.jsonl")
        stacks = figures(orderer, args.bench / orderer.lang / "stacks.sides.jsonl")
        table.append([f"`{orderer.lang}`", *nouns, *stacks])
    header = ["Language", "Nouns", "Complete", "With two modifiers or more", "Of those"]
    print_table("Agreement with the attested order and sides, %", header, table)


if __name__ == "__main__":
    main()
