"""spaCy's DocBin, which can only be read whole."""

import zlib
from collections.abc import Iterator
from typing import TYPE_CHECKING

from realizer_order.errors import InputError

if TYPE_CHECKING:
    from spacy.tokens import Doc

MAX_DOCBIN = 2**29


def read_docs(data: bytes, name: str, lang: str) -> Iterator["Doc"]:
    """The Docs in a DocBin's bytes. `name` is the file's, for errors."""
    from spacy.tokens import DocBin
    from spacy.util import get_lang_class
    from spacy.vocab import create_vocab

    try:
        defaults = get_lang_class(lang).Defaults
    except ImportError:
        defaults = get_lang_class("xx").Defaults
    # In a bare Vocab, lower_ and the other lexical attributes would be empty.
    vocab = create_vocab(lang, defaults)
    try:
        if len(zlib.decompressobj().decompress(data, MAX_DOCBIN + 1)) <= MAX_DOCBIN:
            yield from DocBin().from_bytes(data).get_docs(vocab)
            return
    # spaCy checks little, so damage surfaces as any error of zlib, msgpack, NumPy or
    # its own.
    except Exception as error:
        raise InputError(
            f"{name} is damaged, or is no spaCy DocBin: {error!s:.200}"
        ) from error
    raise InputError(
        f"{name} unpacks to more than the limit of {MAX_DOCBIN:,} bytes: "
        "save it as several files"
    )
