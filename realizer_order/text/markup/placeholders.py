"""What is no prose although neither Markdown nor HTML says so: templates' syntax, URLs
and entities."""

import re

from realizer_order.text.markup.layout import Layout, Role


def _between(opening: str, closing: str) -> str:
    """It gives up at the next opening, so that many unclosed ones still take linear
    time."""
    return f"{re.escape(opening)}(?:(?!{re.escape(opening)}|{re.escape(closing)}).)*+{re.escape(closing)}"


_STATEMENTS = [
    _between("{%", "%}"),
    _between("{#", "#}"),
    _between("{{#", "}}"),
    _between("{{/", "}}"),
]
_VALUES = [
    *(
        _between(*marks)
        for marks in (
            ("{{", "}}"),
            ("<%", "%>"),
            ("<?", "?>"),
            ("[[", "]]"),
            ("$$", "$$"),
        )
    ),
    r"[$#%]?\{[^{}\n]*+\}",
    r"\$[A-Za-z_]\w*",
    r"%(?:\(\w+\)|\d\$)?[sdfr]\b",
    r"\b(?:[a-z][a-z0-9+]{1,15}://|www\.|mailto:)[^\s<>\"“”「」。、]*[^\s<>\"“”「」。、.,;:!?)]",
]
_PATTERNS = {
    Role.CHARACTER: re.compile(r"&#?\w{1,32};", re.ASCII),
    Role.PAUSE: re.compile("|".join(_STATEMENTS), re.DOTALL),
    Role.OBJECT: re.compile("|".join(_VALUES), re.DOTALL | re.ASCII),
}


def mark_placeholders(layout: Layout) -> None:
    for role, pattern in _PATTERNS.items():
        for match in pattern.finditer(layout.source):
            layout.mark_prose(*match.span(), role)
