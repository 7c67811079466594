"""Mends a text that arrives in chunks, from an ordinary or an async iterable."""

from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator

from realizer_order.errors import InputError
from realizer_order.markup.view import shifted
from realizer_order.request import check_confidence
from realizer_order.text.anchors import Settled
from realizer_order.text.editor import EditOptions, Editor, apply_edits
from realizer_order.text.formats import AnyMender, checked_fields, new_mender


def stream(
    editor: Editor,
    chunks: Iterable[str] | AsyncIterable[str],
    format: str,
    options: EditOptions,
    fields: Iterable[str] | None,
) -> Iterator[str] | AsyncIterator[str]:
    """The mended text in pieces. The arguments are checked before a chunk is read."""
    names = checked_fields(format, fields)
    if options.min_confidence is not None:
        check_confidence(options.min_confidence)
    mender = new_mender(editor, format, options, names)
    if isinstance(chunks, AsyncIterable):
        return _mend_async(mender, chunks)
    if isinstance(chunks, Iterable):
        return _mend(mender, chunks)
    raise InputError(f"chunks must be an iterable of strings, not {_kind(chunks)}")


def _mend(mender: AnyMender, chunks: Iterable[str]) -> Iterator[str]:
    for chunk in chunks:
        yield from _mended(mender.feed(_checked(chunk)))
    yield from _mended(mender.finish())


async def _mend_async(
    mender: AnyMender, chunks: AsyncIterable[str]
) -> AsyncIterator[str]:
    async for chunk in chunks:
        for text in _mended(mender.feed(_checked(chunk))):
            yield text
    for text in _mended(mender.finish()):
        yield text


def _mended(pieces: Iterable[Settled]) -> Iterator[str]:
    for piece in pieces:
        if piece.text:
            edits = (shifted(edit, -piece.start) for edit in piece.edits)
            yield apply_edits(piece.text, edits)


def _checked(chunk: object) -> str:
    if not isinstance(chunk, str):
        raise InputError(f"each chunk must be a string, not {_kind(chunk)}")
    return chunk


def _kind(value: object) -> str:
    return type(value).__name__
