"""One window of a text: its prose, what is protected in it, and where to cut it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from realizer_order.language import Language
from realizer_order.markup.drafts import Draft
from realizer_order.markup.layout import Span
from realizer_order.markup.prose import Prose
from realizer_order.markup.silencing import find_silence
from realizer_order.markup.spans import Protection, QuotationScan


class Cut(NamedTuple):
    """One place, as an offset in the source and a position in its prose."""

    offset: int
    position: int


class State(NamedTuple):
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


class Reading:
    """The draft's source is `state.context` and then the window."""

    def __init__(
        self,
        draft: Draft,
        state: State,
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

    def last_cut(self, language: Language) -> Cut | None:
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

    def state_at(self, cut: Cut) -> State:
        """What the text after a cut must know."""
        before = self._state.last + self.prose.text[: cut.position]
        space = before[len(before.rstrip()) :]
        ends_line = "\n" in space or "\r" in space
        return State(
            offset=self._state.offset + cut.offset - self._start,
            context=self.draft.context(cut.offset),
            is_off=self._silence.is_off_at(cut.offset),
            depths=tuple(scan.depth for scan in self._scan(cut.position)),
            last="\n" if ends_line else space[-1:] or ".",
        )

    def _cuts(self, language: Language) -> Iterator[Cut]:
        view, settled = self.prose.view, self.draft.settled()
        for offset in self.draft.boundaries():
            if offset <= settled:
                yield Cut(offset, view.position(offset))
        known = self.prose.text[: view.position(settled)]
        for position in language.sentence_ends(known):
            if 0 < position < len(known):
                offset = view.offset(position)
                if view.position(offset) == position and self.draft.can_cut(offset):
                    yield Cut(offset, position)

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
