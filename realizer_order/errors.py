"""The errors that callers can act on."""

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


def require(module: str, *, extra: str, package: str = "realizer-order") -> ModuleType:
    """Import an optional dependency, or say which extra of the package brings it."""
    try:
        return import_module(module)
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"this needs {error.name or module}, which is not installed: "
            f"run pip install '{package}[{extra}]'"
        ) from error
