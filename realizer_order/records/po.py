"""The translations in a gettext catalogue.

polib and Babel wrap every string anew when they save, so the lines are read here.
"""

import re
from collections.abc import Iterator

from realizer_order.errors import RecordError
from realizer_order.markup.layout import LINE_END, Role, Span
from realizer_order.markup.view import View
from realizer_order.records.reader import RecordReader, whole_lines

#: What ignore-next-line covers: the rest of the entry, through its last translation.
_NEXT_ENTRY = re.compile(
    r"(?:\s*+#[^\r\n]*+)*+\s*+"
    r'((?:(?="|msgstr)|.*?(?:[\r\n][ \t]*+msgstr|\Z))'
    r'[^\r\n]*+(?:\s++(?:"|msgstr)[^\r\n]*+)*+)',
    re.DOTALL,
)
_LINE = re.compile(rf"(?:\A\ufeff)?[ \t]*([^\r\n]*)(?:{LINE_END}|\Z)")
_STATEMENT = re.compile(
    r"(?P<keyword>msgctxt|msgid_plural|msgid|msgstr)?(?:(?<=msgstr)\[\d+\])?[ \t]*"
    r'"(?P<string>(?:[^"\\]++|\\.)*+)"[ \t]*'
)
#: The keywords that each may follow.
_FOLLOWS = {
    "msgctxt": ("", "msgstr"),
    "msgid": ("", "msgstr", "msgctxt"),
    "msgid_plural": ("msgid",),
    "msgstr": ("msgid", "msgid_plural", "msgstr"),
}
_ESCAPE = re.compile(r"\\(?:[0-7]{1,3}|x[0-9A-Fa-f]+|.)")
_ESCAPES = {"\\n": "\n", "\\r": "\r", "\\t": "\t", '\\"': '"', "\\\\": "\\"}
_WRITTEN = {character: escape for escape, character in _ESCAPES.items()}


class PoReader(RecordReader):
    """A stream is cut between entries."""

    next_line = _NEXT_ENTRY

    def settled(self, source: str) -> int:
        """Up to the last translation that another entry follows."""
        settled = translation_end = 0
        for line in _LINE.finditer(whole_lines(source)):
            if line[1].startswith("msgstr") or (translation_end and line[1][:1] == '"'):
                translation_end = line.end()
            elif translation_end and line[1].startswith(("msgid", "msgctxt")):
                settled, translation_end = translation_end, 0
        return settled

    def read(
        self, source: str, first_line: int, *, is_last: bool
    ) -> tuple[list[View], list[Span]]:
        """Each `msgstr` but the header's, and the comments."""
        comments: list[Span] = []
        translations = []
        is_header = has_context = False
        for keyword, strings in _statements(source, first_line, comments):
            if keyword == "msgid":
                is_empty = all(start == end for start, end in strings)
                is_header = is_empty and not has_context
            elif keyword == "msgstr" and not is_header:
                translations.append(_message(source, strings))
            has_context = keyword == "msgctxt"
        return translations, comments


def _statements(
    source: str, first_line: int, comments: list[Span]
) -> Iterator[tuple[str, list[Span]]]:
    """Each keyword, with the insides of its strings."""
    keyword, keyword_line = "", 0
    strings: list[Span] = []
    for number, line in enumerate(_LINE.finditer(source), first_line):
        if line[1].startswith("#"):
            comments.append(line.span(1))
        elif line[1].strip():
            statement = _STATEMENT.fullmatch(source, *line.span(1))
            if not statement or not (keyword or statement["keyword"]):
                problem = f"expected a keyword and a quoted string, not {line[1]!r:.60}"
                raise RecordError(f"malformed PO: {problem}", number)
            if following := statement["keyword"]:
                if keyword not in _FOLLOWS[following]:
                    problem = f"{following} cannot follow {keyword or 'nothing'}"
                    raise RecordError(f"malformed PO: {problem}", number)
                yield keyword, strings
                keyword, keyword_line, strings = following, number, []
            strings.append(statement.span("string"))
    if keyword not in ("", "msgstr"):
        raise RecordError(f"malformed PO: {keyword} has no msgstr", keyword_line)
    yield keyword, strings


def _message(source: str, strings: list[Span]) -> View:
    view = View(source, lambda character: _WRITTEN.get(character, character))
    done = strings[0][0]
    for start, end in strings:
        view.add(done, start, Role.WRAP, "")
        for escape in _ESCAPE.finditer(source, start, end):
            view.add(start, escape.start(), Role.PROSE)
            # A byte in octal or hexadecimal is only a part of a character.
            view.add(*escape.span(), Role.CHARACTER, _ESCAPES.get(escape[0], "\ufffd"))
            start = escape.end()
        view.add(start, end, Role.PROSE)
        done = end
    return view
