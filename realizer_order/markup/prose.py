"""The prose of a source as a reader sees it, with what may not be edited in it."""

import html
import re
from collections.abc import Iterable

from realizer_order.markup.layout import Layout, Role, Span
from realizer_order.markup.placeholders import is_variable
from realizer_order.markup.spans import Protection, is_wide
from realizer_order.markup.view import View
from realizer_order.results import Edit

_FIRST_CHARACTER = re.compile(r"\s*\S")
_NEXT_CHARACTER = re.compile(r" ?(.?)", re.DOTALL)
#: In a script without spaces, a label runs into its sentence: **注意**設定を. Any other
#: marked words would be followed by their particle.
_NO_PARTICLE = re.compile("[ァ-ヺ一-鿿]|[おごこそあ]")
#: At the start of a line, these would open a list, a heading or a table.
_BLOCK_MARK = re.compile(r"[\r\n][ \t>]*(?:[-+*#=|:]|\d+[.)])")
#: What reads as itself, as far as an edit is concerned.
_TEXT = (Role.PROSE, Role.CHARACTER, Role.WRAP, Role.TIE)


class Prose:
    """The layout's source from `start` on, without its markup.

    `guarded` holds spans of the source that no edit may touch. `wrap` is what the end
    of a wrapped line reads as.
    """

    def __init__(
        self, layout: Layout, guarded: Iterable[Span], start: int = 0, wrap: str = " "
    ) -> None:
        self.layout, self.start, self.view = layout, start, View(layout.source)
        #: Spans of `text` that no edit may touch.
        self.protected: list[Span] = []
        self._wrap, self._wraps = wrap, Role.WRAP.value in layout.roles
        self._last = " "
        # Whether the next word follows something unknown, which may be its article.
        self._anchored = False
        # Where the markup that opens the line began, which may be a label.
        self._label: int | None = None
        for run in layout.runs(start):
            self._add(*run)
        self.text = self.view.read()
        spans = [*guarded, *layout.kept]
        self._guarded = Protection(spans)
        position = self.view.position
        self.protected += [(position(start), position(end)) for start, end in spans]

    def carry(self, edit: Edit) -> Edit | None:
        """An edit of `text` as one of the source, or None if that cannot be made."""
        carried = self.view.carry(edit)
        if not carried or self._guarded.touches(carried.start, carried.end):
            return None
        # A word that moves to the start of a wrapped line must not become markup.
        marks = len(_BLOCK_MARK.findall(carried.after))
        if self._wraps and marks > len(_BLOCK_MARK.findall(carried.before)):
            return None
        # A wrap before a Latin word reads as a space, which an edit may drop.
        before, after = carried.before, carried.after
        return None if after.count("\n") < before.count("\n") else carried

    def _add(self, start: int, end: int, role: Role) -> None:
        view, at = self.view, self.view.length
        text = self._reading(start, end, role)
        view.add(start, end, role, text)
        if role is Role.TIE:
            view.walls.update((at, view.length))
        if role is Role.OPENING and (self._last == "\n" or not at):
            self._label = at
        elif role is Role.CLOSING and self._label is not None:
            if self._last.isalnum() and _NO_PARTICLE.match(view.source, end):
                self.protected.append((self._label, at))
            self._label = None
        if role in _TEXT:
            if self._anchored and (first := _FIRST_CHARACTER.match(text)):
                view.walls.add(at + first.end())
                self._anchored = False
        elif text and not self._may_move(start, end, role):
            splits_word = text[0] == " " and not self._last.isspace()
            self.protected.append((at - splits_word, view.length))
            self._anchored = role is not Role.BREAK
        self._last = text[-1:] or self._last

    def _reading(self, start: int, end: int, role: Role) -> str:
        """Spaces keep markup from joining two words, as in <b>Oak</b><i>a table."""
        source, last = self.view.source, self._last
        following = source[end : end + 1]
        match role:
            case Role.PROSE:
                return source[start:end]
            case Role.CHARACTER:
                return html.unescape(source[start:end].replace("\\", "")) or "\\"
            case Role.WRAP:
                unspaced = self._wrap == " " and is_wide(last)
                return "" if unspaced and not _is_spaced(following) else self._wrap
            case Role.TIE:
                return "\n" if re.search("[\r\n]", source[start:end]) else " "
            case Role.OBJECT | Role.PLACEHOLDER:
                return " " * _is_spaced(last) + "X" + " " * _is_spaced(following)
            case Role.PAUSE:
                # Not a blank line, which would end an open quotation.
                return " " if {last, following} & {"\r", "\n"} else "\n"
            case Role.BREAK:
                return "\n\n"
        after_word = not (last.isspace() or is_wide(last))
        return " " if after_word and _is_spaced(following) else ""

    def _may_move(self, start: int, end: int, role: Role) -> bool:
        """In a script without spaces, code or a placeholder moves with the letters that
        follow it, as a noun does with its particle."""
        source = self.layout.source
        is_word = role is Role.PLACEHOLDER and is_variable(source[start:end])
        following = (is_word or role is Role.OBJECT) and _NEXT_CHARACTER.match(
            source, end
        )
        return bool(following and following[1].isalpha() and is_wide(following[1]))


def _is_spaced(character: str) -> bool:
    """Whether it is a letter of a script with spaces, for which having case will do."""
    return character.lower() != character.upper()
