"""Opens the catalogue and the output, so that a failure leaves both as they were."""

from collections.abc import Callable, Generator, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from realizer_order.corpus.sources import (
    UNPACKERS,
    Source,
    check_encoding,
    find_sources,
    locating,
    real_path,
)
from realizer_order.describing.copying import Copier
from realizer_order.describing.describer import Describer
from realizer_order.describing.tables import (
    NAME_THE_HEAD,
    describe_csv,
    describe_jsonl,
)
from realizer_order.errors import InputError
from realizer_order.io import files as io_files
from realizer_order.io.files import check_output, file_version

FORMATS = ("csv", "tsv", "jsonl")
_CHUNK = 2**16

Write = Callable[[bytes], object]


def find_catalogue(name: str, format: str | None) -> Source:
    """One file, or standard input for `-`, in a format that has columns."""
    choices = ", ".join(FORMATS)
    if format not in (None, *FORMATS):
        raise InputError(f"unknown format {format!r}: choose from {choices}")
    if name != "-" and Path(name).is_dir():
        raise InputError(f"{name} is a folder: give one catalogue")
    (source,) = find_sources(name, format)
    if source.format not in FORMATS:
        raise InputError(f"give the format of {source.name} (--format): {choices}")
    return source


def describe(source: Source, encoding: str, describer: Describer, write: Write) -> None:
    """Pass the catalogue with its new cells to `write`, a row at a time."""
    check_encoding(encoding)
    with closing(_chunks(source)) as chunks, locating(source.name):
        copier = Copier(chunks, encoding, write)
        if source.format == "jsonl":
            describe_jsonl(copier, source.name, describer)
        else:
            describe_csv(copier, source.format, describer)
    summary = describer.summary
    if summary.headless and not (summary.written or summary.kept):
        raise InputError(f"no row of {source.name} has a head: {NAME_THE_HEAD}")


@contextmanager
def output_file(name: str, source: Source) -> Iterator[Write]:
    """A file that appears, or takes the old one's place, only if the block ends well.

    It may be the source itself, which must then not change meanwhile.
    """
    path = check_output(name)
    is_source = source.path is not None and real_path(path) == real_path(source.path)
    before = file_version(path) if is_source else None
    with io_files.output_file(path) as file, ExitStack() as stack:
        pack = UNPACKERS.get(path.suffix.lower())
        yield stack.enter_context(pack(file, "wb")).write if pack else file.write
        if is_source and file_version(path) != before:
            raise InputError(f"{path} changed while it was read, and is left as it is")


def _chunks(source: Source) -> Generator[bytes, None, None]:
    """As a generator, so that an error in writing is not taken for one in reading."""
    with source.open() as (stream, _):
        # Unlike `read`, this does not wait for a pipe to fill the chunk.
        while chunk := stream.read1(_CHUNK):  # type: ignore[attr-defined]
            yield chunk
