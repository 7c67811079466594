"""What each character of a marked-up source is to a reader."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum


class Role(bytes, Enum):
    PROSE = b"p"
    #: Markup that a sentence runs through, such as <b>.
    SILENT = b"s"
    #: An entity, or an escaped character.
    CHARACTER = b"c"
    #: Something that stands in a sentence as a word does: code, a URL, an image, a
    #: placeholder.
    OBJECT = b"o"
    #: A break that a sentence may or may not run through: <br>, or a template's {% if
    #: %}.
    PAUSE = b"u"
    #: Whatever lies between two blocks of prose.
    BREAK = b"b"


_RUNS = re.compile(b"|".join(role + b"+" for role in Role))


@dataclass(frozen=True)
class Layout:
    """`roles` has a byte for each character of `source`.

    `quotations` are the spans that the markup calls quoted.
    """

    source: str
    roles: bytearray
    quotations: list[tuple[int, int]] = field(default_factory=list)

    @classmethod
    def filled(cls, source: str, role: Role) -> "Layout":
        return cls(source, bytearray(role * len(source)))

    def mark(self, start: int, end: int, role: Role) -> None:
        self.roles[start:end] = role * (end - start)

    def mark_prose(self, start: int, end: int, role: Role) -> None:
        """Mark only what has counted as prose so far."""
        self.roles[start:end] = self.roles[start:end].replace(Role.PROSE, role)

    def runs(self) -> Iterator[tuple[int, int, Role]]:
        return (
            (run.start(), run.end(), Role(bytes(run[0][:1])))
            for run in _RUNS.finditer(self.roles)
        )
