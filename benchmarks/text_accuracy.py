"""What `reorder` keeps and restores in sentences, and what it edits in manuals.

usage: python -m benchmarks.text_accuracy BENCH

Kept is the share of attested sentences that come back unchanged. Restored is the share
of scrambled ones that come back as attested. In published manuals nearly every edit is
needless or harmful.
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from statistics import fmean

from benchmarks.accuracy import BACKENDS, Entries
from benchmarks.sets import read_json_lines
from benchmarks.tables import Cell, print_table
from realizer_order import Orderer

#: What a manual's rate of edits is given for.
UNITS = {"en": (10_000, "words"), "ja": (1_000, "sentences")}


def kept_and_restored(orderer: Orderer, entries: Entries, suggest: bool) -> list[float]:
    """Both in percent."""

    def share(field: str) -> float:
        mended = [orderer.reorder(row[field], suggest=suggest) for row in entries]
        attested = [row["text"] for row in entries]
        return 100 * fmean(a == b for a, b in zip(mended, attested, strict=True))

    return [share("text"), share("scrambled")]


def sentence_rows(bench: Path, limit: int | None) -> Iterator[list[Cell]]:
    """A row for each text set and backend."""
    for lang, backends in BACKENDS.items():
        for path in sorted(bench.glob(f"{lang}/*.text.jsonl")):
            entries = read_json_lines(path, limit)
            for backend in backends:
                orderer = Orderer(lang, backend)
                safe = kept_and_restored(orderer, entries, suggest=False)
                suggested = kept_and_restored(orderer, entries, suggest=True)
                name = f"`{lang}/{path.stem}`"
                yield [name, f"`{backend}`", len(entries), *safe, *suggested]


def manual_rows(bench: Path) -> Iterator[list[Cell]]:
    """A row for each language, with its default backend."""
    for lang, (per, unit) in UNITS.items():
        paths = sorted(bench.glob(f"{lang}/manuals/*.md"))
        orderer, size, safe, suggested = Orderer(lang), 0, 0, 0
        for path in paths:
            text = path.read_text(encoding="utf-8")
            size += text.count("。") if unit == "sentences" else len(text.split())
            edits = orderer.edits(text, format="markdown", suggest=True)
            safe += sum(edit.safe for edit in edits)
            suggested += sum(not edit.safe for edit in edits)
        if size:
            rate = f"{per * safe / size:.2f} in {per:,} {unit}"
            yield [f"`{lang}/manuals`", f"{size:,} {unit}", safe, rate, suggested]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("bench", type=Path)
    parser.add_argument("--rows", type=int, help="use only the first rows of each set")
    args = parser.parse_args()
    if not any(args.bench.glob("*/*.text.jsonl")):
        parser.error(f"{args.bench} has no text rows in en/ or ja/")
    header = ["Set", "Backend", "Rows", "Kept", "Restored"]
    header += ["Kept, with `suggest`", "Restored, with `suggest`"]
    print_table("Sentences, %", header, sentence_rows(args.bench, args.rows), labels=2)
    header = ["Set", "Size", "Safe edits", "Their rate", "Further suggestions"]
    print_table("Edits in published manuals", header, manual_rows(args.bench))


if __name__ == "__main__":
    main()
