"""What each adapter adds to its host's agreement with people, and to its CPU time.

usage: python -m benchmarks.adapters BENCH

Every phrase is distinct, and no answer is cached. The host runs with and without the
adapter on each block of phrases in turn, so that both meet the same load.
"""

import argparse
from contextlib import nullcontext
from dataclasses import dataclass
from pathlib import Path
from time import process_time

from benchmarks.hosts import Pyrealb, SimpleNLG, phrase_text
from benchmarks.sets import Row, read_rows
from benchmarks.tables import Cell, print_table
from realizer_order import Orderer

SETS = ("en/descriptions", "en/web")
BLOCK = 50
Host = Pyrealb | SimpleNLG


@dataclass
class Totals:
    """The time to build and realize phrases, and how many came out as attested."""

    seconds: float = 0.0
    right: int = 0

    def add(self, host: Host, rows: list[Row], in_clause: bool) -> None:
        """Run the host on these rows."""
        start = process_time()
        phrases = map(host.build, rows)
        if in_clause:
            phrases = map(host.in_clause, phrases)
        texts = [host.realize(phrase) for phrase in phrases]
        self.seconds += process_time() - start
        for text, row in zip(texts, rows, strict=True):
            self.right += phrase_text(row.attested, row.head) in text


def compare(
    host: Host, orderer: Orderer, rows: list[Row], in_clause: bool
) -> tuple[Totals, Totals]:
    """The host alone, and with its adapter."""
    alone, adapted = Totals(), Totals()
    turns = [alone, adapted]
    for first in range(0, len(rows), BLOCK):
        for totals in turns:
            with host.adapt(orderer) if totals is adapted else nullcontext():
                totals.add(host, rows[first : first + BLOCK], in_clause)
        turns.reverse()
    return alone, adapted


def figures(host: Host, orderer: Orderer, rows: list[Row]) -> list[Cell]:
    """Agreement without and with the adapter, then the two shares of added time."""
    in_phrase = compare(host, orderer, rows, in_clause=False)
    in_clause = compare(host, orderer, rows, in_clause=True)
    agreements = [100 * totals.right / len(rows) for totals in in_phrase]
    added = [new.seconds / old.seconds - 1 for old, new in (in_phrase, in_clause)]
    return [*agreements, *(f"{share:.0%}" for share in added)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("bench", type=Path)
    parser.add_argument("--rows", type=int, help="use only the first rows of each set")
    parser.add_argument("--backend")
    args = parser.parse_args()
    sets = {name: read_rows(args.bench, name, args.rows) for name in SETS}
    orderer = Orderer(backend=args.backend, cache_size=0)
    orderer.order(["wooden", "old"], "table")
    header = ["Host", "Set", "Complete agreement, %", "with the adapter"]
    header += ["Time added to a noun phrase", "to a short clause"]
    table = (
        [host.name, f"`{name}`", *figures(host, orderer, rows)]
        for host in (Pyrealb(), SimpleNLG())
        for name, rows in sets.items()
    )
    print_table("A host with its adapter", header, table, labels=2)


if __name__ == "__main__":
    main()
