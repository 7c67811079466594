"""Reading and writing the files of `fix` and `check`."""

import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from realizer_order.cli.status import warn
from realizer_order.cli.transcoding import encode_like, exact_codec
from realizer_order.errors import InputError
from realizer_order.io.files import check_writable, replacing
from realizer_order.results import Edit
from realizer_order.text.editor import apply_edits

#: The argument that stands for standard input.
STDIN = "-"
BOM = "\ufeff"


@dataclass(frozen=True)
class Document:
    """A file as it was read.

    `text` keeps its line ends, and starts after any byte order mark.
    """

    name: str
    data: bytes
    codec: str
    bom: str
    text: str

    def mended(self, edits: Sequence[Edit]) -> bytes:
        """The file with the edits, and every other byte as it was."""
        if not edits:
            return self.data
        text = self.bom + apply_edits(self.text, edits)
        with encoding_errors(self.name, self.codec):
            return encode_like(self.data, self.codec, text)


def read(path: str, name: str, encoding: str) -> Document:
    """The file at `path`, or standard input. Messages call it `name`."""
    with reading_errors(name, encoding):
        data = sys.stdin.buffer.read() if path == STDIN else Path(path).read_bytes()
        codec = exact_codec(encoding, data)
        text = data.decode(codec)
    refuse_nul(text, name, encoding)
    bom = BOM if text.startswith(BOM) else ""
    return Document(name, data, codec, bom, text.removeprefix(BOM))


def refuse_nul(text: str, name: str, encoding: str) -> None:
    """UTF-16 with no byte order mark passes for UTF-8 with a NUL after each letter."""
    if "\0" in text:
        raise InputError(
            f"cannot read {name} as {encoding}: it has NUL characters, so it is binary "
            "or in another encoding; for UTF-16 give --encoding utf-16-le or utf-16-be"
        )


def replace(document: Document, mended: bytes) -> None:
    """Give the file new content, unless it has changed since it was read."""
    path = Path(document.name)
    with writing_errors(document.name), telling_of_links(document.name):
        check_writable(path)
        with replacing(path, original=document.data) as file:
            file.write(mended)


@contextmanager
def telling_of_links(name: str) -> Iterator[None]:
    """Around the replacing of a file, which parts it from its other names."""
    path = Path(name)
    with writing_errors(name):
        has_other_names = path.is_file() and path.stat().st_nlink > 1
    yield
    if has_other_names:
        warn(f"{name} had other hard links, which keep the old text")


@contextmanager
def reading_errors(name: str, encoding: str) -> Iterator[None]:
    """Turn a failure to read or decode into an `InputError` that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot read {name}: {error.strerror}") from error
    except UnicodeError as error:
        raise InputError(
            f"cannot read {name} as {encoding}: {error}; "
            "give its encoding with --encoding"
        ) from error


@contextmanager
def encoding_errors(name: str, codec: str) -> Iterator[None]:
    """Turn a failure to encode into an `InputError` that names the file."""
    try:
        yield
    except UnicodeError as error:
        raise InputError(f"cannot write {name} as {codec}: {error}") from error


@contextmanager
def writing_errors(name: str) -> Iterator[None]:
    """Turn a failure to write into an `InputError` that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(f"cannot write {name}: {error.strerror}") from error
