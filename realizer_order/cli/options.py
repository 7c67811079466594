"""Options that several commands share."""

from typing import Annotated

import typer

Lang = Annotated[str, typer.Option("--lang", help="The language, such as en or ja.")]
Backend = Annotated[
    str | None,
    typer.Option("--backend", help="By default the model's, else the language's."),
]
Model = Annotated[
    str | None, typer.Option("--model", help="A model in place of the shipped one.")
]
Rules = Annotated[
    str | None, typer.Option("--rules", help="A TOML file of house rules.")
]
Encoding = Annotated[str, typer.Option("--encoding", help="The encoding of the input.")]
