"""The roles in HTML."""

import re
from collections import defaultdict
from html.parser import HTMLParser

from markdown_it.common.html_blocks import block_names

from realizer_order.markup.layout import Layout, Region, Role
from realizer_order.markup.placeholders import mark_placeholders
from realizer_order.markup.templates import mark_template_blocks

# Element names are those of the WHATWG HTML standard, and MDX's usual ones for code.
_CODE = {"code", "kbd", "math", "samp", "svg", "tt", "var", "xmp", "inlinecode"}
_CODE_BLOCKS = {"pre", "script", "style", "textarea", "codeblock", "syntaxhighlighter"}
#: An option with no `value` submits its text.
_VERBATIM = _CODE | _CODE_BLOCKS | {"option"}
_QUOTING = {"blockquote", "cite", "q"}
_BLOCKS = {*block_names, *_CODE_BLOCKS, "button", "label", "select", "datalist"}
_ROLES = (
    dict.fromkeys([*_CODE, "img", "input"], Role.OBJECT)
    | dict.fromkeys(_BLOCKS, Role.BREAK)
    | {"br": Role.PAUSE, "wbr": Role.SILENT}
)
#: An option needs no end tag before these.
_ENDS_OPTION = {"option", "optgroup", "select", "datalist"}
#: Deeper nesting of one element is not counted, so a stream's state stays small.
_MAX_DEPTH = 20
_SPACE = re.compile(r"[ \t\r\n]+")
_ONE_LINE_END = re.compile(r"[ \t]*(?:\r\n?|\n)[ \t]*")


def html_layout(source: str) -> tuple[Layout, int]:
    """The layout of HTML or its template, and where an unfinished tag starts."""
    layout = Layout.filled(source, Role.PROSE)
    unfinished_tag = mark_html(layout, mark_template_blocks(layout, source))
    for start, end, role in list(layout.runs()):
        if role is Role.PROSE:
            for space in _SPACE.finditer(source, start, end):
                if _ONE_LINE_END.fullmatch(space[0]):
                    layout.mark(*space.span(), Role.WRAP)
    mark_placeholders(layout)
    return layout, unfinished_tag


def mark_html(layout: Layout, html: str) -> int:
    """Mark the tags, and return where an unfinished one starts, or else the length.

    `html` is the layout's source, with all that is not HTML blanked out.
    """
    # The parser holds text back at a "&", and raises at some "<![", which browsers read
    # as a comment.
    html = html.replace("&", "_").replace("<![", "<!_")
    parser = _Parser(layout, html)
    # Never closed: close() would hand over an unfinished tag or comment as text.
    parser.feed(html)
    return parser.finish()


class _Parser(HTMLParser):
    """It is told where a construct starts, so each is marked when the next begins."""

    def __init__(self, layout: Layout, html: str) -> None:
        super().__init__()
        self._layout = layout
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", html))]
        #: For each verbatim or quoting element, where the open ones start.
        self._open: dict[str, list[int]] = defaultdict(list)
        self._start, self._role = 0, Role.PROSE
        self._is_quoted = self._is_comment = self._is_text = False

    def finish(self) -> int:
        self._begin(Role.BREAK)
        end = len(self._layout.source)
        self._layout.mark(self._start, end, Role.BREAK)
        for tag, starts in self._open.items():
            self._layout.regions += [Region(at, end + 1, f"<{tag}>") for at in starts]
        return self._start

    def _begin(self, role: Role) -> None:
        line, column = self.getpos()
        span = self._start, self._line_starts[line - 1] + column
        if self._role is not Role.PROSE:
            self._layout.cover(*span, self._role)
        if self._is_quoted:
            self._layout.quotations.append(span)
        if not self._is_text:
            self._layout.unsplittable.append(span)
        if self._is_comment:
            self._layout.comments.append(span)
        is_code = role is not Role.BREAK and self._inside(_VERBATIM)
        self._start, self._role = span[1], Role.OBJECT if is_code else role
        self._is_quoted = self._inside(_QUOTING)
        self._is_comment, self._is_text = False, role is Role.PROSE

    def _inside(self, tags: set[str]) -> bool:
        return not tags.isdisjoint(self._open)

    def _close(self, tag: str) -> None:
        if starts := self._open.get(tag):
            self._layout.regions.append(
                Region(starts.pop(), self._start + 1, f"<{tag}>")
            )
            if not starts:
                del self._open[tag]

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self._begin(_ROLES.get(tag, Role.OPENING))
        if tag in _ENDS_OPTION:
            self._close("option")
        is_label = tag == "option" and "value" in dict(attrs)
        is_tracked = (tag in _VERBATIM or tag in _QUOTING) and not is_label
        if is_tracked and len(self._open[tag]) < _MAX_DEPTH:
            self._open[tag].append(self._start)

    def handle_startendtag(self, tag: str, attrs: object) -> None:
        self._begin(_ROLES.get(tag, Role.SILENT))

    def handle_endtag(self, tag: str) -> None:
        self._begin(_ROLES.get(tag, Role.CLOSING))
        self._close("option" if tag in _ENDS_OPTION else tag)

    def handle_data(self, data: str) -> None:
        self._begin(Role.PROSE)

    def handle_comment(self, data: str) -> None:
        self._begin(Role.SILENT)
        self._is_comment = True

    def handle_decl(self, decl: str) -> None:
        self._begin(Role.BREAK)

    def handle_pi(self, data: str) -> None:
        self._begin(Role.PLACEHOLDER)
