"""Cuts prose into windows, where no later text can change what came before.

Across a cut go the parser's state, open quotations and silenced regions, and the
editor's memory.
"""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from realizer_order.language import Language
from realizer_order.markup.anchors import linked_anchors
from realizer_order.markup.drafts import Draft
from realizer_order.markup.layout import Span
from realizer_order.markup.prose import Prose
from realizer_order.markup.silencing import find_silence
from realizer_order.markup.spans import Protection, QuotationScan
from realizer_order.text.editor import Memory
from realizer_order.text.parts import Part, Portion

#: At most this much is read at once. Where it holds no place to cut, it is cut at a
#: line end or a space. A whole text is cut in the same way, so both give one result.
WINDOW = 100_000


class _Cut(NamedTuple):
    """One place, as an offset in the source and a position in its prose."""

    offset: int
    position: int


class _Carried(NamedTuple):
    """What the text before a cut leaves to the text after it."""

    #: Where the cut is in the whole text.
    offset: int
    #: See `Draft.context`.
    context: str
    is_off: bool
    #: For each pair of quotation marks, how many are open.
    depths: tuple[int, ...]
    #: A character like the last one of the prose.
    last: str


class Windows:
    """The splitter of prose. With no quotation `marks`, quotations are edited too."""

    may_end = re.compile(r"[^\w ,、'’*-]")

    def __init__(
        self,
        syntax: type[Draft],
        language: Language,
        marks: Sequence[tuple[str, str]] | None,
        protected: Protection,
    ) -> None:
        self._syntax, self._language = syntax, language
        self._marks, self._protected = marks, protected
        self._state, self._memory = (
            _Carried(0, "", False, (0,) * len(marks or ()), ""),
            Memory(),
        )

    def parts(self, text: str, *, is_last: bool) -> Iterator[Part]:
        """A part for each full window, and one for what can be settled of the rest."""
        done = 0
        while self._syntax.has_windows and len(text) - done >= WINDOW:
            window = text[done : done + WINDOW]
            part = self._up_to_a_cut(window) or self._whole(_up_to_a_space(window))
            done += len(part.text)
            yield part
        if rest := (self._whole if is_last else self._up_to_a_cut)(text[done:]):
            yield rest

    def _up_to_a_cut(self, text: str) -> Part | None:
        window = self._read(self._syntax.readable(text))
        cut = window.last_cut(self._language)
        return cut and self._part(window, cut)

    def _whole(self, text: str) -> Part:
        window = self._read(text)
        end = _Cut(len(window.draft.layout.source), len(window.prose.text))
        return self._part(window, end)

    def _read(self, text: str) -> "_Window":
        draft = self._syntax(self._state.context + text)
        shift = self._state.offset - len(self._state.context)
        spans = self._protected.within(shift, shift + len(draft.layout.source))
        guarded = [(start - shift, end - shift) for start, end in spans]
        if self._marks is not None:
            guarded += draft.layout.quotations
        return _Window(draft, self._state, guarded, self._marks or ())

    def _part(self, window: "_Window", cut: _Cut) -> Part:
        prose = window.prose
        text = prose.layout.source[prose.start : cut.offset]
        portion = Portion(
            prose, prose.text[: cut.position], window.quoted(), self._memory
        )
        self._state = window.state_at(cut)
        return Part(text, iter([portion]), linked_anchors(text))


def _up_to_a_space(window: str) -> str:
    """Up to the last line end in its second half, or failing that the last space."""
    ends = (window.rfind(space, WINDOW // 2, -1) + 1 for space in "\n\r ")
    return window[: next(filter(None, ends), WINDOW)]


class _Window:
    """The draft's source is `state.context` and then the window."""

    def __init__(
        self,
        draft: Draft,
        state: _Carried,
        guarded: list[Span],
        marks: Sequence[tuple[str, str]],
    ) -> None:
        self.draft, self._state, self._marks = draft, state, marks
        layout, self._start = draft.layout, len(state.context)
        self._silence = find_silence(
            layout.source, layout.comments, is_off=state.is_off
        )
        self.prose = Prose(layout, guarded + self._silence.spans, self._start)
        self._scans = self._scan(len(self.prose.text))

    def quoted(self) -> list[Span]:
        """The spans of the prose that stand in quotation marks."""
        return self._in_prose([span for scan in self._scans for span in scan.spans])

    def last_cut(self, language: Language) -> _Cut | None:
        """The last place before which later text can change nothing."""
        doubts = [span for scan in self._scans for span in scan.doubts]
        in_doubt = Protection(self._in_prose(doubts))
        unsplittable = Protection(
            self._silence.reaches + self.draft.layout.unsplittable
        )
        for cut in sorted(self._cuts(language), reverse=True):
            if cut.offset <= self._start:
                break
            splits = unsplittable.touches(cut.offset, cut.offset)
            if not splits and not in_doubt.touches(cut.position, cut.position):
                return cut
        return None

    def state_at(self, cut: _Cut) -> _Carried:
        """What the text after a cut must know."""
        before = self._state.last + self.prose.text[: cut.position]
        space = before[len(before.rstrip()) :]
        ends_line = "\n" in space or "\r" in space
        return _Carried(
            offset=self._state.offset + cut.offset - self._start,
            context=self.draft.context(cut.offset),
            is_off=self._silence.is_off_at(cut.offset),
            depths=tuple(scan.depth for scan in self._scan(cut.position)),
            last="\n" if ends_line else space[-1:] or ".",
        )

    def _cuts(self, language: Language) -> Iterator[_Cut]:
        view, settled = self.prose.view, self.draft.settled()
        for offset in self.draft.boundaries():
            if offset <= settled:
                yield _Cut(offset, view.position(offset))
        known = self.prose.text[: view.position(settled)]
        for position in language.sentence_ends(known):
            if 0 < position < len(known):
                offset = view.offset(position)
                if view.position(offset) == position and self.draft.can_cut(offset):
                    yield _Cut(offset, position)

    def _scan(self, stop: int) -> list[QuotationScan]:
        last = self._state.last
        text = last + self.prose.text
        return [
            QuotationScan(text, pair, depth, len(last) + stop)
            for pair, depth in zip(self._marks, self._state.depths, strict=True)
        ]

    def _in_prose(self, spans: list[Span]) -> list[Span]:
        """A scan also sees the last character before the window."""
        shift = len(self._state.last)
        return [(start - shift, end - shift) for start, end in spans]
