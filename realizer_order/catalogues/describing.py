"""Writes a title or a phrase for each product, and changes no other cell."""

import re
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path

from realizer_order.catalogues.house import House
from realizer_order.catalogues.layouts import PLAIN, SHOP_MARKS, Layout, layout_of
from realizer_order.catalogues.products import (
    Attributes,
    Catalogue,
    ColumnNotes,
    Columns,
    Product,
)
from realizer_order.catalogues.titles import Title
from realizer_order.errors import InputError, RecordError, at_line, in_file
from realizer_order.hookspecs import hookimpl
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
from realizer_order.orderer import Orderer
from realizer_order.records.columns import find_column
from realizer_order.records.delimited import FORMULA_STARTS
from realizer_order.records.tables import (
    TABLE_FORMATS,
    TABLE_SUFFIXES,
    Change,
    open_table,
    refuse_spreadsheet,
)

Write = Callable[[bytes], object]

PLAIN_STYLE = "plain"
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


class _BehindTheHead:
    """A plugin for a head that opens with its brand, before which nothing may stand."""

    @hookimpl
    def order_sides(self, modifiers: tuple[str, ...]) -> list[bool]:
        return [False] * len(modifiers)


@dataclass(frozen=True)
class Describer:
    """`make_orderer` is given the plugins. The keywords are the flags of `describe`."""

    make_orderer: Callable[[Sequence[object]], Orderer]
    plugins: Sequence[object] = ()
    _: KW_ONLY
    house: House = field(default_factory=House)
    columns: Columns = field(default_factory=Columns)
    column: str | None = None
    style: str | None = None
    determiner: str | None = None
    max_length: int | None = None
    fill: bool = False
    overwrite: bool = False
    escape: bool = True

    def __post_init__(self) -> None:
        if self.fill and self.overwrite:
            raise InputError("give one of --fill and --overwrite")
        if self.max_length is not None and self.max_length < 1:
            raise InputError("--max-length must be 1 or more")
        styles = [*self.orderer.language.styles, PLAIN_STYLE]
        if self.style not in (None, *styles):
            raise InputError(
                f"unknown style {self.style!r} for {self.orderer.lang!r}: "
                f"choose from {', '.join(styles)}"
            )

    @cached_property
    def orderer(self) -> Orderer:
        """That of the user's language, model and rules."""
        return self.make_orderer(self.plugins)

    @cached_property
    def _appender(self) -> Orderer:
        return self.make_orderer([*self.plugins, _BehindTheHead()])

    def describe(
        self, path: str, format: str, encoding: str, write: Write
    ) -> Described:
        """Pass the catalogue with its new cells to `write`, a product at a time."""
        name, escapes = name_of(path), self.escape and format != "jsonl"
        transcoder = Transcoder(read_chunks(path, unpack=True), encoding, name)

        def copy(text: str, change: Change) -> None:
            before = transcoder.encode(text[: change.start])
            new = transcoder.replace(text[change.start : change.end], change.text)
            write(before + new + transcoder.encode(text[change.end :]))

        with in_file(name):
            catalogue, done = self._open(transcoder.lines(), format)
            table, column = catalogue.table, done.column
            with at_line(table.header_line):
                copy(*table.heading(column))
            for product in catalogue.products():
                with at_line(product.lead.line):
                    text = self._cell(product, catalogue, done)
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

    def anew(self, product: Product, layout: Layout) -> str:
        """The product's title or phrase, from its head, as if it had no title."""
        limit = self._limit(layout)
        text = self._realize(self.orderer, product.attributes, product.head, limit)
        # The next run will take an export's title for the head, and must add nothing.
        is_title = layout is not PLAIN and self._writes_titles(is_shop=True)
        return self._completed(text, product, limit) if is_title else text

    def _open(self, lines: Iterator[str], format: str) -> tuple[Catalogue, Described]:
        head = self.columns.head
        wanted = [[head]] if head else [[name] for name in (*PLAIN.heads, PLAIN.title)]
        table = open_table(lines, format, [*SHOP_MARKS, *wanted])
        layout = layout_of(table.names)
        usual = layout.title if self._writes_titles(layout is not PLAIN) else "phrase"
        column = (self.column or "").strip() or usual
        if column.startswith(FORMULA_STARTS) and format != "jsonl" and self.escape:
            raise InputError(f"a spreadsheet would take {column!r} for a formula")
        catalogue = Catalogue(
            table, self.columns, self.house, self.orderer.lang, column
        )
        roles = catalogue.roles
        if format != "jsonl":
            if not (head or roles.heads or roles.title):
                names = f"{list(table.names)!s:.200}"
                message = f"no column such as 'product' among {names}: {_NAME_THE_HEAD}"
                raise RecordError(message, table.header_line)
            with at_line(table.header_line):
                self._check_existing(find_column(table.names, column))
        return catalogue, Described(
            column, None if layout is PLAIN else layout.name, catalogue.notes
        )

    def _check_existing(self, column: str | None) -> None:
        if column is not None and not (self.fill or self.overwrite):
            raise InputError(
                f"there is a column {column!r} already: write another (--column), "
                "only its empty cells (--fill), or all of it (--overwrite)"
            )

    def _cell(
        self, product: Product, catalogue: Catalogue, done: Described
    ) -> str | None:
        """The cell's new text, or None to leave it."""
        fields = product.lead.fields
        key = find_column(fields, done.column)
        self._check_existing(key)
        if self.fill and key and fields[key] is not None and str(fields[key]).strip():
            done.kept += 1
            return None
        # A shop's title says more than its type, and must not be lost. In a plain
        # catalogue, a title is the head only where no column is.
        is_better = (
            done.shop and self._writes_titles(is_shop=True) and not self.columns.head
        )
        title = product.title if is_better or not product.head_column else None
        head = title or product.head
        if head is None:
            done.headless += bool(fields)
            return None
        if refusal := product.refusal(self.orderer.language, head):
            done.refused += 1
            done.refusal = done.refusal or f"line {product.lead.line}: {refusal}"
            return None
        limit = self._limit(catalogue.layout)
        if not title:
            text = self.anew(product, catalogue.layout)
        elif self.max_length is None and limit and len(title) > limit:
            text, done.too_long = title, done.too_long + 1
        else:
            text = self._completed(title, product, limit)
        if text == title and key == product.title_column:
            done.kept += 1
            return None
        done.written += 1
        done.heads[product.title_column if title else product.head_column] = None
        return text

    def _completed(self, title: str, product: Product, limit: int | None) -> str:
        """The title as it is written, with the attributes that it lacks.

        It grows for as long as it then lacks less, so a second run changes nothing.
        """
        found = Title(title, None, product.attributes)
        while (lacking := found.lacking()) or (limit and len(title) > limit):
            orderer = self._appender if found.opens_with_brand() else self.orderer
            text = self._realize(orderer, lacking, title, limit)
            # The language gives the head its own capitals.
            head = re.search(rf"(?<![a-z]){re.escape(title)}(?![a-z])", text, re.I)
            text = text[: head.start()] + title + text[head.end() :] if head else title
            found = Title(text, None, product.attributes)
            if sum(map(len, found.lacking().values())) >= sum(
                map(len, lacking.values())
            ):
                break
            title = text
        return title

    def _realize(
        self,
        orderer: Orderer,
        attributes: Attributes,
        head: str | None,
        limit: int | None,
    ) -> str:
        style, determiner = self._style(), self.determiner
        return orderer.realize(
            attributes, head, determiner=determiner, style=style, max_length=limit
        )

    def _limit(self, layout: Layout) -> int | None:
        """The user's limit, or the shop's if that is lower."""
        shops = layout.max_length if self._writes_titles(is_shop=True) else None
        return min(filter(None, [self.max_length, shops]), default=None)

    def _style(self) -> str | None:
        if self.style is not None:
            return None if self.style == PLAIN_STYLE else self.style
        known = self.orderer.language.styles
        return next((style for style in ("title", "prose") if style in known), None)

    def _writes_titles(self, is_shop: bool) -> bool:
        """An export has titles even in a language that has no style for them."""
        return self._style() == "title" or (is_shop and self.style is None)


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
    if not (
        is_neutral or suffix == suffix_of(path) or TABLE_SUFFIXES.get(suffix) == format
    ):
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
