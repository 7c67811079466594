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
    ".tsv": "tsv",
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".counts": "counts",
}
FORMATS = tuple(dict.fromkeys(_SUFFIXES.values()))
UNPACKERS: dict[str, Callable[..., Any]] = {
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
        """For messages."""
        return "standard input" if self.path is None else str(self.path)

    @contextmanager
    def open(self) -> Iterator[tuple[IO[bytes], Callable[[], int]]]:
        """The unpacked bytes, and a function that tells how much of `size` is read."""
        with ExitStack() as stack, _reading(self.name):
            if self.path is None:
                yield sys.stdin.buffer, lambda: 0
                return
            file = stack.enter_context(self.path.open("rb"))
            unpack = UNPACKERS.get(self.path.suffix.lower())
            stream = stack.enter_context(unpack(file)) if unpack else file
            yield stream, file.tell if self.size else lambda: 0


def find_sources(
    inputs: Inputs, format: str | None, outputs: Collection[Path] = ()
) -> list[Source]:
    """Each file once.

    A counts file among `outputs` is passed over in a folder: it holds that folder's
    text again.
    """
    if format not in (None, *FORMATS):
        raise InputError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    written = set(map(real_path, outputs))
    found: dict[Path | None, Source] = {}
    for name in _names(inputs):
        if name == "-":
            found[None] = Source(None, format or "text", None)
            continue
        with _reading(name):
            named = Path(name)
            paths = _folder(named, format, written) if named.is_dir() else [named]
            for path in paths:
                if real_path(path) in written:
                    raise InputError(
                        f"{path} is both an input and an output: write to another file"
                    )
                size = path.stat().st_size
                source = Source(
                    path=path,
                    format=format or format_of(path) or "text",
                    size=size if path.is_file() else None,
                )
                found.setdefault(real_path(path), source)
    return list(found.values())


def real_path(path: Path) -> Path:
    """Where a path leads. Unlike `Path.resolve`, it does not raise on a link loop."""
    return Path(os.path.realpath(path))


def format_of(path: Path) -> str | None:
    """The format that a file's suffix shows, before any `.gz`, `.bz2` or `.xz`."""
    packed = path.suffix.lower() in UNPACKERS
    return _SUFFIXES.get(Path(path.stem if packed else path.name).suffix.lower())


def read_lines(
    stream: IO[bytes], encoding: str, *, cut: int | None = None, exact: bool = False
) -> Iterator[str]:
    """Lines that end in "\\n".

    One of more than `cut` characters comes in pieces; with no `cut` it may be refused.
    With `exact`, line ends and a byte order mark stay as they are.
    """
    text = io.TextIOWrapper(stream, encoding, "surrogateescape", "" if exact else None)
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
            number += line.endswith(("\n", "\r"))
            yield line if exact else line.removeprefix("\ufeff")
    except UnicodeError as error:
        raise RecordError(remedy, number) from error
    finally:
        # The wrapper would close standard input.
        if not stream.closed:
            text.detach()


def check_encoding(encoding: str) -> None:
    """Refuse a name that is no text encoding's."""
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


@contextmanager
def _reading(name: StrPath) -> Iterator[None]:
    try:
        yield
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        place = getattr(error, "filename", None) or name
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"cannot read {place!s:.200}: {cause}") from error


def _names(inputs: Inputs) -> list[StrPath]:
    if isinstance(inputs, str) or not isinstance(inputs, Iterable):
        inputs = [inputs]
    names = list(inputs)
    if not names or not all(map(_is_path, names)):
        raise InputError(
            "the inputs must be one or more paths of files or folders, "
            "or - for standard input"
        )
    return names


def _is_path(name: object) -> bool:
    return isinstance(name, str | os.PathLike) and name != "" and "\0" not in str(name)


def _folder(folder: Path, format: str | None, written: Collection[Path]) -> list[Path]:
    def refuse(error: OSError) -> NoReturn:
        raise error

    paths: list[Path] = []
    for root, folders, files in os.walk(folder, onerror=refuse):
        folders[:] = [name for name in folders if not name.startswith(".")]
        paths += (Path(root, name) for name in files if not name.startswith("."))
    known: list[Path] = []
    unknown: list[Path] = []
    for path in sorted(paths):
        # An output with another suffix is kept, so that it is refused as an input.
        if real_path(path) in written and format_of(path) in (None, "counts"):
            continue
        (known if format or format_of(path) else unknown).append(path)
    if unknown:
        logging.getLogger("realizer_order").warning(
            "skipped %d of the files in %s, such as %s, for want of a known suffix: "
            "name them, or their format",
            len(unknown),
            folder,
            unknown[0].name,
        )
    return known
