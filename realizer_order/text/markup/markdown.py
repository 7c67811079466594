"""The roles in Markdown: CommonMark, with tables, strikethrough and front matter."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from markdown_it import MarkdownIt, rules_inline
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from realizer_order.text.markup.html import mark_html
from realizer_order.text.markup.layout import Layout, Role
from realizer_order.text.markup.placeholders import mark_placeholders

_FRONT_MATTER = re.compile(
    r"(---|\+\+\+)[ \t]*(?:\r\n?|\n)(?=\S).*?[\r\n](?:\1|\.\.\.)[ \t]*(?=[\r\n]|\Z)",
    re.DOTALL,
)
#: Stands among the roles for HTML, until the HTML parser has read it.
_HTML = b"h"

_Rule = Callable[[StateInline, bool], bool]
_RULES: dict[str, _Rule] = {
    "autolink": rules_inline.autolink,
    "backticks": rules_inline.backtick,
    "emphasis": rules_inline.emphasis.tokenize,
    "escape": rules_inline.escape,
    "html_inline": rules_inline.html_inline,
    "image": rules_inline.image,
    "link": rules_inline.link,
    "strikethrough": rules_inline.strikethrough.tokenize,
}


@dataclass(frozen=True)
class _Match:
    """An inline rule that matched, and the tokens that it made."""

    rule: str
    start: int
    end: int
    label_end: int
    tokens: list[Token] = field(repr=False)


def markdown_layout(source: str) -> Layout:
    layout = Layout.filled(source, Role.BREAK)
    body = source.replace("\0", "\ufffd")
    if front := _FRONT_MATTER.match(body):
        body = re.sub(r"[^\r\n]", " ", front[0]) + body[front.end() :]
    lines = [0, *(match.end() for match in re.finditer(r"\r\n?|\n", body)), len(body)]
    env: dict[str, Any] = {}
    done = 0
    for token in _parser().parse(body, env):
        if token.map is None:
            continue
        start, end = lines[token.map[0]], lines[token.map[1]]
        if token.type == "blockquote_open":
            layout.quotations.append((start, end))
        elif token.type == "html_block":
            done = _place(
                layout,
                body,
                token.content,
                _HTML * len(token.content),
                max(start, done),
                end,
            )
        elif token.type == "inline":
            done = _place(
                layout,
                body,
                token.content,
                _inline_roles(token.content, env),
                max(start, done),
                end,
            )
    html = "".join(
        source[slice(*run.span())] if run[1] else " " * len(run[0])
        for run in re.finditer(b"(h+)|[^h]+", layout.roles)
    )
    layout.roles[:] = layout.roles.replace(_HTML, Role.PROSE)
    mark_html(layout, html)
    mark_placeholders(layout)
    return layout


def _place(
    layout: Layout, body: str, content: str, roles: bytes, start: int, end: int
) -> int:
    """Copy a block's roles to where its lines stand in the source, and return where it
    ends.

    The parser has taken the indents and the marks of lists and quotations off them.
    """
    for number, line in enumerate(re.finditer(r"[^ \t\n].*", content)):
        at = body.find(line[0], start, end)
        if at < 0:
            # A table's cell has lost the backslash of "\|". The rest of its row stays
            # as it is.
            return end
        if number:
            layout.mark(start, at, Role.SILENT if ">" in body[start:at] else Role.PROSE)
        start = at + len(line[0])
        layout.roles[at:start] = roles[line.start() : line.end()]
    return start


def _inline_roles(content: str, env: dict[str, Any]) -> bytes:
    matches: list[_Match] = []
    _parser().inline.parse(
        content, _parser(), env | {"content": content, "matches": matches}, []
    )
    layout = Layout.filled(content, Role.PROSE)
    for match in matches:
        start, end = match.start, match.end
        if match.rule == "html_inline":
            layout.roles[start:end] = _HTML * (end - start)
        elif match.rule == "escape":
            layout.mark(start, end, Role.CHARACTER)
        elif match.rule in ("emphasis", "strikethrough"):
            if any(token.type != "text" for token in match.tokens):
                layout.mark(start, end, Role.SILENT)
        # The text of [this] and [this][] is the key of a reference as well, so it
        # counts as an object.
        elif match.rule == "link" and content[match.label_end : end] not in (
            "]",
            "][]",
        ):
            layout.mark(start, start + 1, Role.SILENT)
            layout.mark(match.label_end, end, Role.SILENT)
        else:
            layout.mark(start, end, Role.OBJECT)
    return bytes(layout.roles)


@cache
def _parser() -> MarkdownIt:
    parser = MarkdownIt("commonmark", {"maxNesting": 100}).enable(
        ["table", "strikethrough"]
    )
    # Nothing is rendered, and a link that is refused would be read as prose.
    parser.validateLink = lambda url: True  # type: ignore[method-assign]
    # Inline content is parsed block by block, where its positions can be noted.
    parser.core.ruler.disable(["inline", "text_join"])
    for name, rule in _RULES.items():
        parser.inline.ruler.at(name, _noting(name, rule))
    # A ruler compiles on first use, which is not safe between threads.
    for ruler in (
        parser.core.ruler,
        parser.block.ruler,
        parser.inline.ruler,
        parser.inline.ruler2,
    ):
        ruler.getRules("")
    return parser


def _noting(name: str, rule: _Rule) -> _Rule:
    """Inline tokens have no positions, but the rule that makes them does."""

    def noted(state: StateInline, silent: bool) -> bool:
        start, made = state.pos, len(state.tokens)
        if not rule(state, silent):
            return False
        # An image's description is parsed as a text of its own.
        if not silent and state.src is state.env["content"]:
            label_end = (
                state.md.helpers.parseLinkLabel(state, start, True)
                if name == "link"
                else -1
            )
            state.env["matches"].append(
                _Match(name, start, state.pos, label_end, state.tokens[made:])
            )
        return True

    return noted
