"""Finds the edits of prose, in a whole text or in one that arrives piece by piece.

A stream is cut where no later text can change what came before. Across a cut it carries
the parser's state, open quotations and silenced regions, and the editor's memory.
"""

import re
from collections.abc import Generator, Iterable, Iterator

from realizer_order.text.anchors import HeadingGuard, Settled, anchor_of
from realizer_order.text.drafts import Draft
from realizer_order.text.editor import EditOptions, Editor
from realizer_order.text.layout import Layout, Span
from realizer_order.text.memory import Memory
from realizer_order.text.protection import Protection
from realizer_order.text.reading import Cut, Reading, State
from realizer_order.text.view import shifted

#: At most this much is read at once. Where it holds no place to cut, it is cut at a
#: line end or a space. A whole text is cut in the same way, so both give one result.
WINDOW = 100_000

#: A cut follows one of these, and needs at most `_LOOK_AHEAD` characters after it.
_MAY_END = re.compile(r"[^\w ,、'’*-]")
_LOOK_AHEAD = 40
#: Past this length, waiting text is read again only when it has grown by a share.
_SHORT, _GROWTH = 1000, 1.125


class Mender:
    """Call `feed` for each chunk and then `finish`, or `whole` once."""

    def __init__(
        self,
        editor: Editor,
        options: EditOptions,
        syntax: type[Draft] = Draft,
        protected: Iterable[Span] = (),
    ) -> None:
        self._editor, self._options, self._syntax = editor, options, syntax
        self._protected = Protection(protected)
        self._memory, self._headings = Memory(), HeadingGuard()
        self._marks = () if options.quotes else editor.language.quotation_marks
        self._state = State(0, "", False, (0,) * len(self._marks), "")
        self._chunks: list[str] = []
        #: The length of the waiting text, and what it was when it was last read.
        self._waiting = self._tried = 0
        self._tail = ""

    def feed(self, chunk: str) -> Iterator[Settled]:
        """The pieces that this chunk settles."""
        self._chunks.append(chunk)
        self._waiting += len(chunk)
        recent = self._tail + chunk
        self._tail = recent[-_LOOK_AHEAD:]
        has_grown = self._waiting >= self._tried * _GROWTH or self._waiting < _SHORT
        if self._waiting < WINDOW and not (has_grown and _MAY_END.search(recent)):
            return
        rest = yield from self._windows("".join(self._chunks))
        rest = rest[self._advance(rest) :]
        self._chunks, self._tail = [rest], rest[-_LOOK_AHEAD:]
        self._waiting = self._tried = len(rest)
        yield from self._headings.release(at_end=False)

    def finish(self, chunk: str = "") -> Iterator[Settled]:
        """The remaining pieces, with a last chunk."""
        rest = yield from self._windows("".join([*self._chunks, chunk]))
        yield from self.whole(self._syntax.read(self._state.context + rest).layout)

    def whole(self, layout: Layout) -> Iterator[Settled]:
        """The remaining pieces, from the layout of all that is left."""
        reading = self._read(Draft(layout))
        self._settle(reading, Cut(len(layout.source), len(reading.prose.text)))
        return self._headings.release(at_end=True)

    def _windows(self, text: str) -> Generator[Settled, None, str]:
        """Settle the text until less than a window is left, and return that."""
        done = 0
        while len(text) - done >= WINDOW:
            window = text[done : done + WINDOW]
            done += self._advance(window) or self._force(window)
            yield from self._headings.release(at_end=False)
        return text[done:]

    def _advance(self, text: str) -> int:
        """Settle the text up to its last cut, and return how much that is."""
        source = self._state.context + self._syntax.readable(text)
        reading = self._read(self._syntax.read(source))
        cut = reading.last_cut(self._editor.language)
        return self._settle(reading, cut) if cut else 0

    def _force(self, window: str) -> int:
        for space in "\n\r ":
            if (found := window.rfind(space, WINDOW // 2, -1)) >= 0:
                window = window[: found + 1]
                break
        reading = self._read(self._syntax.read(self._state.context + window))
        cut = Cut(len(reading.draft.layout.source), len(reading.prose.text))
        return self._settle(reading, cut)

    def _read(self, draft: Draft) -> Reading:
        shift = self._state.offset - len(self._state.context)
        spans = self._protected.within(shift, shift + len(draft.layout.source))
        guarded = [(start - shift, end - shift) for start, end in spans]
        if not self._options.quotes:
            guarded += draft.layout.quotations
        return Reading(draft, self._state, guarded, self._marks)

    def _settle(self, reading: Reading, cut: Cut) -> int:
        layout, start = reading.draft.layout, len(self._state.context)
        found = self._editor.find(
            reading.prose.text[: cut.position],
            self._options._replace(quotes=True),
            protected=reading.protected(),
            memory=self._memory,
        )
        piece = Settled(self._state.offset, layout.source[start : cut.offset], [], {})
        for carried in filter(None, map(reading.prose.carry, found)):
            edit = shifted(carried.edit, piece.start - start)
            piece.edits.append(edit)
            if name := anchor_of(carried.edit, layout):
                piece.anchors[edit] = name
        self._headings.add(piece)
        self._state = reading.state_at(cut)
        return len(piece.text)
