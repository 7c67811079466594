"""Puts a plain word in place of each placeholder and identifier, before analysis.

Sudachi cuts Fox-7 into a noun and a number, and reads {name} as a quoted word. To the
order of a sentence each is just a name.
"""

import re

from realizer_order_ja.morphology import words

NAME = "X"
_NUMBER = "3"
_PLACEHOLDER = (
    r"[$%#]?\{+[^{}]{0,60}\}+"  # {name}, {{ name }}, ${name}
    r"|%(?:\(\w{1,60}\)|\d\$)?[sd@]"  # %s, %(name)s, %1$d
    r"|`[^`]{1,60}`"
)
# Latin letters that go on with a digit, or over a hyphen or an underscore.
_IDENTIFIER = r"(?<![A-Za-z0-9])[$@]?[A-Za-z]+(?:[0-9]|[-_][A-Za-z0-9])[-_A-Za-z0-9]*"
_OPAQUE = re.compile(f"(?P<placeholder>{_PLACEHOLDER})|{_IDENTIFIER}")


def with_stand_ins(text: str) -> str:
    """{name}が becomes Xが, and {count}個 becomes 3個."""
    return _OPAQUE.sub(_stand_in, text)


def _stand_in(match: re.Match[str]) -> str:
    if not match["placeholder"]:
        return NAME
    following = match.string[match.end() : match.end() + 4]
    number, *rest = words(_NUMBER + following)
    is_counter = number.surface == _NUMBER and rest and "助数詞" in rest[0].tag.full
    return _NUMBER if is_counter else NAME
