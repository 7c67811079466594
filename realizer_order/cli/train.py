"""`realizer-order train`, and the options for input that it shares with `evaluate`."""

from typing import Annotated

import typer

import realizer_order
from realizer_order.cli import options
from realizer_order.cli.output import note
from realizer_order.model import language_for

Inputs = Annotated[
    list[str] | None,
    typer.Argument(
        help="Files and folders. With none, or with -, standard input.",
        metavar="INPUTS",
    ),
]
Format = Annotated[
    str | None,
    typer.Option(
        "--format",
        help="text, conllu, knp, docbin, csv, tsv, jsonl or counts; "
        "by default by suffix.",
    ),
]
Column = Annotated[
    str | None,
    typer.Option(
        "--column", help="The text's column in CSV or JSONL; by default 'text'."
    ),
]
Title = Annotated[
    str | None,
    typer.Option("--title", help="A catalogue's column of titles; by default 'title'."),
]
Head = Annotated[
    str | None,
    typer.Option(
        "--head",
        help="A catalogue's column of head nouns; by default one such as 'product'.",
    ),
]
Attributes = Annotated[
    list[str] | None,
    typer.Option(
        "--attribute",
        "-a",
        help="A catalogue's attribute column. Repeatable. "
        "By default all but ids, prices and the like.",
    ),
]
Jobs = Annotated[int, typer.Option("--jobs", help="How many processes read the text.")]
Scheduler = Annotated[
    str | None,
    typer.Option("--scheduler", help="A Dask scheduler, whose workers read the text."),
]


def train(
    inputs: Inputs = None,
    output: Annotated[
        str | None, typer.Option("--output", "-o", help="The model to write.")
    ] = None,
    lang: options.Lang = None,
    backend: options.Backend = None,
    model: Annotated[
        str | None,
        typer.Option("--model", help="A model to adapt in place of the shipped one."),
    ] = None,
    from_scratch: Annotated[
        bool, typer.Option("--from-scratch", help="Learn from the input alone.")
    ] = False,
    counts: Annotated[
        str | None,
        typer.Option("--counts", help="A .counts file to write, for use as input."),
    ] = None,
    format: Format = None,
    column: Column = None,
    title: Title = None,
    head: Head = None,
    attributes: Attributes = None,
    encoding: options.Encoding = "utf-8",
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Adapt a model to your text or catalogue. A killed run can be resumed."""
    trained = realizer_order.train(
        inputs or ["-"],
        output,
        lang=language_for(lang, model),
        backend=backend,
        model=model,
        from_scratch=from_scratch,
        counts=counts,
        format=format,
        column=column,
        title=title,
        head=head,
        attributes=attributes,
        encoding=encoding,
        jobs=jobs,
        scheduler=scheduler,
        progress=True,
    )
    verb = "learnt from" if output else "counted"
    noun = "phrase" if trained.phrases == 1 else "phrases"
    note(f"{verb} {trained.phrases:,} {noun} ({trained.distinct:,} distinct)")
    note("wrote " + " and ".join(filter(None, [output, counts])))
