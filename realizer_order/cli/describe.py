"""`realizer-order describe`."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated

import typer

from realizer_order.cli import options
from realizer_order.cli.output import note, print_bytes, warn
from realizer_order.cli.train import Attributes, Head
from realizer_order.errors import InputError
from realizer_order.model import language_for
from realizer_order.orderer import Orderer

if TYPE_CHECKING:
    from realizer_order.describing.describer import Summary

_PLAIN = "plain"


def describe(
    catalogue: Annotated[
        str, typer.Argument(help="A CSV, TSV or JSON Lines file; - is standard input.")
    ] = "-",
    head: Head = None,
    attributes: Attributes = None,
    column: Annotated[
        str | None,
        typer.Option(
            "--column", help="The column to write; by default 'title' or 'phrase'."
        ),
    ] = None,
    style: Annotated[
        str | None,
        typer.Option(
            "--style",
            help="title, prose or plain; by default the first that the language has.",
        ),
    ] = None,
    determiner: options.Determiner = None,
    output: Annotated[
        str | None,
        typer.Option("--output", "-o", help="By default standard output."),
    ] = None,
    in_place: Annotated[
        bool, typer.Option("--in-place", help="Write to the catalogue itself.")
    ] = False,
    fill: Annotated[
        bool, typer.Option("--fill", help="If the column exists, fill its empty cells.")
    ] = False,
    overwrite: Annotated[
        bool, typer.Option("--overwrite", help="If the column exists, write it anew.")
    ] = False,
    format: Annotated[
        str | None,
        typer.Option("--format", help="csv, tsv or jsonl; by default by suffix."),
    ] = None,
    encoding: options.Encoding = "utf-8",
    lang: options.Lang = None,
    backend: options.Backend = None,
    model: options.Model = None,
    rules: options.Rules = None,
) -> None:
    """Write a title or a phrase for each row of a catalogue."""
    from realizer_order.corpus.columns import Columns
    from realizer_order.describing import run
    from realizer_order.describing.describer import Describer, Existing

    if fill and overwrite:
        raise InputError("give one of --fill and --overwrite")
    if in_place and (output is not None or catalogue == "-"):
        raise InputError("--in-place needs a file, and takes no --output")
    source = run.find_catalogue(catalogue, format)
    orderer = Orderer(language_for(lang, model), backend, model, rules)
    style = _style(style, orderer)
    if column is None or not column.strip():
        column = "title" if style == "title" else "phrase"
    existing = Existing.FILL if fill else Existing.REFUSE
    describer = Describer(
        orderer=orderer,
        columns=Columns.checked(column, head, attributes),
        existing=Existing.OVERWRITE if overwrite else existing,
        style=style,
        determiner=determiner,
    )
    output = catalogue if in_place else output
    if output is None or output == "-":
        run.describe(source, encoding, describer, print_bytes)
    else:
        with run.output_file(output, source) as write:
            run.describe(source, encoding, describer, write)
    _report(describer.summary, column, is_table=source.format != "jsonl")


def _style(asked: str | None, orderer: Orderer) -> str | None:
    known = orderer.language.styles
    if asked is None:
        return next((style for style in ("title", "prose") if style in known), None)
    if asked not in (*known, _PLAIN):
        raise InputError(
            f"unknown style {asked!r} for {orderer.lang!r}: "
            f"choose from {', '.join([*known, _PLAIN])}"
        )
    return None if asked == _PLAIN else asked


def _report(summary: "Summary", column: str, *, is_table: bool) -> None:
    """Name the columns that were read, since the user may have named none."""
    message = f"wrote {column!r} in {_rows(summary.written)}"
    if summary.written:
        message += f", from the head {_names(summary.heads)}"
        message += f" and the attributes {_names(summary.attributes)}"
    if summary.kept:
        message += f"; kept it in {_rows(summary.kept)}"
    note(message)
    if summary.headless:
        warn(f"left {_rows(summary.headless)} alone for want of a head")
    if summary.like_formulas and is_table:
        warn(
            f"in {_rows(summary.like_formulas)} the new cell starts with =, +, - or @: "
            "import that column into a spreadsheet as text, not as formulas"
        )


def _rows(count: int) -> str:
    return "1 row" if count == 1 else f"{count:,} rows"


def _names(names: Iterable[str]) -> str:
    return ", ".join(map(repr, names)) or "(none)"
