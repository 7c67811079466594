"""What each character of a source is to a reader."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum
from typing import NamedTuple

Span = tuple[int, int]

#: A pattern for what may end a sentence, in any language that we know of.
SENTENCE_MARK = r"(?:[.!?][^\w\s]{0,8}\s|[。｡．！？])"
#: A pattern for a line end. It never takes CRLF for two.
LINE_END = r"(?>\r\n?|\n)"


class Role(bytes, Enum):
    """The byte that stands for a character in `Layout.roles`."""

    PROSE = b"p"
    #: An entity, or an escaped character.
    CHARACTER = b"c"
    #: A line end that only wraps a paragraph, with the next line's indent.
    WRAP = b"w"
    #: A space that the author placed, such as &nbsp; or a hard line break.
    TIE = b"t"
    #: Markup around words, such as <b> and </b>.
    OPENING = b"o"
    CLOSING = b"e"
    #: Other markup that a sentence runs through: a comment, a footnote's mark.
    SILENT = b"s"
    #: Something that stands in a sentence as a word does: code, a URL, an image.
    OBJECT = b"x"
    #: The same, but a program fills it in, perhaps by its position.
    PLACEHOLDER = b"h"
    #: What a sentence may or may not run through: <br>, or a template's statement.
    PAUSE = b"u"
    #: Whatever lies between two blocks of prose.
    BREAK = b"b"


_RUNS = re.compile(b"|".join(role + b"+" for role in Role))
_ROLES = {role[0]: role for role in Role}
_INLINE = b"".join(role for role in Role if role is not Role.BREAK)
_COVERS = {role: bytes.maketrans(_INLINE, role * len(_INLINE)) for role in Role}


class Region(NamedTuple):
    """An element that may hold many blocks, such as <pre>, and markup that opens it.

    If it is never closed, it ends one character after the source does.
    """

    start: int
    end: int
    opener: str


class Heading(NamedTuple):
    """A heading whose anchor is made from its words."""

    start: int
    end: int
    title: str


@dataclass
class Layout:
    """`roles` has a byte for each character of `source`."""

    source: str
    roles: bytearray
    #: What the markup calls quoted.
    quotations: list[Span] = field(default_factory=list)
    #: What no edit may touch, although it is prose.
    kept: list[Span] = field(default_factory=list)
    comments: list[Span] = field(default_factory=list)
    #: Markup that a stream must not be cut inside, such as a link.
    unsplittable: list[Span] = field(default_factory=list)
    headings: list[Heading] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    #: Where a tag starts, since two in a row make one run of their role.
    tag_starts: set[int] = field(default_factory=set)

    @classmethod
    def filled(cls, source: str, role: Role) -> "Layout":
        """A layout in which every character has this role."""
        return cls(source, bytearray(role * len(source)))

    def role(self, at: int) -> Role:
        """The role of one character."""
        return _ROLES[self.roles[at]]

    def mark(self, start: int, end: int, role: Role) -> None:
        """Give a stretch this role."""
        self.roles[start:end] = role * (end - start)

    def cover(self, start: int, end: int, role: Role) -> None:
        """The same, but keep the breaks between blocks."""
        self.roles[start:end] = self.roles[start:end].translate(_COVERS[role])
        if role in (Role.OPENING, Role.CLOSING):
            self.tag_starts.add(start)

    def openers(self, at: int) -> str:
        """Markup that opens the regions around this offset."""
        around = (region for region in self.regions if region.start < at < region.end)
        return "".join(region.opener for region in sorted(around))

    def runs(self, start: int = 0) -> Iterator[tuple[int, int, Role]]:
        """The stretches of one role from `start` on. Each tag is one of its own."""
        for run in _RUNS.finditer(self.roles, start):
            first, end = run.span()
            role = self.role(first)
            if role in (Role.OPENING, Role.CLOSING):
                for at in range(first + 1, end):
                    if at in self.tag_starts:
                        yield first, at, role
                        first = at
            yield first, end, role


def line_starts(source: str) -> list[int]:
    """The offset of each line. A source that ends a line has an empty last one."""
    return [0, *(match.end() for match in re.finditer(LINE_END, source))]
