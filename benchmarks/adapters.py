"""What each adapter adds to its host's time, and the host's complete agreement with and
without it.

Every phrase is distinct, and is realized alone and as the object of a short clause. The
host runs with and without the adapter on each block of phrases in turn, so that both
meet the same load. Times are CPU times.
"""

import argparse
from collections import Counter
from contextlib import nullcontext
from pathlib import Path
from time import process_time

from hosts import Pyrealb, Row, SimpleNLG, phrase_text, print_table, read_rows

from realizer_order import Orderer

SETS = ("en/descriptions", "en/attributes")
BLOCK = 50


def run(host: Pyrealb | SimpleNLG, rows: list[Row], in_clause: bool) -> Counter[str]:
    start = process_time()
    phrases = [host.build(row) for row in rows]
    phrases = [host.in_clause(phrase) for phrase in phrases] if in_clause else phrases
    built = process_time()
    texts = [host.realize(phrase) for phrase in phrases]
    end = process_time()
    right = sum(
        phrase_text(row.attested, row.head) in text
        for text, row in zip(texts, rows, strict=True)
    )
    return Counter(whole=end - start, realize=end - built, right=right)


def compare(
    kind: type[Pyrealb | SimpleNLG],
    rows: list[Row],
    backend: str | None,
    in_clause: bool,
) -> list[str]:
    host, orderer = kind(), Orderer(backend=backend)
    orderer.order(["wooden", "old"], "table")
    without, with_it = Counter[str](), Counter[str]()
    for start in range(0, len(rows), BLOCK):
        for totals in (with_it, without) if start // BLOCK % 2 else (without, with_it):
            with host.adapt(orderer) if totals is with_it else nullcontext():
                totals.update(run(host, rows[start : start + BLOCK], in_clause))
    return [
        *(f"{100 * totals['right'] / len(rows):.1f}" for totals in (without, with_it)),
        *(f"{1e6 * totals['whole'] / len(rows):,.0f}" for totals in (without, with_it)),
        *(f"{with_it[part] / without[part] - 1:+.0%}" for part in ("whole", "realize")),
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "bench",
        type=Path,
        help="the folder that holds en/descriptions.jsonl and en/attributes.jsonl",
    )
    parser.add_argument("--rows", type=int, help="use only the first rows of each set")
    parser.add_argument("--backend")
    args = parser.parse_args()
    sets = {name: read_rows(args.bench / f"{name}.jsonl", args.rows) for name in SETS}
    header = [
        "Host",
        "Set",
        "Agreement, %",
        "with the adapter",
        "Build and realize, µs",
        "with the adapter",
    ]
    for title, in_clause in (
        ("A noun phrase alone", False),
        ("A clause with one noun phrase", True),
    ):
        table = [
            [kind.name, f"`{name}`", *compare(kind, rows, args.backend, in_clause)]
            for kind in (Pyrealb, SimpleNLG)
            for name, rows in sets.items()
        ]
        print_table(title, [*header, "Time added", "to realizing alone"], table)


if __name__ == "__main__":
    main()
