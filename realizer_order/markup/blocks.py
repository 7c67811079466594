"""markdown-it's block parser, with the rules that real documents and MDX need."""

import re
from bisect import bisect_left
from collections.abc import Callable
from functools import cache, partial

from markdown_it import MarkdownIt, rules_block
from markdown_it.rules_block import StateBlock

from realizer_order.markup import jsx

_Rule = Callable[[StateBlock, int, int, bool], bool]

_FENCE = re.compile(r"`{3,}[^`]*\Z|~{3,}")
#: HTML blocks that run to their own end mark, and not to a blank line.
RAW_HTML = re.compile(
    r"<(?:!--|\?|!\[CDATA\[|!\w|(?:pre|script|style|textarea)\b)", re.IGNORECASE
)
_STATEMENT = re.compile(r"(?:import|export)[ {]")
_UNDERLINE = re.compile(r"(?:=+|-+)[ \t]*")
_SPACES = re.compile(r"[ \t]*")
#: The blocks that a rule may end with no blank line.
_INTERRUPTS = ["paragraph", "reference", "blockquote"]


@cache
def block_parser(*, mdx: bool) -> MarkdownIt:
    """A parser that leaves the content of each block unread."""
    options = {"maxNesting": 100, "inline_definitions": True}
    parser = MarkdownIt("commonmark", options).enable("table")
    # Nothing is rendered, and a link that is refused would be read as prose.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    parser.core.ruler.disable(["inline", "text_join"])
    rules = parser.block.ruler
    rules.at("table", _table, {"alt": ["paragraph", "reference"]})
    if mdx:
        rules.disable(["code", "html_block"])
        rules.before("table", "statement", _statement)
        rules.before("heading", "jsx", _jsx, {"alt": _INTERRUPTS})
        rules.at("lheading", partial(_at_any_indent, rules_block.lheading))
        rules.at("paragraph", partial(_at_any_indent, rules_block.paragraph))
    else:
        rules.at("html_block", _html_block, {"alt": _INTERRUPTS})
    # A ruler compiles on first use, which is not safe between threads.
    parser.core.ruler.getRules("")
    rules.getRules("")
    return parser


def _start(state: StateBlock, line: int) -> int:
    return state.bMarks[line] + state.tShift[line]


def _text(state: StateBlock, line: int) -> str:
    return state.src[_start(state, line) : state.eMarks[line]]


def _table(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """In a paragraph a header must open with a bar, so a stream can tell in time."""
    if silent and not state.src.startswith("|", _start(state, first)):
        return False
    return rules_block.table(state, first, limit, silent)


def _html_block(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """A fence ends the block, as its author meant, although CommonMark reads on."""
    if not silent and state.src.startswith("<", _start(state, first)):
        limit = _next_fence(state, first, limit)
    return rules_block.html_block(state, first, limit, silent)


def _next_fence(state: StateBlock, first: int, limit: int) -> int:
    if not RAW_HTML.match(_text(state, first)):
        for line in range(first + 1, limit):
            if state.isEmpty(line) or state.sCount[line] < state.blkIndent:
                break
            if not state.is_code_block(line) and _FENCE.match(_text(state, line)):
                return line
    return limit


def _statement(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """MDX's import or export."""
    start = state.bMarks[first]
    if state.level or not _STATEMENT.match(state.src, start):
        return False
    state.line = _line_after(state, jsx.statement_end(state.src, start), first, limit)
    return True


def _jsx(state: StateBlock, first: int, limit: int, silent: bool) -> bool:
    """Tags and expressions that fill their line, or run over several."""
    source = state.src
    end = start = _start(state, first)
    while source.startswith("{", end) or jsx.TAG_START.match(source, end):
        end = (jsx.expression_end if source[end] == "{" else jsx.tag_end)(source, end)
        spaces = _SPACES.match(source, end)
        end = spaces.end() if spaces else end
    if end == start or end < state.eMarks[first]:
        return False
    if not silent:
        state.line = _line_after(state, end, first, limit)
        token = state.push("inline", "", 0)
        token.map = [first, state.line]
        token.content = state.getLines(first, state.line, state.blkIndent, False)
    return True


def _line_after(state: StateBlock, offset: int, first: int, limit: int) -> int:
    return min(bisect_left(state.eMarks, offset, first, limit) + 1, limit)


def _at_any_indent(
    rule: _Rule, state: StateBlock, first: int, limit: int, silent: bool
) -> bool:
    """MDX has no indented code, so an indented fence, list or tag ends a paragraph."""
    enders = state.md.block.ruler.getRules("paragraph")
    line_max, parent = state.lineMax, state.parentType
    state.parentType = "paragraph"
    line = first + 1
    while line < limit and not state.isEmpty(line):
        is_lazy = state.sCount[line] < 0
        is_in_line = 0 <= state.sCount[line] - state.blkIndent <= 3
        if is_in_line and _UNDERLINE.fullmatch(_text(state, line)):
            break
        if not is_lazy and any(ends(state, line, limit, True) for ends in enders):
            # The line itself stays in view, since it may underline a heading.
            indented = state.sCount[line] - state.blkIndent > 3
            state.lineMax = limit = line if indented else line + 1
            break
        line += 1
    state.parentType = parent
    matched = rule(state, first, limit, silent)
    state.lineMax = line_max
    return matched
