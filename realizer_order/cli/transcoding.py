"""Writing edited text with the bytes that it was read from."""

import codecs
import sys
from collections import defaultdict, deque

_BIG_ENDIAN_MARKS = {"utf-16": codecs.BOM_UTF16_BE, "utf-32": codecs.BOM_UTF32_BE}
_LITTLE_ENDIAN_MARKS = {"utf-16": codecs.BOM_UTF16_LE, "utf-32": codecs.BOM_UTF32_LE}


def exact_codec(encoding: str, start: bytes) -> str:
    """The codec that reads data which begins with `start` as `encoding` does.

    It treats a byte order mark as a character, and so neither adds nor turns one.
    """
    name = codecs.lookup(encoding).name
    if name not in _BIG_ENDIAN_MARKS:
        return name.removesuffix("-sig")
    if start.startswith(_BIG_ENDIAN_MARKS[name]):
        return f"{name}-be"
    if start.startswith(_LITTLE_ENDIAN_MARKS[name]) or sys.byteorder == "little":
        return f"{name}-le"
    return f"{name}-be"


def is_stateful(encoding: str) -> bool:
    """Whether a character's bytes depend on those before it."""
    return codecs.lookup(encoding).name.startswith(("iso2022", "hz", "utf-7"))


class Transcoder:
    """Decodes bytes piece by piece, and encodes the edited text as it was spelled.

    Some encodings have two spellings of a character: in cp932, Windows writes 髙 as
    FB FC and Python as EE E0. An edit only moves such characters about, so the n-th 髙
    that is written gets the bytes of the n-th that was read.
    """

    def __init__(self, codec: str) -> None:
        self._codec = codec
        self._decoder = codecs.getincrementaldecoder(codec)()
        self._has_one_spelling = codec.startswith("utf-")
        self._spellings: defaultdict[str, deque[bytes]] = defaultdict(deque)
        self._unfinished = b""

    def decode(self, data: bytes, final: bool = False) -> str:
        """The characters that `data` completes."""
        if self._has_one_spelling:
            return self._decoder.decode(data, final)
        text = "".join(self._decode_byte(data[at : at + 1]) for at in range(len(data)))
        return text + self._decoder.decode(b"", final)

    def _decode_byte(self, byte: bytes) -> str:
        self._unfinished += byte
        characters = self._decoder.decode(byte)
        for character in characters:
            # Where one code gives a letter and an accent, the letter has all the bytes.
            self._spellings[character].append(self._unfinished)
            self._unfinished = b""
        return characters

    def encode(self, text: str) -> bytes:
        """The bytes of the next piece of the edited text."""
        if self._has_one_spelling:
            return text.encode(self._codec)
        return b"".join(map(self._encode_character, text))

    def _encode_character(self, character: str) -> bytes:
        spellings = self._spellings[character]
        return spellings.popleft() if spellings else character.encode(self._codec)


def encode_like(original: bytes, codec: str, text: str) -> bytes:
    """`text`, an edited copy of `original`, with the same bytes outside the edits.

    Raises `UnicodeError` if that cannot be done.
    """
    if original.decode(codec).encode(codec) == original:
        return text.encode(codec)
    if is_stateful(codec):
        raise UnicodeError("its escape sequences would change; convert it to UTF-8")
    transcoder = Transcoder(codec)
    transcoder.decode(original, final=True)
    return transcoder.encode(text)
