"""Extraction: one core against two, a tenth of the words against all of them, and peak
memory.

usage: python benchmarks/extraction.py CORPUS [--words 20000000]

CORPUS is a folder of English text, plain or compressed. Both samples are drawn evenly
from all of its files.
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import realizer_order
from realizer_order.corpus.counts import read_counts
from realizer_order.corpus.sources import find_sources, read_lines


class Run(NamedTuple):
    """`megabytes` adds up the peaks of all processes, which need not come at the same
    time."""

    wall: float
    cpu: float
    own_cpu: float
    megabytes: float
    examples: int


def lines(corpus: Path) -> Iterator[str]:
    for source in find_sources(corpus, None):
        with source.open() as (stream, _):
            yield from read_lines(stream, "utf-8")


def write_samples(corpus: Path, sizes: dict[Path, int]) -> None:
    total = sum(len(line.split()) for line in lines(corpus))
    if total < max(sizes.values()):
        raise SystemExit(f"{corpus} has only {total:,} words")
    for path, size in sizes.items():
        seen = taken = 0
        with path.open("w", encoding="utf-8") as file:
            for line in lines(corpus):
                seen += (words := len(line.split()))
                if taken * total < seen * size:
                    taken += words
                    file.write(f"{line}\n")


def measure(text: Path, jobs: int) -> Run:
    counts = text.with_suffix(".counts")
    start = time.perf_counter()
    realizer_order.train(text, counts=counts, jobs=jobs)
    wall = time.perf_counter() - start
    own, workers = (
        resource.getrusage(resource.RUSAGE_SELF),
        resource.getrusage(resource.RUSAGE_CHILDREN),
    )
    own_cpu = own.ru_utime + own.ru_stime
    peak = (own.ru_maxrss + jobs * workers.ru_maxrss) / (
        2**20 if sys.platform == "darwin" else 2**10
    )
    return Run(
        wall,
        own_cpu + workers.ru_utime + workers.ru_stime,
        own_cpu,
        peak,
        len(read_counts(counts, "en")),
    )


def in_new_process(text: Path, words: int, jobs: int) -> Run:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        run = pool.submit(measure, text, jobs).result()
    print(
        f"{words:>11,} words, {jobs} job(s): {run.wall:6.1f} s, {words / run.cpu:7,.0f} words a CPU second, "
        f"{run.megabytes:5,.0f} MB, {run.examples:,} distinct examples",
        flush=True,
    )
    return run


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("corpus", type=Path)
    parser.add_argument("--words", type=int, default=20_000_000)
    arguments = parser.parse_args()
    words = arguments.words
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.txt"), Path(folder, "large.txt")
        write_samples(arguments.corpus, {small: words // 10, large: words})
        one, two = (in_new_process(small, words // 10, jobs) for jobs in (1, 2))
        whole = in_new_process(large, words, 2)
    print(f"two cores against one: {one.wall / two.wall:.2f} times as fast")
    print(
        f"ten times the words: {whole.wall / two.wall:.1f} times the time, {whole.cpu / two.cpu:.1f} times the CPU"
    )
    print(
        f"reading, merging and writing, which workers do not share: {whole.own_cpu / whole.cpu:.0%} of the CPU time"
    )


if __name__ == "__main__":
    main()
