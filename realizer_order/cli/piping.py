"""`fix` as a filter: each sentence goes out as soon as later text cannot change it."""

from collections.abc import Iterator

from realizer_order.cli.reviewing import Orderers, warn_of_misreading
from realizer_order.cli.sources import Source
from realizer_order.cli.streams import print_bytes
from realizer_order.io.decoding import Transcoder
from realizer_order.io.files import STDIN, read_chunks
from realizer_order.orderer import Orderer

#: How many characters show a stream's language.
_SAMPLE = 4000


def mend_standard_input(source: Source) -> None:
    """Copy standard input to standard output, with the edits."""
    orderer = Orderers().of(source.settings)
    chunks = read_chunks(STDIN, source.name)
    transcoder = Transcoder(chunks, source.settings.encoding, source.name)
    pieces = _sampled(transcoder.pieces(), source, orderer)
    for mended in orderer.stream(pieces, **source.options):
        print_bytes(transcoder.encode(mended))
    print_bytes(transcoder.encode("", final=True))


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
