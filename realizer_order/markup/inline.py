"""The roles within one block of Markdown or MDX.

markdown-it's inline tokens have no positions, and its reading of a bracket or a star
depends on the rest of the document. Here any bracket may be a reference, and any star
that could be emphasis is, so that a stream reads a sentence as the whole text would.
"""

import re
from bisect import bisect_right
from collections.abc import Sequence

from markdown_it.common.html_re import close_tag, open_tag
from markdown_it.common.utils import isPunctChar

from realizer_order.markup import jsx
from realizer_order.markup.anchors import anchor
from realizer_order.markup.layout import SENTENCE_MARK, Layout, Role, Span

_SPECIAL = re.compile(r"[\\`<{\]]|!?\[|\*+|_+|~+")
_CODE_MARK = re.compile(r"`+|~+")
_ESCAPE = re.compile(r"\\[!-/:-@\[-`{-~]")
_AUTOLINK = re.compile(r"<(?:[A-Za-z][\w+.-]{1,31}:|[\w.+-]++@)[^\s<>]*+>")
_TAG = re.compile(f"{open_tag}|{close_tag}")
_MAY_BE_TAG = re.compile(r"<[A-Za-z/!?]")
_HTML_PAIRS = (("<!--", "-->"), ("<?", "?>"), ("<![CDATA[", "]]>"), ("<!", ">"))
_MATH_PAIRS = {"\\(": "\\)", "\\[": "\\]"}
_TARGET = r"<[^<>\r\n]*+>|(?:\{\{[^{}]*+\}\}|[^\s()\\]|\\.|\((?:[^\s()\\]|\\.)*+\))*+"
_TITLE = r""""(?:[^"\\]|\\.)*+"|'(?:[^'\\]|\\.)*+'|\((?:[^()\\]|\\.)*+\)"""
#: What makes bracketed text a link: (target "title"), or [a reference].
_DESTINATION = re.compile(
    rf"\(\s*+(?P<target>{_TARGET})(?:\s++(?:{_TITLE}))?\s*+\)|\[[^\[\]]++\]", re.DOTALL
)
#: A footnote, a citation, or a task's box.
_NOTE = re.compile(r"\[(?:\^[^\s\[\]]+|\d+(?:[,–-] ?\d+)*|[ xX])\]")
_SENTENCE_MARK = re.compile(SENTENCE_MARK)
_WORD_BEFORE = re.compile(r"[^\W_]\s*\Z")
_LOOK_BACK = 40
_MAX_BRACKETS = 32


class InlineReader:
    """Marks one block. `text` stands at `offset`, with blanks for its indents."""

    def __init__(self, layout: Layout, text: str, offset: int, *, mdx: bool) -> None:
        self._layout, self._text, self._offset, self._mdx = layout, text, offset, mdx
        #: Tags and comments with their offsets in the source, for the HTML parser.
        self.html: list[tuple[int, str]] = []
        #: The offset of the first mark that more text could close.
        self.unfinished = offset + len(text)
        self._brackets: list[Span] = []
        #: The emphasis marks that are open in this sentence, and where the last stood.
        self._emphasis: set[str] = set()
        self._emphasis_end = 0
        self._emphasis_marks: list[Span] = []
        #: Closing marks that the rest of the text lacks; each is looked for only once.
        self._missing: set[str] = set()

    def read(self) -> "InlineReader":
        """Mark all of the block."""
        readers = {
            "\\": self._escape,
            "`": self._code,
            "~": self._tildes,
            "<": self._jsx_tag if self._mdx else self._tag,
            "{": self._expression,
            **dict.fromkeys("![", self._open_bracket),
            "]": self._close_bracket,
            **dict.fromkeys("*_", self._emphasise),
        }
        at = 0
        while special := _SPECIAL.search(self._text, at):
            at = readers[special[0][0]](*special.span())
        for start, _ in self._brackets:
            self._note_unfinished(start)
        keep_unpaired(self._layout, self._emphasis_marks)
        return self

    def _mark(self, start: int, end: int, role: Role) -> int:
        self._layout.cover(self._offset + start, self._offset + end, role)
        return end

    def _note_unfinished(self, start: int) -> None:
        self.unfinished = min(self.unfinished, self._offset + start)

    def _find(self, closing: str, pattern: str, start: int, at: int) -> int | None:
        """The end of the mark that closes the one at `start`."""
        if closing not in self._missing:
            if found := re.compile(pattern).search(self._text, at):
                return found.end()
            self._missing.add(closing)
        self._note_unfinished(start)
        return None

    def _escape(self, start: int, end: int) -> int:
        if self._text.startswith(("\r", "\n"), end):
            while self._layout.role(self._offset + end) in (Role.WRAP, Role.TIE):
                end += 1
            return self._mark(start, end, Role.TIE)
        closing = _MATH_PAIRS.get(self._text[start : end + 1])
        if closing and (closed := self._find(closing, re.escape(closing), start, end)):
            return self._mark(start, closed, Role.OBJECT)
        if _ESCAPE.match(self._text, start):
            return self._mark(start, end + 1, Role.CHARACTER)
        return end

    def _code(self, start: int, end: int) -> int:
        run = _CODE_MARK.match(self._text, start)
        assert run
        mark, letter = run[0], run[0][0]
        # A fence that is indented too far to be one is still meant as one.
        is_fence = len(mark) >= 3 and self._opens_line(start)
        closing = f"(?<!{letter}){mark}(?!{letter})"
        if closed := self._find(mark, closing, start, run.end()):
            return self._mark(start, closed, Role.OBJECT)
        return (
            self._mark(start, len(self._text), Role.OBJECT) if is_fence else run.end()
        )

    def _opens_line(self, at: int) -> bool:
        while at and self._text[at - 1] in " \t":
            at -= 1
        return not at or self._text[at - 1] in "\r\n"

    def _tildes(self, start: int, end: int) -> int:
        if end - start >= 3 and self._opens_line(start):
            return self._code(start, end)
        return self._emphasise(start, end) if end - start == 2 else end

    def _tag(self, start: int, end: int) -> int:
        if autolink := _AUTOLINK.match(self._text, start):
            return self._mark(*autolink.span(), Role.OBJECT)
        if closed := self._tag_end(start):
            self.html.append((self._offset + start, self._text[start:closed]))
            return closed
        if _MAY_BE_TAG.match(self._text, start):
            self._note_unfinished(start)
        return end

    def _tag_end(self, start: int) -> int | None:
        for opening, closing in _HTML_PAIRS:
            if self._text.startswith(opening, start):
                return self._find(closing, re.escape(closing), start, start + 2)
        tag = _TAG.match(self._text, start)
        return tag.end() if tag else None

    def _jsx_tag(self, start: int, end: int) -> int:
        tag = jsx.TAG_START.match(self._text, start)
        if not tag or _AUTOLINK.match(self._text, start):
            return self._tag(start, end)
        end = jsx.tag_end(self._text, start)
        written = self._text[start:end]
        if not (tag["name"] and tag["name"].isascii() and written.endswith(">")):
            return self._mark(start, end, Role.SILENT)
        # The HTML parser is given the tag without its attributes, which are JavaScript.
        ending = "/>" if written.endswith("/>") else ">"
        bare = tag[0].ljust(len(written) - len(ending)) + ending
        self.html.append((self._offset + start, bare))
        return end

    def _expression(self, start: int, end: int) -> int:
        if not self._mdx:
            return end
        end = jsx.expression_end(self._text, start)
        if not self._text[start + 1 : end].lstrip().startswith(("/*", "//")):
            return self._mark(start, end, Role.PLACEHOLDER)
        self._layout.comments.append((self._offset + start, self._offset + end))
        return self._mark(start, end, Role.SILENT)

    def _open_bracket(self, start: int, end: int) -> int:
        if len(self._brackets) < _MAX_BRACKETS:
            self._brackets.append((start, end))
        return end

    def _close_bracket(self, close: int, end: int) -> int:
        if not self._brackets:
            return end
        start, label = self._brackets.pop()
        destination = _DESTINATION.match(self._text, end)
        if not destination and self._text[end : end + 1] in ("", "(", "["):
            self._note_unfinished(start)
        if not destination and _NOTE.fullmatch(self._text, start, end):
            return self._mark(start, end, Role.SILENT)
        # The text of [this] is the key of a reference as well.
        if not destination:
            return self._mark(start, end, Role.OBJECT)
        end = destination.end()
        target = destination["target"] or ""
        title = self._text[label:close]
        names_heading = target.startswith("#") and anchor(target) == anchor(title)
        if self._text[start] == "!" or names_heading:
            return self._mark(start, end, Role.OBJECT)
        self._layout.unsplittable.append((self._offset + start, self._offset + end))
        self._mark(start, label, Role.OPENING)
        return self._mark(close, end, Role.CLOSING)

    def _emphasise(self, start: int, end: int) -> int:
        mark = self._text[start:end]
        before, after = self._text[start - 1 : start], self._text[end : end + 1]
        opens, closes = _flanks(after, before), _flanks(before, after)
        in_name = mark[0] == "_" and before.isalnum() and after.isalnum()
        if in_name or not (opens or closes):
            return end
        if _SENTENCE_MARK.search(self._text, self._emphasis_end, start):
            self._emphasis.clear()
        self._emphasis_end = end
        self._emphasis_marks.append((self._offset + start, self._offset + end))
        if closes and (not opens or mark in self._emphasis):
            self._emphasis.discard(mark)
            return self._mark(start, end, Role.CLOSING)
        self._emphasis.add(mark)
        return self._mark(start, end, Role.OPENING)


def _flanks(inner: str, outer: str) -> bool:
    """CommonMark's test of whether a mark can emphasise the text on its inner side."""
    if not inner or inner.isspace():
        return False
    return not isPunctChar(inner) or not outer or outer.isspace() or isPunctChar(outer)


def keep_unpaired(layout: Layout, marks: Sequence[Span]) -> None:
    """Keep each word where it is if a lone * or _, perhaps a footnote's, is on it.

    A partner counts only in the same sentence, since a stream sees no further. A lone
    mark at either end of a sentence belongs to no one word.
    """
    if not marks:
        return
    source = layout.source
    found = _SENTENCE_MARK.finditer(source, marks[0][0], marks[-1][1])
    ends = [match.end() for match in found]
    # For each sentence and kind of mark, the first that opens and the last that closes.
    keys = [(bisect_right(ends, start), source[start]) for start, _ in marks]
    opened: dict[tuple[int, str], int] = {}
    closed: dict[tuple[int, str], int] = {}
    for key, (start, _) in zip(keys, marks, strict=True):
        if layout.role(start) is Role.OPENING:
            opened.setdefault(key, start)
        else:
            closed[key] = start
    for key, (start, end) in zip(keys, marks, strict=True):
        if not _WORD_BEFORE.search(source, max(start - _LOOK_BACK, 0), start):
            continue
        if layout.role(start) is Role.OPENING:
            if closed.get(key, -1) < start:
                layout.kept.append((end, end + 1))
        elif opened.get(key, end) > start:
            layout.kept.append((start - 1, start))
