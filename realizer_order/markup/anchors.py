"""The anchors of headings, which are made from their words, and the links to them."""

import re
from bisect import bisect_right
from unicodedata import normalize
from urllib.parse import unquote

from realizer_order.markup.layout import Layout
from realizer_order.results import Edit

_LONGEST = 200
#: The ways to link to a heading: by a fragment, as in (#a-title) and ?id=a-title; and
#: by its name, as in [A title], [[Page#A title]] and Sphinx's :ref:`page:A title`.
_LINKS = [
    re.compile(rf"(?:#|\?id=)([\w%-]{{4,{9 * _LONGEST}}})"),
    re.compile(rf"\[([^\[\]\r\n]{{4,{_LONGEST}}})\](?!\()"),
    re.compile(rf"#([^\[\]\r\n#|]{{4,{_LONGEST}}})(?:\]\]|\|)"),
    re.compile(
        rf"ref[:}}]`(?:[^`:\r\n]{{0,{_LONGEST}}}+:)?([^`\r\n]{{4,{_LONGEST}}})`"
    ),
]


def anchor(title: str) -> str:
    """What is the same in a title and in any site generator's anchor for it.

    Generators drop accents, and number the headings that repeat, so neither counts.
    """
    letters = normalize("NFKD", unquote(title).casefold())
    return "".join(filter(str.isalpha, letters))[:_LONGEST]


def anchor_of(edit: Edit, layout: Layout) -> str | None:
    """The anchor of the heading that an edit lies in, if it lies in one."""
    headings = layout.headings
    following = bisect_right(headings, edit.start, key=lambda heading: heading.end)
    if following < len(headings) and headings[following].start < edit.end:
        return anchor(headings[following].title)
    return None


def linked_anchors(source: str) -> set[str]:
    """The anchors that a text may link to."""
    return {anchor(name) for link in _LINKS for name in link.findall(source)}
