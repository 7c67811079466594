"""Copies a catalogue with a title or a phrase for each product, and no other change."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field
from pathlib import Path

from realizer_order.catalogues.house import House
from realizer_order.catalogues.layouts import PLAIN, SHOP_MARKS, TableLayout, layout_of
from realizer_order.catalogues.products import Catalogue, ColumnNotes, Product
from realizer_order.catalogues.roles import Columns
from realizer_order.catalogues.titling import Titler
from realizer_order.errors import InputError, at_line, in_file
from realizer_order.io.decoding import Transcoder
from realizer_order.io.files import (
    PACKERS,
    STDIN,
    check_output,
    file_version,
    name_of,
    output_file,
    read_chunks,
    same_file,
    suffix_of,
)
from realizer_order.records.columns import find_column
from realizer_order.records.delimited import FORMULA_STARTS
from realizer_order.records.tables import (
    TABLE_FORMATS,
    TABLE_SUFFIXES,
    Splice,
    open_table,
    refuse_spreadsheet,
)

Write = Callable[[bytes], object]

_NAME_THE_HEAD = "name the column that says what each thing is (--head)"
#: Suffixes that promise no format, so that any table may be written under them.
_NEUTRAL_SUFFIXES = ("", ".txt", ".out", ".tmp", ".new", ".bak", ".dat")


@dataclass
class Described:
    """What was done, with numbers of products."""

    column: str
    #: Whose export the file is, if it is no plain catalogue.
    shop: str | None
    notes: ColumnNotes
    heads: dict[str, None] = field(default_factory=dict)
    written: int = 0
    escaped: int = 0
    kept: int = 0
    headless: int = 0
    too_long: int = 0
    #: In another language, with the reason for the first.
    refused: int = 0
    refusal: str = ""


@dataclass(frozen=True)
class Describer:
    """The fields after `house` are flags of `describe`."""

    titler: Titler
    house: House = field(default_factory=House)
    columns: Columns = field(default_factory=Columns)
    column: str | None = None
    fill: bool = False
    overwrite: bool = False
    escape: bool = True

    def __post_init__(self) -> None:
        if self.fill and self.overwrite:
            raise InputError("give one of --fill and --overwrite")

    def describe(
        self, path: str, format: str, encoding: str, write: Write
    ) -> Described:
        """Pass the catalogue with its new cells to `write`, a product at a time."""
        name, escapes = name_of(path), self.escape and format != "jsonl"
        transcoder = Transcoder(read_chunks(path, unpack=True), encoding, name)

        def copy(text: str, change: Splice) -> None:
            before = transcoder.encode(text[: change.start])
            new = transcoder.replace(text[change.start : change.end], change.text)
            write(before + new + transcoder.encode(text[change.end :]))

        with in_file(name):
            catalogue, column = self._open(transcoder.lines(), format)
            table, layout = catalogue.table, catalogue.layout
            shop = None if layout is PLAIN else layout.name
            done = Described(column, shop, catalogue.notes)
            with at_line(table.header_line):
                copy(*table.heading(column))
            for product in catalogue.products():
                with at_line(product.lead.line):
                    text = self._cell(product, layout, done)
                    if text and text.startswith(FORMULA_STARTS) and escapes:
                        text, done.escaped = f"'{text}", done.escaped + 1
                    for row in product.records:
                        own = text if row is product.lead else None
                        copy(row.text, table.put(row, column, own))
        if end := transcoder.encode("", final=True):
            write(end)
        if done.refused > done.written + done.kept:
            raise InputError(f"{name}, {done.refusal}")
        if done.headless and not (done.written or done.kept):
            raise InputError(f"no row of {name} has a head: {_NAME_THE_HEAD}")
        return done

    def _open(self, lines: Iterator[str], format: str) -> tuple[Catalogue, str]:
        """The catalogue, and the column to write."""
        head, lang = self.columns.head, self.titler.orderer.lang
        wanted = [[head]] if head else [[name] for name in (*PLAIN.heads, PLAIN.title)]
        table = open_table(lines, format, [*SHOP_MARKS, *wanted])
        layout = layout_of(table.names)
        usual = layout.title if self.titler.writes_titles(layout) else "phrase"
        column = (self.column or "").strip() or usual
        catalogue = Catalogue(table, self.columns, self.house, lang, column)
        if format == "jsonl":
            return catalogue, column
        if column.startswith(FORMULA_STARTS) and self.escape:
            raise InputError(f"a spreadsheet would take {column!r} for a formula")
        with at_line(table.header_line):
            if not (head or catalogue.roles.heads or catalogue.roles.title):
                raise InputError(
                    f"no column such as 'product' among {list(table.names)!s:.200}: "
                    f"{_NAME_THE_HEAD}"
                )
            self._check_existing(find_column(table.names, column))
        return catalogue, column

    def _check_existing(self, column: str | None) -> None:
        if column is not None and not (self.fill or self.overwrite):
            raise InputError(
                f"there is a column {column!r} already: write another (--column), "
                "only its empty cells (--fill), or all of it (--overwrite)"
            )

    def _cell(
        self, product: Product, layout: TableLayout, done: Described
    ) -> str | None:
        """The cell's new text, or None to leave it."""
        fields, titler = product.lead.fields, self.titler
        key = find_column(fields, done.column)
        self._check_existing(key)
        if self.fill and key and fields[key] is not None and str(fields[key]).strip():
            done.kept += 1
            return None
        # A shop's title says more than its type, and must not be lost. In a plain
        # catalogue, a title is the head only where no column is.
        leads = done.shop and titler.writes_titles(layout) and not self.columns.head
        title = product.title if leads or not product.head_column else None
        if (head := title or product.head) is None:
            done.headless += bool(fields)
            return None
        try:
            titler.orderer.language.check(product.request(head))
        except InputError as error:
            done.refused += 1
            done.refusal = done.refusal or f"line {product.lead.line}: {error}"
            return None
        if not title:
            text = titler.anew(product, layout)
        elif not titler.max_length and len(title) > (
            titler.limit(layout) or len(title)
        ):
            text, done.too_long = title, done.too_long + 1
        else:
            text = titler.completed(title, product, layout)
        if text == title and key == product.title_column:
            done.kept += 1
            return None
        done.written += 1
        done.heads[product.title_column if title else product.head_column] = None
        return text


def table_format(path: str, format: str | None) -> str:
    """The format that the user names, or else that the catalogue's suffix shows."""
    choices = ", ".join(TABLE_FORMATS)
    if path != STDIN and Path(path).is_dir():
        raise InputError(f"{path} is a folder: give one catalogue")
    refuse_spreadsheet(path)
    if format is None and suffix_of(path) not in TABLE_SUFFIXES:
        raise InputError(f"give the format of {name_of(path)} (--format): {choices}")
    if format not in (None, *TABLE_FORMATS):
        raise InputError(f"unknown format {format!r}: choose from {choices}")
    return format or TABLE_SUFFIXES[suffix_of(path)]


def check_destination(
    output: str, path: str, format: str, inputs: list[object]
) -> None:
    """Refuse to write over an input, or under a name that promises another format."""
    if path != STDIN and same_file(output, path):
        raise InputError(
            f"{output} is both an input and an output: to change it, give --in-place"
        )
    check_output(output, inputs)
    suffix = suffix_of(output)
    is_neutral = suffix in _NEUTRAL_SUFFIXES or not suffix[1:2].isalpha()
    fits = suffix == suffix_of(path) or TABLE_SUFFIXES.get(suffix) == format
    if not (is_neutral or fits):
        raise InputError(
            f"cannot write {output}: the output keeps the catalogue's format, "
            f"so give it a name that ends in .{format}"
        )


@contextmanager
def catalogue_file(output: str, path: str) -> Iterator[Write]:
    """A file that appears, or takes the old one's place, only if the block ends well.

    It may be the catalogue at `path`, which must then not change meanwhile.
    """
    in_place = path != STDIN and Path(path).exists() and same_file(output, path)
    before = file_version(Path(path)) if in_place else None
    with output_file(output, private_as=[path]) as file, ExitStack() as stack:
        packer = PACKERS.get(Path(output).suffix.lower())
        yield stack.enter_context(packer(file, "wb")).write if packer else file.write
        if in_place and file_version(Path(path)) != before:
            raise InputError(f"{path} changed while it was read, and is left as it is")
