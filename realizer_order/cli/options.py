"""Options that several commands share."""

from collections.abc import Callable
from functools import wraps
from inspect import Signature, signature
from typing import Annotated, Any

from typer import Option

Command = Callable[..., None]

Lang = Annotated[
    str | None,
    Option(help="The language, such as ja. By default the model's, else en."),
]
Backend = Annotated[
    str | None, Option(help="By default the model's, else the language's.")
]
Model = Annotated[str | None, Option(help="A model in place of the shipped one.")]
Rules = Annotated[str | None, Option(help="A TOML file of house rules.")]
Judge = Annotated[
    bool | None, Option(help="Ask a language model about each edit of a text too.")
]
JudgeModel = Annotated[str | None, Option(help="The judge, by its name or its folder.")]
Encoding = Annotated[str, Option(help="The encoding of the input.")]
Determiner = Annotated[str | None, Option(help="A word to put in front, such as a.")]


def sharing(*groups: Callable[..., object]) -> Callable[[Command], Command]:
    """Give a command the options of each group, which are that function's parameters.

    The command's first arguments are what the groups return.
    """

    def decorate(command: Command) -> Command:
        shared = [signature(group).parameters for group in groups]
        own = list(signature(command).parameters.values())[len(groups) :]
        parameters = [*own, *(each for group in shared for each in group.values())]

        @wraps(command)
        def call(**given: Any) -> None:
            results = [
                group(**{name: given.pop(name) for name in names})
                for group, names in zip(groups, shared, strict=True)
            ]
            command(*results, **given)

        call.__signature__ = Signature(parameters)  # type: ignore[attr-defined]
        call.__annotations__ = {each.name: each.annotation for each in parameters}
        return call

    return decorate
