"""Writes modifiers in a new order, with the commas and spaces that a writer would put.

What stands between two of them is a gap: commas, spaces, a line break, or nothing. A
line break stays where it is.
"""

import re
from collections.abc import Sequence

from realizer_order.plugin import Piece
from realizer_order_ja.text.modifiers import Modifier

_GAP = re.compile(r"[\s、，,､]*")
_SPACED_LATIN = re.compile("[A-Za-z][!-~]{0,20} [ぁ-ヿ一-鿿]|[ぁ-ヿ一-鿿] [A-Za-z]")
_SPACED_FIGURE = re.compile("[0-9] [ぁ-ヿ一-鿿]|[ぁ-ヿ一-鿿] [0-9]")


def rearranged(
    text: str, modifiers: Sequence[Modifier], order: Sequence[int]
) -> list[Piece]:
    """The pieces that replace the stretch of `text` in which the order changes."""
    moved = [slot for slot, index in enumerate(order) if slot != index]
    gaps = _gaps(text, modifiers, order)
    first = modifiers[moved[0]]
    before = Piece(first.start - text.endswith(" ", 0, first.start), first.start)
    left = text[before.start - 1 : before.start]

    pieces = []
    # Only a space that set a Latin word off can come or go in front of the stretch.
    is_open = left.isalpha() and (
        before.start == before.end or _is_spaced(text, before)
    )
    if is_open:
        pieces += _joint(text, before, left, text[modifiers[order[moved[0]]].start])
    for slot in range(moved[0], moved[-1] + 1):
        modifier = modifiers[order[slot]]
        own = _gap_after(text, modifiers[slot])
        following = modifiers[order[slot + 1]].start if slot < moved[-1] else own.end
        pieces.append(Piece(modifier.start, modifier.end))
        right = text[following : following + 1]
        pieces += _joint(text, gaps[slot], text[modifier.end - 1], right)
    return _trimmed(pieces, first.start, modifiers[moved[-1]].end)


def with_comma(text: str, modifier: Modifier) -> list[Piece]:
    """The pieces that put the sentence's own kind of 読点 after a modifier."""
    comma = "，" if "，" in text or text.endswith("．") else "、"
    has_space = text.startswith(" ", modifier.end)
    return [
        Piece(modifier.start, modifier.end),
        Piece(modifier.end, modifier.end + has_space, comma),
    ]


def _gaps(
    text: str, modifiers: Sequence[Modifier], order: Sequence[int]
) -> list[Piece]:
    """The gap after each place. A phrase's comma goes with it, unless that would part
    it from the head."""
    own = [_gap_after(text, modifier) for modifier in modifiers]
    gaps = list(own)
    for slot, index in enumerate(order[:-1]):
        if (
            modifiers[index].last.gap.strip()
            and "\n" not in text[slice(*own[index][:2])]
        ):
            held = gaps.index(own[index])
            gaps[held], gaps[slot] = gaps[slot], gaps[held]
    return gaps


def _gap_after(text: str, modifier: Modifier) -> Piece:
    found = _GAP.match(text, modifier.end)
    return Piece(modifier.end, found.end() if found else modifier.end)


def _joint(text: str, gap: Piece, left: str, right: str) -> list[Piece]:
    """The gap as it should be between these two characters."""
    is_empty = gap.start == gap.end
    if not (is_empty or _is_spaced(text, gap)):
        return [gap]
    if _wants_space(text, left) or _wants_space(text, right):
        return [Piece(gap.start, gap.end, " " if is_empty else None)]
    return [] if is_empty else [Piece(gap.start, gap.end, "")]


def _is_spaced(text: str, gap: Piece) -> bool:
    """Whether the gap is one space, which is there for a Latin word or a figure."""
    neighbours = text[gap.start - 1], text[gap.end : gap.end + 1]
    return text[gap.start : gap.end] == " " and any(map(str.isascii, neighbours))


def _wants_space(text: str, character: str) -> bool:
    """Whether the sentence sets such a character off from Japanese."""
    habit = _SPACED_FIGURE if character.isdigit() else _SPACED_LATIN
    return character.isascii() and character.isalnum() and bool(habit.search(text))


def _trimmed(pieces: list[Piece], start: int, end: int) -> list[Piece]:
    """Without the gaps at either end that stay as they were."""
    if pieces[0].text is None and pieces[0].end == start:
        pieces = pieces[1:]
    stays = pieces[-1].text is None and pieces[-1].start == end
    return pieces[:-1] if stays else pieces
