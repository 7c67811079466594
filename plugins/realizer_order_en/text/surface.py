"""Writes a group in a new order, and mends the article and the capitals."""

from collections.abc import Sequence

from realizer_order.plugin import Group, Passage, Piece
from realizer_order_en.article import indefinite
from realizer_order_en.text.groups import Frame


def mend(
    passage: Passage, group: Group, indices: Sequence[int], plain: Sequence[Piece]
) -> list[Piece]:
    """`plain` holds the units and the gaps between them by turns.

    Units that stay put at either end are left out.
    """
    frame: Frame = group.notes
    text, pieces = passage.text, list(plain)
    moved = [slot for slot, index in enumerate(indices) if slot != index]
    if moved[0] == 0 and frame.opens:
        pieces[0] = _with_initial(
            text, pieces[0], group.request.modifiers[indices[0]][0].upper()
        )
        old = 2 * indices.index(0)
        pieces[old] = _with_initial(text, pieces[old], group.request.modifiers[0][0])
    pieces = pieces[2 * moved[0] : 2 * moved[-1] + 1]
    if moved[0] == 0 and frame.article:
        start, end = frame.article.start, frame.article.end
        article = indefinite(
            text[start:end],
            " ".join(text[slice(*group.spans[index])] for index in indices),
        )
        if article != text[start:end]:
            pieces[:0] = [Piece(start, end, article), Piece(end, group.spans[0][0])]
    return pieces


def _with_initial(text: str, piece: Piece, initial: str) -> Piece:
    """A few letters have a capital of two ("ß"); they stay as they are."""
    return (
        piece._replace(text=initial + text[piece.start + 1 : piece.end])
        if len(initial) == 1
        else piece
    )
