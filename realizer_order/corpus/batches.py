"""Cuts a source into batches.

The cuts depend on that source alone, so a second run makes the same batches.
"""

import io
from collections.abc import Iterable, Iterator
from typing import IO, NamedTuple

from realizer_order.corpus.paragraphs import MAX_PARAGRAPH, paragraphs
from realizer_order.corpus.records import csv_texts
from realizer_order.corpus.sources import MAX_RECORD, Source, locating, read_lines
from realizer_order.corpus.treebanks import SENTENCE_ENDS
from realizer_order.errors import InputError, RecordError

# Small enough that a slow parser shows progress, and that a few chapters keep several
# cores busy.
BATCH_BYTES = 100_000
# A treebank spends many bytes on a sentence, and loses the context at each cut.
_TREEBANK_FACTOR = 10
MAX_WHOLE_FILE = 2**29


class Batch(NamedTuple):
    """All that a worker needs of a source.

    Text is UTF-8, a paragraph a line; other formats are as in the file.

    `line` is the file's line at which `data` starts, and `size` the batch's share of
    the file's bytes.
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


def _contents(
    source: Source, stream: IO[bytes], encoding: str, column: str | None
) -> Iterator[tuple[int, bytes]]:
    if source.format in ("counts", "docbin"):
        data = stream.read(MAX_WHOLE_FILE + 1)
        if len(data) > MAX_WHOLE_FILE:
            raise InputError(
                f"{source.name} is over the limit of {MAX_WHOLE_FILE:,} bytes: save it as several files"
            )
        return iter([(1, data)])
    if source.format == "text":
        return _text_chunks(paragraphs(read_lines(stream, encoding, cut=MAX_PARAGRAPH)))
    lines = read_lines(stream, encoding)
    if source.format == "csv":
        return _text_chunks(text_paragraphs(csv_texts(lines, column)))
    if source.format == "jsonl":
        return _chunks(lines, BATCH_BYTES)
    return _chunks(
        _sentences(lines, SENTENCE_ENDS[source.format]), _TREEBANK_FACTOR * BATCH_BYTES
    )


def _sentences(lines: Iterable[str], end: str) -> Iterator[str]:
    sentence = io.StringIO()
    first = 1
    for number, line in enumerate(lines, 1):
        sentence.write(line.rstrip(" \t\n") + "\n")
        if sentence.tell() > MAX_RECORD:
            raise RecordError(
                f"the sentence does not end within the limit of {MAX_RECORD:,} characters",
                first,
            )
        if line.strip() == end:
            yield sentence.getvalue()
            sentence, first = io.StringIO(), number + 1
    yield sentence.getvalue()


def _text_chunks(texts: Iterable[str]) -> Iterator[tuple[int, bytes]]:
    return _chunks((f"{text}\n" for text in texts), BATCH_BYTES)


def _chunks(records: Iterable[str], size: int) -> Iterator[tuple[int, bytes]]:
    """Runs of whole records, each with the number of its first line."""
    chunk, first = bytearray(), 1
    for record in records:
        chunk += record.encode()
        if len(chunk) >= size:
            yield first, bytes(chunk)
            chunk, first = bytearray(), first + chunk.count(b"\n")
    if chunk:
        yield first, bytes(chunk)
