"""The roles in Markdown and MDX: CommonMark, with tables and front matter."""

import re
from typing import NamedTuple

from markdown_it.token import Token

from realizer_order.markup.blocks import block_parser
from realizer_order.markup.html import mark_html
from realizer_order.markup.inline import InlineReader
from realizer_order.markup.layout import (
    LINE_END,
    SENTENCE_MARK,
    Heading,
    Layout,
    Role,
    Span,
    line_starts,
)
from realizer_order.markup.placeholders import mark_placeholders
from realizer_order.markup.templates import mark_template_blocks

_RULE = rf"(?P<rule>---|\+\+\+)[ \t]*{LINE_END}"
_REMARKS = rf"\s*+(?:#[^\r\n]*+{LINE_END})*+"
_KEY = r"""(?:[\w"'.-]+[ \t]*[:=]|\[[\w.]+\][ \t]*[\r\n])"""
#: With a blank line before or after it, a rule opens front matter only before a key.
_OPENS_FRONT_MATTER = re.compile(
    rf"\ufeff?(?=(?:---|\+\+\+)[ \t]*{LINE_END}\S|\s*+\S{{3}}{_REMARKS}{_KEY})"
    rf"\s*+{_RULE}"
)
_MAY_OPEN_FRONT_MATTER = re.compile(rf"\ufeff?\s*+{_RULE}{_REMARKS}[^\r\n]*\Z")
_CONTAINERS = ("blockquote", "list_item")
_LEAVES = {"paragraph_open", "heading_open", "table_open", "html_block", "definition"}
_LEAVES |= {"fence", "code_block", "hr"}
_LINE = re.compile(r"[^ \t\n].*")
_ONE_LINE_END = re.compile(rf"[ \t]*{LINE_END}[ \t>]*")
#: A stream has passed such a heading's first sentence on before it sees the underline.
_SEVERAL_SENTENCES = re.compile(rf"{SENTENCE_MARK}\s*\S")
_CODE_SPAN = re.compile(r"(?<!`)(`++)(?:(?!\1|</?[A-Za-z]).){1,2000}+\1", re.DOTALL)
_INDENTED_FENCE = re.compile(
    r"(?<![^\r\n])[ \t]*+(```|~~~).*?(?:[\r\n][ \t]*\1|\Z)", re.DOTALL
)


class Block(NamedTuple):
    """A block that holds no other, and the quotations and list items around it."""

    token: Token
    containers: tuple[Token, ...]


class MarkdownReader:
    """Lays out a source, and keeps what a stream must know of its blocks."""

    def __init__(self, source: str, *, mdx: bool = False) -> None:
        self.layout = Layout.filled(source, Role.BREAK)
        #: The offset of each line, and then the source's length.
        self.lines = [*line_starts(source), len(source)]
        self.blocks: list[Block] = []
        #: Where the last block's text ends, or its first mark that is still open.
        self.open_from = 0
        self._mdx = mdx
        self._html: list[tuple[int, str]] = []
        self._done = 0
        self._body, is_waiting = _without_front_matter(source.replace("\0", "\ufffd"))
        self._read_blocks()
        html = mark_template_blocks(self.layout, self._html_only())
        unclosed_tag = mark_html(self.layout, html)
        mark_placeholders(self.layout)
        self.open_from = 0 if is_waiting else min(self.open_from, unclosed_tag)

    def span(self, token: Token) -> Span:
        """The whole lines of a token."""
        assert token.map
        return self.lines[token.map[0]], self.lines[token.map[1]]

    def _read_blocks(self) -> None:
        containers: list[Token] = []
        for token in block_parser(mdx=self._mdx).parse(self._body):
            if token.type.startswith(_CONTAINERS) and token.nesting < 0:
                containers.pop()
            elif token.type.startswith(_CONTAINERS):
                containers.append(token)
            elif token.type in _LEAVES:
                self.blocks.append(Block(token, tuple(containers)))
                self.open_from = len(self._body)
            if token.type == "blockquote_open":
                self.layout.quotations.append(self.span(token))
            elif token.type == "definition":
                # As in [//]: # (a comment).
                self.layout.comments.append(self._trimmed(*self.span(token)))
            elif token.type == "html_block":
                self._read_html(*self._place(token))
            elif token.type == "inline":
                self._read_inline(*self._place(token))

    def _trimmed(self, start: int, end: int) -> Span:
        return start, start + len(self._body[start:end].rstrip())

    def _place(self, token: Token) -> tuple[int, str]:
        """Mark a block's lines as prose; return where they start, and their text.

        The parser has taken the indents and the marks of containers off them.
        """
        start, limit = self.span(token)
        first = done = max(start, self._done)
        parts: list[str] = []
        for line in _LINE.findall(token.content):
            words = line.rstrip(" \t")
            at = self._body.find(words, done, limit)
            if at < 0:
                # A cell has lost the backslash of "\|". The rest of its row is left.
                done = limit
                break
            if parts:
                parts.append(self._join_lines(done, at))
            else:
                first = at
            done = at + len(words)
            self.layout.mark(at, done, Role.PROSE)
            parts.append(words)
        self._done = done
        return first, "".join(parts)

    def _join_lines(self, start: int, end: int) -> str:
        gap = self._body[start:end]
        if _ONE_LINE_END.fullmatch(gap):
            self.layout.mark(start, end, Role.TIE if gap[:2] == "  " else Role.WRAP)
        return gap.replace(">", " ")

    def _read_html(self, start: int, text: str) -> None:
        """Authors write Markdown's code inside HTML too."""
        self._html.append((start, text))
        for pattern in _INDENTED_FENCE, _CODE_SPAN:
            for code in pattern.finditer(text):
                self.layout.cover(start + code.start(), start + code.end(), Role.OBJECT)

    def _read_inline(self, start: int, text: str) -> None:
        reader = InlineReader(self.layout, text, start, mdx=self._mdx).read()
        self._html += reader.html
        block = self.blocks[-1].token if self.blocks else None
        if not block or start >= self.span(block)[1]:
            return
        if block.type != "table_open":
            self.open_from = reader.unfinished
        is_underlined = not block.markup.startswith("#")
        if block.type == "heading_open" and not (
            is_underlined and _SEVERAL_SENTENCES.search(text)
        ):
            self._note_heading(start, start + len(text), reader.html)

    def _note_heading(self, start: int, end: int, html: list[tuple[int, str]]) -> None:
        letters = list(self._body[start:end])
        for index in range(end - start):
            if self.layout.role(start + index) in (Role.CLOSING, Role.SILENT):
                letters[index] = " "
        for at, tag in html:
            letters[at - start : at - start + len(tag)] = " " * len(tag)
        title = re.sub(r"&\w+;", "", "".join(letters))
        self.layout.headings.append(Heading(start, end, title))

    def _html_only(self) -> str:
        parts: list[str] = []
        done = 0
        for start, text in self._html:
            parts += " " * (start - done), text
            done = start + len(text)
        return "".join(parts).ljust(len(self._body))


def markdown_layout(source: str) -> Layout:
    """The layout of Markdown, which may be a template."""
    return MarkdownReader(source).layout


def _without_front_matter(source: str) -> tuple[str, bool]:
    """The source with front matter blanked, and whether more text could make some."""
    end = int(source.startswith("\ufeff"))
    is_waiting = bool(_MAY_OPEN_FRONT_MATTER.match(source))
    if opening := _OPENS_FRONT_MATTER.match(source):
        rule = re.escape(opening["rule"])
        closing = re.compile(rf"[\r\n](?:{rule}|\.\.\.)[ \t]*(?=[\r\n]|\Z)")
        found = closing.search(source, opening.end())
        end, is_waiting = (found.end(), False) if found else (end, True)
    return re.sub(r"[^\r\n]", " ", source[:end]) + source[end:], is_waiting
