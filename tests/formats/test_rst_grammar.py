"""Random reStructuredText, read by us and by docutils."""

import random
import re
from itertools import count
from textwrap import indent

import pytest
from docutils import nodes
from docutils.core import publish_doctree

# W is a place for two words that the test's language swaps.
INLINE = [
    *["W"] * 6,
    *("``W``", "``x `` W``", "``x``y W``", "`` W", '"``"', "(`)", "`` ``W``", "`", "|"),
    *("`W`", "`x ` W`", r"`x\` W`", "`x`y W`", ":emphasis:`W`", "`W`:literal:"),
    *("`W <https://example.com>`_", "_`W`", "``(`W`)``", "``-W``", "```W```"),
    *("|W|", "|x | W|", "*W*", "**W**", r"\`", "[1]_", "x:", ":x", "-"),
]
LEAVES = [
    *["T"] * 4,
    *("T\nT", "T::\n\n   T", "::\n\n   T", "T::\n\n> T", ">>> T\nT", ".. T\n   T"),
    *(
        ".. code::\n   :name: T\n\n   T",
        ".. _W: /url",
        ".. |W| replace:: T",
        "| T\n| T",
    ),
    *(".. image:: a.png\n   :alt: T", "__ /W", f"T\n{'=' * 200}", ".. math:: T"),
    *(".. note:: T\n   :name: W", ".. tip:: T\n   T\n   :class: W\n      W"),
]
CONTAINERS = [
    *("-  B", "1. B", "#. B", ":a: x\n\n   B", ":W: x\n   B", ":a:b W: x\n   B"),
    *("term\n   B", ".. [1] x\n\n   B", ".. note::\n\n   B", ".. note::\n   B"),
    *(".. note::\n   :name: W\n   :class: W\n\n   B", ".. admonition:: W\n\n   B"),
    *(".. figure:: a.png\n   :alt: W\n      W\n\n   B", ".. container:: W\n\n   B"),
    ".. WARNING:: T\n   :name: W\n\n   B",
]
PROSE = (nodes.paragraph, nodes.caption, nodes.line, nodes.term)


def blocks(chance, depth=0):
    chosen = []
    for _ in range(chance.randint(1, 3)):
        if depth < 2 and chance.random() < 0.5:
            body = indent(blocks(chance, depth + 1), "   ").lstrip()
            chosen.append(chance.choice(CONTAINERS).removesuffix("B") + body)
        else:
            chosen.append(chance.choice(LEAVES))
    return "\n\n".join(chosen)


def document(seed):
    chance, numbers = random.Random(seed), count()

    def line(_):
        return " ".join(["so", *chance.choices(INLINE, k=chance.randint(1, 4)), "on"])

    text = re.sub(r"\bT\b", line, blocks(chance))
    return re.sub(r"W(?![A-Z])", lambda _: f"n{next(numbers)} wooden old", text)


def in_prose(source):
    """The numbers of the places that docutils shows as running text."""
    quiet = {"report_level": 5, "halt_level": 5, "docinfo_xform": False}
    tree = publish_doctree(source, settings_overrides=quiet)
    found = set()
    for text in tree.findall(nodes.Text):
        parent = text.parent
        if isinstance(parent, nodes.strong | nodes.emphasis):
            parent = parent.parent
        if isinstance(parent, PROSE):
            found |= set(re.findall(r"n(\d+) wooden", text))
    return found, any(message["level"] > 2 for message in tree.parse_messages)


def check(orderer, seeds):
    edited = 0
    for seed in seeds:
        source = document(seed)
        prose, has_errors = in_prose(source)
        mended = orderer.reorder(source, format="rst", quotes=True)
        changed = set(re.findall(r"n(\d+) old wooden", mended))
        assert has_errors or changed <= prose, f"{changed - prose} in\n{source}"
        edited += not has_errors and len(changed)
    return edited


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_only_what_docutils_shows_as_prose_is_edited(quick):
    assert check(quick, range(150)) > 100
