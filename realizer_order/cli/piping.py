"""`fix` as a filter: each sentence goes out as soon as later text cannot change it."""

import io
import sys
from collections.abc import Iterator
from typing import cast

from realizer_order.cli import documents
from realizer_order.cli.documents import BOM
from realizer_order.cli.reviewing import Orderers, warn_of_misreading
from realizer_order.cli.sources import Source
from realizer_order.cli.streams import print_bytes
from realizer_order.cli.transcoding import Transcoder, exact_codec
from realizer_order.orderer import Orderer

_CHUNK_BYTES = 2**16
_LONGEST_BOM = 4
#: How many characters show a stream's language.
_SAMPLE = 4000


def mend_standard_input(source: Source) -> None:
    """Copy standard input to standard output, with the edits."""
    orderer = Orderers().of(source.settings)
    encoding = source.settings.encoding
    with documents.reading_errors(source.name, encoding):
        start = sys.stdin.buffer.read(_LONGEST_BOM)
    codec = exact_codec(encoding, start)
    transcoder = Transcoder(codec)

    def write(text: str) -> None:
        with documents.encoding_errors(source.name, codec):
            print_bytes(transcoder.encode(text))

    def chunks() -> Iterator[str]:
        at_start = True
        for text in _decoded(source, start, transcoder):
            if at_start and text.startswith(BOM):
                write(BOM)
                text = text.removeprefix(BOM)
            at_start = False
            yield text

    for mended in orderer.stream(_sampled(chunks(), source, orderer), **source.options):
        write(mended)


def _decoded(source: Source, start: bytes, transcoder: Transcoder) -> Iterator[str]:
    """The text of standard input, in whatever pieces it comes. None is empty."""
    stream = cast(io.BufferedReader, sys.stdin.buffer)
    name, encoding = source.name, source.settings.encoding
    data = start
    while True:
        with documents.reading_errors(name, encoding):
            text = transcoder.decode(data, final=not data)
        documents.refuse_nul(text, name, encoding)
        if text:
            yield text
        if not data:
            return
        with documents.reading_errors(name, encoding):
            data = stream.read1(_CHUNK_BYTES)


def _sampled(chunks: Iterator[str], source: Source, orderer: Orderer) -> Iterator[str]:
    """The same chunks, with any warning that their start calls for."""
    sample = ""
    for chunk in chunks:
        yield chunk
        sample += chunk
        if len(sample) >= _SAMPLE:
            break
    warn_of_misreading(source, sample, orderer)
    yield from chunks
