"""Streams the sources through the workers, and merges their shards."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from typing import NamedTuple

from realizer_order.contracts.language import Example
from realizer_order.contracts.request import optional_text
from realizer_order.corpus.batches import Batch, read_batches
from realizer_order.corpus.counts import in_order, merge
from realizer_order.corpus.progress import Report
from realizer_order.corpus.shards import Extraction, language_of
from realizer_order.corpus.sources import Source, check_encoding
from realizer_order.corpus.work import Work, digest
from realizer_order.corpus.workers import Workers, start_workers


class Gathered(NamedTuple):
    """`key` is a digest of all that the examples were made from, whatever its order."""

    examples: Counter[Example]
    key: str


def gather(
    sources: Sequence[Source],
    extraction: Extraction,
    *,
    encoding: str,
    jobs: int,
    scheduler: str | None,
    work: Work | None,
    report: Report,
) -> Gathered:
    check_encoding(encoding)
    optional_text("column", extraction.column)
    reader = type(language_of(extraction))
    recipe = repr(
        (version("realizer-order"), reader, extraction.lang, extraction.column)
    ).encode()
    batches = (
        batch
        for source in sources
        for batch in read_batches(source, encoding, extraction.column)
    )
    total = (
        0
        if any(source.size is None for source in sources)
        else sum(source.size or 0 for source in sources)
    )
    counts: Counter[Example] = Counter()
    keys, done = [], 0
    report("counting", 0, total)
    with start_workers(extraction, jobs, scheduler) as workers:
        for batch, key, shard in _shards(batches, recipe, workers, work):
            merge(counts, shard, extraction.lang, batch.name)
            keys.append(key.encode())
            done += batch.size if total else len(batch.data)
            report("counting", done, total)
    report("counting", total or done, total or done)
    return Gathered(in_order(counts), digest(*sorted(keys)))


def _shards(
    batches: Iterator[Batch], recipe: bytes, workers: Workers, work: Work | None
) -> Iterator[tuple[Batch, str, bytes]]:
    waiting: deque[tuple[Batch, str, Callable[[], bytes]]] = deque()

    def finish(leave: int) -> Iterator[tuple[Batch, str, bytes]]:
        while len(waiting) > max(leave, 0):
            batch, key, wait = waiting.popleft()
            shard = wait()
            if work:
                work.save_shard(key, shard)
            yield batch, key, shard

    for batch in batches:
        key = digest(recipe, batch.format.encode(), batch.data)
        if batch.format == "counts":
            yield batch, key, batch.data
        elif work and (shard := work.load_shard(key)):
            yield batch, key, shard
        else:
            waiting.append((batch, key, workers.submit(batch)))
            yield from finish(workers.backlog() - 1)
    yield from finish(0)
