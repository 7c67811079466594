"""The time that `fix` takes on English manuals, with a judge and without.

usage: python -m benchmarks.en_fix_time BENCH [--judge] [--times N]

Each cell is the CPU time of a process of its own, its start included.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.tables import Cell, print_table


def fix_seconds(path: Path, *options: str) -> float:
    """The CPU time of the command."""
    command = [sys.executable, "-m", "realizer_order", "fix", *options, path]
    before = os.times()
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL, cwd=path.parent)
    after = os.times()
    user = after.children_user - before.children_user
    return user + after.children_system - before.children_system


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("bench", type=Path)
    parser.add_argument("--judge", action="store_true", help="time `--judge` too")
    parser.add_argument("--times", type=int, default=10, help="a longer text's factor")
    args = parser.parse_args()
    paths = sorted(args.bench.glob("en/manuals/*.md"))
    if not paths:
        parser.error(f"{args.bench} has no Markdown in en/manuals/")
    text = "\n\n".join(path.read_text(encoding="utf-8") for path in paths)
    words = len(text.split())
    with tempfile.TemporaryDirectory() as scratch:
        once, repeated = Path(scratch, "once.md"), Path(scratch, "repeated.md")
        once.write_text(text, encoding="utf-8")
        runs = [("Default", words, fix_seconds(once))]
        if args.judge:
            runs.append(("With `--judge`", words, fix_seconds(once, "--judge")))
        if args.times > 1:
            repeated.write_text("\n\n".join([text] * args.times), encoding="utf-8")
            runs.append(("Default", args.times * words, fix_seconds(repeated)))
    rows: list[list[Cell]] = [[*run, f"{run[2] / runs[0][2]:.2f}"] for run in runs]
    print_table("`fix`", ["Setting", "Words", "Seconds", "Ratio"], rows)


if __name__ == "__main__":
    main()
