"""Cuts a source into batches.

The cuts depend on that source alone, so a second run makes the same batches.
"""

import io
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain, islice
from typing import IO, NamedTuple

from realizer_order.corpus.catalogues import csv_entries, example_lines, jsonl_entries
from realizer_order.corpus.columns import DEFAULT_TITLE, Columns, same_name
from realizer_order.corpus.paragraphs import MAX_PARAGRAPH, paragraphs
from realizer_order.corpus.records import DEFAULT_COLUMN, is_catalogue
from realizer_order.corpus.sources import (
    MAX_RECORD,
    Source,
    check_encoding,
    locating,
    read_lines,
)
from realizer_order.corpus.tables import CsvTable, is_blank
from realizer_order.corpus.treebanks import SENTENCE_ENDS
from realizer_order.errors import InputError, RecordError
from realizer_order.records.delimited import HEADER_LINES
from realizer_order.request import optional_text

# Small enough that a slow parser shows progress, and that a few chapters keep several
# cores busy.
BATCH_BYTES = 100_000
# A treebank spends many bytes on a sentence, and loses the context at each cut.
_TREEBANK_FACTOR = 10
MAX_WHOLE_FILE = 2**29
# The first rows of a catalogue may have no title yet.
_LINES_TO_TELL_A_CATALOGUE = 100

#: Bytes, each run with the number of its first line.
_Chunks = Iterator[tuple[int, bytes]]


@dataclass(frozen=True)
class Reading:
    """How the user wants files read. `column` is that of a table's text."""

    encoding: str
    column: str | None
    catalogue: Columns

    def __post_init__(self) -> None:
        check_encoding(self.encoding)
        if optional_text("column", self.column) and self.catalogue.named:
            raise InputError(
                "column (--column) reads a table as plain text, and title, head and "
                "attributes read it as a catalogue: ask for one of the two"
            )


class Batch(NamedTuple):
    """All that a worker needs of a source.

    The format "text" is UTF-8, a paragraph a line, and "examples" is what was found in
    a catalogue. Other formats are as in the file.

    `line` is the file's line at which `data` starts, and `size` the batch's share of
    the file's bytes.
    """

    format: str
    data: bytes
    name: str
    line: int
    size: int


def read_batches(source: Source, reading: Reading) -> Iterator[Batch]:
    """The source's batches, read as they are asked for."""
    done = 0
    with source.open() as (stream, position), locating(source.name):
        format, chunks = _contents(source, stream, reading)
        for line, data in chunks:
            yield Batch(format, data, source.name, line, position() - done)
            done = position()


def text_paragraphs(texts: Iterable[str]) -> Iterator[str]:
    """The paragraphs of each of these texts."""
    for text in texts:
        yield from paragraphs(io.StringIO(text, newline=None))


def _contents(
    source: Source, stream: IO[bytes], reading: Reading
) -> tuple[str, _Chunks]:
    """The format of the source's batches, and their data."""
    if reading.catalogue.named and source.format == "text":
        raise InputError(
            f"{source.name} is read as plain text, which has no columns: "
            "give the catalogue's format (--format csv, tsv or jsonl)"
        )
    if source.format in ("counts", "docbin"):
        return source.format, iter([(1, _whole(source, stream))])
    if source.format == "text":
        pieces = read_lines(stream, reading.encoding, cut=MAX_PARAGRAPH)
        return "text", _text_chunks(paragraphs(pieces))
    lines = read_lines(stream, reading.encoding)
    if source.format in ("csv", "tsv"):
        return _csv_contents(source, lines, reading)
    if source.format == "jsonl":
        return _jsonl_contents(source, lines, reading)
    sentences = _sentences(lines, SENTENCE_ENDS[source.format])
    return source.format, _chunks(sentences, _TREEBANK_FACTOR * BATCH_BYTES)


def _whole(source: Source, stream: IO[bytes]) -> bytes:
    data = stream.read(MAX_WHOLE_FILE + 1)
    if len(data) > MAX_WHOLE_FILE:
        raise InputError(
            f"{source.name} is over the limit of {MAX_WHOLE_FILE:,} bytes: "
            "save it as several files"
        )
    return data


def _csv_contents(
    source: Source, lines: Iterator[str], reading: Reading
) -> tuple[str, _Chunks]:
    top, lines = _peek(lines, HEADER_LINES)
    if not "".join(top).strip():
        return "text", iter([])
    text = reading.column or DEFAULT_COLUMN
    title = reading.catalogue.title or DEFAULT_TITLE
    if reading.catalogue.named:
        wanted, remedy = [title], "name the titles' column (--title)"
    elif reading.column:
        wanted, remedy = [text], "name the text's column (--column)"
    else:
        wanted = [text, title]
        remedy = "name the text's column (--column), or a catalogue's title (--title)"
    table = CsvTable(
        lines,
        source.format,
        tests=[partial(same_name, name) for name in wanted],
        missing=f"no column {' or '.join(map(repr, wanted))}",
        remedy=remedy,
    )
    place = None if reading.catalogue.named else table.place(text)
    if place is None:
        entries = csv_entries(table, reading.catalogue)
        return "examples", _chunks(example_lines(entries, source.name), BATCH_BYTES)
    rows = (row for row in table.rows(least_width=place + 1) if not is_blank(row))
    return "text", _text_chunks(text_paragraphs(row.cells[place].value for row in rows))


def _jsonl_contents(
    source: Source, lines: Iterator[str], reading: Reading
) -> tuple[str, _Chunks]:
    top, lines = _peek(lines, _LINES_TO_TELL_A_CATALOGUE)
    if reading.column or not (reading.catalogue.named or is_catalogue(top)):
        return "jsonl", _chunks(lines, BATCH_BYTES)
    entries = jsonl_entries(lines, reading.catalogue, source.name)
    return "examples", _chunks(example_lines(entries, source.name), BATCH_BYTES)


def _peek(lines: Iterator[str], count: int) -> tuple[list[str], Iterator[str]]:
    """The first lines, and all the lines again."""
    top = list(islice(lines, count))
    return top, chain(top, lines)


def _sentences(lines: Iterable[str], end: str) -> Iterator[str]:
    sentence = io.StringIO()
    first = 1
    for number, line in enumerate(lines, 1):
        sentence.write(line.rstrip(" \t\n") + "\n")
        if sentence.tell() > MAX_RECORD:
            raise RecordError(
                "the sentence does not end within "
                f"the limit of {MAX_RECORD:,} characters",
                first,
            )
        if line.strip() == end:
            yield sentence.getvalue()
            sentence, first = io.StringIO(), number + 1
    yield sentence.getvalue()


def _text_chunks(texts: Iterable[str]) -> _Chunks:
    return _chunks((f"{text}\n" for text in texts), BATCH_BYTES)


def _chunks(records: Iterable[str], size: int) -> _Chunks:
    """Runs of whole records."""
    chunk, first = bytearray(), 1
    for record in records:
        chunk += record.encode()
        if len(chunk) >= size:
            yield first, bytes(chunk)
            chunk, first = bytearray(), first + chunk.count(b"\n")
    if chunk:
        yield first, bytes(chunk)
