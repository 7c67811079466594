"""The roles in HTML."""

import re
from collections import Counter
from html.parser import HTMLParser

from markdown_it.common.html_blocks import block_names

from realizer_order.text.markup.layout import Layout, Role
from realizer_order.text.markup.placeholders import mark_placeholders

# Element names are those of the WHATWG HTML standard.
_VERBATIM = {
    "code",
    "kbd",
    "math",
    "pre",
    "samp",
    "script",
    "style",
    "svg",
    "textarea",
    "tt",
    "var",
    "xmp",
}
_QUOTING = {"blockquote", "cite", "q"}
_ROLES = (
    dict.fromkeys([*_VERBATIM, "img", "input"], Role.OBJECT)
    | dict.fromkeys(
        [
            *block_names,
            "button",
            "label",
            "pre",
            "script",
            "select",
            "style",
            "textarea",
        ],
        Role.BREAK,
    )
    | {"br": Role.PAUSE}
)


def html_layout(source: str) -> Layout:
    layout = Layout.filled(source, Role.PROSE)
    mark_html(layout, source)
    mark_placeholders(layout)
    return layout


def mark_html(layout: Layout, html: str) -> None:
    """`html` is the layout's source, with anything that is not to be read as HTML
    blanked out."""
    # The parser holds text back at a "&", and raises at some "<![", which browsers read
    # as a comment.
    html = html.replace("&", "_").replace("<![", "<!_")
    parser = _Parser(layout, html)
    # Never closed: close() would hand over an unfinished tag or comment as text.
    parser.feed(html)
    parser.begin(Role.BREAK)
    layout.mark(parser.start, len(html), Role.BREAK)


class _Parser(HTMLParser):
    """The parser tells only where a construct starts, so each is marked when the next
    begins."""

    def __init__(self, layout: Layout, html: str) -> None:
        super().__init__()
        self._layout = layout
        self._line_starts = [0, *(match.end() for match in re.finditer("\n", html))]
        self._open: Counter[str] = Counter()
        self._role, self._quoted, self.start = Role.PROSE, False, 0

    def begin(self, role: Role) -> None:
        line, column = self.getpos()
        end = self._line_starts[line - 1] + column
        self._layout.mark_prose(self.start, end, self._role)
        if self._quoted:
            self._layout.quotations.append((self.start, end))
        self._role = (
            Role.OBJECT if role is not Role.BREAK and self._inside(_VERBATIM) else role
        )
        self._quoted, self.start = self._inside(_QUOTING), end

    def _inside(self, tags: set[str]) -> bool:
        return any(self._open[tag] for tag in tags)

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.begin(_ROLES.get(tag, Role.SILENT))
        self._open[tag] += 1

    def handle_endtag(self, tag: str) -> None:
        self.begin(_ROLES.get(tag, Role.SILENT))
        self._open[tag] = max(self._open[tag] - 1, 0)

    def handle_data(self, data: str) -> None:
        self.begin(Role.PROSE)

    def handle_comment(self, data: str) -> None:
        self.begin(Role.SILENT)

    def handle_decl(self, decl: str) -> None:
        self.begin(Role.BREAK)

    def handle_pi(self, data: str) -> None:
        self.begin(Role.OBJECT)
