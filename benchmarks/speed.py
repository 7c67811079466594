"""The CPU time of a phrase against pyrealb's, and of the start against NumPy's.

usage: python -m benchmarks.speed BENCH

The unit is pyrealb's time to build and realize one English noun phrase. The tasks take
turns on small blocks, so that all meet the same load. A new phrase or record is one
that the process has not seen, so its time includes missing the cache and filling it.
"""

import argparse
import gc
import random
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from time import process_time
from typing import NamedTuple

from benchmarks.accuracy import BACKENDS
from benchmarks.hosts import Pyrealb
from benchmarks.processes import call
from benchmarks.sets import Row, read_rows
from benchmarks.starts import FIRST_PHRASE, first_answer, measure_start
from benchmarks.tables import Cell, print_table
from realizer_order import Orderer

SETS = {
    "en": ["en/web", "en/medical", "en/descriptions"],
    "ja": ["ja/wikipedia", "ja/news", "ja/blogs"],
    "fr": ["fr/nouns.sides"],
}
UNIT = "pyrealb builds and realizes a phrase"
TURNS = 20
#: The number of phrases that come again and again.
REPEATED = 50
RECORD_SIZE = 5
PYREALB_START = """
from pyrealb import A, D, N, NP, loadEn
loadEn()
NP(D("the"), A("wooden"), A("old"), N("table")).realize()
"""


class Task(NamedTuple):
    """`run` is given the rows a block at a time."""

    run: Callable[[list[Row]], object]
    rows: list[Row]


def deal(bench: Path, lang: str, hands: int, limit: int | None) -> list[list[Row]]:
    """The language's distinct phrases, dealt at random into equal parts."""
    found = (row for name in SETS[lang] for row in read_rows(bench, name))
    rows = list({(*sorted(row.given), row.head): row for row in found}.values())
    random.Random(0).shuffle(rows)
    return [rows[hand::hands][:limit] for hand in range(hands)]


def records(bench: Path, count: int) -> list[Row]:
    """Few titles have so many attributes, so real ones are drawn from several."""
    titles, draw = read_rows(bench, "en/titles.records"), random.Random(0)
    attributes = [pair for title in titles for pair in title.modifiers().items()]
    size = min(RECORD_SIZE, len(dict(attributes)))
    drawn = {}
    for _ in range(count):
        record = {}
        while len(record) < size:
            record.setdefault(*draw.choice(attributes))
        values, head = list(record.values()), draw.choice(titles).head
        drawn[*sorted(values), head] = Row(values, values, head, tuple(record))
    return list(drawn.values())


def each(method: Callable[..., object], **options: str) -> Callable[..., object]:
    """Calls an `Orderer`'s method on one row after another."""
    return lambda rows: [method(row.modifiers(), row.head, **options) for row in rows]


def tasks(bench: Path, limit: int | None) -> dict[str, Task]:
    """What is timed. Whatever loads on first use has been loaded."""
    host, english, japanese = Pyrealb(), Orderer("en"), Orderer("ja")
    japanese.order(*FIRST_PHRASE["ja"])
    repeated, new, batched, prose = deal(bench, "en", 4, limit)
    repeated = repeated[:REPEATED]
    each(english.order)(repeated)
    found = {
        UNIT: Task(lambda rows: [host.realize(host.build(row)) for row in rows], new),
        "`order`, a repeated phrase": Task(each(english.order), repeated * TURNS),
        "`order`, a new phrase": Task(each(english.order), new),
        "`order_many`, a new phrase": Task(
            lambda rows: english.order_many((row.given, row.head) for row in rows),
            batched,
        ),
    }
    first, *drawn = records(bench, len(new))
    in_prose = each(english.realize, style="prose")
    in_title = each(english.realize, style="title")
    in_prose(repeated)
    in_title([first])
    found |= {
        "`order`, a new record of five": Task(each(english.order), drawn[::2]),
        "`realize`, a new phrase as prose": Task(in_prose, prose),
        "`realize`, a new record of five as a title": Task(in_title, drawn[1::2]),
    }
    french = Orderer("fr")
    french.order(["belle", "rouge"], "voiture")
    (nouns,) = deal(bench, "fr", 1, limit)
    found["`order`, a new French phrase"] = Task(each(french.order), nouns)
    groups = deal(bench, "ja", 4, limit)[0]
    return found | {"`order`, a new Japanese group": Task(each(japanese.order), groups)}


def microseconds(bench: str, limit: int | None) -> dict[str, float]:
    """Each task's mean time for a row."""
    timed, seconds = tasks(Path(bench), limit), Counter()
    # A full collection of the loaded data would be charged to one task, by chance.
    gc.freeze()
    for turn in range(TURNS):
        for name, task in timed.items():
            block = task.rows[turn::TURNS]
            start = process_time()
            task.run(block)
            seconds[name] += process_time() - start
    return {name: 1e6 * seconds[name] / len(task.rows) for name, task in timed.items()}


def print_phrases(bench: Path, limit: int | None) -> None:
    """Each run has a process of its own, in which nothing is cached yet."""
    times = call(microseconds, bench, limit)
    header = ["", "µs", "× pyrealb"]
    table = [[name, round(time), time / times[UNIT]] for name, time in times.items()]
    print_table("CPU time of a call", header, table, decimals=2)


def print_starts(repeats: int) -> None:
    """The time from the start of a process to its first answer."""
    numpy = measure_start("import numpy", repeats)
    starts = {"`import numpy`": numpy, "pyrealb": measure_start(PYREALB_START, repeats)}
    for lang, backends in BACKENDS.items():
        for backend in backends:
            starts[f"`{backend}`"] = measure_start(first_answer(lang, backend), repeats)
    table: list[list[Cell]] = []
    for name, (seconds, megabytes, heavy) in starts.items():
        ratio, imports = seconds / numpy.seconds, ", ".join(heavy) or "none"
        table.append([name, seconds, ratio, round(megabytes), imports])
    header = ["", "CPU seconds", "× `import numpy`", "Peak memory, MB"]
    header.append("Of spaCy, PyTorch and SciPy, imports")
    print_table("From the start to the first answer", header, table, decimals=2)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("bench", type=Path)
    parser.add_argument("--rows", type=int, help="at most so many for each task")
    parser.add_argument("--starts", type=int, default=5, help="runs of each start")
    args = parser.parse_args()
    print_phrases(args.bench, args.rows)
    print_starts(args.starts)


if __name__ == "__main__":
    main()
