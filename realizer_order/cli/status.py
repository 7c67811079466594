"""What a command says on standard error, and how it ends."""

import sys

FINDINGS = 1
BAD_INPUT = 2
#: What a shell reports for a program that SIGPIPE ended.
CLOSED_PIPE = 141


def note(message: str) -> None:
    """Say something that is no part of the command's output."""
    if sys.stderr is not None:
        print(message, file=sys.stderr)


def warn(message: str) -> None:
    """Say that a result may not be what was wanted. The exit status stays."""
    note(f"Warning: {message}")


def complain(error: Exception) -> None:
    """Name the cause of a failure."""
    note(f"Error: {error}")
