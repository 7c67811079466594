"""Puts mended groups, nested ones too, into a passage, and tracks where each character
came from."""

from collections.abc import Sequence
from typing import NamedTuple

from realizer_order.contracts.language import Piece
from realizer_order.ordering.engine import Change


class GroupEdit(NamedTuple):
    pieces: Sequence[Piece]
    change: Change
    start: int
    end: int

    @classmethod
    def of(cls, pieces: Sequence[Piece], change: Change) -> "GroupEdit":
        return cls(
            pieces,
            change,
            min(piece.start for piece in pieces),
            max(piece.end for piece in pieces),
        )


class Spliced(NamedTuple):
    """`text[k]` came from the passage's offset `origins[k]`, or was inserted if that is
    -1."""

    text: str
    origins: list[int]
    changes: list[Change]


def outermost(mends: Sequence[GroupEdit], start: int, end: int) -> list[GroupEdit]:
    """The mends within a stretch that overlap no earlier or larger one, from left to
    right."""
    chosen = []
    for mend in sorted(mends, key=lambda mend: (mend.start, -mend.end)):
        if start <= mend.start and mend.end <= end:
            chosen.append(mend)
            start = mend.end
    return chosen


def splice(text: str, mends: Sequence[GroupEdit], start: int, end: int) -> Spliced:
    """`text[start:end]` with the mends that lie within it."""
    parts = []
    for mend in outermost(mends, start, end):
        parts.append(_copy(text, start, mend.start))
        inner = [
            other
            for other in mends
            if other is not mend and mend.start <= other.start and other.end <= mend.end
        ]
        parts.append(Spliced("", [], [mend.change]))
        parts += [
            splice(text, inner, *piece[:2]) if piece.text is None else _replace(piece)
            for piece in mend.pieces
        ]
        start = mend.end
    parts.append(_copy(text, start, end))
    return Spliced(
        "".join(part.text for part in parts),
        [origin for part in parts for origin in part.origins],
        [change for part in parts for change in part.changes],
    )


def _copy(text: str, start: int, end: int) -> Spliced:
    return Spliced(text[start:end], list(range(start, end)), [])


def _replace(piece: Piece) -> Spliced:
    text = piece.text or ""
    inserted = piece.start == piece.end
    return Spliced(
        text,
        [
            -1 if inserted else min(piece.start + k, piece.end - 1)
            for k in range(len(text))
        ],
        [],
    )
