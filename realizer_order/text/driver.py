"""Takes a document to its edits: whole or streamed, prose or data."""

from bisect import bisect_right
from collections import deque
from collections.abc import AsyncIterable, AsyncIterator, Iterable, Iterator, Sequence
from itertools import accumulate, islice
from typing import TYPE_CHECKING, NamedTuple

from realizer_order.errors import InputError
from realizer_order.markup.anchors import anchor_of
from realizer_order.markup.layout import Span
from realizer_order.markup.spans import Protection
from realizer_order.results import Edit
from realizer_order.text import windows
from realizer_order.text.check import only_reorders
from realizer_order.text.editor import EditOptions, Editor
from realizer_order.text.formats import DATA_FORMATS, splitter
from realizer_order.text.parts import Part, Portion
from realizer_order.text.splicing import apply_edits

if TYPE_CHECKING:
    from spacy.tokens import Doc

#: A heading is left alone if more text than this follows it, since a stream would have
#: to hold all of that back.
MAX_AFTER_HEADING = 1_000_000
#: Every heading is left alone in a text that links to more places than this.
MAX_ANCHORS = 20_000
#: Past this length, waiting text is read again only when it has grown by a share. So
#: the time stays linear however small the chunks are.
_SHORT, _GROWTH = 1000, 1.125
#: A cut needs at most so many characters after the mark that it follows.
_LOOK_AHEAD = 40
#: The models are much faster on many portions at once, with this between them.
_BATCH, _BETWEEN = 500, "\n\n"


class _Edited(NamedTuple):
    """A part at the offset `start`. Each edit has the name of the heading or the value
    that it changes, if other text can refer to that."""

    start: int
    text: str
    edits: list[tuple[Edit, str | None]]


class Driver:
    """Mends one document. `doc` is a spaCy pipeline's analysis of all of it."""

    def __init__(
        self,
        editor: Editor,
        options: EditOptions,
        format: str,
        fields: Iterable[str] | None,
        protected: Iterable[Span] = (),
        doc: "Doc | None" = None,
    ) -> None:
        self._editor, self._options, self._doc = editor, options, doc
        self._protected = Protection(protected)
        self._splitter = splitter(
            format, fields, editor.language, options.quotes, self._protected
        )
        self._has_headings = format not in DATA_FORMATS
        #: The text that waits for a cut, its length, and its length when last read.
        self._waiting: list[str] = []
        self._length = self._last_read = 0
        self._tail = ""
        #: The parts that wait to see whether later text refers to what they change.
        self._held: deque[_Edited] = deque()
        self._references: set[str] = set()
        self._offset = 0

    def edits(self, text: str) -> list[Edit]:
        """Those of a whole text, from left to right."""
        parts = self._feed(text, is_last=True)
        return [edit.shifted(part.start) for part in parts for edit, _ in part.edits]

    def stream(self, chunks: Iterable[str]) -> Iterator[str]:
        """The mended text, each piece as soon as later chunks cannot change it."""
        for chunk in chunks:
            yield from self._mended(chunk)
        yield from self._mended("", is_last=True)

    async def stream_async(self, chunks: AsyncIterable[str]) -> AsyncIterator[str]:
        """`stream` for chunks that are awaited."""
        async for chunk in chunks:
            for piece in self._mended(chunk):
                yield piece
        for piece in self._mended("", is_last=True):
            yield piece

    def _mended(self, chunk: str, *, is_last: bool = False) -> Iterator[str]:
        if not isinstance(chunk, str):
            raise InputError(f"each chunk must be a string, not {type(chunk).__name__}")
        for part in self._feed(chunk, is_last=is_last):
            if part.text:
                yield apply_edits(part.text, (edit for edit, _ in part.edits))

    def _feed(self, chunk: str, *, is_last: bool) -> Iterator[_Edited]:
        """The parts that this chunk settles."""
        self._waiting += [chunk] if chunk else []
        self._length += len(chunk)
        recent = self._tail + chunk
        self._tail = recent[-_LOOK_AHEAD:]
        has_grown = self._length < _SHORT or self._length >= self._last_read * _GROWTH
        may_end = self._length >= windows.WINDOW or self._splitter.may_end.search(
            recent
        )
        if not (is_last or (has_grown and may_end)):
            return
        text, start = "".join(self._waiting), self._offset
        for part in self._splitter.parts(text, is_last=is_last):
            self._held.append(_Edited(self._offset, part.text, self._edit(part)))
            self._offset += len(part.text)
            if not self._has_headings or len(self._references) <= MAX_ANCHORS:
                self._references.update(part.references)
            yield from self._release(at_end=False)
        rest = text[self._offset - start :]
        self._waiting, self._tail = [rest], rest[-_LOOK_AHEAD:]
        self._length = self._last_read = len(rest)
        yield from self._release(at_end=is_last)

    def _edit(self, part: Part) -> list[tuple[Edit, str | None]]:
        """The edits of a part's prose, as checked edits of its source."""
        word_forms, silenced = (
            self._editor.language.word_forms,
            Protection(part.silenced),
        )
        found = []
        while batch := list(islice(part.portions, _BATCH)):
            for portion, in_prose in self._find(batch):
                layout = portion.prose.layout
                edit = portion.prose.carry(in_prose)
                if not (edit and only_reorders(layout.source, edit, word_forms)):
                    continue
                if portion.value:
                    name, edit = portion.name, portion.value.carry(edit)
                else:
                    name = anchor_of(edit, layout)
                    edit = edit.shifted(-portion.prose.start)
                if edit and not silenced.touches(edit.start, edit.end):
                    start, end = self._offset + edit.start, self._offset + edit.end
                    if not self._protected.touches(start, end):
                        found.append((edit, name))
        return found

    def _find(self, batch: Sequence[Portion]) -> Iterator[tuple[Portion, Edit]]:
        """Each edit, with offsets in the text of its portion."""
        text = _BETWEEN.join(portion.text for portion in batch)
        starts = [0, *accumulate(len(each.text) + len(_BETWEEN) for each in batch[:-1])]
        fixed, quoted = list[Span](), list[Span]()
        for at, portion in zip(starts, batch, strict=True):
            size = len(portion.text)
            fixed += ((at + a, at + min(b, size)) for a, b in portion.prose.protected)
            quoted += ((at + a, at + b) for a, b in portion.quoted)

        def place(offset: int) -> int:
            return bisect_right(starts, offset) - 1

        doc = self._doc if self._doc and self._doc.text == text else None
        for edit in self._editor.find(
            text,
            self._options,
            Protection(fixed),
            Protection(quoted),
            lambda offset: batch[place(offset)].memory,
            doc,
        ):
            portion, at = batch[place(edit.start)], starts[place(edit.start)]
            if edit.end <= at + len(portion.text) and (doc or self._spares_names(edit)):
                yield portion, edit.shifted(-at)

    def _spares_names(self, edit: Edit) -> bool:
        """A language cannot use a pipeline's entities where the prose is not the Doc's
        text, as in markup. So no edit may then part two capitalised words of one."""
        names = self._doc.ents if self._doc else ()
        pairs = (name[at : at + 2] for name in names for at in range(len(name) - 1))
        return all(
            pair.text.casefold() in edit.after.casefold()
            for pair in pairs
            if not pair[1].is_lower and pair.text in edit.before
        )

    def _release(self, *, at_end: bool) -> Iterator[_Edited]:
        """The parts that no later text can refer to, less the edits that would break a
        reference."""
        while self._held:
            part = self._held[0]
            edits = [
                (edit, name)
                for edit, name in part.edits
                if not (name and self._may_be_needed(name, part.start + edit.start))
            ]
            if not at_end and any(name for _, name in edits):
                return
            yield self._held.popleft()._replace(edits=edits)

    def _may_be_needed(self, name: str, offset: int) -> bool:
        """Whether text refers to this heading or value, or there is no telling."""
        too_far = self._offset - offset > MAX_AFTER_HEADING
        unknown = self._has_headings and (
            too_far or len(self._references) > MAX_ANCHORS
        )
        return unknown or name in self._references
