"""Makes paragraphs of bounded length from plain text, however its lines are broken."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby, islice, pairwise

from realizer_order.io.decoding import split_lines, tidy

MAX_PARAGRAPH = 10_000

# Wrapping is judged on this many lines at a time, and only at these widths in columns.
_WINDOW = 200
_WIDTHS = range(30, 133)
# Editors that balance their lines leave some of them this much shorter than the widest.
_FULL = 0.85
_CLOSERS = r"[\"'”’»)\]」』）*_]*"
_STOP = re.compile(rf"(?:[.!?…]{_CLOSERS}(?:\s|$)|[。．！？]{_CLOSERS})")
_FINAL_STOP = re.compile(rf"[.!?…。．！？]{_CLOSERS}$")
_SPACE = re.compile(r"\s")


def text_paragraphs(texts: Iterable[str]) -> Iterator[str]:
    """The paragraphs of each of these texts."""
    for text in texts:
        yield from paragraphs(split_lines(text))


def paragraphs(pieces: Iterable[str]) -> Iterator[str]:
    """`pieces` are lines with their line ends, or parts of such lines."""
    lines = (tidy(line).rstrip() for line in _lines(pieces))
    for is_filled, block in groupby(lines, key=bool):
        while is_filled and (window := _next_window(block)):
            for paragraph in _unwrapped(window):
                yield from _lines([paragraph])


def _next_window(block: Iterator[str]) -> list[str]:
    """It runs on to the end of a sentence, so that no phrase is cut in two."""
    window = list(islice(block, _WINDOW))
    while window and len(window) < 2 * _WINDOW and not _FINAL_STOP.search(window[-1]):
        if (line := next(block, None)) is None:
            break
        window.append(line)
    return window


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    """Whole lines. A huge one is cut after a sentence, or else after a word."""
    line = ""
    for piece in pieces:
        line += piece
        start = 0
        while len(line) - start > MAX_PARAGRAPH:
            end = start + MAX_PARAGRAPH
            breaks = list(_STOP.finditer(line, start, end))
            breaks = breaks or list(_SPACE.finditer(line, start, end))
            cut = breaks[-1].end() if breaks else end
            yield line[start:cut]
            start = cut
        line = line[start:]
        if line.endswith(("\n", "\r")):
            yield line
            line = ""
    if line:
        yield line


def _unwrapped(lines: list[str]) -> list[str]:
    """Join the lines that were broken for want of room.

    A list of captions or product names stays a line each.
    """
    stripped = [line.lstrip() for line in lines]
    too_long = max(map(len, lines)) >= _WIDTHS.stop
    if len(lines) == 1 or too_long or not any(map(_STOP.search, lines)):
        return stripped
    width = max(map(_columns, lines))
    # For each line that ends inside a sentence, whether it ran out of room.
    broken = {}
    for at, (line, following) in enumerate(pairwise(stripped)):
        if not _FINAL_STOP.search(line):
            is_full = _columns(lines[at]) + _next_word(following) >= _FULL * width
            broken[at] = is_full and following != line
    two_thirds_broken = 3 * sum(broken.values()) >= 2 * len(broken)
    if width not in _WIDTHS or not two_thirds_broken:
        return stripped
    joined = stripped[:1]
    for at, line in enumerate(stripped[1:]):
        if broken.get(at):
            joined[-1] += _lost_space(joined[-1], line) + line
        else:
            joined.append(line)
    return joined


def _lost_space(before: str, after: str) -> str:
    """What the break between these lines took the place of."""
    hyphenated = before.endswith("-") and before[-2:-1].isalnum()
    return "" if hyphenated or _unspaced(before[-1]) or _unspaced(after[0]) else " "


def _wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")


def _unspaced(character: str) -> bool:
    """Of a script that is wrapped anywhere, and has no spaces to restore."""
    return _wide(character) and not unicodedata.name(character, "").startswith("HANGUL")


def _columns(line: str) -> int:
    return len(line) if line.isascii() else len(line) + sum(map(_wide, line))


def _next_word(line: str) -> int:
    """The columns that this line's first word would take on the line above."""
    return 2 if _unspaced(line[0]) else 1 + len(line.split(maxsplit=1)[0])
