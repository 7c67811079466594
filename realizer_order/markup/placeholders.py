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


def _code(depth: int = 6) -> str:
    """Jinja's code: a brace ends it only outside strings and inner braces."""
    inner = rf"|\{{{_code(depth - 1)}(?:\}}|\Z)" if depth else ""
    return rf"(?:{_STRING}{inner}|[^{{}}]){{0,{REACH}}}+"


#: A quote after a letter is an apostrophe, as in a comment of Handlebars.
_STRING = r"""(?:"(?:[^"\\\f]|\\.?){0,999}+(?:"|\Z)"""
_STRING += r"""|(?<!\w)'(?:[^'\\\f]|\\.?){0,999}+(?:'|\Z))"""
_EXPRESSION, _STATEMENT = rf"\{{\{{{_code()}", rf"\{{%{_code()}"
#: The body of `trans` is the key of its translations. Only the end tag tells Jinja's
#: {% trans "context" %} from Django's {% trans "text" %}, which has no body.
_BODY = rf"\}}(?:(?!\{{%).){{0,{REACH}}}+"
_TRANS = (
    rf"\{{%[-+]?\s*trans\b{_code()}{_BODY}(?:\{{%[-+]?\s*pluralize\b[^{{}}]*+{_BODY})?"
)
#: A heading's own anchor, which opens no comment.
_ANCHOR = r"\{#[\w-]+\}"
_BRACES = rf"[$#%]?\{{[^{{}}\n\f]{{0,{REACH}}}+"
_WIKI_LINK = rf"\[\[[^\[\]\n\f]{{0,{REACH}}}+"
_NAME = r"(?<!\$)\$[A-Za-z_][A-Za-z0-9_]*"
#: Every conversion of C, Python, Objective-C and Qt, with a unit written onto it, as in
#: %dpx. After a figure, % is the sign of a percentage.
_PRINTF = (
    r"%%|(?<!\d)%(?:\(\w+\)|\d+\$)?(?:[-+0#']*[\d*]*(?:\.[\d*]*)?(?:[A-Za-z]+|@|<\w+>)"
    r"| \d*[dfi]\b)|(?<!\d)%\d\d?"
)
#: The placeholders that are written as one word, wherever they stand.
VARIABLE = re.compile(rf"{_PRINTF}|{_NAME}|\{{[!-z|~]*\}}|\{{:[ -z]*\}}")
_UNNAMED = re.compile(r"%(?!%|\(|\d+\$|L?\d+\Z)|\{[}:!.\[]")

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
    "statement": [
        _TRANS + r"\{%[-+]?\s*endtrans\s*[-+]?%\}",
        _STATEMENT + r"(?<=%)\}",
        f"(?!{_ANCHOR})(?:{_between(_STATEMENTS)})",
    ],
    "object": [*_MATH, _URL],
    "value": [
        *(_EXPRESSION + r"\}\}", _between(_VALUES)),
        *(_WIKI_LINK + r"\]\]", _BRACES + r"\}", _NAME, _PRINTF),
    ],
    "entity": [r"&#?[A-Za-z0-9]{1,32};"],
}
_ROLES = {
    "statement": Role.PAUSE,
    "object": Role.OBJECT,
    "value": Role.PLACEHOLDER,
    "entity": Role.CHARACTER,
}
_GROUPS = {kind: f"(?P<{kind}>{'|'.join(forms)})" for kind, forms in _KINDS.items()}
#: Each form starts with a sign or a URL's scheme. Looking for those first saves time.
_START = r"(?=[{$%&#<\[]|(?<![A-Za-z0-9])[a-z][a-z0-9+]{1,15}+[:.])"
_ANY = re.compile(f"{_START}(?:{'|'.join(_GROUPS.values())})", re.DOTALL)
_IN_PLAIN_TEXT = re.compile(
    f"{_START}(?:{_GROUPS['statement']}|{_GROUPS['value']})", re.DOTALL
)
_OPEN = [*(_opened(*pair) for pair in _STATEMENTS + _VALUES), _BRACES, *_OPEN_MATH]
_OPEN_CODE = re.compile(
    rf"{_EXPRESSION}\}}?|{_TRANS}(?:\{{%[^{{}}]*+)?|{_STATEMENT}", re.S
)
_UNFINISHED = re.compile(
    rf"{_START}(?:{'|'.join(_OPEN)}|{_OPEN_CODE.pattern})\Z", re.DOTALL
)
_VARIABLES = re.compile(f"(?:{'|'.join(_KINDS['value'])})++")
#: Most prose has none of these, and needs no closer look.
_HINT = re.compile(r"[{$%&]|<\?|\[\[|://|www\.|mailto:")


def is_variable(source: str) -> bool:
    """Whether a program fills a value in for this, and it is no block of a template."""
    return bool(_VARIABLES.fullmatch(source))


def is_unnamed(placeholder: str) -> bool:
    """Whether it gets its value by its place among the others, as %s and {} do."""
    return bool(_UNNAMED.match(placeholder))


def mark_placeholders(layout: Layout, *, is_plain: bool = False) -> None:
    """Mark those that stand in what has counted as prose so far.

    Plain text has no entities, and its dollars and URLs are words like any other.
    """
    if not _HINT.search(layout.source):
        return
    mask = _mask(layout, len(layout.source))
    last = len(mask.rstrip())
    for match in (_IN_PLAIN_TEXT if is_plain else _ANY).finditer(mask):
        role = _ROLES[match.lastgroup or ""]
        if role is Role.CHARACTER and html.unescape(match[0]).isspace():
            role = Role.TIE
        if match[0].startswith("{#"):
            layout.comments.append(match.span())
        layout.cover(*match.span(), role)
        # Later text may show that the code, or a body, goes on past this end.
        may_grow = _OPEN_CODE.fullmatch(mask, match.start(), last)
        end = len(mask) + 1 if may_grow else match.end()
        layout.unsplittable.append((match.start(), end))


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
