"""Stretches of a text that no edit may touch."""

import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence

from realizer_order.errors import InputError
from realizer_order.request import is_index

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


def checked_spans(spans: Iterable[tuple[int, int]], length: int) -> list[tuple[int, int]]:
    checked = []
    for span in spans:
        if not (isinstance(span, tuple | list) and len(span) == 2 and all(is_index(at, length + 1) for at in span)):
            raise InputError(f"a protected span must be (start, end) offsets in the text, not {span!r}")
        checked.append((span[0], span[1]))
    return checked


def quotations(text: str, marks: Sequence[tuple[str, str]]) -> Iterator[tuple[int, int]]:
    """What stands between quotation marks. One that is never closed runs to the end of its paragraph.

    A mark that doubles as an apostrophe or an inch sign opens only before a word and closes only after one.
    """
    for opening, closing in marks:
        pattern = f"{re.escape(opening)}|{re.escape(closing)}|{_PARAGRAPH_BREAK}"
        depth = start = 0
        for match in re.finditer(pattern, text):
            mark, before, after = match[0], text[match.start() - 1 : match.start()], text[match.end() : match.end() + 1]
            if mark not in (opening, closing):
                if depth:
                    yield start, match.start()
                depth = 0
            elif depth and mark == closing and not (_in_word(before) and _in_word(after) and closing in "'’"):
                depth -= 1
                if not depth:
                    yield start, match.end()
            elif mark == opening and (opening != closing or not _in_word(before)):
                start, depth = start if depth else match.start(), depth + 1
        if depth:
            yield start, len(text)


def _in_word(character: str) -> bool:
    return character.isascii() and character.isalnum()
