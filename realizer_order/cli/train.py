"""`realizer-order train`, and the options that it shares with `evaluate`."""

from typing import Annotated, Any

from typer import Argument, Option

import realizer_order
from realizer_order.cli import options
from realizer_order.cli.output import note

Inputs = Annotated[
    list[str] | None,
    Argument(help="Files and folders; by default standard input.", metavar="INPUTS"),
]
Head = Annotated[
    str | None,
    Option(
        help="A catalogue's column of head nouns; by default one such as 'product'."
    ),
]
Attributes = Annotated[
    list[str] | None,
    Option(
        "--attribute",
        "-a",
        help="Add a catalogue's column to the attributes. Repeatable. If one that is "
        "read anyway is among them, such as brand, no other is read.",
    ),
]
Guess = Annotated[
    bool, Option(help="Read the columns that are known for attributes, unnamed.")
]


def input_options(
    lang: options.Lang = None,
    backend: options.Backend = None,
    format: Annotated[
        str | None,
        Option(help="text, conllu, knp, docbin, csv, tsv, jsonl or counts."),
    ] = None,
    column: Annotated[
        str | None, Option(help="A table's column of text; by default 'text'.")
    ] = None,
    title: Annotated[
        str | None, Option(help="A catalogue's column of titles; by default 'title'.")
    ] = None,
    head: Head = None,
    attributes: Attributes = None,
    guess: Guess = True,
    encoding: options.Encoding = "utf-8",
    jobs: Annotated[int, Option(help="How many processes read the text.")] = 1,
    scheduler: Annotated[
        str | None, Option(help="A Dask scheduler, whose workers read the text.")
    ] = None,
) -> dict[str, Any]:
    """Keywords that `train` and `evaluate` both take."""
    return locals() | {"progress": True}


@options.sharing(input_options)
def train(
    keywords: dict[str, Any],
    inputs: Inputs = None,
    output: Annotated[
        str | None, Option("--output", "-o", help="The model to write.")
    ] = None,
    model: Annotated[
        str | None, Option(help="A model to adapt in place of the shipped one.")
    ] = None,
    from_scratch: Annotated[
        bool, Option("--from-scratch", help="Learn from the input alone.")
    ] = False,
    features: Annotated[
        str | None,
        Option(
            "--features", help="Learn from scratch with this set: maxent has paper."
        ),
    ] = None,
    counts: Annotated[
        str | None, Option(help="A .counts file to write, for use as input.")
    ] = None,
) -> None:
    """Adapt a model to your text or catalogue. A killed run can be resumed."""
    keywords |= {"model": model, "from_scratch": from_scratch, "counts": counts}
    keywords |= {"features": features}
    trained = realizer_order.train(inputs or ["-"], output, **keywords)
    verb = "learnt from" if output else "counted"
    noun = "phrase" if trained.phrases == 1 else "phrases"
    note(f"{verb} {trained.phrases:,} {noun} ({trained.distinct:,} distinct)")
    note("wrote " + " and ".join(filter(None, [output, counts])))
