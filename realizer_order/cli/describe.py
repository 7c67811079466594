"""`realizer-order describe`."""

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from realizer_order.cli import options
from realizer_order.cli.output import note, print_bytes, warn
from realizer_order.cli.train import Attributes, Guess, Head
from realizer_order.errors import InputError
from realizer_order.io.files import STDIN

if TYPE_CHECKING:
    from realizer_order.catalogues.describing import Described

_NAMES_SHOWN = 30


def describe(
    catalogue: Annotated[
        str, Argument(help="A CSV, TSV or JSON Lines file; - is standard input.")
    ] = STDIN,
    head: Head = None,
    attributes: Attributes = None,
    guess: Guess = True,
    column: Annotated[
        str | None,
        Option(help="The column to write; by default the title or 'phrase'."),
    ] = None,
    style: Annotated[
        str | None,
        Option(help="title, prose or plain; by default the first of the language's."),
    ] = None,
    determiner: options.Determiner = None,
    max_length: Annotated[
        int | None,
        Option(help="Leave out attributes until it fits so many characters."),
    ] = None,
    output: Annotated[
        str | None, Option("--output", "-o", help="By default standard output.")
    ] = None,
    in_place: Annotated[
        bool, Option("--in-place", help="Write to the catalogue itself.")
    ] = False,
    fill: Annotated[
        bool, Option("--fill", help="If the column exists, fill its empty cells.")
    ] = False,
    overwrite: Annotated[
        bool, Option("--overwrite", help="If the column exists, write all its cells.")
    ] = False,
    escape: Annotated[
        bool, Option(help="Put an apostrophe before a cell that looks like a formula.")
    ] = True,
    format: Annotated[
        str | None, Option(help="csv, tsv or jsonl; by default by suffix.")
    ] = None,
    encoding: options.Encoding = "utf-8",
    lang: options.Lang = None,
    backend: options.Backend = None,
    model: options.Model = None,
    rules: options.Rules = None,
) -> None:
    """Write a title or a phrase for each product of a catalogue."""
    from realizer_order.catalogues import describing
    from realizer_order.catalogues.house import House
    from realizer_order.catalogues.roles import Columns
    from realizer_order.catalogues.titling import Titler
    from realizer_order.model import language_for
    from realizer_order.orderer import Orderer

    if in_place and (output is not None or catalogue == STDIN):
        raise InputError("--in-place needs a file, and takes no --output")
    format = describing.table_format(catalogue, format)
    if output is not None and output != "-":
        describing.check_destination(output, catalogue, format, [rules, model])
    make_orderer = partial(Orderer, language_for(lang, model), backend, model, rules)
    titler = Titler(make_orderer, style, determiner, max_length)
    house = House.read(rules, model)
    columns = Columns.checked(None, head, attributes, guess)
    describer = describing.Describer(
        titler, house, columns, column, fill, overwrite, escape
    )
    output = catalogue if in_place else output
    if output is None or output == "-":
        _report(describer.describe(catalogue, format, encoding, print_bytes))
        return
    with describing.catalogue_file(output, catalogue) as write:
        done = describer.describe(catalogue, format, encoding, write)
    _report(done)


def _report(done: "Described") -> None:
    """Name the columns that were read, since the user may have named none."""
    notes = done.notes
    message = f"wrote {done.column!r} in {_rows(done.written)}"
    if done.shop:
        message += f" of the {done.shop} export"
    if done.written:
        message += f", from the head {_names(done.heads)}"
        message += f" and the attributes {_names(notes.attributes)}"
    note(message + (f"; kept it in {_rows(done.kept)}" if done.kept else ""))
    if notes.passed_over:
        note(f"passed over the columns {_names(notes.passed_over)}: -a adds one")
    if done.escaped:
        note(
            f"put an apostrophe in front in {_rows(done.escaped)}, so that a "
            "spreadsheet sees no formula: --no-escape leaves it out"
        )
    if done.headless:
        warn(f"left {_rows(done.headless)} alone for want of a head")
    if done.too_long:
        warn(
            f"in {_rows(done.too_long)}, the title was too long for {done.shop} already"
        )
    if done.refused:
        warn(f"left {_rows(done.refused)} alone, such as {done.refusal}")
    if warning := notes.warning():
        warn(warning)


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"


def _names(names: Iterable[str]) -> str:
    shown = list(map(repr, names))
    if len(shown) > _NAMES_SHOWN:
        shown[_NAMES_SHOWN:] = [f"and {len(shown) - _NAMES_SHOWN:,} more"]
    return ", ".join(shown) or "(none)"
