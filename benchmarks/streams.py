"""How soon a stream's first sentence comes out, and how time grows with size.

Run `python -m benchmarks.streams`. At ten times the size, linear time is 10 times as
long, and quadratic time 100.
"""

import argparse
import gc
import json
import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from benchmarks.tables import Cell, print_table
from realizer_order import Orderer

SENTENCES = {"en": "She bought a wooden old table.", "ja": "テニスを太郎はした。"}
#: The characters of a language model's token, more or less.
TOKEN = 4
#: Shorter times than this, in seconds, are noise.
MIN_TIME = 0.005


class Template(NamedTuple):
    """A text has its `unit` many times, with a sentence in place of S."""

    opening: str
    unit: str
    closing: str = ""

    def units(self, sentence: str, count: int) -> Iterator[str]:
        """The text, in parts."""
        yield self.opening
        for _ in range(count):
            yield self.unit.replace("S", sentence)
        yield self.closing


TEMPLATES = {
    "text": Template("", "S "),
    "markdown": Template("", "- S `x`\n"),
    "mdx": Template("<Note>\n", "  S\n", "</Note>\n"),
    "html": Template("<ul>\n", "<li>S</li>\n", "</ul>\n"),
    "rst": Template("", "S\n\n"),
    "json": Template("[", '{"text": "S"},\n', "{}]"),
    "jsonl": Template("", '{"text": "S"}\n'),
    "csv": Template("id,text\n", '1,"S"\n'),
    "tsv": Template("id\ttext\n", "1\tS\n"),
    "po": Template("", 'msgid "a"\nmsgstr "S"\n\n'),
}
#: Marks that a parser may search from, again and again, for one that closes them.
PATHOLOGICAL = [
    *(("markdown", unit) for unit in ["![", "[a](", "`a``", "*a ", "<a ", "{{", "$$ "]),
    *(("mdx", unit) for unit in ["![", "{", "<A ", "a\n=\n"]),
    *(("html", unit) for unit in ["<a ", "<!--", "<code>", "{% "]),
    *(("rst", unit) for unit in ["`a ", "- ", ":a"]),
    ("json", "!["),
]


def first_piece_lag(orderer: Orderer, format: str) -> float:
    """How many more units have been read when the first sentence comes out."""
    sentence = SENTENCES[orderer.lang]
    parts = list(TEMPLATES[format].units(sentence, 40))
    text = "".join(parts)
    first_end = text.index(sentence) + len(sentence)
    read = written = 0

    def tokens() -> Iterator[str]:
        nonlocal read
        while token := text[read : read + TOKEN]:
            read += len(token)
            yield token

    for piece in orderer.stream(tokens(), format=format):
        written += len(piece)
        if written >= first_end:
            break
    return max(read - len(parts[0] + parts[1]), 0) / len(parts[1])


def seconds(orderer: Orderer, format: str, chunks: Iterable[str]) -> float:
    """The CPU time of a whole text if it is one string, or else of a stream."""
    # A full collection walks the models' objects, which would swamp a short run.
    gc.freeze()
    start = time.process_time()
    if isinstance(chunks, str):
        orderer.reorder(chunks, format=format)
    else:
        for _ in orderer.stream(chunks, format=format):
            pass
    taken = time.process_time() - start
    gc.unfreeze()
    return max(taken, MIN_TIME)


def format_row(orderer: Orderer, format: str, count: int) -> list[Cell]:
    """The lag, and the ratios of ten times `count` units to `count`."""
    template, sentence = TEMPLATES[format], SENTENCES[orderer.lang]
    lag = first_piece_lag(orderer, format)
    small, large = (list(template.units(sentence, n)) for n in (count, 10 * count))
    whole = [seconds(orderer, format, "".join(units)) for units in (small, large)]
    streamed = [seconds(orderer, format, units) for units in (small, large)]
    return [format, lag, whole[1] / whole[0], streamed[1] / streamed[0]]


def pathological_row(orderer: Orderer, format: str, unit: str, size: int) -> list[Cell]:
    """The time of `size` characters, and its ratio to that of a tenth."""
    texts = [unit * (length // len(unit)) for length in (size // 10, size)]
    if format == "json":
        texts = [json.dumps(f"a {text}") for text in texts]
    small, large = (seconds(orderer, format, text) for text in texts)
    return [format, repr(unit), large, large / small]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--lang", choices=SENTENCES, default="en")
    parser.add_argument("--sentences", type=int, default=30, help="of the small text")
    parser.add_argument("--size", type=int, default=200_000, help="of a hard input")
    arguments = parser.parse_args()
    orderer = Orderer(arguments.lang)
    orderer.reorder(SENTENCES[arguments.lang], format="markdown")

    rows = (format_row(orderer, name, arguments.sentences) for name in TEMPLATES)
    header = ["Format", "Lag", "Time, whole", "Time, streamed"]
    print_table("Lag in sentences, and ten times the size as a ratio", header, rows)
    hard = (pathological_row(orderer, *case, arguments.size) for case in PATHOLOGICAL)
    header = ["Format", "Repeated", "Seconds", "Ratio to a tenth"]
    print_table(f"{arguments.size:,} characters", header, hard, labels=2)


if __name__ == "__main__":
    main()
