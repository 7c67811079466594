"""The files that a long run ends by writing, and that are checked before it starts."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from realizer_order.corpus.sources import StrPath
from realizer_order.errors import InputError


@contextmanager
def writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror or error}") from error


def writable(name: StrPath) -> Path:
    if not isinstance(name, str | os.PathLike) or name in ("", "-"):
        raise InputError(f"an output must be the path of a file, not {name!r}")
    path = Path(name)
    with writing(path):
        if path.exists() and not path.is_file():
            raise InputError(
                f"cannot write {path}: it is a folder or a device, not a file"
            )
        tempfile.TemporaryFile(dir=path.resolve().parent).close()
    return path
