"""The standard streams, which may be closed or full."""

import errno
import io
import os
import sys
from typing import Any, NoReturn

_OUTPUT, _ERROR = 1, 2


class _Closed(io.RawIOBase):
    """Stands for a closed stream: only a command that needs it fails."""

    def __init__(self, name: str) -> None:
        self.name = name

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def _refuse(self, buffer: Any) -> NoReturn:
        raise OSError(errno.EBADF, f"{self.name} is closed")

    readinto = write = _refuse


class _Lossy(io.FileIO):
    """Standard error: a message that cannot be shown must not stop the work."""

    def write(self, data: Any) -> int:
        try:
            return super().write(data) or len(data)
        except OSError:
            return len(data)


def prepare() -> None:
    """Make all three streams usable.

    Python sets a closed one to None, and `print(file=None)` writes to standard output.
    """
    # The next file to be opened would get a closed stream's number, and its output.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= _ERROR:
        os.set_inheritable(spare, True)
    os.close(spare)
    if sys.stdin is None:
        sys.stdin = io.TextIOWrapper(io.BufferedReader(_Closed("standard input")))
    if sys.stdout is None:
        sys.stdout = io.TextIOWrapper(_Closed("standard output"), write_through=True)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    if sys.stderr is sys.__stderr__ and os.name == "posix":
        sys.stderr = io.TextIOWrapper(
            _Lossy(_ERROR, "w", closefd=False),
            encoding=sys.stderr.encoding if sys.stderr else None,
            errors="backslashreplace",
            line_buffering=True,
        )


def print_bytes(data: bytes) -> None:
    """Write to standard output at once, with no change of encoding or line ends."""
    # With PYTHONUNBUFFERED the stream is a raw one, which may take only part of it.
    rest = memoryview(data)
    while rest:
        written = sys.stdout.buffer.write(rest)
        rest = rest[written:]
    sys.stdout.buffer.flush()


def drop_output() -> None:
    """Python flushes standard output at exit, and would report the same fault again."""
    if sys.__stdout__ and sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), _OUTPUT)
