"""Where MDX's JavaScript ends: an expression, a JSX tag, an import or an export.

One that is never closed runs to the end of the text.
"""

import re

TAG_START = re.compile(r"</?(?:(?P<name>[^\W\d][\w.:-]*)|(?=>))")

_COMMENT = r"/\*.*?(?:\*/|\Z)|(?<!:)//[^\r\n]*"
#: A quote after a letter is an apostrophe in JSX's own text.
_STRING = (
    r""""(?:[^"\\\r\n]|\\.)*+"|(?<!\w)'(?:[^'\\\r\n]|\\.)*+'|`(?:[^`\\]|\\.)*+`?"""
)
_IN_SCRIPT = re.compile(
    rf"{_COMMENT}|{_STRING}|(?P<open>[{{(\[])|(?P<close>[}})\]])|(?P<blank>\n[ \t]*\n)",
    re.DOTALL,
)
_IN_TAG = re.compile(r""""[^"]*"?|'[^']*'?|[{>]""")


def expression_end(text: str, start: int) -> int:
    """The end of the braces that open at `start`."""
    depth = 0
    for token in _IN_SCRIPT.finditer(text, start):
        depth += (token[0] == "{") - (token[0] == "}")
        if not depth:
            return token.end()
    return len(text)


def tag_end(text: str, start: int) -> int:
    """The end of the tag that opens at `start`."""
    while token := _IN_TAG.search(text, start):
        if token[0] == ">":
            return token.end()
        start = expression_end(text, token.start()) if token[0] == "{" else token.end()
    return len(text)


def statement_end(text: str, start: int) -> int:
    """The first blank line that is in no brackets, string or comment."""
    depth = 0
    for token in _IN_SCRIPT.finditer(text, start):
        depth += bool(token["open"]) - bool(token["close"])
        if token["blank"] and depth <= 0:
            return token.start()
    return len(text)
