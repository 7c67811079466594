"""Makes paragraphs of bounded length from plain text, however its lines are broken."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import groupby, islice, pairwise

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


def tidy(text: str) -> str:
    """Composed accents and plain spaces, whichever program saved the text."""
    return (
        unicodedata.normalize("NFC", text).replace("\xa0", " ").replace("\u202f", " ")
    )


def paragraphs(pieces: Iterable[str]) -> Iterator[str]:
    """`pieces` are lines with their line ends, or parts of such lines."""
    for filled, block in groupby(
        (tidy(line).rstrip() for line in _lines(pieces)), key=bool
    ):
        while filled and (window := list(islice(block, _WINDOW))):
            # A window ends with a sentence where it can, so that no phrase is cut in
            # two.
            while (
                len(window) < 2 * _WINDOW
                and not _FINAL_STOP.search(window[-1])
                and (line := next(block, ""))
            ):
                window.append(line)
            for paragraph in _unwrapped(window):
                yield from _lines([paragraph])


def _lines(pieces: Iterable[str]) -> Iterator[str]:
    """Whole lines, but that a huge one is cut after a sentence, or failing that after a
    word."""
    line = ""
    for piece in pieces:
        line += piece
        start = 0
        while len(line) - start > MAX_PARAGRAPH:
            end = start + MAX_PARAGRAPH
            breaks = list(_STOP.finditer(line, start, end)) or list(
                _SPACE.finditer(line, start, end)
            )
            cut = breaks[-1].end() if breaks else end
            yield line[start:cut]
            start = cut
        line = line[start:]
        if line.endswith("\n"):
            yield line
            line = ""
    if line:
        yield line


def _unwrapped(lines: list[str]) -> list[str]:
    """Join the lines that were broken for want of room.

    A list of captions or product names stays a line each.
    """
    stripped = [line.lstrip() for line in lines]
    if (
        len(lines) == 1
        or max(map(len, lines)) >= _WIDTHS.stop
        or not any(map(_STOP.search, lines))
    ):
        return stripped
    width = max(map(_columns, lines))
    broken = {
        at: _columns(lines[at]) + _next_word(following) >= _FULL * width
        and following != line
        for at, (line, following) in enumerate(pairwise(stripped))
        if not _FINAL_STOP.search(line)
    }
    if width not in _WIDTHS or 3 * sum(broken.values()) < 2 * len(broken):
        return stripped
    joined = stripped[:1]
    for at, line in enumerate(stripped[1:]):
        if broken.get(at):
            last = joined[-1][-1]
            hyphenated = last == "-" and joined[-1][-2:-1].isalnum()
            joined[-1] += (
                line
                if hyphenated or _unspaced(last) or _unspaced(line[0])
                else f" {line}"
            )
        else:
            joined.append(line)
    return joined


def _wide(character: str) -> bool:
    return unicodedata.east_asian_width(character) in ("W", "F")


def _unspaced(character: str) -> bool:
    """Of a script that is wrapped anywhere, and has no spaces to restore."""
    return _wide(character) and not unicodedata.name(character, "").startswith("HANGUL")


def _columns(line: str) -> int:
    return len(line) if line.isascii() else len(line) + sum(map(_wide, line))


def _next_word(line: str) -> int:
    return 2 if _unspaced(line[0]) else 1 + len(line.split(maxsplit=1)[0])
