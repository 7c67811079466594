"""Writing a file so that a failure leaves the old one whole."""

import errno
import os
import shutil
import stat
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

_ANYONE_MAY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def check_writable(path: Path) -> None:
    """Raise the `OSError` that writing `path` would, before any work is spent on it.

    A read-only file is refused to root as well: a rename would not ask.
    """
    target, status = _regular_file(path)
    if status is not None:
        writable = status.st_mode & _ANYONE_MAY_WRITE and os.access(target, os.W_OK)
        if not writable:
            raise OSError(errno.EACCES, "it is read-only", str(path))
    tempfile.TemporaryFile(dir=target.parent).close()


@contextmanager
def replacing(path: Path, *, original: bytes | None = None) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block ends without an error.

    It has the old file's permissions and, where the system allows, its owner. A
    symbolic link is written through.

    Give `original`, the bytes that were read, to edit a file rather than replace it.
    Then it is an `OSError` if the file no longer holds them or would change its owner.
    """
    target, status = _regular_file(path)
    draft = target.with_name(f".{os.urandom(8).hex()}.part")
    try:
        with draft.open("xb") as file:
            if status is not None:
                owner_kept = _copy_owner(status, draft)
                if original is not None and not owner_kept:
                    message = "a new copy could not keep its owner and group"
                    raise OSError(errno.EPERM, message, str(path))
                # This also copies extended attributes, which hold access control lists.
                shutil.copystat(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if original is not None and not _still_holds(target, original):
            message = "it changed after it was read, and is left as it is"
            raise OSError(errno.EBUSY, message, str(path))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def _regular_file(path: Path) -> tuple[Path, os.stat_result | None]:
    """Where `path` leads, and the status of the file there, if there is one."""
    target = Path(os.path.realpath(path))
    try:
        status = path.stat()
    except FileNotFoundError:
        return target, None
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "Not a regular file", str(path))
    return target, status


def _copy_owner(old: os.stat_result, draft: Path) -> bool:
    """Whether the draft has the old file's owner and group in the end."""
    owner = (old.st_uid, old.st_gid)
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, *owner)
    new = draft.stat()
    return (new.st_uid, new.st_gid) == owner


def _still_holds(target: Path, original: bytes) -> bool:
    """Times alone miss a write within one tick of the clock, so the bytes are compared.

    The times then show a write that came during the comparison.
    """
    try:
        before = file_version(target)
        return target.read_bytes() == original and file_version(target) == before
    except FileNotFoundError:
        return False


def file_version(target: Path) -> tuple[int, int, int]:
    """What a write to the file, or its replacement, changes."""
    status = target.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns
