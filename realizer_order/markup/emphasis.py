"""Stars and underscores that have no partner, such as the mark of a footnote."""

import re
from bisect import bisect_right
from collections.abc import Sequence

from realizer_order.markup.layout import SENTENCE_MARK, Layout, Role, Span

_SENTENCE_MARK = re.compile(SENTENCE_MARK)
_LOOK_BACK = 40
_WORD_BEFORE = re.compile(r"[^\W_]\s*\Z")


def keep_unpaired(layout: Layout, marks: Sequence[Span]) -> None:
    """Keep each word where it is if a lone mark of this block belongs to it.

    A partner counts only in the same sentence, since a stream sees no further. A lone
    mark at either end of a sentence belongs to no one word.
    """
    if not marks:
        return
    source = layout.source
    found = _SENTENCE_MARK.finditer(source, marks[0][0], marks[-1][1])
    ends = [match.end() for match in found]
    # For each sentence and kind of mark, the first that opens and the last that closes.
    keys = [(bisect_right(ends, start), source[start]) for start, _ in marks]
    opened: dict[tuple[int, str], int] = {}
    closed: dict[tuple[int, str], int] = {}
    for key, (start, _) in zip(keys, marks, strict=True):
        if layout.role(start) is Role.OPENING:
            opened.setdefault(key, start)
        else:
            closed[key] = start
    for key, (start, end) in zip(keys, marks, strict=True):
        if not _WORD_BEFORE.search(source, max(start - _LOOK_BACK, 0), start):
            continue
        if layout.role(start) is Role.OPENING:
            if closed.get(key, -1) < start:
                layout.kept.append((end, end + 1))
        elif opened.get(key, end) > start:
            layout.kept.append((start - 1, start))
