"""Reading a file, and writing one so that a failure leaves the old one whole."""

import bz2
import errno
import gzip
import io
import lzma
import os
import shutil
import stat
import sys
import tempfile
import warnings
import zlib
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, cast

from realizer_order.errors import InputError

StrPath = str | os.PathLike[str]

#: The name that stands for standard input.
STDIN = "-"
#: What opens a compressed file, by its last suffix.
PACKERS: dict[str, Callable[..., Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
_CHUNK_BYTES = 2**16
_ANYONE_MAY_WRITE = stat.S_IWUSR | stat.S_IWGRP | stat.S_IWOTH


def read_chunks(
    path: StrPath,
    name: str | None = None,
    *,
    unpack: bool = False,
    progress: Callable[[int], object] | None = None,
) -> Iterator[bytes]:
    """The bytes of a file or of `STDIN`, as they arrive. Messages call it `name`.

    With `unpack`, a compressed file gives its content. `progress` is told how many
    bytes of a regular file have been read.
    """
    with reading(name or name_of(path)), ExitStack() as stack:
        if path == STDIN:
            file = cast(io.BufferedReader, sys.stdin.buffer)
        else:
            file = stack.enter_context(Path(path).open("rb"))
        packer = PACKERS.get(Path(path).suffix.lower()) if unpack else None
        stream = stack.enter_context(packer(file)) if packer else file
        # Unlike `read`, this does not wait for a pipe to fill the chunk.
        while chunk := stream.read1(_CHUNK_BYTES):
            if progress and file.seekable():
                progress(file.tell())
            yield chunk


def name_of(path: StrPath) -> str:
    """What messages call a file."""
    return "standard input" if path == STDIN else os.fspath(path)


def suffix_of(path: StrPath) -> str:
    """The suffix that shows the format: `.csv` for both `a.CSV` and `a.csv.gz`."""
    name = Path(os.fspath(path).lower())
    return Path(name.stem).suffix if name.suffix in PACKERS else name.suffix


@contextmanager
def reading(name: StrPath) -> Iterator[None]:
    """Turn a failure to read or unpack into an `InputError` that names the file."""
    try:
        yield
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {name!s:.200}: {cause}") from error


@contextmanager
def writing(name: StrPath) -> Iterator[None]:
    """Turn a failure to write into an `InputError` that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {name}: {error.strerror or error}") from error


def check_output(name: StrPath, inputs: Iterable[object] = ()) -> Path:
    """The path, once it is seen that writing there will work and costs no input.

    Call it before the work is done. `inputs` are all that the run reads, rules and
    models too; those that are no paths are passed over.
    """
    if not isinstance(name, str | os.PathLike) or name in ("", STDIN):
        raise InputError(f"an output must be the path of a file, not {name!r}")
    paths = (path for path in inputs if isinstance(path, str | os.PathLike))
    if any(path != STDIN and same_file(path, name) for path in paths):
        raise InputError(f"{name} is both an input and an output: write another file")
    with writing(name):
        target, status = _regular_file(Path(name))
        # A read-only file is refused to root as well: a rename would not ask.
        if status and not (
            status.st_mode & _ANYONE_MAY_WRITE and os.access(target, os.W_OK)
        ):
            raise OSError(errno.EACCES, "it is read-only")
        tempfile.TemporaryFile(dir=target.parent).close()
    return Path(name)


def same_file(first: StrPath, second: StrPath) -> bool:
    """Whether two names lead to one file, which need not exist yet."""
    with suppress(OSError):
        return Path(first).samefile(second)
    return os.path.realpath(first) == os.path.realpath(second)


@contextmanager
def output_file(
    name: StrPath,
    *,
    original: bytes | None = None,
    private_as: Iterable[StrPath] = (),
) -> Iterator[BinaryIO]:
    """`replacing` for a file that the user named: a failure is an `InputError`."""
    path = check_output(name)
    with writing(name):
        has_other_names = path.exists() and path.stat().st_nlink > 1
        with replacing(path, original=original, private_as=private_as) as file:
            yield file
    if has_other_names:
        message = f"{name} had other hard links, which keep the old text"
        warnings.warn(message, stacklevel=3)


@contextmanager
def replacing(
    path: Path,
    *,
    original: bytes | None = None,
    private_as: Iterable[StrPath] = (),
) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once the block ends without an error.

    It has the old file's permissions and, where the system allows, its owner. A
    symbolic link is written through. It gets no reader whom a file in `private_as`
    shuts out.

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
            for source in private_as:
                _limit_readers(draft, source)
            yield file
            file.flush()
            os.fsync(file.fileno())
        if original is not None and not _still_holds(target, original):
            message = "it changed after it was read, and is left as it is"
            raise OSError(errno.EBUSY, message, str(path))
        draft.replace(target)
    finally:
        draft.unlink(missing_ok=True)


def file_version(target: Path) -> tuple[int, int, int]:
    """What a write to the file, or its replacement, changes."""
    status = target.stat()
    return status.st_ino, status.st_size, status.st_mtime_ns


def _regular_file(path: Path) -> tuple[Path, os.stat_result | None]:
    """Where `path` leads, and the status of the file there, if there is one."""
    target = Path(os.path.realpath(path))
    try:
        status = path.stat()
    except FileNotFoundError:
        return target, None
    if not stat.S_ISREG(status.st_mode):
        raise OSError(errno.EINVAL, "it is a folder or a device, not a file", str(path))
    return target, status


def _copy_owner(old: os.stat_result, draft: Path) -> bool:
    """Whether the draft has the old file's owner and group in the end."""
    owner = (old.st_uid, old.st_gid)
    if hasattr(os, "chown"):
        with suppress(OSError):
            os.chown(draft, *owner)
    new = draft.stat()
    return (new.st_uid, new.st_gid) == owner


def _limit_readers(draft: Path, source: StrPath) -> None:
    """Take from the draft's group, and from others, what `source` denies them."""
    if source == STDIN or not Path(source).is_file():
        return
    theirs, ours = Path(source).stat(), draft.stat()
    mode = stat.S_IMODE(ours.st_mode)
    if not theirs.st_mode & stat.S_IROTH:
        mode &= ~stat.S_IRWXO
        if theirs.st_gid != ours.st_gid or not theirs.st_mode & stat.S_IRGRP:
            mode &= ~stat.S_IRWXG
        draft.chmod(mode)


def _still_holds(target: Path, original: bytes) -> bool:
    """Times alone miss a write within one tick of the clock, so the bytes are compared.

    The times then show a write that came during the comparison.
    """
    try:
        before = file_version(target)
        return target.read_bytes() == original and file_version(target) == before
    except FileNotFoundError:
        return False
