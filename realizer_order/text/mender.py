"""Finds the edits of prose, in a whole text or in one that arrives piece by piece.

A stream is cut where no later text can change what came before. Across a cut it carries
the parser's state, open quotations and silenced regions, and the editor's memory.
"""

import re
from collections.abc import Generator, Iterable, Iterator

from realizer_order.markup.drafts import Draft
from realizer_order.markup.layout import Span
from realizer_order.markup.spans import Protection
from realizer_order.markup.view import shifted
from realizer_order.text.anchors import HeadingGuard, Settled, anchor_of
from realizer_order.text.backlog import Backlog
from realizer_order.text.editor import EditOptions, Editor
from realizer_order.text.memory import Memory
from realizer_order.text.reading import Cut, Reading, State

#: At most this much is read at once. Where it holds no place to cut, it is cut at a
#: line end or a space. A whole text is cut in the same way, so both give one result.
WINDOW = 100_000

#: A cut follows one of these, and needs at most `_LOOK_AHEAD` characters after it.
_MAY_END = re.compile(r"[^\w ,、'’*-]")
_LOOK_AHEAD = 40


class Mender:
    """Call `feed` for each chunk, and then `finish`."""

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
        self._backlog = Backlog()
        self._tail = ""

    def feed(self, chunk: str) -> Iterator[Settled]:
        """The pieces that this chunk settles."""
        self._backlog.add(chunk)
        recent = self._tail + chunk
        self._tail = recent[-_LOOK_AHEAD:]
        may_cut = self._backlog.is_worth_reading() and _MAY_END.search(recent)
        if not (may_cut or self._fills_window(self._backlog.length)):
            return
        rest = yield from self._windows(self._backlog.text())
        rest = rest[self._advance(rest) :]
        self._backlog.keep(rest)
        self._tail = rest[-_LOOK_AHEAD:]
        yield from self._headings.release(at_end=False)

    def finish(self, chunk: str = "") -> Iterator[Settled]:
        """The remaining pieces, with a last chunk."""
        rest = yield from self._windows(self._backlog.text() + chunk)
        layout = self._syntax.read(self._state.context + rest).layout
        reading = self._read(Draft(layout))
        self._settle(reading, Cut(len(layout.source), len(reading.prose.text)))
        yield from self._headings.release(at_end=True)

    def _fills_window(self, length: int) -> bool:
        return self._syntax.has_windows and length >= WINDOW

    def _windows(self, text: str) -> Generator[Settled, None, str]:
        """Settle the text until less than a window is left, and return that."""
        done = 0
        while self._fills_window(len(text) - done):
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
            protected=reading.prose.protected,
            quoted=reading.quoted(),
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
