"""Stretches of a text that no edit may touch."""

import re
import unicodedata
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from realizer_order.contracts.request import is_index
from realizer_order.errors import InputError

_PARAGRAPH_BREAK = r"\n[^\S\n]*\n"


class Protection:
    def __init__(self, spans: Iterable[tuple[int, int]]) -> None:
        self._starts: list[int] = []
        self._ends: list[int] = []
        for start, end in sorted(spans):
            if self._ends and start <= self._ends[-1]:
                self._ends[-1] = max(self._ends[-1], end)
            elif start < end:
                self._starts.append(start)
                self._ends.append(end)

    def touches(self, start: int, end: int) -> bool:
        following = bisect_right(self._ends, start)
        return following < len(self._starts) and self._starts[following] < end


def checked_spans(
    spans: Iterable[tuple[int, int]], length: int
) -> list[tuple[int, int]]:
    if not isinstance(spans, Iterable):
        raise InputError(
            f"protected must be a list of (start, end) spans, not {type(spans).__name__}"
        )
    checked = []
    for span in spans:
        if not (
            isinstance(span, tuple | list)
            and len(span) == 2
            and all(is_index(at, length + 1) for at in span)
        ):
            raise InputError(
                f"a protected span must be (start, end) offsets in the text, not {span!r}"
            )
        if span[0] > span[1]:
            raise InputError(f"the protected span {span!r} ends before it starts")
        checked.append((span[0], span[1]))
    return checked


def quotations(
    text: str, marks: Sequence[tuple[str, str]]
) -> Iterator[tuple[int, int]]:
    """What stands between quotation marks.

    One that is never closed runs to the end of its paragraph.

    The spans may overlap. Where a mark may be an apostrophe or an inch sign, more is
    protected rather than less.
    """
    for opening, closing in marks:
        depth = start = 0
        doubtful = False  # whether the last quotation may not have ended after all: 'the dogs' bowls', "a 5" nail"
        for match in re.finditer(
            f"{re.escape(opening)}|{re.escape(closing)}|{_PARAGRAPH_BREAK}", text
        ):
            mark, before, after = (
                match[0],
                text[match.start() - 1 : match.start()],
                text[match.end() : match.end() + 1],
            )
            if mark not in (opening, closing):
                if depth:
                    yield start, match.start()
                depth, doubtful = 0, False
            elif (
                mark == closing
                and closing in "'’"
                and _in_word(before)
                and _in_word(after)
            ):
                continue
            elif mark == opening and (
                opening != closing or _opens(before, after, depth > 0 or doubtful)
            ):
                start, depth, doubtful = (
                    start if depth else match.start(),
                    depth + 1,
                    False,
                )
            elif depth > 1:
                depth -= 1
            elif depth or doubtful:
                yield start, match.end()
                depth, doubtful = (
                    0,
                    before == "s"
                    if closing in "'’"
                    else closing in '"”' and before.isdigit(),
                )
        if depth:
            yield start, len(text)


def _opens(before: str, after: str, could_close: bool) -> bool:
    """For a mark that both opens and closes."""
    return before.isspace() and _in_word(after) if could_close else not _in_word(before)


def _in_word(character: str) -> bool:
    """Scripts of wide characters put no space before a quotation, so their letters say
    nothing of a mark."""
    return character.isalnum() and unicodedata.east_asian_width(character) not in "WF"
