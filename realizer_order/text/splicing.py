"""Makes an edit from pieces, nests edits, and applies them to a text."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from realizer_order.language import Piece
from realizer_order.results import Edit


def from_pieces(text: str, pieces: Sequence[Piece], source: str) -> Edit:
    """The edit of the whole stretch that the pieces span. It is not yet weighed."""
    after, origins = "", list[int]()
    for start, end, new in pieces:
        new = text[start:end] if new is None else new
        after += new
        last = end - 1 if start < end else -1
        origins += (min(start + at, last) for at in range(len(new)))
    start, end = min(p.start for p in pieces), max(p.end for p in pieces)
    return Edit(start, end, text[start:end], after, 0.0, source, origins=tuple(origins))


def overlap(one: Edit, other: Edit) -> bool:
    """An insertion also overlaps an edit that it touches."""
    if one.start == one.end or other.start == other.end:
        return one.start <= other.end and other.start <= one.end
    return one.start < other.end and other.start < one.end


def compatible(edits: Iterable[Edit]) -> list[Edit]:
    """Of edits that conflict, the surest. One inside a stretch that another moves whole
    is no conflict."""
    chosen: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: -edit.confidence):
        rivals = (other for other in chosen if overlap(edit, other))
        if all(_nested(edit, rival) or _nested(rival, edit) for rival in rivals):
            chosen.append(edit)
    return chosen


def merged(edits: Iterable[Edit]) -> list[Edit]:
    """Compatible edits from left to right, each with those inside it made too."""
    outermost: list[Edit] = []
    for edit in sorted(edits, key=lambda edit: (edit.start, -edit.end)):
        if not outermost or outermost[-1].end <= edit.start:
            outermost.append(edit)
        elif both := _nested(outermost[-1], edit):
            outermost[-1] = both
    return outermost


def apply_edits(text: str, edits: Iterable[Edit]) -> str:
    """The text after edits that go from left to right."""
    parts: list[str] = []
    done = 0
    for edit in edits:
        parts += text[done : edit.start], edit.after
        done = edit.end
    return "".join([*parts, text[done:]])


def origins_after(length: int, edits: Sequence[Edit]) -> list[int]:
    """The old offset of each character of a text that has had these edits, or -1."""
    origins = list(range(length))
    for edit in reversed(edits):
        origins[edit.start : edit.end] = edit.origins
    return origins


def _nested(outer: Edit, inner: Edit) -> Edit | None:
    """Both as one edit, or None unless `outer` moves the place of `inner` whole."""
    # An insertion needs the characters on both sides of it to stay together.
    margin = inner.start == inner.end
    start, end = inner.start - margin, inner.end + margin
    if start not in outer.origins or end - start >= outer.end - outer.start:
        return None
    at = outer.origins.index(start)
    moved = slice(at, at + end - start)
    old = outer.before[start - outer.start : end - outer.start]
    if (outer.origins[moved], outer.after[moved]) != (tuple(range(start, end)), old):
        return None
    left, right = moved.start + margin, moved.stop - margin
    reasons = outer.reason, inner.reason
    return replace(
        outer,
        after=outer.after[:left] + inner.after + outer.after[right:],
        origins=outer.origins[:left] + inner.origins + outer.origins[right:],
        confidence=min(outer.confidence, inner.confidence),
        reason=outer.reason if inner.reason in outer.reason else " ".join(reasons),
    )
