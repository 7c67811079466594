"""Cuts a source into batches. The cuts depend on that source alone, so a second run makes the same batches."""

import io
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from realizer_order.errors import InputError, RecordError
from realizer_order.training.paragraphs import MAX_PARAGRAPH, paragraphs
from realizer_order.training.records import csv_texts
from realizer_order.training.sources import MAX_RECORD, Source, locating, read_lines
from realizer_order.training.treebanks import TREEBANKS

BATCH_CHARACTERS = 250_000
MAX_WHOLE_FILE = 2**29


class Batch(NamedTuple):
    """All that a worker needs of a source. Text is UTF-8, a paragraph a line; other formats are as in the file.

    `line` is the file's line at which `data` starts, and `size` the batch's share of the file's bytes.
    """

    format: str
    data: bytes
    name: str
    line: int
    size: int


def read_batches(source: Source, encoding: str, column: str | None) -> Iterator[Batch]:
    format = "text" if source.format == "csv" else source.format
    done = 0
    with source.open() as (stream, position), locating(source.name):
        for line, data in _contents(source, stream, encoding, column):
            yield Batch(format, data, source.name, line, position() - done)
            done = position()


def text_paragraphs(texts: Iterable[str]) -> Iterator[str]:
    for text in texts:
        yield from paragraphs(io.StringIO(text, newline=None))


def _contents(source: Source, stream: IO[bytes], encoding: str, column: str | None) -> Iterator[tuple[int, bytes]]:
    if source.format in ("counts", "docbin"):
        data = stream.read(MAX_WHOLE_FILE + 1)
        if len(data) > MAX_WHOLE_FILE:
            raise InputError(f"{source.name} is over the limit of {MAX_WHOLE_FILE:,} bytes: save it as several files")
        return iter([(1, data)])
    if source.format == "text":
        return _chunks(f"{text}\n" for text in paragraphs(read_lines(stream, encoding, cut=MAX_PARAGRAPH)))
    lines = read_lines(stream, encoding)
    if source.format == "csv":
        return _chunks(f"{text}\n" for text in text_paragraphs(csv_texts(lines, column)))
    return _chunks(lines, TREEBANKS[source.format].end if source.format in TREEBANKS else None)


def _chunks(lines: Iterable[str], end: str | None = None) -> Iterator[tuple[int, bytes]]:
    """Runs of lines with the number of their first. With an `end`, a run stops only after such a line."""
    chunk: list[str] = []
    first, size, opened, opened_at = 1, 0, 1, 0
    for number, line in enumerate(lines, 1):
        chunk.append(line)
        size += len(line)
        if end is None or line.strip() == end:
            if size >= BATCH_CHARACTERS:
                yield first, "".join(chunk).encode()
                chunk, first, size = [], number + 1, 0
            opened, opened_at = number + 1, size
        elif size - opened_at > MAX_RECORD:
            raise RecordError(f"the sentence does not end within the limit of {MAX_RECORD:,} characters", opened)
    if chunk:
        yield first, "".join(chunk).encode()
