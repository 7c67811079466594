"""Finds the input files, tells their formats, and reads their lines."""

import bz2
import gzip
import io
import logging
import lzma
import os
import re
import sys
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import IO, Any, NoReturn

from realizer_order.errors import InputError, RecordError

StrPath = str | os.PathLike[str]
Inputs = StrPath | Iterable[StrPath]

MAX_RECORD = 10_000_000

_SUFFIXES = {
    ".txt": "text",
    ".text": "text",
    ".md": "text",
    ".conllu": "conllu",
    ".knp": "knp",
    ".spacy": "docbin",
    ".csv": "csv",
    ".tsv": "csv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".counts": "counts",
}
FORMATS = tuple(dict.fromkeys(_SUFFIXES.values()))
_UNPACKERS: dict[str, Callable[[IO[bytes]], Any]] = {
    ".gz": gzip.open,
    ".bz2": bz2.open,
    ".xz": lzma.open,
}
# Bytes that the encoding refuses arrive as surrogates, so that their line is known.
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")


@dataclass(frozen=True)
class Source:
    """A file, or standard input if `path` is None. `size` is None for a stream."""

    path: Path | None
    format: str
    size: int | None

    @property
    def name(self) -> str:
        return "standard input" if self.path is None else str(self.path)

    @contextmanager
    def open(self) -> Iterator[tuple[IO[bytes], Callable[[], int]]]:
        """The unpacked bytes, and a function that tells how much of `size` has been
        read."""
        try:
            with ExitStack() as stack:
                raw = (
                    sys.stdin.buffer
                    if self.path is None
                    else stack.enter_context(self.path.open("rb"))
                )
                unpack = self.path and _UNPACKERS.get(self.path.suffix.lower())
                yield (
                    stack.enter_context(unpack(raw)) if unpack else raw,
                    raw.tell if self.size else lambda: 0,
                )
        except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
            raise InputError(
                f"cannot read {self.name}: {getattr(error, 'strerror', None) or error}"
            ) from error


def find_sources(
    inputs: Inputs, format: str | None, outputs: Collection[Path] = ()
) -> list[Source]:
    """Each file once.

    A counts file among `outputs` is passed over in a folder: it holds that folder's
    text again.
    """
    if format not in (None, *FORMATS):
        raise InputError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    names = (
        [inputs]
        if isinstance(inputs, str) or not isinstance(inputs, Iterable)
        else list(inputs)
    )
    if not names or not all(
        isinstance(name, str | os.PathLike) and name != "" for name in names
    ):
        raise InputError(
            "the inputs must be one or more paths of files or folders, or - for standard input"
        )
    written = {path.resolve() for path in outputs}
    found: dict[Path | None, Source] = {}
    for name in names:
        if name == "-":
            found[None] = Source(None, format or "text", None)
            continue
        try:
            for path in (
                _folder(Path(name), format, written)
                if Path(name).is_dir()
                else [Path(name)]
            ):
                if path.resolve() in written:
                    raise InputError(
                        f"{path} is both an input and an output: write to another file"
                    )
                size = path.stat().st_size
                source = Source(
                    path,
                    format or _format(path) or "text",
                    size if path.is_file() else None,
                )
                found.setdefault(path.resolve(), source)
        except (OSError, ValueError) as error:
            if isinstance(error, InputError):
                raise
            place = getattr(error, "filename", None) or name
            raise InputError(
                f"cannot read {place!s:.200}: {getattr(error, 'strerror', error)}"
            ) from error
    return list(found.values())


def read_lines(
    stream: IO[bytes], encoding: str, *, cut: int | None = None
) -> Iterator[str]:
    """Lines that end in "\\n".

    One of more than `cut` characters comes in pieces; with no `cut` it may be refused.
    """
    text = io.TextIOWrapper(stream, encoding, "surrogateescape")
    remedy = (
        f"this is not {encoding} text: convert it, or name its encoding (--encoding)"
    )
    number = 1
    try:
        while line := text.readline(cut or MAX_RECORD + 1):
            if found := _NOT_TEXT.search(line):
                raise RecordError(
                    f"a NUL character, so {remedy}" if found[0] == "\0" else remedy,
                    number,
                )
            if len(line) > MAX_RECORD:
                raise RecordError(
                    f"the line is too long: the limit is {MAX_RECORD:,} characters",
                    number,
                )
            number += line.endswith("\n")
            yield line.removeprefix("\ufeff")
    except UnicodeError as error:
        raise RecordError(remedy, number) from error
    finally:
        # The wrapper would close standard input.
        if not stream.closed:
            text.detach()


def check_encoding(encoding: str) -> None:
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except (LookupError, TypeError) as error:
        raise InputError(f"unknown encoding {encoding!r}") from error


@contextmanager
def locating(name: str, first_line: int = 1) -> Iterator[None]:
    """Give a malformed record its file, and its line in that file."""
    try:
        yield
    except RecordError as error:
        raise InputError(
            f"{name}, line {first_line + error.line - 1}: {error.message}"
        ) from error


def _format(path: Path) -> str | None:
    packed = path.suffix.lower() in _UNPACKERS
    return _SUFFIXES.get(Path(path.stem if packed else path.name).suffix.lower())


def _folder(folder: Path, format: str | None, written: Collection[Path]) -> list[Path]:
    def refuse(error: OSError) -> NoReturn:
        raise error

    paths: list[Path] = []
    for root, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += (Path(root, name) for name in files if not name.startswith("."))
    paths = sorted(
        path
        for path in paths
        if path.resolve() not in written or _format(path) not in (None, "counts")
    )
    if skipped := [path for path in paths if not (format or _format(path))]:
        logging.getLogger("realizer_order").warning(
            "skipped %d of the files in %s, such as %s, for want of a known suffix: name them, or their format",
            len(skipped),
            folder,
            skipped[0].name,
        )
    return [path for path in paths if format or _format(path)]
