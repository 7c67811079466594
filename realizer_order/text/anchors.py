"""Keeps the headings that links point to, since a heading's words are its anchor."""

import re
from bisect import bisect_right
from collections import deque
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import unquote

from realizer_order.markup.layout import Layout
from realizer_order.results import Edit

#: A heading is left alone if more text than this follows it, since a stream would have
#: to hold all of that back.
MAX_AFTER_HEADING = 1_000_000
#: Every heading is left alone in a text that links to more places than this.
MAX_ANCHORS = 20_000

_LONGEST = 200
#: A fragment, as in (#a-title), or a heading named outright, as in [A title].
_LINK = re.compile(
    rf"#([\w%-]{{4,{9 * _LONGEST}}})|\[#?([^\[\]\r\n]{{4,{_LONGEST}}})\](?!\()"
)


class Settled(NamedTuple):
    """A piece of the source at the offset `start`, with edits in the source's offsets.

    `anchors` gives the anchor of the heading that an edit lies in.
    """

    start: int
    text: str
    edits: list[Edit]
    anchors: dict[Edit, str]


def anchor(title: str) -> str:
    """What is the same in a title and in any site generator's anchor for it.

    Digits are left out, since generators number the headings that repeat.
    """
    return "".join(filter(str.isalpha, unquote(title).casefold()))[:_LONGEST]


def anchor_of(edit: Edit, layout: Layout) -> str | None:
    """The anchor of the heading that an edit lies in, if it lies in one."""
    headings = layout.headings
    following = bisect_right(headings, edit.start, key=lambda heading: heading.end)
    if following < len(headings) and headings[following].start < edit.end:
        return anchor(headings[following].title)
    return None


def linked_anchors(source: str) -> set[str]:
    """The anchors that a text may link to."""
    return {anchor(fragment or name) for fragment, name in _LINK.findall(source)}


class HeadingGuard:
    """Holds back an edited heading, and what follows it, while a link may yet come."""

    def __init__(self) -> None:
        self._linked: set[str] = set()
        self._held: deque[Settled] = deque()
        self._length = 0

    def add(self, piece: Settled) -> None:
        """Take the next piece of the text."""
        if len(self._linked) <= MAX_ANCHORS:
            self._linked |= linked_anchors(piece.text)
        self._length = piece.start + len(piece.text)
        self._held.append(piece)

    def release(self, *, at_end: bool) -> Iterator[Settled]:
        """The pieces whose edits no later link can change."""
        while self._held:
            piece = self._held[0]
            dropped = {
                edit for edit, name in piece.anchors.items() if self._keeps(edit, name)
            }
            if len(dropped) < len(piece.anchors) and not at_end:
                return
            edits = [edit for edit in piece.edits if edit not in dropped]
            yield self._held.popleft()._replace(edits=edits)

    def _keeps(self, edit: Edit, name: str) -> bool:
        return (
            name in self._linked
            or len(self._linked) > MAX_ANCHORS
            or self._length - edit.start > MAX_AFTER_HEADING
        )
