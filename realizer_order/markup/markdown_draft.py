"""Where a stream of Markdown or MDX can be cut, and how the parser resumes there.

The text before a cut is replaced by a few lines that open the same lists, quotations,
fence and elements. So the cost of a sentence does not grow with its block.
"""

import re
from bisect import bisect_right

from realizer_order.markup.blocks import RAW_HTML
from realizer_order.markup.drafts import Draft
from realizer_order.markup.layout import SENTENCE_MARK, Role
from realizer_order.markup.markdown import Block, MarkdownReader
from realizer_order.markup.placeholders import unfinished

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


class MarkdownDraft(Draft):
    """The start of a Markdown text."""

    def __init__(self, reader: MarkdownReader) -> None:
        super().__init__(reader.layout)
        self._reader, self._source = reader, reader.layout.source
        self._starts = [reader.span(block.token)[0] for block in reader.blocks]

    @classmethod
    def read(cls, source: str) -> "MarkdownDraft":
        """Lay out a source."""
        return cls(MarkdownReader(source))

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

    @classmethod
    def read(cls, source: str) -> "MdxDraft":
        """Lay out a source."""
        return cls(MarkdownReader(source, mdx=True))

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
