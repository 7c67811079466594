"""What is no prose although neither Markdown nor HTML says so.

That is templates' syntax, mathematics, URLs and entities.
"""

import html
import re

from realizer_order.markup.layout import SENTENCE_MARK, Layout, Role

#: Marks that are further apart than this are no pair.
REACH = 10_000

# The patterns read a mask of the source, in which these stand for what is not prose.
_BREAK, _MARKUP = "\f", "\0"

_STATEMENTS = [("{%", "%}"), ("{#", "#}"), ("{{#", "}}"), ("{{/", "}}")]
_VALUES = [("{{", "}}"), ("<%", "%>"), ("<?", "?>")]


def _opened(opening: str, closing: str) -> str:
    """It gives up at the next opening, so that many unclosed ones take linear time."""
    opening, closing = re.escape(opening), re.escape(closing)
    return f"{opening}(?:(?!{opening}|{closing}).){{0,{REACH}}}+"


def _between(pairs: list[tuple[str, str]]) -> str:
    return "|".join(_opened(*pair) + re.escape(pair[1]) for pair in pairs)


#: A heading's own anchor, which opens no comment.
_ANCHOR = r"\{#[\w-]+\}"
_BRACES = rf"[$#%]?\{{[^{{}}\n\f]{{0,{REACH}}}+"
_WIKI_LINK = rf"\[\[[^\[\]\n\f]{{0,{REACH}}}+"
_NAME = r"(?<!\$)\$[A-Za-z_][A-Za-z0-9_]*"
_PRINTF = r"%(?:\(\w+\)|\d\$)?[-+0#]?\d*(?:\.\d+)?[sdfri](?![A-Za-z0-9])"

# $$ is also a price range. It opens mathematics on a line of its own, at the start of a
# line or of a formula, or where no sentence ends before the next $$.
_DOLLARS = r"(?<!\$)\$\$(?!\$)"
_LINE_START = r"(?<![^\n\f])"
_OPEN_MATH = [
    rf"{_LINE_START}{_DOLLARS}(?=[ \t]*[\r\n\f])(?:(?!\$\$).){{0,{REACH}}}+",
    rf"{_LINE_START}{_DOLLARS}(?:(?!\$\$)[^\f]){{0,{REACH}}}+",
    rf"{_DOLLARS}(?=[A-Za-z0-9\\({{\0])(?:(?!\$\$)[^\f]){{0,{REACH}}}+",
    rf"{_DOLLARS}(?=\s)(?:(?!\$\$|{SENTENCE_MARK}\s*+[^$])[^\f]){{0,{REACH}}}+",
]
_MATH = [
    *(rf"{opened}\$\$" for opened in _OPEN_MATH),
    rf"(?<!\$)\$(?=[^\s\d$])(?:(?!{SENTENCE_MARK})[^$\n\f]){{1,200}}+(?<=\S)\$(?![\w${{])",
]
_NOT_IN_URL = r"\s\0<>\"“”「」。、"
_URL = (
    r"(?<![A-Za-z0-9])(?:[a-z][a-z0-9+]{1,15}://|www\.|mailto:)"
    rf"[^{_NOT_IN_URL}]*[^{_NOT_IN_URL}.,;:!?)]"
)
_KINDS = {
    "statement": [f"(?!{_ANCHOR})(?:{_between(_STATEMENTS)})"],
    "object": [*_MATH, _URL],
    "value": [_between(_VALUES), _WIKI_LINK + r"\]\]", _BRACES + r"\}", _NAME, _PRINTF],
    "entity": [r"&#?[A-Za-z0-9]{1,32};"],
}
_ROLES = {
    "statement": Role.PAUSE,
    "object": Role.OBJECT,
    "value": Role.PLACEHOLDER,
    "entity": Role.CHARACTER,
}
_ANY = re.compile(
    "|".join(f"(?P<{kind}>{'|'.join(forms)})" for kind, forms in _KINDS.items()),
    re.DOTALL,
)
_OPEN = [*(_opened(*pair) for pair in _STATEMENTS + _VALUES), _BRACES, *_OPEN_MATH]
_UNFINISHED = re.compile(rf"(?:{'|'.join(_OPEN)})\Z", re.DOTALL)
#: Most prose has none of these, and needs no closer look.
_HINT = re.compile(r"[{$%&]|<\?|\[\[|://|www\.|mailto:")


def mark_placeholders(layout: Layout) -> None:
    """Mark those that stand in what has counted as prose so far."""
    if not _HINT.search(layout.source):
        return
    for match in _ANY.finditer(_mask(layout, len(layout.source))):
        role = _ROLES[match.lastgroup or ""]
        if role is Role.CHARACTER and html.unescape(match[0]).isspace():
            role = Role.TIE
        if match[0].startswith("{#"):
            layout.comments.append(match.span())
        layout.cover(*match.span(), role)
        layout.unsplittable.append(match.span())


def unfinished(layout: Layout, end: int) -> int:
    """Where a placeholder starts that text after `end` could close, or else `end`."""
    found = _HINT.search(layout.source) and _UNFINISHED.search(_mask(layout, end))
    return found.start() if found else end


def _mask(layout: Layout, length: int) -> str:
    parts = []
    for start, end, role in layout.runs():
        if role is Role.PROSE:
            parts.append(layout.source[start:end])
        elif role in (Role.WRAP, Role.TIE):
            parts.append("\n".rjust(end - start))
        else:
            parts.append((_BREAK if role is Role.BREAK else _MARKUP) * (end - start))
    return "".join(parts)[:length]
