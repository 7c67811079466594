"""The prose of a marked-up source as a reader sees it, and its edits carried back to
the source."""

import html
import re
from bisect import bisect_right
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from realizer_order.contracts.results import Edit
from realizer_order.text.editor import AlignedEdit, EditOptions, Editor
from realizer_order.text.markup.layout import Layout, Role
from realizer_order.text.protection import Protection

_FIRST_CHARACTER = re.compile(r"\s*\S")


class _Stretch(NamedTuple):
    """`source[start:end]` stands unchanged in the prose at `at`.

    No word may move from one stretch to another.
    """

    at: int
    start: int
    end: int


@dataclass(frozen=True)
class _Prose:
    text: str
    stretches: list[_Stretch]
    protected: list[tuple[int, int]]


def edits(
    editor: Editor,
    layout: Layout,
    options: EditOptions,
    protected: list[tuple[int, int]],
) -> list[Edit]:
    """Edits of the source.

    One may span inline markup, which then stays around the same words.
    """
    prose = _read(layout)
    guarded = Protection(protected if options.quotes else protected + layout.quotations)
    rewrites = editor.find(prose.text, options, protected=prose.protected)
    carried = (_carry(rewrite, prose.stretches, layout.source) for rewrite in rewrites)
    return [
        edit for edit in carried if edit and not guarded.touches(edit.start, edit.end)
    ]


def _read(layout: Layout) -> _Prose:
    source = layout.source
    parts: list[str] = []
    stretches: list[_Stretch] = []
    protected: list[tuple[int, int]] = []
    length = 0
    # Whether the next word follows something unknown, which may be its article or its
    # own first half.
    anchored = False
    for start, end, role in layout.runs():
        last = parts[-1][-1] if parts else " "
        if role is Role.PROSE:
            text = source[start:end]
            first = _FIRST_CHARACTER.match(text) if anchored else None
            cut = first.end() if first else 0
            cuts = ((0, cut), (cut, len(text)))
            stretches += [
                _Stretch(length + a, start + a, start + b) for a, b in cuts if a < b
            ]
            anchored = anchored and not first
        else:
            text = _stand_in(role, source[start:end], last, source[end : end + 1])
            if text:
                glued = text[0] == " " and not last.isspace()
                protected.append((length - glued, length + len(text)))
                anchored = role not in (Role.BREAK, Role.CHARACTER)
        if text:
            parts.append(text)
            length += len(text)
    return _Prose("".join(parts), stretches, protected)


def _stand_in(role: Role, markup: str, last: str, following: str) -> str:
    """What is read in place of markup.

    Spaces keep it from joining two words, as in <b>Oak</b><i>a table.
    """
    if role is Role.CHARACTER:
        return html.unescape(markup.replace("\\", "")) or "\\"
    if role is Role.SILENT:
        return " " if _spaced(following) and not last.isspace() else ""
    if role is Role.OBJECT:
        return " " * _spaced(last) + "X" + " " * _spaced(following)
    if role is Role.PAUSE:
        # Not a blank line, which would end an open quotation.
        return " " if {last, following} & {"\r", "\n"} else "\n"
    return "\n\n"


def _spaced(character: str) -> bool:
    """Whether it is a letter of a script that puts spaces between words, for which
    having case will do."""
    return character.lower() != character.upper()


def _carry(rewrite: AlignedEdit, stretches: list[_Stretch], source: str) -> Edit | None:
    edit = rewrite.edit

    def holding(at: int) -> int:
        return bisect_right(stretches, at, key=lambda stretch: stretch.at) - 1

    first, last = holding(edit.start), holding(edit.end - 1)
    homes = [first]
    for origin in rewrite.origins:
        homes.append(homes[-1] if origin < 0 else holding(origin))
    shares = [
        (home, "".join(character for _, character in share))
        for home, share in groupby(
            zip(homes[1:], edit.after, strict=True), key=lambda pair: pair[0]
        )
    ]
    if [home for home, _ in shares] != list(range(first, last + 1)):
        return None
    after = "".join(
        share
        + (
            source[stretches[home].end : stretches[home + 1].start]
            if home < last
            else ""
        )
        for home, share in shares
    )
    start = edit.start - stretches[first].at + stretches[first].start
    end = edit.end - stretches[last].at + stretches[last].start
    return replace(edit, start=start, end=end, before=source[start:end], after=after)
