"""Finds the edits of many files, on several cores where that pays."""

import warnings
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import NamedTuple

from realizer_order.cli.script_check import warn_if_foreign
from realizer_order.cli.settings import Settings
from realizer_order.cli.sources import Source
from realizer_order.cli.status import warn
from realizer_order.cli.summary import Summary
from realizer_order.errors import InputError, RealizerOrderError
from realizer_order.io.decoding import Document
from realizer_order.orderer import Orderer
from realizer_order.results import Edit

# A worker loads the models again, which takes time and memory: it needs enough to do.
_FILES_PER_WORKER = 4
_BYTES_PER_WORKER = 250_000
_MAX_WORKERS = 8
#: Files that may be under way for each worker. It bounds the memory that they take.
_BACKLOG_PER_WORKER = 8


class Review(NamedTuple):
    """A file, and what should change in it."""

    source: Source
    document: Document
    edits: Sequence[Edit]


class Orderers:
    """One `Orderer` for each language, backend, model and set of rules in use."""

    def __init__(self) -> None:
        self._made: dict[tuple[str | None, ...], Orderer] = {}

    def of(self, settings: Settings) -> Orderer:
        """The orderer for a file's settings."""
        key = (settings.lang, settings.backend, settings.model, settings.rules)
        if key not in self._made:
            self._made[key] = Orderer(*key)
        return self._made[key]


class _Answer(NamedTuple):
    """Warnings travel with the edits, so that they too come in the files' order."""

    edits: list[Edit]
    warnings: list[str]


_Wait = Callable[[], _Answer]
_Start = Callable[[Source, str], _Wait]


def review(
    sources: Sequence[Source],
    jobs: int | None,
    summary: Summary,
    deliver: Callable[[Review], None],
) -> None:
    """Call `deliver` with each file's review, in the order of `sources`.

    A file that cannot be done is an error in `summary`, and does not stop the others.
    """
    orderers = Orderers()
    # A bad model or rules file shows before any file is edited.
    for source in sources:
        orderers.of(source.settings)

    def finish(source: Source, begun: tuple[Document, _Wait] | InputError) -> None:
        with summary.one_file():
            if isinstance(begun, InputError):
                raise begun
            document, wait = begun
            warn_of_misreading(source, document.text, orderers.of(source.settings))
            answer = wait()
            for message in answer.warnings:
                warn(f"{source.name}: {message}")
            deliver(Review(source, document, answer.edits))

    workers = worker_count(sources, jobs)
    backlog = _BACKLOG_PER_WORKER * workers if workers > 1 else 0
    under_way: deque[Callable[[], None]] = deque()
    with _starter(workers, orderers) as start:
        for source in sources:
            under_way.append(partial(finish, source, _begin(source, start)))
            if len(under_way) > backlog:
                under_way.popleft()()
        while under_way:
            under_way.popleft()()


def warn_of_misreading(source: Source, text: str, orderer: Orderer) -> None:
    """Warn if the text's structure is unknown, or its language seems to be another."""
    if source.has_unknown_structure(text):
        warn(
            f"{source.name} is of no known format, and is read as plain text, code and "
            "all: give --format to choose one"
        )
    warn_if_foreign(text, source.name, orderer.language)


def worker_count(sources: Sequence[Source], jobs: int | None) -> int:
    """How many processes to use. With 1, this one does the work."""
    if jobs is not None:
        return max(1, min(jobs, len(sources)))
    by_files = len(sources) // _FILES_PER_WORKER
    if by_files < 2:
        return 1
    from realizer_order.pool import usable_cores

    by_size = sum(map(_size, sources)) // _BYTES_PER_WORKER
    return max(1, min(by_files, by_size, usable_cores(), _MAX_WORKERS))


def _size(source: Source) -> int:
    try:
        return Path(source.path).stat().st_size
    except OSError:
        return 0


def _begin(source: Source, start: _Start) -> tuple[Document, _Wait] | InputError:
    """Read a file and set its edits going. An error waits for the file's turn."""
    try:
        document = Document.read(source.path, source.name, source.settings.encoding)
    except InputError as error:
        return error
    return document, start(source, document.text)


@contextmanager
def _starter(workers: int, orderers: Orderers) -> Iterator[_Start]:
    if workers == 1:
        yield lambda source, text: partial(_answer, orderers, source, text)
        return
    # Importing multiprocessing would slow the start of every command.
    from realizer_order.pool import process_pool

    try:
        with process_pool(workers) as submit:
            yield lambda source, text: submit(_answer_in_worker, source, text).result
    except BrokenExecutor as error:
        raise RealizerOrderError(
            "a worker process died, perhaps for want of memory: try --jobs 1"
        ) from error


def _answer(orderers: Orderers, source: Source, text: str) -> _Answer:
    orderer = orderers.of(source.settings)
    with warnings.catch_warnings(record=True) as caught:
        try:
            edits = orderer.edits(text, **source.options)
        except InputError as error:
            raise InputError(f"{source.name}: {error}") from error
    return _Answer(edits, [str(warning.message) for warning in caught])


_WORKERS_ORDERERS = Orderers()


def _answer_in_worker(source: Source, text: str) -> _Answer:
    # The parent made the same orderer first, and has shown its warnings.
    with warnings.catch_warnings(action="ignore"):
        _WORKERS_ORDERERS.of(source.settings)
    return _answer(_WORKERS_ORDERERS, source, text)
