"""Bytes to text, and edited text back to the bytes that it was read from."""

import codecs
import io
import re
import unicodedata
from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import chain

from realizer_order.errors import InputError
from realizer_order.io.files import StrPath, read_chunks

MAX_LINE = 10_000_000

_BOM = "\ufeff"
_LONGEST_BOM = 4
_BIG_ENDIAN_MARKS = {"utf-16": codecs.BOM_UTF16_BE, "utf-32": codecs.BOM_UTF32_BE}
# Bytes that the encoding refuses arrive as surrogates, so that their line is known.
# UTF-16 with no byte order mark passes for UTF-8 with a NUL after each letter.
_NOT_TEXT = re.compile("[\0\ud800-\udfff]")
#: In these encodings, a character's bytes depend on escape sequences before it.
_STATEFUL = ("iso2022", "hz", "utf-7")


def check_encoding(encoding: str) -> None:
    """Refuse a name that is no text encoding's."""
    try:
        io.TextIOWrapper(io.BytesIO(), encoding)
    except (LookupError, TypeError) as error:
        raise InputError(f"unknown encoding {encoding!r}") from error


class Decoder:
    """The text of a file's `chunks`, after any byte order mark, with its own line ends.

    Read it once, by `pieces` or by `lines`. Messages call the file `name`.
    """

    def __init__(self, chunks: Iterable[bytes], encoding: str, name: str) -> None:
        check_encoding(encoding)
        self._name, self._encoding = name, encoding
        rest, start = iter(chunks), b""
        while len(start) < _LONGEST_BOM and (chunk := next(rest, b"")):
            start += chunk
        self._chunks = chain([start] if start else [], rest)
        self._codec = _exact_codec(encoding, start)
        self._decoder = codecs.getincrementaldecoder(self._codec)("surrogateescape")
        self._bom = ""

    def pieces(self) -> Iterator[str]:
        """The text as it arrives. No piece is empty."""
        line, at_start = 1, True
        for data in chain(self._chunks, [b""]):
            try:
                text = self._decode(data, final=not data)
            except UnicodeError as error:
                raise self._not_text(line, "") from error
            if found := _NOT_TEXT.search(text):
                raise self._not_text(line + text.count("\n", 0, found.end()), found[0])
            line += text.count("\n")
            if at_start and text:
                self._bom = _BOM if text.startswith(_BOM) else ""
                text, at_start = text.removeprefix(_BOM), False
            if text:
                yield text

    def lines(self, *, any_length: bool = False) -> Iterator[str]:
        """One of more than `MAX_LINE` characters is refused, or comes in parts."""
        rest, number = "", 1
        for piece in self.pieces():
            lines = split_lines(piece)
            if rest.endswith("\r") and lines[0] != "\n":
                lines.insert(0, rest)
            else:
                lines[0] = rest + lines[0]
            # A last CR may yet be half of a CRLF.
            rest = "" if piece.endswith("\n") else lines.pop()
            if any_length and len(rest) > MAX_LINE:
                lines.append(rest)
                rest = ""
            elif not any_length and max(map(len, [rest, *lines])) > MAX_LINE:
                raise InputError(
                    f"{self._name}, line {number}: the line is too long: "
                    f"the limit is {MAX_LINE:,} characters"
                )
            number += len(lines)
            yield from lines
        if rest:
            yield rest

    def _decode(self, data: bytes, *, final: bool) -> str:
        return self._decoder.decode(data, final)

    def _not_text(self, line: int, character: str) -> InputError:
        cause = "a NUL character, so " if character == "\0" else ""
        return InputError(
            f"{self._name}, line {line}: {cause}this is not {self._encoding} text: "
            "convert it, or name its encoding (--encoding)"
        )


class Transcoder(Decoder):
    """Also encodes the text again, in order, with the bytes that it had.

    Some encodings have two spellings of a character: in cp932, Windows writes 髙 as
    FB FC and Python as EE E0. An edit only moves such characters about, so the n-th 髙
    that is written gets the bytes of the n-th that was read.
    """

    def __init__(self, chunks: Iterable[bytes], encoding: str, name: str) -> None:
        super().__init__(chunks, encoding, name)
        self._is_stateful = self._codec.startswith(_STATEFUL)
        self._has_spellings = not self._codec.startswith(("utf-", *_STATEFUL))
        self._spellings: defaultdict[str, deque[bytes]] = defaultdict(deque)
        #: Bytes that were read, and are not yet accounted for.
        self._unmatched = b""
        self._encoder = codecs.getincrementalencoder(self._codec)()
        self._checker = codecs.getincrementalencoder(self._codec)("replace")
        self._keeps_escapes = True

    def encode(self, text: str, *, final: bool = False) -> bytes:
        """The bytes of the next stretch of the edited text.

        End with `final`, even with no text: some encodings have an escape to close.
        """
        text, self._bom = self._bom + text, ""
        if not self._has_spellings:
            return self._fresh(text, final=final)
        queues = ((character, self._spellings[character]) for character in text)
        return b"".join(
            queue.popleft() if queue else self._fresh(character, final=True)
            for character, queue in queues
        )

    def replace(self, old: str, new: str) -> bytes:
        """The bytes of `new`, which takes the place of the next stretch, `old`."""
        if not self._has_spellings:
            return self.encode(new)
        self.encode(old)
        return self._fresh(new, final=True)

    def _fresh(self, text: str, *, final: bool) -> bytes:
        failure = f"cannot write {self._name} as {self._encoding}"
        if not self._keeps_escapes:
            raise InputError(
                f"{failure}: its escape sequences would change; convert it to UTF-8"
            )
        try:
            return self._encoder.encode(text, final)
        except UnicodeEncodeError as error:
            lacking = error.object[error.start]
            raise InputError(f"{failure}, which has no {lacking!r}") from error

    def _decode(self, data: bytes, *, final: bool) -> str:
        if self._has_spellings and data:
            return "".join(self._decode_byte(bytes([byte])) for byte in data)
        text = self._decoder.decode(data, final)
        if self._is_stateful:
            read, again = self._unmatched + data, self._checker.encode(text, final)
            self._keeps_escapes &= read == again if final else read.startswith(again)
            self._unmatched = read[len(again) :]
        return text

    def _decode_byte(self, byte: bytes) -> str:
        self._unmatched += byte
        characters = self._decoder.decode(byte)
        for character in characters:
            # Where one code gives a letter and an accent, the letter has all the bytes.
            self._spellings[character].append(self._unmatched)
            self._unmatched = b""
        return characters


@dataclass(frozen=True)
class Document:
    """A whole file. `text` keeps its line ends, and has no byte order mark."""

    name: str
    data: bytes
    encoding: str
    text: str

    @classmethod
    def read(cls, path: StrPath, name: str, encoding: str) -> "Document":
        """The file at `path`, or standard input. Messages call it `name`."""
        data = b"".join(read_chunks(path, name))
        text = "".join(Decoder([data], encoding, name).pieces())
        return cls(name, data, encoding, text)

    def encode(self, edited: str) -> bytes:
        """The bytes of an edited `text`, which outside the edits are as they were."""
        if edited == self.text:
            return self.data
        transcoder = Transcoder([self.data], self.encoding, self.name)
        deque(transcoder.pieces(), maxlen=0)
        return transcoder.encode(edited, final=True)


def tidy(text: str) -> str:
    """Composed accents and plain spaces, whichever program saved the text."""
    return (
        unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\u202f", " ")
    )


def split_lines(text: str) -> list[str]:
    """With their ends. Unlike `splitlines`, it knows only LF, CRLF and CR."""
    return io.StringIO(text, newline="").readlines()


def _exact_codec(encoding: str, start: bytes) -> str:
    """The codec that takes a byte order mark for a character, and never adds one."""
    name = codecs.lookup(encoding).name
    if name not in _BIG_ENDIAN_MARKS:
        return name.removesuffix("-sig")
    return f"{name}-be" if start.startswith(_BIG_ENDIAN_MARKS[name]) else f"{name}-le"
