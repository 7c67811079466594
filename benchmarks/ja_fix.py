"""The CPU time and memory of `fix --lang ja`, beside those of GiNZA's parse.

usage: python -m benchmarks.ja_fix CORPORA/ja [--sentences N]

Each figure is that of a whole process, start included. GiNZA runs as in training,
without its entity recogniser.
"""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks.starts import measure_start
from benchmarks.tables import Cell, print_table
from recipes.ja_parse import sample

GENRES = ("manuals", "wikipedia", "wikinews")
#: The long sentences have at least so many characters, and little more.
LONG = 300

_FIX = """
import contextlib, runpy, sys
sys.argv = ["realizer-order", "fix", "--lang", "ja", {path!r}]
with contextlib.suppress(SystemExit):
    runpy.run_module("realizer_order", run_name="__main__")
"""
_PARSE = """
from pathlib import Path
from realizer_order_ja.parsing import parse
list(parse(Path({path!r}).read_text("utf-8").splitlines()))
"""


def lengthened(sentences: Sequence[str]) -> Iterator[str]:
    """From each sentence on, as many as make one long one when commas join them."""
    for start in range(len(sentences)):
        text, at = "", start
        while len(text) < LONG:
            text += sentences[at % len(sentences)].rstrip("。") + "、"
            at += 1
        yield text[:-1] + "。"


def row(name: str, program: str, sentences: Sequence[str]) -> list[Cell]:
    """The sentences' mean length, and the cost of a program that reads them."""
    with TemporaryDirectory() as folder:
        path = Path(folder, "sentences.txt")
        path.write_text("".join(f"{each}\n" for each in sentences), encoding="utf-8")
        cost = measure_start(program.format(path=str(path)), repeats=1)
    length = sum(map(len, sentences)) // len(sentences)
    imports = ", ".join(cost.heavy_imports) or "none"
    return [name, imports, len(sentences), length, cost.seconds, round(cost.megabytes)]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpora", type=Path)
    parser.add_argument("--sentences", type=int, default=2000)
    args = parser.parse_args()
    samples = (sample(args.corpora / f"raw/{genre}.txt.xz") for genre in GENRES)
    in_turns = [each for turn in zip(*samples, strict=False) for each in turn]
    sentences = in_turns[: args.sentences]

    rows = [
        row("GiNZA's parse", _PARSE, sentences),
        row("`fix`", _FIX, sentences),
        row("`fix`, long sentences", _FIX, list(lengthened(sentences))),
    ]
    header = [
        "Program",
        "Heavy imports",
        "Sentences",
        "Characters each",
        "Seconds",
        "MB",
    ]
    print_table("", header, rows, labels=2)


if __name__ == "__main__":
    main()
