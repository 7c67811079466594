"""Finds the input files, and cuts each into batches.

The cuts depend on that file alone, so a second run makes the same batches.
"""

import io
import logging
import os
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, islice
from pathlib import Path
from typing import NamedTuple, NoReturn

from realizer_order.catalogues.house import House
from realizer_order.catalogues.layouts import PLAIN, SHOP_MARKS, TableLayout, layout_of
from realizer_order.catalogues.products import Catalogue, Product
from realizer_order.catalogues.roles import Columns
from realizer_order.catalogues.titles import Title
from realizer_order.errors import InputError, RecordError, at_line, in_file
from realizer_order.io.decoding import MAX_LINE, Decoder, check_encoding
from realizer_order.io.files import (
    STDIN,
    StrPath,
    check_output,
    name_of,
    read_chunks,
    reading,
    same_file,
    suffix_of,
)
from realizer_order.language import Language
from realizer_order.learning.counts import CorpusCounts, encode
from realizer_order.learning.paragraphs import paragraphs, text_paragraphs
from realizer_order.learning.shards import DEFAULT_COLUMN, InputBatch, check_unicode
from realizer_order.records.columns import find_column, no_column
from realizer_order.records.tables import (
    KEY_LINES,
    TABLE_SUFFIXES,
    Table,
    json_object,
    open_table,
    refuse_spreadsheet,
)
from realizer_order.request import Request, items_of, optional_text

Inputs = StrPath | Iterable[StrPath]

# Small enough that a slow parser shows progress, and that a few chapters keep several
# cores busy.
BATCH_BYTES = 100_000
# A treebank spends many bytes on a sentence, and loses the context at each cut.
_TREEBANK_FACTOR = 10
MAX_WHOLE_FILE = 2**29
_SUFFIXES = {
    **dict.fromkeys([".txt", ".text", ".md"], "text"),
    ".conllu": "conllu",
    ".knp": "knp",
    ".spacy": "docbin",
    **TABLE_SUFFIXES,
    ".counts": "counts",
}
FORMATS = tuple(dict.fromkeys(_SUFFIXES.values()))
#: The line that ends a sentence, in each format of treebanks.
_SENTENCE_ENDS = {"conllu": "", "knp": "EOS"}
_LOG = logging.getLogger("realizer_order")

#: A format, and runs of bytes, each with the number of its first line.
_Contents = tuple[str, Iterable[tuple[int, bytes]]]


class InputFile(NamedTuple):
    """A file, or `STDIN`. `size` is None for a stream."""

    path: StrPath
    format: str
    size: int | None


def find_files(
    inputs: Inputs, format: str | None, outputs: Collection[StrPath] = ()
) -> list[InputFile]:
    """Each file once. None may be among the `outputs`."""
    if format not in (None, *FORMATS):
        raise InputError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    if isinstance(inputs, str) or not isinstance(inputs, Iterable):
        inputs = [inputs]
    names = list(inputs)
    if not names or not all(map(_is_path, names)):
        raise InputError(
            "the inputs must be one or more paths of files or folders, "
            "or - for standard input"
        )
    found: dict[str, InputFile] = {}
    for name in names:
        if name == STDIN:
            found[STDIN] = InputFile(STDIN, format or "text", None)
            continue
        with reading(name):
            named = Path(name)
            for path in _folder(named, format, outputs) if named.is_dir() else [named]:
                refuse_spreadsheet(path)
                size = path.stat().st_size
                known = format or _SUFFIXES.get(suffix_of(path), "text")
                file = InputFile(path, known, size if path.is_file() else None)
                found.setdefault(os.path.realpath(path), file)
    for output in outputs:
        check_output(output, [file.path for file in found.values()])
    return list(found.values())


def _is_path(name: object) -> bool:
    return isinstance(name, str | os.PathLike) and name != "" and "\0" not in str(name)


def _folder(
    folder: Path, format: str | None, outputs: Collection[StrPath]
) -> list[Path]:
    def refuse(error: OSError) -> NoReturn:
        raise error

    paths: list[Path] = []
    for root, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += (Path(root, name) for name in files if not name.startswith("."))
    known: list[Path] = []
    unknown: list[Path] = []
    for path in sorted(paths):
        # The last run's counts hold this folder's text again. An output with another
        # format's suffix stays, so that it is refused as an input.
        shown = _SUFFIXES.get(suffix_of(path))
        if shown in (None, "counts") and any(same_file(path, o) for o in outputs):
            continue
        (known if format or shown else unknown).append(path)
    if unknown:
        _LOG.warning(
            f"skipped {len(unknown)} of the files in {folder}, such as "
            f"{unknown[0].name}, for want of a known suffix: name them, or their format"
        )
    return known


@dataclass(frozen=True)
class Batcher:
    """How the user wants files read. `column` is that of a table's text.

    `watch` is shown each product of a catalogue that has a title.
    """

    language: Language
    encoding: str
    column: str | None
    columns: Columns
    house: House = field(default_factory=House)
    watch: Callable[[Product, TableLayout], None] | None = None

    def __post_init__(self) -> None:
        check_encoding(self.encoding)
        if optional_text("column", self.column) and self.columns.named:
            raise InputError(
                "column (--column) reads a table as plain text, and title, head and "
                "attributes read it as a catalogue: ask for one of the two"
            )

    def batches(
        self, file: InputFile, progress: Callable[[int], None]
    ) -> Iterator[InputBatch]:
        """They are read on demand. `progress` is as for `read_chunks`."""
        name = name_of(file.path)
        chunks = read_chunks(file.path, unpack=True, progress=progress)
        with in_file(name):
            format, runs = self._contents(chunks, file.format, name)
            for line, data in runs:
                yield InputBatch(format, data, name, line)

    def _contents(self, chunks: Iterator[bytes], format: str, name: str) -> _Contents:
        if format in ("counts", "docbin"):
            return format, [(1, _whole(chunks, name))]
        if format == "text" and self.columns.named:
            raise InputError(
                f"{name} is read as plain text, which has no columns: "
                "give the catalogue's format (--format csv, tsv or jsonl)"
            )
        lines = Decoder(chunks, self.encoding, name).lines(any_length=format == "text")
        if format in ("csv", "tsv"):
            return self._table(lines, format, name)
        # Files that were joined with `cat` have a byte order mark each.
        lines = (_with_line_feed(line.removeprefix("\ufeff")) for line in lines)
        if format == "text":
            return _text(paragraphs(lines))
        if format == "jsonl":
            top = list(islice(lines, KEY_LINES))
            if not self.column and (self.columns.named or _is_catalogue(top)):
                return self._table(chain(top, lines), format, name)
            return format, _runs(chain(top, lines), BATCH_BYTES)
        sentences = _sentences(lines, _SENTENCE_ENDS[format])
        return format, _runs(sentences, _TREEBANK_FACTOR * BATCH_BYTES)

    def _table(self, lines: Iterator[str], format: str, name: str) -> _Contents:
        text, title = self.column or DEFAULT_COLUMN, self.columns.title or PLAIN.title
        wanted = [[title]] if self.columns.named else [[text], [title]]
        table = open_table(lines, format, [*SHOP_MARKS, *wanted])
        with at_line(table.header_line):
            column = None if self.columns.named else find_column(table.names, text)
            title = self.columns.title or layout_of(table.names).title
            has_titles = not (column or self.column) and find_column(table.names, title)
        if has_titles or format == "jsonl":
            return "counts", [(1, self._catalogue(table, title, name))]
        if table.names and not column:
            lacking = no_column(title if self.columns.named else text, table.names)
            remedy = (
                "name the text's column (--column), or a catalogue's title (--title)"
            )
            raise RecordError(f"{lacking}: {remedy}", table.header_line)
        cells = (str(row.fields.get(column or "", "")) for row in table.records())
        return _text(text_paragraphs(cells))

    def _catalogue(self, table: Table, column: str, name: str) -> bytes:
        """Its counts. They are made here, where it shows if the whole file has none."""
        lang = self.language.name
        catalogue = Catalogue(table, self.columns, self.house, lang)
        counts, first_title, rows, useful = CorpusCounts(lang), None, 0, 0
        for product in catalogue.products(column):
            rows += bool(product.lead.fields)
            if not product.title:
                continue
            first_title = first_title or product.title
            title = Title(
                product.title, product.head, product.attributes, product.others
            )
            counts.habits.update(title.habits())
            # What `order` would refuse is left out, and is no fault of a catalogue.
            with suppress(InputError):
                if example := title.example():
                    values, head, kinds = example.modifiers, example.head, example.kinds
                    check_unicode(*values, *kinds, head)
                    self.language.check(
                        Request(tuple(items_of(values)), head, None, kinds)
                    )
                    counts.examples[example] += 1
                    useful += 1
                if self.watch:
                    self.watch(product._replace(head=title.head), catalogue.layout)
        if not useful:
            such_as = f", such as {first_title[:80]!r}" if first_title else ""
            raise InputError(
                f"{name}: no value of an attribute column is found in the titles"
                f"{such_as}. Name the columns (--title, --attribute), "
                "or read the titles as plain text (--column)"
            )
        if useful < rows:
            _LOG.warning(
                f"skipped {rows - useful} of the {rows} rows in {name}: "
                "no title, or no value found in it"
            )
        if warning := catalogue.notes.warning():
            _LOG.warning(f"{name}: {warning}")
        return encode(counts.examples, lang, counts.habits, small=False)


def _is_catalogue(top: Iterable[str]) -> bool:
    """Whether a title comes before any text or order row in a file's first lines."""
    for number, line in enumerate(top, 1):
        with at_line(number):
            keys = list(json_object(line)) if line.strip() else []
            if "modifiers" in keys or DEFAULT_COLUMN in keys:
                return False
            if find_column(keys, layout_of(keys).title):
                return True
    return False


def _whole(chunks: Iterable[bytes], name: str) -> bytes:
    data = bytearray()
    for chunk in chunks:
        data += chunk
        if len(data) > MAX_WHOLE_FILE:
            raise InputError(
                f"{name} is over the limit of {MAX_WHOLE_FILE:,} bytes: "
                "save it as several files"
            )
    return bytes(data)


def _with_line_feed(line: str) -> str:
    return line.rstrip("\r\n") + "\n" if line.endswith(("\r", "\r\n")) else line


def _sentences(lines: Iterable[str], end: str) -> Iterator[str]:
    sentence = io.StringIO()
    first = 1
    for number, line in enumerate(lines, 1):
        sentence.write(line.rstrip(" \t\n") + "\n")
        if sentence.tell() > MAX_LINE:
            raise RecordError(
                "the sentence does not end within "
                f"the limit of {MAX_LINE:,} characters",
                first,
            )
        if line.strip() == end:
            yield sentence.getvalue()
            sentence, first = io.StringIO(), number + 1
    yield sentence.getvalue()


def _text(texts: Iterable[str]) -> _Contents:
    return "text", _runs((f"{text}\n" for text in texts), BATCH_BYTES)


def _runs(records: Iterable[str], size: int) -> Iterator[tuple[int, bytes]]:
    """Runs of whole records."""
    chunk, first = bytearray(), 1
    for record in records:
        chunk += record.encode()
        if len(chunk) >= size:
            yield first, bytes(chunk)
            chunk, first = bytearray(), first + chunk.count(b"\n")
    if chunk:
        yield first, bytes(chunk)
