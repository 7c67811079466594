"""The time that `fix` takes on English manuals, at their size and at ten times that.

usage: python -m benchmarks.en_fix_time BENCH

Each cell is the CPU time of a process of its own, its start included.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.processes import call
from benchmarks.tables import Cell, print_table

TIMES = 10


def fix_seconds(path: str) -> float:
    """The CPU time of the command."""
    command = [sys.executable, "-m", "realizer_order", "fix", path]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    return os.times().children_user + os.times().children_system


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("bench", type=Path)
    args = parser.parse_args()
    paths = sorted(args.bench.glob("en/manuals/*.md"))
    if not paths:
        parser.error(f"{args.bench} has no Markdown in en/manuals/")
    text = "\n\n".join(path.read_text(encoding="utf-8") for path in paths)
    words = len(text.split())
    with tempfile.TemporaryDirectory() as scratch:
        once, repeated = Path(scratch, "once.md"), Path(scratch, "repeated.md")
        once.write_text(text, encoding="utf-8")
        repeated.write_text("\n\n".join([text] * TIMES), encoding="utf-8")
        runs = [(words, call(fix_seconds, once))]
        runs.append((TIMES * words, call(fix_seconds, repeated)))
    rows: list[list[Cell]] = [[*run, f"{run[1] / runs[0][1]:.2f}"] for run in runs]
    print_table("`fix`", ["Words", "Seconds", "Ratio to the first row"], rows)


if __name__ == "__main__":
    main()
