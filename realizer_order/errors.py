"""The errors that callers can act on."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType


class RealizerOrderError(Exception):
    """Base of every error that this library raises on purpose."""


class InputError(RealizerOrderError, ValueError):
    """An argument, a text or a training file cannot be used."""


class RecordError(InputError):
    """A malformed record, at a line (from 1) of the text that a reader was given.

    The core adds the file's name.
    """

    def __init__(self, message: str, line: int) -> None:
        super().__init__(message, line)
        self.message, self.line = message, line

    def __str__(self) -> str:
        return f"line {self.line}: {self.message}"


class ModelError(RealizerOrderError):
    """A model is missing, damaged, too new, or made for another backend."""


class RulesError(RealizerOrderError):
    """House rules are malformed, or no order satisfies the rules and pins together."""


class PluginError(RealizerOrderError):
    """A plugin failed, or answered outside its hook's contract."""


class MissingExtraError(RealizerOrderError, ImportError):
    """An optional dependency is not installed."""


@contextmanager
def at_line(number: int) -> Iterator[None]:
    """Give the block's complaint about its input a line."""
    try:
        yield
    except RecordError:
        raise
    except InputError as error:
        raise RecordError(str(error), number) from error


@contextmanager
def in_file(name: str, first_line: int = 1) -> Iterator[None]:
    """Give a malformed record its file, and its line in that file."""
    try:
        yield
    except RecordError as error:
        line = first_line + error.line - 1
        raise InputError(f"{name}, line {line}: {error.message}") from error


def require(module: str, *, extra: str, package: str = "realizer-order") -> ModuleType:
    """Import an optional dependency, or say which extra of the package brings it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs {error.name or module}, which is not installed: "
            f"run pip install '{package}[{extra}]'"
        ) from error
