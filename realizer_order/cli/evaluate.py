"""`realizer-order evaluate`."""

import json
from dataclasses import asdict
from typing import Annotated, Any

from typer import Option

import realizer_order
from realizer_order.cli import options
from realizer_order.cli.train import Inputs, input_options


@options.sharing(input_options)
def evaluate(
    keywords: dict[str, Any],
    inputs: Inputs = None,
    model: options.Model = None,
    rules: options.Rules = None,
    plot: Annotated[
        str | None, Option(help="Draw mended against harmed: .png, .svg or .pdf.")
    ] = None,
    as_json: Annotated[
        bool, Option("--json", help="Write the figures as JSON.")
    ] = False,
) -> None:
    """Score a model on your text or catalogue."""
    from realizer_order.learning.report import check_plot

    inputs = inputs or ["-"]
    if plot is not None:
        check_plot(plot, [*inputs, model, rules])
    evaluation = realizer_order.evaluate(inputs, model=model, rules=rules, **keywords)
    print(json.dumps(asdict(evaluation), ensure_ascii=False) if as_json else evaluation)
    if plot is not None:
        evaluation.plot(plot)
