"""Puts mended groups, nested ones too, into a passage, and tracks where each character
came from."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from realizer_order.language import Piece
from realizer_order.ordering.engine import ScoredRequest
from realizer_order.text.verdicts import Verdict


class GroupEdit(NamedTuple):
    """The `pieces` replace the passage's text from `start` to `end`."""

    pieces: Sequence[Piece]
    verdict: Verdict
    scored: ScoredRequest
    start: int
    end: int

    @classmethod
    def of(
        cls, pieces: Sequence[Piece], verdict: Verdict, scored: ScoredRequest
    ) -> "GroupEdit":
        """The edit of the whole stretch that the pieces span."""
        start = min(piece.start for piece in pieces)
        end = max(piece.end for piece in pieces)
        return cls(pieces, verdict, scored, start, end)

    def overlaps(self, other: "GroupEdit") -> bool:
        """An insertion also overlaps an edit that it touches."""
        if self.start == self.end or other.start == other.end:
            return self.start <= other.end and other.start <= self.end
        return self.start < other.end and other.start < self.end

    def carries(self, inner: "GroupEdit") -> bool:
        """Whether another edit lies inside a piece that this one moves whole."""
        # An insertion at a piece's edge would belong to its neighbour as well.
        margin = inner.start == inner.end
        return any(
            piece.start + margin <= inner.start and inner.end + margin <= piece.end
            for piece in self.pieces
            if piece.text is None and piece.end - piece.start < self.end - self.start
        )


class Spliced(NamedTuple):
    """`text[k]` came from the passage's offset `origins[k]`, or was inserted if that is
    -1. `made` holds the edits that went into it."""

    text: str
    origins: list[int]
    made: list[GroupEdit]


def compatible(edits: Iterable[GroupEdit]) -> list[GroupEdit]:
    """Of edits that conflict, the surest. One that another carries is no conflict."""
    chosen: list[GroupEdit] = []
    for edit in sorted(edits, key=lambda edit: -edit.verdict.confidence):
        rivals = (other for other in chosen if edit.overlaps(other))
        if all(edit.carries(rival) or rival.carries(edit) for rival in rivals):
            chosen.append(edit)
    return chosen


def outermost(edits: Sequence[GroupEdit], start: int, end: int) -> list[GroupEdit]:
    """The edits within a stretch that lie inside no other, from left to right."""
    chosen = []
    for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
        if start <= edit.start and edit.end <= end:
            chosen.append(edit)
            start = edit.end
    return chosen


def splice(text: str, edits: Sequence[GroupEdit], start: int, end: int) -> Spliced:
    """`text[start:end]` with the edits that lie within it, which must be compatible."""
    parts = []
    for edit in outermost(edits, start, end):
        parts.append(_copy(text, start, edit.start))
        parts.append(Spliced("", [], [edit]))
        inner = [other for other in edits if edit.carries(other)]
        for piece in edit.pieces:
            if piece.text is None:
                parts.append(splice(text, inner, piece.start, piece.end))
            else:
                parts.append(_replace(piece, piece.text))
        start = edit.end
    parts.append(_copy(text, start, end))
    return Spliced(
        "".join(part.text for part in parts),
        [origin for part in parts for origin in part.origins],
        [edit for part in parts for edit in part.made],
    )


def _copy(text: str, start: int, end: int) -> Spliced:
    return Spliced(text[start:end], list(range(start, end)), [])


def _replace(piece: Piece, text: str) -> Spliced:
    if piece.start == piece.end:
        return Spliced(text, [-1] * len(text), [])
    origins = [min(piece.start + k, piece.end - 1) for k in range(len(text))]
    return Spliced(text, origins, [])
