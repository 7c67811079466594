"""The command line."""

import io
import os
import sys
from importlib.metadata import version
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

from realizer_order.cli.evaluate import evaluate
from realizer_order.cli.mending import check, fix
from realizer_order.cli.ordering import backends, explain, order
from realizer_order.cli.status import BAD_INPUT, CLOSED_PIPE, complain
from realizer_order.cli.train import train
from realizer_order.errors import RealizerOrderError

__all__ = ["main"]


class _Commands(TyperGroup):
    def invoke(self, ctx: Any) -> None:
        try:
            try:
                super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except RealizerOrderError as error:
            complain(error)
            raise typer.Exit(BAD_INPUT) from error
        except BrokenPipeError as error:
            _drop_output()
            raise typer.Exit(CLOSED_PIPE) from error
        except OSError as error:
            complain(error)
            _drop_output()
            raise typer.Exit(BAD_INPUT) from error


def _drop_output() -> None:
    """Python flushes standard output once more at exit, and would report the same fault
    again."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())


# Without rich, no bracket in a user's argument is taken for markup, and help starts
# sooner.
app = typer.Typer(
    cls=_Commands,
    add_completion=False,
    no_args_is_help=True,
    rich_markup_mode=None,
    pretty_exceptions_enable=False,
)
for _command in (order, explain, fix, check, train, evaluate, backends):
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


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    app(prog_name="realizer-order")
