"""Streams the sources through the workers, and merges their shards."""

from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from importlib.metadata import version
from typing import NamedTuple

from realizer_order.corpus.batches import Batch, Reading, read_batches
from realizer_order.corpus.counts import in_order, merge
from realizer_order.corpus.progress import Report
from realizer_order.corpus.shards import Extraction, language_of
from realizer_order.corpus.sources import Source
from realizer_order.corpus.work import Work, digest
from realizer_order.corpus.workers import Workers, start_workers
from realizer_order.request import Example


class Gathered(NamedTuple):
    """`key` is a digest of all that the examples were made from, whatever its order."""

    examples: Counter[Example]
    key: str


def gather(
    sources: Sequence[Source],
    reading: Reading,
    extraction: Extraction,
    *,
    jobs: int,
    scheduler: str | None,
    work: Work | None,
    report: Report,
) -> Gathered:
    """Count the sources' examples. With `work`, a killed run's shards are reused."""
    reader = type(language_of(extraction))
    # All besides a batch that its shard depends on.
    settings = (version("realizer-order"), reader, extraction.lang, extraction.column)
    recipe = repr(settings).encode()
    batches = (batch for source in sources for batch in read_batches(source, reading))
    sizes = [source.size for source in sources]
    total = 0 if None in sizes else sum(filter(None, sizes))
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
    """Each batch with its key and its shard, with a bounded number under way."""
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
