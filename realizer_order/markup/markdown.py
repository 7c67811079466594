"""The roles in Markdown and MDX: CommonMark, with tables and front matter.

A stream resumes after a cut from a few lines that open the same lists, quotations,
fence and elements. So the cost of a sentence does not grow with its block.
"""

import re
from bisect import bisect_right
from typing import NamedTuple

from markdown_it.token import Token

from realizer_order.markup.blocks import RAW_HTML, block_parser
from realizer_order.markup.drafts import Draft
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
from realizer_order.markup.placeholders import mark_placeholders, unfinished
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
#: Entities, and classes as in {: .wide}. An own {#name} stays, and matches no link.
_NOT_IN_ANCHOR = re.compile(r"&\w+;|\{:?\s*\.[^{}#]*\}")
_CODE_SPAN = re.compile(r"(?<!`)(`++)(?:(?!\1|</?[A-Za-z]).){1,2000}+\1", re.DOTALL)
_INDENTED_FENCE = re.compile(
    r"(?<![^\r\n])[ \t]*+(```|~~~).*?(?:[\r\n][ \t]*\1|\Z)", re.DOTALL
)

_MARKER = r"[ \t]*(?:>|[-+*]|\d{1,9}[.)])"
_PREFIX = re.compile(r"(?:[ \t]*(?:>|(?:[-+*]|\d{1,9}[.)])(?=[ \t])))*+[ \t]*")
_INDENT = re.compile(r"[ \t>]*")
#: With a letter in it, a line's kind is known, unless it opens with a fence or a tag.
_DECIDED = re.compile(r"(?!```)(?:<[^<>]*+>\s*+\S|(?!<).*?[^\W\d_])")
_DEFINITION = re.compile(r"\[[^\]^]*\]:")
_AFTER_SENTENCE = re.compile(rf"{SENTENCE_MARK}[^\w]*\Z")
#: How many lines of a block say what its later lines are.
_HEAD_LINES = {"fence": 1, "table_open": 2, "code_block": 0}
_SENTENCE = "X. "
_LOOK_BACK = 100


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
                start, end = self.span(token)
                end = start + len(self._body[start:end].rstrip())
                self.layout.comments.append((start, end))
            elif token.type == "html_block":
                self._read_html(*self._place(token))
            elif token.type == "inline":
                self._read_inline(*self._place(token))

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
        title = _NOT_IN_ANCHOR.sub("", "".join(letters))
        self.layout.headings.append(Heading(start, end, title))

    def _html_only(self) -> str:
        parts: list[str] = []
        done = 0
        for start, text in self._html:
            parts += " " * (start - done), text
            done = start + len(text)
        return "".join(parts).ljust(len(self._body))


class MarkdownDraft(Draft):
    """The start of a Markdown text."""

    def __init__(self, source: str, *, mdx: bool = False) -> None:
        self._reader = reader = MarkdownReader(source, mdx=mdx)
        self.layout, self._source = reader.layout, source
        self._starts = [reader.span(block.token)[0] for block in reader.blocks]

    @staticmethod
    def readable(source: str) -> str:
        """The source without a last line that may yet become another kind of block."""
        source = source.removesuffix("\r")
        start = max(source.rfind("\n"), source.rfind("\r")) + 1
        is_decided = _DECIDED.match(source, _end(_PREFIX, source, start))
        return source if is_decided else source[:start]

    def settled(self) -> int:
        """Later text cannot change the layout before this offset."""
        if not self._starts:
            return 0
        text = self._source.rstrip()
        settled = min(self._reader.open_from, unfinished(self.layout, len(text)))
        if self._reader.blocks[-1].token.type in ("paragraph_open", "heading_open"):
            # The next line may make a table's header of the last one.
            bar = text.find("|", self._line_start(len(text)))
            settled = min(settled, bar) if bar >= 0 else settled
        return settled

    def boundaries(self) -> list[int]:
        """The start of each block, and the last line of a fence or a table."""
        found = []
        for index, block in enumerate(self._reader.blocks):
            if self._may_be_title(index):
                continue
            found.append(self._starts[index])
            first, stop = block.token.map or (0, 0)
            if stop - 1 >= first + _HEAD_LINES.get(block.token.type, stop):
                found.append(self._reader.lines[stop - 1])
        return found

    def can_cut(self, at: int) -> bool:
        """Only within a paragraph, and after punctuation that is plain text."""
        index = bisect_right(self._starts, at) - 1
        if index < 0 or self._may_be_title(index):
            return False
        token = self._reader.blocks[index].token
        is_paragraph = token.type == "paragraph_open" or token.markup in ("=", "-")
        words = _end(_PREFIX, self._source, self._starts[index])
        last = self._source[at - 1]
        return (
            is_paragraph
            and words < at < self._reader.span(token)[1]
            and not _DEFINITION.match(self._source, words)
            and self.layout.role(at - 1) in (Role.PROSE, Role.WRAP, Role.TIE)
            and (last in " \t\r\n>" or not last.isascii())
            # These would mean more at the start of a line, or depend on the last mark.
            and self._source[at] not in "`~$"
            and bool(
                _AFTER_SENTENCE.search(self._source, max(at - _LOOK_BACK, words), at)
            )
        )

    def context(self, at: int) -> str:
        """A short source that leaves the parser in the state that it has here."""
        # A heading is a block that nothing can continue.
        context = f"# X {self.layout.openers(at)}\n"
        index = bisect_right(self._starts, at) - 1
        if index < 0:
            return context
        block = self._reader.blocks[index]
        return context + self._containers(block) + self._opening(block, at)

    def _may_be_title(self, index: int) -> bool:
        """A line straight after a link's definition may turn out to be its title."""
        if not index or self._reader.blocks[index - 1].token.type != "definition":
            return False
        follows = self._reader.span(self._reader.blocks[index - 1].token)[1]
        words = _end(_PREFIX, self._source, follows)
        return follows == self._starts[index] and self._source[words] in "\"'("

    def _containers(self, block: Block) -> str:
        """A line for each line above the block that opens a container around it."""
        starts = [self._reader.span(token)[0] for token in block.containers]
        lines = []
        for start in sorted(set(starts) - {self._reader.span(block.token)[0]}):
            markers = sum(
                opened == start or (opened < start and token.type == "blockquote_open")
                for opened, token in zip(starts, block.containers, strict=True)
            )
            pattern = re.compile(rf"(?:{_MARKER}){{0,{markers}}}(?:[ \t]+(?=\S))?")
            prefix = self._source[start : _end(pattern, self._source, start)]
            lines.append(prefix + ("#\n" if prefix[-1:].isspace() else " #\n"))
        return "".join(lines)

    def _opening(self, block: Block, at: int) -> str:
        """What stands for the part of a block before the cut."""
        source, token = self._source, block.token
        start, line = self._reader.span(token)[0], self._line_start(at)
        if at == start:
            return ""
        words = _end(_PREFIX, source, start)
        begun = source[line : _end(_INDENT, source, line)] + "X" if at > line else ""
        if token.type in _HEAD_LINES:
            first = token.map[0] if token.map else 0
            head_end = self._reader.lines[first + max(_HEAD_LINES[token.type], 1)]
            return source[start : min(head_end, at)] + begun * (at > head_end)
        if token.type == "html_block":
            raw = RAW_HTML.match(source, words)
            return f"{source[start:words]}{raw[0] + '>' if raw else '<div>'}\n{begun}"
        lines = _SENTENCE if line == start else f"{_SENTENCE}\n{_SENTENCE}"
        # Whether a star opens emphasis depends on the character before it.
        last = source[at - 1]
        return source[start:words] + lines + ("" if last.isascii() else last)

    def _line_start(self, at: int) -> int:
        lines = self._reader.lines
        return lines[bisect_right(lines, at, hi=len(lines) - 1) - 1]


class MdxDraft(MarkdownDraft):
    """The start of an MDX text. JavaScript is never cut, however long it is."""

    has_windows = False

    def __init__(self, source: str) -> None:
        super().__init__(source, mdx=True)

    @staticmethod
    def readable(source: str) -> str:
        """A line that opens with JSX is a block of its own if nothing else follows."""
        source = MarkdownDraft.readable(source)
        start = max(source.rfind("\n"), source.rfind("\r")) + 1
        opens_with_jsx = source.startswith(("<", "{"), _end(_PREFIX, source, start))
        return source[:start] if opens_with_jsx else source


def _end(pattern: re.Pattern[str], source: str, start: int) -> int:
    found = pattern.match(source, start)
    return found.end() if found else start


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
