"""The translations in a gettext catalogue.

polib and Babel wrap every string anew when they save, so the lines are read here.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

from realizer_order.errors import RecordError
from realizer_order.markup.layout import LINE_END, Role, Span
from realizer_order.markup.view import View
from realizer_order.records.reader import RecordReader

#: A backslash at the end of a line joins the next one to it, even inside a string.
_STRING = r'"(?:[^"\\\r\n]++|\\(?:\r\n|(?s:.)))*+"'
_COMMENT = r"#[^\r\n]*+"
_MSGSTR = r"msgstr(?:\s*\[\s*\d+\s*\])?"
#: As in gettext, line breaks between the tokens mean nothing.
_TOKEN = re.compile(
    rf"(?P<space>(?:[\s\ufeff]|\\(?=[\r\n]))++)|(?P<comment>{_COMMENT})"
    rf"|(?P<keyword>msgctxt|msgid_plural|msgid|domain|{_MSGSTR})"
    rf"|(?P<string>{_STRING})|[^\r\n]+"
)
#: What ignore-next-line covers: the rest of the entry, through its last translation.
_NEXT_ENTRY = re.compile(
    rf'(?:\s*+{_COMMENT})*+\s*+((?:(?=")|(?:{_STRING}|{_COMMENT}|(?!msgstr)[^"])*+)'
    rf"(?:\s*+(?:{_MSGSTR}|{_STRING}))*+)"
)
_LANGUAGE = re.compile(r"^Language:[ \t]*([a-z]{2,3})(?![a-z])", re.I | re.MULTILINE)
#: The keywords that each may follow.
_FOLLOWS = {
    "domain": ("", "domain", "msgstr"),
    "msgctxt": ("", "domain", "msgstr"),
    "msgid": ("", "domain", "msgstr", "msgctxt"),
    "msgid_plural": ("msgid",),
    "msgstr": ("msgid", "msgid_plural", "msgstr"),
}
_ESCAPE = re.compile(r"\\(?:[0-7]{1,3}|x[0-9A-Fa-f]+|\r\n|.)", re.DOTALL)
_ESCAPES = {"\\n": "\n", "\\r": "\r", "\\t": "\t", '\\"': '"', "\\\\": "\\"}
_WRITTEN = {character: escape for escape, character in _ESCAPES.items()}


class PoReader(RecordReader):
    """A stream is cut between entries."""

    next_line = _NEXT_ENTRY

    def settled(self, source: str) -> int:
        """Up to the last translation that another entry follows."""
        settled = translation_end = 0
        for token in _TOKEN.finditer(source):
            if (token["keyword"] or "").startswith("msgstr"):
                translation_end = token.end()
            elif translation_end and token["string"]:
                translation_end = token.end() + source.startswith("\n", token.end())
            elif translation_end and token["keyword"]:
                settled, translation_end = translation_end, 0
        return settled

    def read(
        self, source: str, first_line: int, *, is_last: bool
    ) -> tuple[list[View], list[Span]]:
        """Each `msgstr` but the header's, and the comments."""
        comments: list[Span] = []
        found = _translations(source, first_line, comments)
        return [view for view, is_header in found if not is_header], comments


def language_of(source: str) -> str | None:
    """The language that the header names, without its region: "pt" for `pt_BR`.

    `source` may be just the start of a file.
    """
    with suppress(RecordError):
        for view, is_header in islice(_translations(source, 1, []), 1):
            if is_header and (named := _LANGUAGE.search(view.read())):
                return named[1].lower()
    return None


def _translations(
    source: str, first_line: int, comments: list[Span]
) -> Iterator[tuple[View, bool]]:
    """Each `msgstr`, and whether it is the header's."""
    is_header = has_context = False
    for keyword, strings in _statements(source, first_line, comments):
        if keyword == "msgid":
            is_header = all(start == end for start, end in strings) and not has_context
        elif keyword == "msgstr":
            yield _message(source, strings), is_header
        has_context = keyword == "msgctxt"


def _statements(
    source: str, first_line: int, comments: list[Span]
) -> Iterator[tuple[str, list[Span]]]:
    """Each keyword, with the insides of its strings."""

    def malformed(problem: str, at: int) -> RecordError:
        line = first_line + len(re.findall(LINE_END, source[:at]))
        return RecordError(f"malformed PO: {problem}", line)

    keyword, start = "", 0
    strings: list[Span] = []
    for token in _TOKEN.finditer(source):
        if token["comment"]:
            comments.append(token.span())
        elif token["string"] and keyword:
            strings.append((token.start() + 1, token.end() - 1))
        elif token["keyword"] and (strings or not keyword):
            following = token[0].partition("[")[0].strip()
            if keyword not in _FOLLOWS[following]:
                problem = f"{following} cannot follow {keyword or 'nothing'}"
                raise malformed(problem, token.start())
            yield keyword, strings
            keyword, start, strings = following, token.start(), []
        elif not token["space"]:
            problem = f"expected a keyword and a quoted string, not {token[0]!r:.60}"
            raise malformed(problem, token.start())
    if keyword and not (strings and keyword in ("msgstr", "domain")):
        raise malformed(f"{keyword} has no {'msgstr' if strings else 'string'}", start)
    yield keyword, strings


def _message(source: str, strings: list[Span]) -> View:
    view = View(source, lambda character: _WRITTEN.get(character, character))
    done = strings[0][0]
    for start, end in strings:
        view.add(done, start, Role.WRAP, "")
        for escape in _ESCAPE.finditer(source, start, end):
            view.add(start, escape.start(), Role.PROSE)
            if escape[0].endswith(("\r", "\n")):
                view.add(*escape.span(), Role.WRAP, "")
            else:
                # A byte in octal or hexadecimal is only a part of a character.
                character = _ESCAPES.get(escape[0], "\ufffd")
                view.add(*escape.span(), Role.CHARACTER, character)
            start = escape.end()
        view.add(start, end, Role.PROSE)
        done = end
    return view
