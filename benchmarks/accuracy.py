"""Scores every shipped backend on the order, record, sides and comma sets.

usage: python -m benchmarks.accuracy BENCH [--model FILE]...

Modifiers are shuffled first, so a backend that keeps its input scores at chance. A
language that has no shipped model is scored only if a --model is given for it.
"""

import argparse
import sys
from itertools import combinations
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.sets import Row, read_json_lines, shuffled, values_of
from benchmarks.tables import Cell, print_table
from realizer_order import InputError, Orderer
from realizer_order.plugin import read_model

#: The default comes first.
BACKENDS = {"en": ["ranker", "evidence"], "ja": ["neural", "maxent"]}
#: Its rows are generated, from the classes of words that the ranker is taught.
MADE_UP = "attributes"
OTHER_SETS = (".text", ".commas", ".sides")
Entries = list[dict[str, Any]]
Table = list[list[Cell]]


def agreement(orderer: Orderer, rows: list[Row]) -> tuple[float, float]:
    """The percentages of whole groups, and of pairs, that come out as attested."""
    groups, pairs = [], []
    for row in rows:
        modifiers = row.modifiers()
        ordered = values_of(orderer.order(modifiers, row.head))
        if sorted(ordered) != sorted(row.attested):
            raise SystemExit(f"{ordered} is no order of {row.attested}")
        groups.append(ordered == row.attested)
        for first, second in combinations(row.attested, 2):
            pairs.append(ordered.index(first) < ordered.index(second))
    return 100 * fmean(groups), 100 * fmean(pairs)


def order_figures(orderer: Orderer, entries: Entries) -> list[Cell]:
    """Complete and pair agreement, and the first again for adjectives alone."""
    adjectives = [entry for entry in entries if entry.get("kind") == "adjectives"]
    alone = None
    if 0 < len(adjectives) < len(entries):
        alone, _ = agreement(orderer, shuffled(adjectives))
    return [*agreement(orderer, shuffled(entries)), alone]


def commas_in(phrase: str, modifiers: list[str]) -> list[bool]:
    """Whether a comma follows each of the phrase's modifiers."""
    found = []
    for modifier in modifiers:
        _, _, phrase = phrase.partition(modifier)
        found.append(phrase[:1] in (",", "、"))
    return found


def comma_figures(attested: list[bool], placed: list[bool]) -> list[Cell]:
    """Precision, recall and F1, in percent."""
    right = sum(a and b for a, b in zip(attested, placed, strict=True))
    precision = 100 * right / sum(placed) if any(placed) else None
    recall = 100 * right / sum(attested) if any(attested) else None
    total = sum(placed) + sum(attested)
    return [precision, recall, 200 * right / total if total else None]


def comma_rows(name: str, orderer: Orderer, entries: Entries) -> Table:
    """The prose style on the attested order, and a comma between all modifiers."""
    attested, prose, everywhere = [], [], []
    for entry in entries:
        modifiers = entry["modifiers"]
        pinned = range(len(modifiers))
        phrase = orderer.realize(modifiers, entry["head"], style="prose", pinned=pinned)
        attested += entry["commas"]
        prose += commas_in(phrase, modifiers)
        everywhere += [True] * (len(modifiers) - 1) + [False]
    return [
        [name, label, len(entries), *comma_figures(attested, placed)]
        for label, placed in (('`style="prose"`', prose), ("everywhere", everywhere))
    ]


def order_table(bench: str, limit: int | None) -> Table:
    """A row for each set and backend."""
    table = []
    for lang, backends in BACKENDS.items():
        for path in sorted(Path(bench, lang).glob("*.jsonl")):
            if path.stem.endswith(OTHER_SETS) or path.stem == MADE_UP:
                continue
            entries = read_json_lines(path, limit)
            for backend in backends:
                figures = order_figures(Orderer(lang, backend), entries)
                name = f"`{lang}/{path.stem}`"
                table.append([name, f"`{backend}`", len(entries), *figures])
    return table


def sides_figures(orderer: Orderer, entries: Entries) -> list[Cell]:
    """The percentages of whole phrases, and of sides, that are as attested.

    A record is a title.
    """
    phrases, sides = [], []
    for entry, row in zip(entries, shuffled(entries), strict=True):
        style = "title" if row.kinds else None
        parts = orderer.arrange(row.modifiers(), row.head, style=style)
        # In a record, two kinds may have one value.
        attested, cut = list(entry.get("attributes", row.attested)), entry["before"]
        phrases.append([*map(list, parts)] == [attested[:cut], attested[cut:]])
        sides += [(x in parts[0]) == (at < cut) for at, x in enumerate(attested)]
    return [100 * fmean(phrases), 100 * fmean(sides)]


def sides_table(bench: Path, models: list[Path], limit: int | None) -> Table:
    """A row for each set, in any language, with its default backend."""
    table, given = [], {read_model(path).lang: path for path in models}
    for path in sorted(bench.glob("*/*.sides.jsonl")):
        lang, entries = path.parent.name, read_json_lines(path, limit)
        try:
            figures = sides_figures(Orderer(lang, model=given.get(lang)), entries)
        except InputError as error:
            print(f"{path} is not scored: {error}", file=sys.stderr)
        else:
            table.append([f"`{lang}/{path.stem}`", len(entries), *figures])
    return table


def comma_table(bench: Path, limit: int | None) -> Table:
    """Each language's default backend is used."""
    table = []
    for lang in BACKENDS:
        for path in sorted(bench.glob(f"{lang}/*.commas.jsonl")):
            entries = read_json_lines(path, limit)
            table += comma_rows(f"`{lang}/{path.stem}`", Orderer(lang), entries)
    return table


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("bench", type=Path)
    parser.add_argument("--rows", type=int, help="use only the first rows of each set")
    parser.add_argument("--model", type=Path, action="append", default=[])
    args = parser.parse_args()
    header = ["Set", "Backend", "Rows", "Complete", "Pair", "Complete, adjectives only"]
    table = order_table(args.bench, args.rows)
    if not table:
        parser.error(f"{args.bench} has no order rows in en/ or ja/")
    print_table("Agreement with the attested order, %", header, table, labels=2)
    header = ["Set", "Rows", "Complete", "Side"]
    table = sides_table(args.bench, args.model, args.rows)
    print_table("Both sides of the head, %", header, table, labels=1)
    header = ["Set", "Commas", "Rows", "Precision", "Recall", "F1"]
    print_table("Commas, %", header, comma_table(args.bench, args.rows), labels=2)


if __name__ == "__main__":
    main()
