"""From paths to each file's edits, on several cores where that pays."""

import os
import warnings
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import Any

from realizer_order.errors import InputError, MissingExtraError, RealizerOrderError
from realizer_order.io.decoding import Decoder, Document, Transcoder
from realizer_order.io.files import STDIN, StrPath, output_file, read_chunks
from realizer_order.orderer import Orderer
from realizer_order.ordering.registry import Registry
from realizer_order.review import report
from realizer_order.review.findings import Review
from realizer_order.review.folders import Folders
from realizer_order.review.links import WITH_HEADINGS, Links
from realizer_order.review.patterns import absolute
from realizer_order.review.settings import Settings, read_layer
from realizer_order.review.sources import Source
from realizer_order.text.formats import FIELD_FORMATS, format_of

# A worker loads the models again, which takes time and memory: it needs enough to do.
_FILES_PER_WORKER, _BYTES_PER_WORKER, _MAX_WORKERS = 4, 250_000, 8
#: Files that may be under way for each worker. It bounds the memory that they take.
_BACKLOG_PER_WORKER = 8
#: How many characters show a stream's language.
_SAMPLE = 4000

#: A file's review, its error, or None if it was skipped; and the warnings that it gave.
_Outcome = tuple[Review | InputError | None, list[str]]


@dataclass
class Summary:
    """What has been done so far, and what could not be."""

    files: int = 0
    files_with_edits: int = 0
    edits: int = 0
    suggestions: int = 0
    #: PO files in a language that cannot be read.
    skipped: int = 0
    errors: int = 0


class Reviewer:
    """Checks or mends files. The keywords are the flags of `check` and `fix`.

    `settings`, such as `suggest=True`, overrule those of `pyproject.toml`. The error of
    a file that cannot be done is raised, or given to `on_error`, and the rest go on.
    """

    def __init__(
        self,
        *,
        config: str | None = None,
        isolated: bool = False,
        exclude: Sequence[str] = (),
        force_exclude: bool = False,
        respect_gitignore: bool | None = None,
        stdin_filename: str | None = None,
        jobs: int | None = None,
        on_error: Callable[[InputError], object] | None = None,
        **settings: Any,
    ) -> None:
        self.summary = Summary()
        self._folders = Folders(config, isolated, exclude, respect_gitignore)
        self._layer = read_layer({k.replace("_", "-"): v for k, v in settings.items()})
        self._force_exclude, self._stdin_filename = force_exclude, stdin_filename
        self._jobs, self._on_error = jobs, on_error
        self._reader = _FileReader()

    def check(self, *paths: StrPath) -> Iterator[Review]:
        """The review of each file in turn. "-" is standard input."""
        return map(self._counted, self._reviews(self._sources(paths)))

    def fix(
        self, *paths: StrPath, in_place: bool = False, html: str | None = None
    ) -> Iterator[Review]:
        """The same. With `in_place`, a file is replaced as its review is given.

        The report `html` is written first, so that no edit is made that it cannot show.
        """
        if in_place and STDIN in paths:
            raise InputError("--in-place needs files: it cannot replace standard input")
        sources = self._sources(paths)
        reviews: Iterable[Review] = self._reviews(sources)
        if html is not None:
            report.check_destination(html, [source.path for source in sources])
            report.write_report(html, reviews := list(reviews))
        errors, done = self.summary.errors, []
        for review in reviews:
            try:
                mended, document = review.mended, review.document
                if in_place and review.edits:
                    with output_file(document.name, original=document.data) as file:
                        file.write(mended)
            except InputError as error:
                self._fail(error)
                continue
            done += [review] if html is not None else []
            yield self._counted(review)
        if html is not None and self.summary.errors > errors:
            report.write_report(html, done)

    def stream(self) -> Iterator[bytes]:
        """Standard input with its edits, each part as soon as `Orderer.stream` has it.

        It is read whole where a PO header, or the links to a named file, bear on it.
        """
        (source,) = self._sources([STDIN])
        may_be_linked = self._stdin_filename and source.format in WITH_HEADINGS
        if may_be_linked or source.format == "po":
            yield from (review.mended for review in self.fix(STDIN))
            return
        orderer, chunks = self._reader.orderer(source.settings), read_chunks(STDIN)
        transcoder = Transcoder(chunks, source.settings.encoding, source.name)

        def sampled(pieces: Iterator[str], sample: str = "") -> Iterator[str]:
            while len(sample) < _SAMPLE and (piece := next(pieces, "")):
                yield piece
                sample += piece
            source.warn_of_misreading(sample, orderer.language)
            yield from pieces

        for mended in orderer.stream(sampled(transcoder.pieces()), **source.options):
            yield transcoder.encode(mended)
        yield transcoder.encode("", final=True)

    def _sources(self, paths: Iterable[StrPath]) -> list[Source]:
        """Each file once, though two paths or a symbolic link lead to it."""
        by_target: dict[str, Source] = {}
        for path in paths:
            for source in self._find(os.fspath(path)):
                by_target.setdefault(os.path.realpath(source.path), source)
        formats = {source.format for source in by_target.values()}
        # Or a table on standard input would have every column edited, as text.
        if "fields" in self._layer and formats and formats.isdisjoint(FIELD_FORMATS):
            raise InputError(
                f"--field is for {', '.join(FIELD_FORMATS)}, and no input is read as "
                "one of them: see --format"
            )
        return list(by_target.values())

    def _find(self, named: str) -> Iterator[Source]:
        def configured(name: str) -> Settings:
            return self._folders.project((at := absolute(name)).parent).settings_for(at)

        def source(path: str, name: str, is_chosen: bool) -> Source:
            heeds_header = not (is_chosen and "lang" in self._layer)
            settings = configured(name).updated(self._layer)
            return Source(path, name, settings, is_chosen, heeds_header)

        def fail(error: OSError) -> None:
            self._fail(InputError(f"cannot read {error.filename}: {error.strerror}"))

        # Unlike Path's, this test never raises, and does not take "" for ".".
        is_folder, is_empty = os.path.isdir(named), True  # noqa: PTH112
        if named == STDIN:
            yield source(STDIN, self._stdin_filename or "<stdin>", True)
        elif self._force_exclude and self._folders.excludes(absolute(named), is_folder):
            return
        elif not is_folder:
            # With force_exclude, a hook names the files, and not the user.
            yield source(named, named, not self._force_exclude)
        else:
            for path in self._folders.walk(named, fail):
                name = f"./{STDIN}" if str(path) == STDIN else str(path)
                format = configured(name).format or format_of(name)
                # A report quotes the faults that it lists.
                if format and not (format == "html" and report.is_report(path)):
                    is_empty = False
                    yield source(name, name, False)
            if is_empty:
                message = f"{named} has no file of a known format to read"
                warnings.warn(message, stacklevel=2)

    def _reviews(self, sources: Sequence[Source]) -> Iterator[Review]:
        # A bad model or rules file shows before any file is edited.
        for source in sources:
            self._reader.orderer(source.settings)
        links = Links(sources)
        for result, messages in self._outcomes(sources):
            for message in messages:
                warnings.warn(message, stacklevel=2)
            if result is None:
                self.summary.skipped += 1
            elif isinstance(result, Review):
                text = result.document.text
                result.edits = links.guard(result.source, text, result.edits)
                yield result
            else:
                self._fail(result)

    def _outcomes(self, sources: Sequence[Source]) -> Iterator[_Outcome]:
        workers = worker_count(sources, self._jobs)
        if workers == 1:
            yield from map(self._reader.attempt, sources)
            return
        # Importing multiprocessing would slow the start of every command.
        from realizer_order.pool import process_pool

        under_way: deque[Callable[[], _Outcome]] = deque()
        try:
            with process_pool(workers) as submit:
                for source in sources:
                    if source.path == STDIN:
                        under_way.append(partial(self._reader.attempt, source))
                    else:
                        under_way.append(submit(_attempt_in_worker, source).result)
                    if len(under_way) > _BACKLOG_PER_WORKER * workers:
                        yield under_way.popleft()()
                yield from (wait() for wait in under_way)
        except BrokenExecutor as error:
            raise RealizerOrderError(
                "a worker process died, perhaps for want of memory: try --jobs 1"
            ) from error

    def _counted(self, review: Review) -> Review:
        self.summary.files += 1
        self.summary.files_with_edits += bool(review.edits)
        self.summary.edits += len(review.edits)
        self.summary.suggestions += sum(not edit.safe for edit in review.edits)
        return review

    def _fail(self, error: InputError) -> None:
        self.summary.errors += 1
        if self._on_error is None:
            raise error
        self._on_error(error)


def worker_count(sources: Sequence[Source], jobs: int | None) -> int:
    """How many processes to use. With 1, this one does the work."""
    if jobs is not None:
        return max(1, min(jobs, len(sources)))
    if (by_files := len(sources) // _FILES_PER_WORKER) < 2:
        return 1
    from realizer_order.pool import usable_cores

    paths = (Path(source.path) for source in sources)
    size = sum(path.stat().st_size for path in paths if os.access(path, os.R_OK))
    return max(
        1, min(by_files, size // _BYTES_PER_WORKER, usable_cores(), _MAX_WORKERS)
    )


class _FileReader:
    """Finds one file's edits. Each process has its own, with its own models."""

    def __init__(self) -> None:
        self._orderer = cache(Orderer)

    def orderer(self, settings: Settings) -> Orderer:
        choice = settings.lang, settings.backend, settings.model, settings.rules
        judge = settings.judge and (settings.judge_model or True)
        return self._orderer(*choice, judge=judge)

    def attempt(self, source: Source) -> _Outcome:
        """Errors and warnings travel with the edits, to be told in the files' order."""
        result: Review | InputError | None
        with warnings.catch_warnings(record=True) as caught:
            try:
                result = self._review(source)
            except InputError as error:
                result = error
        return result, [str(warning.message) for warning in caught]

    def _review(self, given: Source) -> Review | None:
        name, encoding = given.name, given.settings.encoding
        data = b"".join(read_chunks(given.path, name))
        source = given.in_own_language(data)
        lang = source.settings.lang
        if source.format == "po":
            language = Registry().languages.get(lang)
            if language is None or not language.has_reader:
                if not source.is_chosen:
                    return None
                raise InputError(
                    f"{name}: the language {lang!r} has no reader for text"
                )
        text = "".join(Decoder([data], encoding, name).pieces())
        try:
            orderer = self.orderer(source.settings)
            edits = orderer.edits(text, **source.options)
        except (InputError, MissingExtraError) as error:
            is_unasked = not source.is_chosen and lang != given.settings.lang
            if not (is_unasked and isinstance(error, MissingExtraError)):
                raise InputError(f"{name}: {error}") from error
            warnings.warn(f"{name} is skipped: {error}", stacklevel=2)
            return None
        # A catalogue that names its language is believed, though half of it is English.
        if source is given:
            source.warn_of_misreading(text, orderer.language)
        return Review(source, Document(name, data, encoding, text), edits)


_WORKERS_READER = _FileReader()


def _attempt_in_worker(source: Source) -> _Outcome:
    # The parent made the same orderer first, and has shown its warnings.
    with warnings.catch_warnings(action="ignore"):
        _WORKERS_READER.orderer(source.settings)
    return _WORKERS_READER.attempt(source)
