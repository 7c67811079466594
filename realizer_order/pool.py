"""Worker processes on the local cores, which end quietly and with their parent."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import ExitStack, contextmanager
from multiprocessing.connection import Connection
from typing import Any

Submit = Callable[..., Future[Any]]

_THREAD_SETTINGS = (
    "OMP_NUM_THREADS",
    "OPENBLAS_NUM_THREADS",
    "MKL_NUM_THREADS",
    "VECLIB_MAXIMUM_THREADS",
)


def usable_cores() -> int:
    """The cores that this process may run on, which in a container are often few."""
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


@contextmanager
def process_pool(jobs: int) -> Iterator[Submit]:
    """A function like `Executor.submit`, for `jobs` workers of one thread each.

    If the block raises, the workers stop at once. If a worker dies, its futures raise
    `BrokenProcessPool`.
    """
    # A fork would copy the locks of the caller's other threads.
    context = multiprocessing.get_context("spawn")
    # Nothing is sent through this pipe: a worker lives while the parent's end is open.
    workers_end, parents_end = context.Pipe(duplex=False)
    pool = ProcessPoolExecutor(jobs, context, _start_worker, (workers_end,))

    def submit(function: Callable[..., Any], *args: Any) -> Future[Any]:
        # Workers are started here, as they are needed.
        with _one_thread_each(), _interrupts_held():
            return pool.submit(function, *args)

    with workers_end, parents_end:
        try:
            yield submit
        except BaseException:
            parents_end.close()
            raise
        finally:
            pool.shutdown(cancel_futures=True)


@contextmanager
def _one_thread_each() -> Iterator[None]:
    """Each worker would start a thread for every core.

    NumPy reads these settings on import, before any initializer runs.
    """
    added = [name for name in _THREAD_SETTINGS if name not in os.environ]
    os.environ.update(dict.fromkeys(added, "1"))
    try:
        yield
    finally:
        for name in added:
            os.environ.pop(name, None)


@contextmanager
def _interrupts_held() -> Iterator[None]:
    """Put off Ctrl-C until the block ends, and in a new worker until it is ready.

    A worker inherits the blocked signal, so it prints no traceback from its imports.
    """
    caught: list[int] = []
    with ExitStack() as undo:
        # Another thread may take the signal, and Python would raise it in the main one.
        if threading.current_thread() is threading.main_thread():
            old = signal.signal(signal.SIGINT, lambda number, _: caught.append(number))
            undo.callback(signal.signal, signal.SIGINT, old)
        if hasattr(signal, "pthread_sigmask"):
            mask = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
            undo.callback(signal.pthread_sigmask, signal.SIG_SETMASK, mask)
        yield
    if caught:
        signal.raise_signal(signal.SIGINT)


def _start_worker(lifeline: Connection) -> None:
    """Leave Ctrl-C to the parent, and end when it lets go or is killed."""

    def follow_parent() -> None:
        try:
            lifeline.poll(None)
        finally:
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=follow_parent, daemon=True).start()
