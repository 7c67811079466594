"""The files that a long run ends by writing, and that are checked before it starts."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from realizer_order.corpus.sources import StrPath
from realizer_order.errors import InputError
from realizer_order.io.files import check_writable


@contextmanager
def writing(path: Path) -> Iterator[None]:
    """Name the file in an error of the block."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error


def writable(name: StrPath) -> Path:
    """The path, once it is seen that a file can be written there."""
    if not isinstance(name, str | os.PathLike) or name in ("", "-"):
        raise InputError(f"an output must be the path of a file, not {name!r}")
    path = Path(name)
    with writing(path):
        if path.exists() and not path.is_file():
            raise InputError(
                f"cannot write {path}: it is a folder or a device, not a file"
            )
        check_writable(path)
    return path
