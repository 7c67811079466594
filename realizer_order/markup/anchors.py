"""The anchors of headings, which are made from their words, and the links to them."""

import re
from bisect import bisect_right
from urllib.parse import unquote

from realizer_order.markup.layout import Layout
from realizer_order.results import Edit

_LONGEST = 200
#: A fragment, as in (#a-title), or a heading named outright, as in [A title].
_LINK = re.compile(
    rf"#([\w%-]{{4,{9 * _LONGEST}}})|\[#?([^\[\]\r\n]{{4,{_LONGEST}}})\](?!\()"
)


def anchor(title: str) -> str:
    """What is the same in a title and in any site generator's anchor for it.

    Digits are left out, since generators number the headings that repeat.
    """
    return "".join(filter(str.isalpha, unquote(title).casefold()))[:_LONGEST]


def anchor_of(edit: Edit, layout: Layout) -> str | None:
    """The anchor of the heading that an edit lies in, if it lies in one."""
    headings = layout.headings
    following = bisect_right(headings, edit.start, key=lambda heading: heading.end)
    if following < len(headings) and headings[following].start < edit.end:
        return anchor(headings[following].title)
    return None


def linked_anchors(source: str) -> set[str]:
    """The anchors that a text may link to."""
    return {anchor(fragment or name) for fragment, name in _LINK.findall(source)}
