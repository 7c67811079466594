"""Copies a file's own bytes, but for the stretches of its text that change.

Text that is decoded and encoded again need not give the same bytes: cp932 has two codes
for some characters, and UTF-16 two byte orders.
"""

import codecs
import io
from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from realizer_order.corpus.sources import read_lines
from realizer_order.errors import InputError

_BOM = "\ufeff"
_BIG_ENDIAN = {"utf-16": codecs.BOM_UTF16_BE, "utf-32": codecs.BOM_UTF32_BE}


class Change(NamedTuple):
    """`text` takes the place of the characters from `start` to `end`."""

    start: int = 0
    end: int = 0
    text: str = ""


class Copier:
    """Gives a file's lines. Each must then go to `copy`, in the same order."""

    def __init__(
        self, chunks: Iterator[bytes], encoding: str, write: Callable[[bytes], object]
    ) -> None:
        self._uncopied = bytearray()
        self._stream = io.BufferedReader(_Recorder(chunks, self._uncopied))
        self._codec = _exact_codec(encoding, start=self._stream.peek(4))
        self._write = write

    def lines(self) -> Iterator[str]:
        """With their own line ends. A byte order mark is copied at once."""
        lines = read_lines(self._stream, self._codec, exact=True)
        first = next(lines, "")
        if first.startswith(_BOM):
            self.copy(_BOM)
        if first := first.removeprefix(_BOM):
            yield first
        yield from lines

    def copy(self, text: str, change: Change | None = None) -> None:
        """Write the next stretch of the file, whose text this is."""
        start, end, new_text = change or Change()
        try:
            new = new_text.encode(self._codec)
        except UnicodeError as error:
            raise InputError(f"cannot write {new_text!r} as {self._codec}") from error
        before = self._take(text[:start])
        self._take(text[start:end])
        self._write(before + new + self._take(text[end:]))

    def _take(self, text: str) -> bytes:
        size = len(text.encode(self._codec, "replace"))
        data = bytes(self._uncopied[:size])
        del self._uncopied[:size]
        if data.decode(self._codec, "replace") != text:
            raise InputError(
                f"a row in {self._codec} cannot be changed byte for byte: "
                "convert the file to UTF-8"
            )
        return data


class _Recorder(io.RawIOBase):
    """The chunks as a stream, which adds what is read from it to `record`."""

    def __init__(self, chunks: Iterator[bytes], record: bytearray) -> None:
        self._chunks, self._record = chunks, record
        self._unread = b""

    def readable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        chunk = self._unread or next(self._chunks, b"")
        data, self._unread = chunk[: len(buffer)], chunk[len(buffer) :]
        self._record += data
        buffer[: len(data)] = data
        return len(data)


def _exact_codec(encoding: str, start: bytes) -> str:
    """The codec that takes a byte order mark for a character, and never adds one."""
    name = codecs.lookup(encoding).name
    if name in _BIG_ENDIAN:
        is_big = start.startswith(_BIG_ENDIAN[name])
        return f"{name}-be" if is_big else f"{name}-le"
    return name.removesuffix("-sig")
