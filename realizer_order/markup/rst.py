"""The roles in reStructuredText.

docutils keeps no offsets, and refuses the directives of Sphinx, so this reads the lines
itself. Titles, tables and the bodies of unknown directives count as no prose.
"""

import re
from itertools import dropwhile
from typing import NamedTuple

from realizer_order.markup.drafts import Draft
from realizer_order.markup.inline import keep_unpaired
from realizer_order.markup.layout import Layout, Role
from realizer_order.markup.placeholders import mark_placeholders, unfinished

# The directives are those of docutils and Sphinx.
#: Their text may begin on the directive's own line.
_ADMONITIONS = {"attention", "caution", "danger", "error", "hint", "important", "note"}
_ADMONITIONS |= {"seealso", "tip", "todo", "warning"}
#: Their text begins after a blank line.
_WITH_BODY = {"admonition", "compound", "container", "figure", "list-table", "only"}
_WITH_BODY |= {"sidebar", "topic", "deprecated", "versionadded", "versionchanged"}
_WITH_BODY |= {"attribute", "class", "data", "exception", "function", "method"}
_WITH_BODY |= {"option"}

_LINE = re.compile(r"(?:\A\ufeff)?([ \t]*)([^\r\n]*)(?:\r\n?|\n|\Z)")
_ADORNMENT = re.compile(r"([!-/:-@\[-`{-~])\1{2,}\Z")
_SIMPLE_TABLE = re.compile(r"=+(?: +=+)+\Z")
_RUNS_TO_BLANK_LINE = re.compile(r">>>(?: |\Z)|\+[-=]+[-=+]*\+\Z|__ ")
_FOOTNOTE = r"\.\. +\[[^\s\]]+\]"
_BULLET = r"[-*+•‣⁃|]|\(?(?:\d+|#|[A-Za-z]|[ivx]+)[.)]"
_FIELD = r":(?![: ])(?:[^:\\]|\\.|:(?![ `]|\Z))*+:(?= |\Z)"
_OPTION = r"--?\w\S*(?:,? \S+){0,4}? "
_MARKER = re.compile(rf"(?:{_FOOTNOTE}|{_BULLET}|{_FIELD}|{_OPTION})(?: +|\Z)")
_EXPLICIT = re.compile(
    r"\.\.(?: +|\Z)(?:(?:[\w-]+:)*(?P<directive>[\w-]+)::(?: +|\Z))?"
)
_ROLE = r":[\w.+-]+(?::[\w.+-]+)*:"
#: Inline markup has no space on its inner side. A mark in quotes or brackets opens
#: none, and one before a letter, a symbol or an opening bracket closes none.
_OPENS = r"""(?!\s|(?<=["'(\[<{]`)["')\]>}]|(?<=["'(\[<{]``)["')\]>}])"""
_CLOSES = r"(?![\w(\[{<`*|+=$%&@#^~])"
#: With no such end, it ends at the next mark, as it does in text without spaces.
_LITERAL = rf"``{_OPENS}(?:.{{1,999}}?(?<=\S)``{_CLOSES}|.*?(?:``|\Z))"
_END = rf"`(?:{_ROLE})?_{{0,2}}"
_TO_END = rf"(?:.{{1,999}}?(?<=[^\s\\]){_END}{_CLOSES}|[^`]+{_END})"
_INTERPRETED = rf"(?:{_ROLE}|_)?(?<!`)`(?!`){_OPENS}{_TO_END}"
_SUBSTITUTION = rf"(?<!\w)\|(?![\s|]).{{1,200}}?(?<=[^\s\\])\|_{{0,2}}{_CLOSES}"
_REFERENCE = rf"{_SUBSTITUTION}|\[[\w.-]+\]_|(?<![\w.-])[\w.-]++(?<=[^\W_]_)(?!\w)"
_INLINE = re.compile(
    r"(?P<character>\\[^\s\w])"
    r"|(?P<silent>\\\s|\[(?:\d+|#[\w-]*|\*)\]_)"
    rf"|(?P<object>{_LITERAL}|{_INTERPRETED}|{_REFERENCE})"
    r"|(?P<opening>(?<![\w*])\*\*?(?=[^\s*]))"
    r"|(?P<closing>(?<=[^\s*])\*\*?(?![\w*]))",
    re.DOTALL,
)


class _Line(NamedTuple):
    """`text` has no space at either end, and stands at the offset `start`."""

    start: int
    indent: int
    text: str

    def after(self, length: int) -> "_Line":
        """The rest of the line, as if it stood alone at its column."""
        return _Line(self.start + length, self.indent + length, self.text[length:])


class RstDraft(Draft):
    """The start of a reStructuredText.

    A stream is cut only between blocks, since an underline makes a title of a sentence.
    """

    has_windows = False

    def __init__(self, source: str) -> None:
        self.layout = Layout.filled(source, Role.BREAK)
        self._block_starts = _BlockReader(self.layout).read()
        mark_placeholders(self.layout)

    def settled(self) -> int:
        """Later text cannot change the layout before this offset."""
        return unfinished(self.layout, max(self._block_starts, default=0))

    def boundaries(self) -> list[int]:
        """The start of each block that has no indent, and a blank line before it."""
        return self._block_starts

    def can_cut(self, at: int) -> bool:
        """Never inside a block."""
        return False

    def context(self, at: int) -> str:
        """A blank line."""
        return "\n"


class _BlockReader:
    """Each step reads the block that begins at a line, and returns the next line."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        self._lines = [
            _Line(line.start(2), len(line[1].expandtabs()), line[2].rstrip())
            for line in _LINE.finditer(layout.source)
        ]
        # Two blank lines at the end spare every look ahead a test.
        self._count = len(self._lines)
        self._lines += [_Line(len(layout.source), 0, "")] * 2
        #: The indents of the bodies that are open; any other indent is a quotation's.
        self._bodies = [0]
        #: Whether the next deeper line begins the body of a directive or a term.
        self._body_follows = False

    def read(self) -> list[int]:
        """Mark all blocks, and return where those start that stand alone."""
        starts = []
        at = 0
        while at < self._count:
            line = self._lines[at]
            if line.text and not (line.indent or self._lines[at - 1].text):
                starts.append(line.start)
            at = self._block(at) if line.text else at + 1
        return starts

    def _block(self, at: int) -> int:
        line, following = self._lines[at : at + 2]
        while line.indent < self._bodies[-1]:
            self._bodies.pop()
        if line.indent > self._bodies[-1]:
            if not self._body_follows:
                self._note_quotation(at)
            self._bodies.append(line.indent)
        self._body_follows = False
        if _SIMPLE_TABLE.match(line.text):
            return self._table_end(at)
        if _ADORNMENT.match(line.text) or _RUNS_TO_BLANK_LINE.match(line.text):
            is_overline = _ADORNMENT.match(line.text) and following.text
            return at + 3 if is_overline else self._blank(at)
        if _ADORNMENT.match(following.text) and following.indent == line.indent:
            return at + 2
        return self._body(at, line)

    def _body(self, at: int, line: _Line) -> int:
        """A block that may stand after the marks of lists, fields and footnotes."""
        outer = line.indent
        while marker := _MARKER.match(line.text):
            outer, line = line.indent, line.after(marker.end())
            self._body_follows = True
        if explicit := _EXPLICIT.match(line.text):
            name = (explicit["directive"] or "").lower()
            if name not in _ADMONITIONS:
                return self._explicit(at, line, name)
            self._drop_options(at, line.indent)
            outer, line = line.indent, line.after(explicit.end())
            self._body_follows = True
        if _RUNS_TO_BLANK_LINE.match(line.text):
            return self._blank(at)
        return self._paragraph(at, line, outer) if line.text else at + 1

    def _drop_options(self, at: int, indent: int) -> None:
        """A directive's options run from a line like ":name: x" to a blank line."""
        block = range(at + 1, min(self._blank(at), self._dedent(at + 1, indent)))
        options = dropwhile(lambda n: not re.match(_FIELD, self._lines[n].text), block)
        for number in list(options):
            self._lines[number] = self._lines[number]._replace(text="")

    def _explicit(self, at: int, line: _Line, directive: str) -> int:
        if directive in _WITH_BODY:
            self._body_follows = True
            return min(self._blank(at), self._dedent(at + 1, line.indent))
        if line.text == ".." and not self._lines[at + 1].text:
            return at + 1
        stop = self._dedent(at + 1, line.indent)
        if not directive:
            last = next(row for row in reversed(self._lines[at:stop]) if row.text)
            self._layout.comments.append((line.start, last.start + len(last.text)))
        return stop

    def _paragraph(self, at: int, first: _Line, outer: int) -> int:
        """`outer` is the indent of the mark before the first line, if there is one."""
        second = self._lines[at + 1]
        # After a mark, the second line sets the indent; in a list, it may be no deeper.
        is_item = re.match(_BULLET, self._lines[at].text)
        hangs = outer < first.indent and second.text and second.indent > outer
        hangs = hangs and not (is_item and second.indent > first.indent)
        indent = second.indent if hangs else first.indent
        lines = [first]
        stop = at + 1
        while (line := self._lines[stop]).text and line.indent == indent:
            # With no blank line above it, ".. note::" only opens a literal block.
            if _EXPLICIT.match(line.text) and not line.text.endswith("::"):
                break
            lines.append(line)
            stop += 1
        self._mark(lines)
        if lines[-1].text.endswith("::"):
            return self._literal_end(stop, indent if is_item or lines[1:] else outer)
        self._body_follows |= bool(line.text)
        return stop

    def _mark(self, lines: list[_Line]) -> None:
        layout = self._layout
        start, end = lines[0].start, lines[-1].start + len(lines[-1].text)
        layout.mark(start, end, Role.WRAP)
        for line in lines:
            layout.mark(line.start, line.start + len(line.text), Role.PROSE)
        emphasis = []
        for match in _INLINE.finditer(layout.source, start, end):
            layout.cover(*match.span(), Role[(match.lastgroup or "").upper()])
            if match.lastgroup in ("opening", "closing"):
                emphasis.append(match.span())
        keep_unpaired(layout, emphasis)

    def _note_quotation(self, at: int) -> None:
        start, quotations = self._lines[at].start, self._layout.quotations
        if not quotations or quotations[-1][1] <= start:
            stop = self._dedent(at, self._bodies[-1])
            quotations.append((start, self._lines[stop].start))

    def _literal_end(self, at: int, indent: int) -> int:
        """A literal block is indented, or each line opens with the same punctuation."""
        while at < self._count and not self._lines[at].text:
            at += 1
        line = self._lines[at]
        is_quoted = line.indent == indent and not line.text[:1].isalnum()
        return self._blank(at) if is_quoted else self._dedent(at, indent)

    def _table_end(self, at: int) -> int:
        """A simple table's last border has a blank line after it."""
        for stop in range(at + 2, self._count + 1):
            is_border = _SIMPLE_TABLE.match(self._lines[stop - 1].text)
            if is_border and not self._lines[stop].text:
                return stop
        return self._count

    def _blank(self, at: int) -> int:
        while self._lines[at].text:
            at += 1
        return at

    def _dedent(self, at: int, indent: int) -> int:
        """The first line from here on that is indented no further than this."""
        while at < self._count:
            if self._lines[at].text and self._lines[at].indent <= indent:
                break
            at += 1
        return at
