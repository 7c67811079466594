"""Streams the input through the workers, and merges their shards.

A killed run resumes from its work folder, where all is named by a digest of what it was
made from.
"""

import hashlib
import re
import shutil
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from importlib.metadata import version
from pathlib import Path

from realizer_order.errors import InputError
from realizer_order.io.files import replacing, writing
from realizer_order.learning.counts import CorpusCounts, unpack
from realizer_order.learning.progress import Report
from realizer_order.learning.shards import Extraction, InputBatch
from realizer_order.learning.sources import Batcher, InputFile
from realizer_order.learning.workers import Workers, start_workers

_OURS = re.compile(r"[0-9a-f]{64}\.(shard|checkpoints)|\.[0-9a-f]{16}\.part")


def digest(*parts: bytes) -> str:
    """A name for these parts, in this order."""
    hashes = [hashlib.sha256(part).digest() for part in parts]
    return hashlib.sha256(b"".join(hashes)).hexdigest()


@dataclass(frozen=True)
class Work:
    """The shards and checkpoints of a run."""

    folder: Path

    def load_shard(self, key: str) -> bytes | None:
        """None if it is missing or damaged, and must be made again."""
        with suppress(OSError, InputError):
            shard = (self.folder / f"{key}.shard").read_bytes()
            unpack(shard, key)
            return shard
        return None

    def save_shard(self, key: str, shard: bytes) -> None:
        """Keep a shard, whole or not at all."""
        with writing(self.folder), replacing(self.folder / f"{key}.shard") as file:
            file.write(shard)

    def checkpoints(self, key: str) -> Path:
        """A folder for the backend's own use."""
        path = self.folder / f"{key}.checkpoints"
        with writing(path):
            path.mkdir(exist_ok=True)
        return path

    def clear(self) -> None:
        """Remove what runs have left, and nothing of the user's."""
        for path in self.folder.glob("*"):
            if _OURS.fullmatch(path.name):
                with suppress(OSError):
                    if path.is_dir():
                        shutil.rmtree(path)
                    else:
                        path.unlink()


@contextmanager
def work_beside(output: Path) -> Iterator[Work]:
    """The folder is cleared if the block ends well, and removed once it is empty."""
    work = Work(output.with_name(f".{output.name}.work"))
    with writing(work.folder):
        work.folder.mkdir(exist_ok=True)
    try:
        yield work
        work.clear()
    finally:
        with suppress(OSError):
            work.folder.rmdir()


def gather(
    files: Sequence[InputFile],
    batcher: Batcher,
    plugins: tuple[object, ...],
    *,
    jobs: int,
    scheduler: str | None,
    report: Report,
    work: Work | None = None,
) -> tuple[CorpusCounts, str]:
    """The files' counts, and a digest of all that they were made from, in any order."""
    lang, column = batcher.language.name, batcher.column
    # All besides a batch that its shard depends on.
    recipe = repr((version("realizer-order"), type(batcher.language), lang, column))
    sizes = [file.size for file in files]
    total = 0 if None in sizes else sum(filter(None, sizes))
    done = 0

    def batches() -> Iterator[InputBatch]:
        nonlocal done
        for file in files:
            start, positions = done, deque([0], maxlen=1)
            for batch in batcher.batches(file, positions.append):
                done = start + positions[0] if total else done + len(batch.data)
                yield batch

    counts, keys = CorpusCounts(lang), []
    report("counting", 0, total)
    with start_workers(Extraction(lang, column, plugins), jobs, scheduler) as workers:
        for batch, key, shard in _shards(batches(), recipe.encode(), workers, work):
            counts.merge(shard, batch.name)
            keys.append(key.encode())
            report("counting", done, total)
    report("counting", total or done, total or done)
    counts.sort()
    return counts, digest(*sorted(keys))


def _shards(
    batches: Iterator[InputBatch], recipe: bytes, workers: Workers, work: Work | None
) -> Iterator[tuple[InputBatch, str, bytes]]:
    """Each batch with its key and its shard, with a bounded number under way."""
    waiting: deque[tuple[InputBatch, str, Callable[[], bytes]]] = deque()

    def finish(leave: int) -> Iterator[tuple[InputBatch, str, bytes]]:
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
