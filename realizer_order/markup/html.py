"""The roles in HTML, and where a stream of it can be cut.

Python's `HTMLParser` does not say where a tag ends, and its versions disagree on which
elements hold raw text. So the tags are found here, by the rules of the WHATWG standard.
"""

import re
from collections import defaultdict

from markdown_it.common.html_blocks import block_names

from realizer_order.markup.drafts import Draft
from realizer_order.markup.layout import Layout, Region, Role
from realizer_order.markup.placeholders import mark_placeholders, unfinished
from realizer_order.markup.templates import mark_template_blocks

# Element names are those of the standard, and MDX's usual ones for code.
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
#: Inside these, a "<" opens no tag but their own end tag.
_RAW_TEXT = {"script", "style", "textarea", "xmp"}
#: An option needs no end tag before these.
_ENDS_OPTION = {"option", "optgroup", "select", "datalist"}
#: Deeper nesting of one element is not counted, so a stream's state stays small.
_MAX_DEPTH = 20

#: A ">" ends no tag inside a quoted value, or inside a template's statement.
_ATTRIBUTES = r"""(?:=\s*+(?:"[^"]*+"?|'[^']*+'?)|\{%(?:[^%{]*+(?:%\}|\Z))|[^>])*+"""
_MARKUP = re.compile(
    rf"<(?P<end>/)?(?P<tag>[A-Za-z][^\s/>]*+){_ATTRIBUTES}>"
    r"|(?P<comment><!--(?:-?>|.*?--!?>)|<!\[[^>]*+>)"
    r"|(?P<program><\?.*?\?>)"
    r"|<(?:!(?!--)|/(?![A-Za-z]))[^>]*+>"
    r"|(?P<unfinished><(?:[A-Za-z/!?]|\Z))",
    re.DOTALL,
)
_HAS_VALUE = re.compile(r"\svalue\b", re.IGNORECASE)
_SPACE = re.compile(r"[ \t\r\n]+")
_ONE_LINE_END = re.compile(r"[ \t]*(?:\r\n?|\n)[ \t]*")


class HtmlDraft(Draft):
    """The start of an HTML text, or of its template."""

    has_windows = False

    def __init__(self, source: str) -> None:
        self.layout = layout = Layout.filled(source, Role.PROSE)
        self._unfinished_tag = mark_html(layout, mark_template_blocks(layout, source))
        for start, end, role in list(layout.runs()):
            if role is Role.PROSE:
                for space in _SPACE.finditer(source, start, end):
                    if _ONE_LINE_END.fullmatch(space[0]):
                        layout.mark(*space.span(), Role.WRAP)
        mark_placeholders(layout)

    def settled(self) -> int:
        """Later text cannot change the layout before this offset."""
        return unfinished(self.layout, self._unfinished_tag)

    def boundaries(self) -> list[int]:
        """The end of each run of block tags."""
        ends = [end for _, end, role in self.layout.runs() if role is Role.BREAK]
        return [end for end in ends if end < len(self.layout.source)]

    def can_cut(self, at: int) -> bool:
        """Only after plain text."""
        source = self.layout.source
        return (
            self.layout.role(at - 1) in (Role.PROSE, Role.WRAP)
            and (source[at - 1] in " \t\r\n" or not source[at - 1].isascii())
            # What these mean depends on the character before them.
            and source[at] not in "$ \t\r\n"
        )

    def context(self, at: int) -> str:
        """The elements that are open here."""
        return self.layout.openers(at) + "<p>"


def mark_html(layout: Layout, html: str) -> int:
    """Mark the tags, and return where an unfinished one starts, or else the length.

    `html` is the layout's source, with all that is not HTML blanked out.
    """
    # For each verbatim or quoting element, where the open ones start.
    opened: dict[str, list[int]] = defaultdict(list)

    def mark(start: int, end: int, role: Role) -> None:
        if role is not Role.BREAK and not _VERBATIM.isdisjoint(opened):
            role = Role.OBJECT
        if role is not Role.PROSE:
            layout.cover(start, end, role)
        if not _QUOTING.isdisjoint(opened):
            layout.quotations.append((start, end))

    def close(tag: str, at: int) -> None:
        if tag in opened:
            layout.regions.append(Region(opened[tag].pop(), at + 1, f"<{tag}>"))
            if not opened[tag]:
                del opened[tag]

    done = resume = 0
    while (found := _MARKUP.search(html, resume)) and not found["unfinished"]:
        start, tag = found.start(), (found["tag"] or "").lower()
        mark(done, start, Role.PROSE)
        done = resume = found.end()
        mark(start, done, _role(found, tag))
        layout.unsplittable.append(found.span())
        if found["comment"]:
            layout.comments.append(found.span())
        if tag in _ENDS_OPTION:
            close("option", start)
        if found["end"]:
            close(tag, start)
        elif _opens_region(found[0], tag) and len(opened[tag]) < _MAX_DEPTH:
            opened[tag].append(start)
            if tag in _RAW_TEXT:
                end_tag = re.compile(rf"</{tag}[\s/>]", re.I).search(html, done)
                resume = end_tag.start() if end_tag else len(html)
    stop = found.start() if found else len(html)
    mark(done, stop, Role.PROSE)
    layout.mark(stop, len(html), Role.BREAK)
    for tag in list(opened):
        while tag in opened:
            close(tag, len(html))
    return stop


def _role(markup: re.Match[str], tag: str) -> Role:
    if markup["comment"]:
        return Role.SILENT
    if not tag:
        return Role.PLACEHOLDER if markup["program"] else Role.BREAK
    if markup[0].endswith("/>"):
        return _ROLES.get(tag, Role.SILENT)
    return _ROLES.get(tag, Role.CLOSING if markup["end"] else Role.OPENING)


def _opens_region(start_tag: str, tag: str) -> bool:
    is_label = tag == "option" and _HAS_VALUE.search(start_tag)
    return tag in _VERBATIM | _QUOTING and not (is_label or start_tag.endswith("/>"))
