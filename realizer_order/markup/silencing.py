"""Comments that keep a line or a region as it is."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from realizer_order.markup.layout import LINE_END, Span

DIRECTIVE = re.compile(r"realizer-order:[ \t]*(off|on|ignore-next-line)(?!-?\w)")
#: From a comment's end: the rest of its line, and the next line that is not blank.
NEXT_LINE = re.compile(rf"[^\r\n]*+(?:{LINE_END}\s*+)?([^\r\n]*+)")


class Silence(NamedTuple):
    """Spans of a source. A region that is never closed ends one character after it."""

    regions: list[Span]
    lines: list[Span]
    #: From each ignore-next-line comment to just past the line that it silences.
    reaches: list[Span]

    @property
    def spans(self) -> list[Span]:
        """All that is silenced."""
        return self.regions + self.lines

    def is_off_at(self, offset: int) -> bool:
        """Whether a region goes on past this offset."""
        return any(start < offset < end for start, end in self.regions)


def find_silence(
    source: str,
    comments: Iterable[Span],
    *,
    is_off: bool = False,
    next_line: re.Pattern[str] = NEXT_LINE,
) -> Silence:
    """What the comments silence. `is_off` says that a region is open at the start."""
    silence = Silence([], [], [])
    off_since = 0 if is_off else None
    for start, end in sorted(comments):
        for command in DIRECTIVE.findall(source, start, end):
            if command == "off" and off_since is None:
                off_since = start
            elif command == "on" and off_since is not None:
                silence.regions.append((off_since, end))
                off_since = None
            elif command == "ignore-next-line":
                # Many comments on one line all mean the same next line.
                if silence.lines and end <= silence.lines[-1][0]:
                    continue
                line = next_line.match(source, end)
                assert line
                silence.lines.append(line.span(1))
                silence.reaches.append((start, line.end() + 1))
    if off_since is not None:
        silence.regions.append((off_since, len(source) + 1))
    return silence
