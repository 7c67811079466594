"""Extraction: one core against two, and a tenth of the words against all of them.

usage: python -m benchmarks.extraction CORPORA/en [--words 20000000]

Both samples are drawn evenly from all of the folder's plain or compressed text files.
"""

import argparse
import resource
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import realizer_order
from benchmarks.processes import call
from benchmarks.starts import peak_megabytes
from benchmarks.tables import Cell, print_table
from realizer_order.io.decoding import Decoder
from realizer_order.io.files import read_chunks
from realizer_order.learning.counts import read_counts


class Run(NamedTuple):
    """`megabytes` adds up the peaks of all processes, which need not coincide."""

    seconds: float
    own_cpu: float
    workers_cpu: float
    megabytes: float
    examples: int


def lines(corpus: Path) -> Iterator[str]:
    """Those of the text files. The folder may also hold rows."""
    for path in sorted(corpus.glob("*.txt*")):
        yield from Decoder(read_chunks(path, unpack=True), "utf-8", str(path)).lines()


def write_sample(corpus: Path, share: float, path: Path) -> None:
    """A line is taken whenever the sample is behind its share of the words so far."""
    seen = taken = 0
    with path.open("w", encoding="utf-8") as file:
        for line in lines(corpus):
            words = len(line.split())
            seen += words
            if taken < share * seen:
                taken += words
                file.write(f"{line}\n")


def measure(text: str, jobs: int) -> Run:
    """Count the text's examples. This needs a process of its own."""
    counts = Path(text).with_suffix(".counts")
    start = time.perf_counter()
    realizer_order.train(text, counts=counts, jobs=jobs)
    seconds, own_cpu = time.perf_counter() - start, time.process_time()
    workers = resource.getrusage(resource.RUSAGE_CHILDREN)
    workers_cpu = workers.ru_utime + workers.ru_stime
    megabytes = peak_megabytes() + jobs * workers.ru_maxrss * 1024 / 1e6
    return Run(seconds, own_cpu, workers_cpu, megabytes, len(read_counts(counts, "en")))


def table_row(text: Path, words: int, jobs: int) -> list[Cell]:
    """With one job there are no workers, and so no share of the main process."""
    run = Run(*call(measure, text, jobs))
    cpu = run.own_cpu + run.workers_cpu
    share = f"{run.own_cpu / cpu:.0%}" if jobs > 1 else None
    speed, peak = round(words / cpu), round(run.megabytes)
    return [words, jobs, run.seconds, speed, share, peak, run.examples]


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--words", type=int, default=20_000_000)
    args = parser.parse_args()
    total = sum(len(line.split()) for line in lines(args.corpus))
    if total < args.words:
        parser.error(f"{args.corpus} has only {total:,} words")
    table = []
    with tempfile.TemporaryDirectory() as folder:
        for words, job_counts in ((args.words // 10, [1, 2]), (args.words, [2])):
            text = Path(folder, f"{words}.txt")
            write_sample(args.corpus, words / total, text)
            table += [table_row(text, words, jobs) for jobs in job_counts]
    header = ["Words", "Jobs", "Seconds", "Words a CPU second"]
    header += ["Main process's share", "Peak memory, MB", "Distinct examples"]
    print_table("Extraction", header, table, labels=0)


if __name__ == "__main__":
    main()
