"""What a language tells the editor about a change that it has in mind."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import NamedTuple


class Piece(NamedTuple):
    """Part of a mended group: the passage's `text[start:end]`, or `text` in its place.

    A piece with no length inserts its text.
    """

    start: int
    end: int
    text: str | None = None


@dataclass(frozen=True, kw_only=True)
class Proposal:
    """A new `order` for a group, and the language's own `log_odds` for it.

    The editor adds the backend's log-odds for that order, times `backend_weight`. The
    sum gives the edit's confidence.
    """

    order: tuple[int, ...]
    log_odds: float
    #: At 0 the backend is not heard at all.
    backend_weight: float = 1.0
    #: There is no edit if the backend's log-odds are below this.
    veto: float = 0.0
    #: Whether the edit is safe once it reaches `min_confidence`.
    safe: bool = True
    #: So many log-odds below `min_confidence`, it is still suggested.
    leeway: float = 0.0
    #: A sentence for the writer. Without one, the backend's reason is given.
    reason: str = ""
    #: Spans of wordings that the change undoes. If one of them stood earlier in the
    #: document and was left alone, it is the author's term, and there is no safe edit.
    breaks: Collection[tuple[int, int]] = ()
    #: Used instead of `Language.mend`, as for a comma that leaves the order as it is.
    pieces: Sequence[Piece] | None = None
    #: Whether a quotation may move, if it lies whole inside one piece.
    moves_quotations: bool = False
