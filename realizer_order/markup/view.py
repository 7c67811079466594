"""A text as it reads without its escapes and markup, and the way back for its edits."""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from realizer_order.markup.layout import Role
from realizer_order.results import Edit

#: How the source writes a new character, or None if it cannot.
Escape = Callable[[str], str | None]
#: Characters of the source's new text, each with its old offset or -1.
_Written = list[tuple[str, int]]

_AT, _START = attrgetter("at"), attrgetter("start")
_NESTING = {Role.OPENING: 1, Role.CLOSING: -1}


class Stretch(NamedTuple):
    """`source[start:end]` reads as `text`, at the view's position `at`."""

    at: int
    text: str
    start: int
    end: int
    role: Role


@dataclass
class View:
    """It is built by `add`, from left to right."""

    source: str
    escape: Escape = str
    parts: list[Stretch] = field(default_factory=list)
    #: Positions in the view that no character may move across.
    walls: set[int] = field(default_factory=set)
    length: int = 0

    def add(self, start: int, end: int, role: Role, text: str | None = None) -> None:
        """Read `source[start:end]` as it stands, or as `text`."""
        if start < end:
            text = self.source[start:end] if text is None else text
            self.parts.append(Stretch(self.length, text, start, end, role))
            self.length += len(text)

    def read(self) -> str:
        """The whole text."""
        return "".join(part.text for part in self.parts)

    def position(self, offset: int) -> int:
        """How much of the view comes from the source before this offset."""
        index = bisect_right(self.parts, offset, key=_START) - 1
        if index < 0:
            return 0
        part = self.parts[index]
        if offset >= part.end:
            return part.at + len(part.text)
        if part.role is Role.BREAK and offset > part.start:
            return part.at + len(part.text)
        return part.at + (offset - part.start if part.role is Role.PROSE else 0)

    def offset(self, position: int) -> int:
        """Where the source of the view's first `position` characters ends."""
        index = bisect_left(self.parts, position, key=_AT) - 1
        part = self.parts[index]
        end = part.start + position - part.at if part.role is Role.PROSE else part.end
        for following in self.parts[index + 1 : index + 2]:
            if following.start == end and _floats(following):
                return following.end
        return end

    def carry(self, edit: Edit) -> Edit | None:
        """The same edit of the source, or None if the markup does not allow it.

        Markup stays around the same words. Either no word crosses it, or it lies
        inside a phrase that moves whole.
        """
        site = _Site(self, edit.start, edit.end)
        spelt = [
            site.spell(character, origin)
            for character, origin in zip(edit.after, edit.origins, strict=True)
        ]
        spellings = [spelling for spelling in spelt if spelling is not None]
        if len(spellings) < len(spelt):
            return None
        written = site.between_markup(spellings, edit.origins)
        if written is None:
            written = site.with_markup(spellings, edit.origins)
        if written is None:
            return None
        return replace(
            edit,
            start=site.source_start,
            end=site.source_end,
            before=self.source[site.source_start : site.source_end],
            after="".join(character for character, _ in written),
            origins=tuple(origin for _, origin in written),
        )


def _floats(part: Stretch) -> bool:
    """A wrap that reads as nothing goes with the character before it."""
    return part.role is Role.WRAP and not part.text


class _Site:
    """The stretch of a view that one edit replaces."""

    def __init__(self, view: View, start: int, end: int) -> None:
        self._view, self._start, self._end = view, start, end
        #: For each position, its character and where the source writes that.
        self._characters: dict[int, str] = {}
        self._offsets: dict[int, range] = {}
        #: The markup that stands before a position.
        self._markup: dict[int, list[Stretch]] = defaultdict(list)
        first = max(bisect_left(view.parts, start, key=_AT) - 1, 0)
        for part in view.parts[first : bisect_right(view.parts, end, key=_AT)]:
            self._note(part)
        if start < end:
            self.source_start = self._offsets[start].start
            self.source_end = self._offsets[end - 1].stop
        else:
            # An insertion goes with the character before it.
            self.source_start = view.offset(start) if start else view.parts[0].start
            self.source_end = self.source_start

    def _note(self, part: Stretch) -> None:
        before = self._offsets.get(part.at - 1)
        if _floats(part) and before and before.stop == part.start:
            if part.at < self._end:
                self._offsets[part.at - 1] = range(before.start, part.end)
        elif not part.text:
            self._markup[part.at].append(part)
        stop = min(part.at + len(part.text), self._end)
        for at in range(max(part.at, self._start), stop):
            index = at - part.at
            self._characters[at] = part.text[index]
            if part.role is Role.PROSE:
                self._offsets[at] = range(part.start + index, part.start + index + 1)
            else:
                self._offsets[at] = range(part.end if index else part.start, part.end)

    def spell(self, character: str, origin: int) -> _Written | None:
        """A character that only moved is written as it was."""
        if self._characters.get(origin) == character:
            return [(self._view.source[at], at) for at in self._offsets[origin]]
        escaped = self._view.escape(character)
        if escaped is None:
            return None
        old = self._offsets[origin].start if origin in self._offsets else -1
        return [(letter, old) for letter in escaped]

    def between_markup(
        self, spellings: Sequence[_Written], origins: Sequence[int]
    ) -> _Written | None:
        """The new source if no character crosses markup or a wall."""
        borders = [
            at
            for at in range(self._start + 1, self._end)
            if self._markup[at] or at in self._view.walls
        ]
        written: _Written = []
        passed = 0
        for spelling, origin in zip(spellings, origins, strict=True):
            side = passed if origin < 0 else bisect_right(borders, origin)
            if side == passed + 1 and written:
                written += self._copy(self._markup[borders[passed]])
                passed = side
            elif side != passed:
                return None
            written += spelling
        return written if passed == len(borders) else None

    def with_markup(
        self, spellings: Sequence[_Written], origins: Sequence[int]
    ) -> _Written | None:
        """The new source if each element lies inside a run that moves whole."""
        inside = range(self._start + 1, self._end)
        if not self._view.walls.isdisjoint(inside):
            return None
        written: _Written = []
        moved: list[Stretch] = []
        for first, last in _runs(origins):
            start, end = origins[first], origins[last] + 1
            inner = [part for at in range(start + 1, end) for part in self._markup[at]]
            around = self._balancing(inner, start, end)
            if around is None:
                return None
            openings, closings = around
            written += self._copy(openings) + spellings[first]
            for index in range(first + 1, last + 1):
                written += self._copy(self._markup[origins[index]]) + spellings[index]
            written += self._copy(closings)
            moved += *openings, *inner, *closings
        if not moved or any(set(self._markup[at]).difference(moved) for at in inside):
            return None
        self.source_start = min(self.source_start, *(part.start for part in moved))
        self.source_end = max(self.source_end, *(part.end for part in moved))
        return written

    def _balancing(
        self, inner: Sequence[Stretch], start: int, end: int
    ) -> tuple[list[Stretch], list[Stretch]] | None:
        """The tags just before and after a run that pair with those inside it."""
        depths = [0, *accumulate(_NESTING.get(part.role, 0) for part in inner)]
        unopened, unclosed = -min(depths), depths[-1] - min(depths)
        openings = self._markup[start][-unopened:] if unopened else []
        closings = self._markup[end][:unclosed]
        wanted = [Role.OPENING] * unopened + [Role.CLOSING] * unclosed
        paired = [part.role for part in openings + closings] == wanted
        return (openings, closings) if paired else None

    def _copy(self, parts: Sequence[Stretch]) -> _Written:
        source = self._view.source
        return [
            (source[at], at) for part in parts for at in range(part.start, part.end)
        ]


def _runs(origins: Sequence[int]) -> Iterator[tuple[int, int]]:
    """The first and last index of each run of characters that stay together."""
    first = 0
    for index, origin in enumerate(origins):
        if origin < 0 or origin + 1 not in origins[index + 1 : index + 2]:
            yield first, index
            first = index + 1
