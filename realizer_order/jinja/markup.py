"""A phrase is worded from plain text. This gives its parts their markup back."""

import html
import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from markupsafe import Markup, escape

#: Stands for a separator that is markup, which a style must not take for words.
SEPARATOR = "\ue000"
#: The text of a picture that has none.
_PICTURE = "\ufffc"

_SHOWS_WITHOUT_TEXT = re.compile(
    r"<(img|svg|picture|canvas|video|audio|object|embed|iframe|input|meter|progress)\b"
    r"|<i\s+class\b",  # The way of icon fonts.
    re.IGNORECASE,
)
_ALT = re.compile(r"""\salt\s*=\s*(["'])(.*?)\1""", re.IGNORECASE | re.DOTALL)
_TAG_OR_CHARACTER = re.compile(r"(<!--.*?-->|<[^>]*>)|&#?\w+;|.", re.DOTALL)
_FIRST_WORD = re.compile(r"\w+")

_Span = tuple[int, int]


def is_markup(value: Any) -> bool:
    """Whether a value is HTML already, which must not be escaped."""
    return hasattr(value, "__html__")


def plain_text(value: Any) -> str:
    """The value without tags. A picture says its `alt` text."""
    if not is_markup(value):
        return str(value).strip()
    markup = escape(value)
    if text := markup.striptags():
        return text
    if not _SHOWS_WITHOUT_TEXT.search(markup):
        return ""
    alt = _ALT.search(markup)
    return (alt and " ".join(html.unescape(alt[2]).split())) or _PICTURE


def marked_up(
    phrase: str, determiner: Any, parts: Sequence[Any], separator: Any
) -> Iterator[str]:
    """The phrase in pieces, each of which is plain text or `Markup`."""
    done = 0
    for (start, end), part in sorted(_spans(phrase, determiner, parts).items()):
        yield from _gap(phrase[done:start], separator)
        yield _reworded(part, phrase[start:end])
        done = end
    yield from _gap(phrase[done:], separator)


def _spans(phrase: str, determiner: Any, parts: Sequence[Any]) -> dict[_Span, Any]:
    """Where each part stands. Plain parts too, so that no markup lands on them."""
    spans: dict[_Span, Any] = {}
    if determiner is not None and (text := plain_text(determiner)):
        first = _FIRST_WORD.match(phrase)
        # The language may have turned "a" into "an", or back.
        if first and {first[0].lower(), text.lower()} <= {"a", "an"}:
            spans[first.span()] = determiner
        else:
            parts = [determiner, *parts]
    # The longest first, so that "old" does not take a word of "very old".
    for part in sorted(parts, key=lambda part: -len(plain_text(part))):
        free = (
            (start, end)
            for start, end in _occurrences(plain_text(part), phrase)
            if all(end <= taken[0] or taken[1] <= start for taken in spans)
        )
        if span := next(free, None):
            spans[span] = part
    return spans


def _occurrences(text: str, phrase: str) -> Iterator[_Span]:
    """In any case, and as whole words before all others."""
    literal = re.escape(text)
    for pattern in (rf"(?<!\w){literal}(?!\w)", literal):
        yield from (found.span() for found in re.finditer(pattern, phrase, re.I))


def _gap(text: str, separator: Any) -> Iterator[str]:
    first, *others = text.split(SEPARATOR) if is_markup(separator) else [text]
    yield first
    for other in others:
        yield escape(separator)
        yield other


def _reworded(part: Any, text: str) -> str:
    """The part's tags around `text`, which may differ from the part's own in its case
    and in the "n" of "an"."""
    if not is_markup(part):
        return text
    markup = escape(part)
    if markup.striptags() in ("", text):
        return markup
    tokens = list(_TAG_OR_CHARACTER.finditer(markup))
    pieces = [token[0] for token in tokens]
    letters = [
        at
        for at, token in enumerate(tokens)
        if not token[1] and html.unescape(token[0]).strip()
    ]
    new_letters = "".join(text.split())
    for at, letter in zip_longest(letters, new_letters):
        if at is None:
            pieces[letters[-1]] += html.escape(letter)
        elif letter != html.unescape(pieces[at]):
            pieces[at] = html.escape(letter or "")
    return Markup("".join(pieces))
