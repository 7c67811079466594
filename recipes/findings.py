"""What the two languages' recipes for thresholds share."""

from collections.abc import Sequence
from typing import NamedTuple

from realizer_order.kit.reader import Finding
from realizer_order.plugin import Piece


class Found(NamedTuple):
    """A finding with the backend's cue, its sentence, and what that would become."""

    finding: Finding
    text: str
    result: str


def with_pieces(text: str, pieces: Sequence[Piece] | None) -> str:
    """The text with the pieces in place of the stretch that they cover."""
    if not pieces:
        return text
    start, end = min(each.start for each in pieces), max(each.end for each in pieces)
    written = (text[a:b] if new is None else new for a, b, new in pieces)
    return text[:start] + "".join(written) + text[end:]
