"""Stretches of a text that no edit may touch: the caller's spans, and quotations."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence

from realizer_order.errors import InputError
from realizer_order.markup.layout import LINE_END, Span
from realizer_order.request import is_index

#: For this many characters, a mark that may be an apostrophe or an inch sign can still
#: turn out to belong to a quotation.
DOUBT_REACH = 400

_PARAGRAPH_BREAK = rf"{LINE_END}[^\S\r\n]*{LINE_END}"
_APOSTROPHES = "'‘’"
_DECADE = re.compile(r"\d0s\b")


class Protection:
    """A set of spans, which may overlap."""

    def __init__(self, spans: Iterable[Span]) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for start, end in sorted(spans):
            if self._ends and start <= self._ends[-1]:
                self._ends[-1] = max(self._ends[-1], end)
            elif start < end:
                self._starts.append(start)
                self._ends.append(end)

    def touches(self, start: int, end: int) -> bool:
        """Whether a span overlaps this one, or lies around it if it is empty."""
        following = bisect_right(self._ends, start)
        return following < len(self._starts) and self._starts[following] < end

    def within(self, start: int, end: int) -> list[Span]:
        """The spans that overlap this one."""
        chosen = slice(bisect_right(self._ends, start), bisect_left(self._starts, end))
        return list(zip(self._starts[chosen], self._ends[chosen], strict=True))


def checked_spans(spans: Iterable[Span], length: int) -> list[Span]:
    """A caller's `protected` argument, for a text of this length."""
    if not isinstance(spans, Iterable):
        kind = type(spans).__name__
        raise InputError(f"protected must be a list of (start, end) spans, not {kind}")
    checked = []
    for span in spans:
        is_pair = isinstance(span, tuple | list) and len(span) == 2
        if not (is_pair and all(is_index(at, length + 1) for at in span)):
            raise InputError(
                "a protected span must be (start, end) offsets in the text, "
                f"not {span!r}"
            )
        if span[0] > span[1]:
            raise InputError(f"the protected span {span!r} ends before it starts")
        checked.append((span[0], span[1]))
    return checked


def quotations(text: str, marks: Sequence[tuple[str, str]]) -> list[Span]:
    """What stands between quotation marks, in spans that may overlap.

    One that is never closed runs to the end of its paragraph. Where a mark may be an
    apostrophe or an inch sign, more is protected rather than less.
    """
    return [span for pair in marks for span in QuotationScan(text, pair).spans]


class QuotationScan:
    """One pair of marks in `text[:stop]`, with `depth` quotations open at the start."""

    def __init__(
        self, text: str, marks: tuple[str, str], depth: int = 0, stop: int | None = None
    ) -> None:
        self.spans: list[Span] = []
        #: Stretches that a later closing mark would make part of a quotation, as in
        #: 'the dogs' bowls' and "a 5" nail".
        self.doubts: list[Span] = []
        self.depth = depth
        self._text, (self._opening, self._closing) = text, marks
        self._start = 0
        stop = len(text) if stop is None else stop
        if depth or self._opening in text:
            pattern = re.compile("|".join([*map(re.escape, marks), _PARAGRAPH_BREAK]))
            for match in pattern.finditer(text, 0, stop):
                self._read(match[0], *match.span())
        if self.depth:
            self.spans.append((self._start, stop))

    def _read(self, mark: str, start: int, end: int) -> None:
        before, after = self._text[start - 1 : start], self._text[end : end + 1]
        in_doubt = bool(self.doubts) and start < self.doubts[-1][1]
        if mark not in (self._opening, self._closing):
            if self.depth:
                self.spans.append((self._start, start))
            self.depth = 0
        elif self._is_apostrophe(mark, before, end):
            return
        elif self._opens(mark, before, after, in_doubt):
            if not self.depth:
                self._start = start
            # Or letters are left out, as in '68 and 'tis.
            elides = mark in _APOSTROPHES and (after.isdigit() or after.islower())
            if elides and not self.depth:
                return self._doubt(start, in_doubt)
            self.depth += 1
        elif self.depth > 1:
            self.depth -= 1
        elif self.depth or in_doubt:
            self.spans.append((self._start, end))
            self.depth = 0
            possessive = mark in "'’" and before == "s"
            if possessive or (mark in '"”' and before.isdigit()):
                return self._doubt(start, in_doubt)
        if in_doubt:
            self.doubts[-1] = self.doubts[-1][0], start + 1

    def _is_apostrophe(self, mark: str, before: str, end: int) -> bool:
        """As in it's and the '90s."""
        if mark in "'’" and _in_word(before) and _in_word(self._text[end : end + 1]):
            return True
        return mark in _APOSTROPHES and bool(_DECADE.match(self._text, end))

    def _opens(self, mark: str, before: str, after: str, in_doubt: bool) -> bool:
        if self._opening != self._closing:
            return mark == self._opening
        if self.depth or in_doubt:
            return before.isspace() and _in_word(after)
        return not _in_word(before)

    def _doubt(self, at: int, in_doubt: bool) -> None:
        start = self.doubts.pop()[0] if in_doubt else at
        self.doubts.append((start, at + DOUBT_REACH))


def is_wide(character: str) -> bool:
    """Whether it belongs to a script without spaces, such as Japanese."""
    return unicodedata.east_asian_width(character) in ("W", "F")


def _in_word(character: str) -> bool:
    """A wide script puts no space before a quotation, so its letters say nothing."""
    return character.isalnum() and not is_wide(character)
