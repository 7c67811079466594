"""Unified diffs that `patch -p0` applies."""

import difflib
import io
import os
import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

_CONTEXT_LINES = 3
_NO_LINE_END = b"\n\\ No newline at end of file\n"
_NEEDS_ESCAPE = re.compile(rb'["\\\x00-\x1f]')


def unified_diff(name: str, old: bytes, new: bytes) -> bytes:
    """The diff of one file, or nothing if it stays the same.

    `patch` knows no encodings: the lines are the file's own bytes, and the name is
    spelled as the file system spells it.
    """
    if old == new:
        return b""
    label = _label(name)
    hunks = _hunks(io.BytesIO(old).readlines(), io.BytesIO(new).readlines())
    lines = (line if line.endswith(b"\n") else line + _NO_LINE_END for line in hunks)
    return b"".join([b"--- %s\n" % label, b"+++ %s\n" % label, *lines])


def _label(name: str) -> bytes:
    """The file's name, as `patch` and `git apply` read it."""
    # patch refuses symbolic links, absolute paths and "..".
    target, here = Path(os.path.realpath(name)), Path.cwd()
    if target.is_relative_to(here):
        name = target.relative_to(here).as_posix()
    label = os.fsencode(name)
    if _NEEDS_ESCAPE.search(label) or label != label.strip():
        return b'"%s"' % _NEEDS_ESCAPE.sub(lambda c: b"\\%03o" % ord(c[0]), label)
    # A name ends at its first space, unless a tab follows it.
    return label + b"\t" if b" " in label else label


def _hunks(old: list[bytes], new: list[bytes]) -> Iterator[bytes]:
    """Edits nearly always keep the number of lines, so lines are compared by position.

    difflib's search takes quadratic time.
    """
    if len(old) != len(new):
        diff = difflib.diff_bytes(difflib.unified_diff, old, new)
        yield from islice(diff, 2, None)  # The first two lines are the file's names.
        return
    hunks: list[range] = []
    for at in (at for at, line in enumerate(old) if line != new[at]):
        start = max(at - _CONTEXT_LINES, 0)
        if hunks and hunks[-1].stop >= start:
            start = hunks.pop().start
        hunks.append(range(start, min(at + _CONTEXT_LINES + 1, len(old))))
    for hunk in hunks:
        place = b"%d,%d" % (hunk.start + 1, len(hunk))
        yield b"@@ -%s +%s @@\n" % (place, place)
        for at in hunk:
            is_same = old[at] == new[at]
            yield from [b" " + old[at]] if is_same else [b"-" + old[at], b"+" + new[at]]
