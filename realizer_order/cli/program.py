"""The program: its commands, and the errors that end any of them."""

import os
import sys
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from realizer_order.cli import output
from realizer_order.cli.backends import backends
from realizer_order.cli.check import check
from realizer_order.cli.describe import describe
from realizer_order.cli.evaluate import evaluate
from realizer_order.cli.explain import explain
from realizer_order.cli.fix import fix
from realizer_order.cli.order import order
from realizer_order.cli.train import train
from realizer_order.errors import RealizerOrderError


@contextmanager
def _errors_as_statuses() -> Iterator[None]:
    """Turn an error into a message and an exit status, with no traceback."""
    try:
        try:
            yield
        finally:
            sys.stdout.flush()
    except (RealizerOrderError, OSError) as error:
        # Python flushes standard output at exit, and would report the same fault again.
        if isinstance(error, OSError) and sys.stdout is sys.__stdout__:
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
        if isinstance(error, BrokenPipeError):
            raise typer.Exit(output.CLOSED_PIPE) from error
        output.complain(error)
        raise typer.Exit(output.BAD_INPUT) from error


class _Commands(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        # --help and --version print while the arguments are parsed.
        with _errors_as_statuses():
            return super().parse_args(ctx, args)

    def invoke(self, ctx: Any) -> None:
        with _errors_as_statuses(), warnings.catch_warnings():
            warnings.showwarning = lambda message, *_, **__: output.warn(str(message))
            super().invoke(ctx)


# Without rich, no bracket in a user's argument is taken for markup, and help starts
# sooner.
app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for _command in (order, explain, describe, fix, check, train, evaluate, backends):
    app.command()(_command)


def _show_version(asked: bool) -> None:
    if asked:
        print(f"realizer-order {version('realizer-order')}")
        raise typer.Exit


@app.callback()
def _root(
    _: Annotated[
        bool,
        typer.Option(
            "--version", callback=_show_version, is_eager=True, help="Show the version."
        ),
    ] = False,
) -> None:
    """Put modifiers in natural order."""


def run() -> None:
    """Run the program on this process's arguments and standard streams."""
    output.prepare_streams()
    app(prog_name="realizer-order")
