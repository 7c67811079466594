"""`realizer-order evaluate`."""

import json
from dataclasses import asdict
from typing import Annotated

import typer

import realizer_order
from realizer_order.cli import options
from realizer_order.cli.train import (
    Attributes,
    Column,
    Format,
    Head,
    Inputs,
    Jobs,
    Scheduler,
    Title,
)
from realizer_order.model import language_for


def evaluate(
    inputs: Inputs = None,
    lang: options.Lang = None,
    backend: options.Backend = None,
    model: options.Model = None,
    rules: options.Rules = None,
    plot: Annotated[
        str | None,
        typer.Option("--plot", help="Draw mended against harmed: .png, .svg or .pdf."),
    ] = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Write the figures as JSON.")
    ] = False,
    format: Format = None,
    column: Column = None,
    title: Title = None,
    head: Head = None,
    attributes: Attributes = None,
    encoding: options.Encoding = "utf-8",
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
) -> None:
    """Score a model on your text or catalogue."""
    from realizer_order.evaluation.plot import check_plot

    if plot is not None:
        check_plot(plot)
    evaluation = realizer_order.evaluate(
        inputs or ["-"],
        lang=language_for(lang, model),
        backend=backend,
        model=model,
        rules=rules,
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
    print(json.dumps(asdict(evaluation), ensure_ascii=False) if as_json else evaluation)
    if plot is not None:
        evaluation.plot(plot)
