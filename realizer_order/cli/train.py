"""`realizer-order train`, and the options for input that it shares with `evaluate`."""

import sys
from typing import Annotated

import typer

import realizer_order
from realizer_order.cli import options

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
        help="text, conllu, knp, docbin, csv, jsonl or counts; by default by suffix.",
    ),
]
Column = Annotated[
    str | None,
    typer.Option(
        "--column", help="The text's column in CSV or JSONL; by default 'text'."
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
    lang: options.Lang = "en",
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
    encoding: options.Encoding = "utf-8",
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Adapt a model to your own text. After a kill, the same command resumes."""
    realizer_order.train(
        inputs or ["-"],
        output,
        lang=lang,
        backend=backend,
        model=model,
        from_scratch=from_scratch,
        counts=counts,
        format=format,
        column=column,
        encoding=encoding,
        jobs=jobs,
        scheduler=scheduler,
        progress=True,
    )
    print("wrote", " and ".join(filter(None, [output, counts])), file=sys.stderr)
