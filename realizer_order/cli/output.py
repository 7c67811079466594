"""What a command prints, on streams that may be closed or full."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import Any, NoReturn

FINDINGS = 1
BAD_INPUT = 2
#: What a shell reports for a program that SIGPIPE ended.
CLOSED_PIPE = 141


def note(message: str) -> None:
    """Say something that is no part of the command's output."""
    print(message, file=sys.stderr)


def warn(message: str) -> None:
    """Say that a result may not be what was wanted. The exit status stays."""
    note(f"Warning: {message}")


def complain(error: Exception) -> None:
    """Name the cause of a failure."""
    note(f"Error: {error}")


def print_bytes(data: bytes) -> None:
    """Write to standard output at once, with no change of encoding or line ends."""
    # With PYTHONUNBUFFERED the stream is a raw one, which may take only part of it.
    rest = memoryview(data)
    while rest:
        rest = rest[sys.stdout.buffer.write(rest) :]
    sys.stdout.buffer.flush()


def prepare_streams() -> None:
    """Make all three usable. Python sets a closed one to None."""
    # The next file to be opened would get a closed stream's number, and its output.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    sys.stdin = sys.stdin or io.TextIOWrapper(io.BufferedReader(_Closed("input")))
    sys.stdout = sys.stdout or io.TextIOWrapper(_Closed("output"), write_through=True)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.stderr is None or (sys.stderr is sys.__stderr__ and os.name == "posix"):
        sys.stderr = io.TextIOWrapper(
            _Lossy(2, "w", closefd=False),
            encoding=getattr(sys.stderr, "encoding", None),
            errors="backslashreplace",
            line_buffering=True,
        )
    # A language model's progress bars would fill a log.
    if not sys.stderr.isatty():
        os.environ.setdefault("HF_HUB_DISABLE_PROGRESS_BARS", "1")


class _Closed(io.RawIOBase):
    """Stands for a closed stream: only a command that needs it fails."""

    def __init__(self, name: str) -> None:
        self.name = name

    def _refuse(self, buffer: Any) -> NoReturn:
        raise OSError(errno.EBADF, f"standard {self.name} is closed")

    readinto = write = _refuse
    readable = writable = lambda _: True


class _Lossy(io.FileIO):
    """Standard error: a message that cannot be shown must not stop the work."""

    def write(self, data: Any) -> int:
        with suppress(OSError):
            return super().write(data) or len(data)
        return len(data)
