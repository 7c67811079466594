"""Where shards are made: in this process, on the local cores, or on a Dask cluster."""

import pickle
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import NamedTuple

from realizer_order.errors import InputError, PluginError, RealizerOrderError, require
from realizer_order.learning.shards import Extraction, InputBatch, make_shard
from realizer_order.pool import process_pool

MAX_JOBS = 256
_RESUME = "the same command goes on where this one stopped"


class Workers(NamedTuple):
    """`submit(batch)` returns a function that waits for the shard.

    `backlog()` is how many batches may be under way, which bounds the memory that they
    take.
    """

    submit: Callable[[InputBatch], Callable[[], bytes]]
    backlog: Callable[[], int]


def start_workers(
    extraction: Extraction, jobs: int, scheduler: str | None
) -> AbstractContextManager[Workers]:
    """With one job and no scheduler, the work is done in this process."""
    if not isinstance(jobs, int) or not 1 <= jobs <= MAX_JOBS:
        raise InputError(
            f"jobs must be a whole number from 1 to {MAX_JOBS}, not {jobs!r}"
        )
    if scheduler is not None and jobs > 1:
        raise InputError(
            "jobs is for the local cores, and a scheduler has its own workers: "
            "give one of the two"
        )
    if scheduler is not None:
        return _cluster(extraction, scheduler)
    if jobs > 1:
        return _cores(extraction, jobs)
    return nullcontext(
        Workers(lambda batch: partial(make_shard, extraction, batch), lambda: 1)
    )


@contextmanager
def _cores(extraction: Extraction, jobs: int) -> Iterator[Workers]:
    try:
        pickle.dumps(extraction)
    except (pickle.PicklingError, AttributeError, TypeError) as error:
        raise PluginError(
            f"with several jobs, plugins must be picklable: {error}"
        ) from error
    try:
        with process_pool(jobs) as submit:
            yield Workers(
                lambda batch: submit(make_shard, extraction, batch).result,
                lambda: 3 * jobs,
            )
    except BrokenProcessPool as error:
        raise RealizerOrderError(
            f"a worker process died, perhaps for want of memory: {_RESUME}. "
            'In a script, call this under `if __name__ == "__main__":`'
        ) from error


@contextmanager
def _cluster(extraction: Extraction, scheduler: str) -> Iterator[Workers]:
    distributed = require("distributed", extra="dask")
    try:
        client = distributed.Client(scheduler, set_as_default=False)
    except (OSError, ValueError) as error:
        raise InputError(
            f"cannot reach the Dask scheduler {scheduler}: {error}"
        ) from error

    def submit(batch: InputBatch) -> Callable[[], bytes]:
        # Dask searches arguments for tasks and keys, but does not look into a partial.
        task = partial(make_shard, extraction, batch)
        try:
            # The bound method keeps the future alive, and so the shard on its worker.
            wait: Callable[[], bytes] = client.submit(task, pure=False).result
        except TypeError as error:
            raise PluginError(
                f"with a scheduler, plugins must be picklable: {error}"
            ) from error
        return wait

    with client:
        try:
            yield Workers(submit, lambda: 3 * sum(client.nthreads().values()))
        except (
            distributed.KilledWorker,
            distributed.client.ClosedClientError,
            CancelledError,
            OSError,
            RuntimeError,
        ) as error:
            raise RealizerOrderError(
                f"the Dask cluster failed ({error}): {_RESUME}"
            ) from error
