"""The string values of JSON and JSON Lines.

The `json` module validates and unescapes, but keeps no offsets.
"""

import json
import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from realizer_order.errors import InputError, RecordError
from realizer_order.markup.layout import LINE_END, Role, Span
from realizer_order.markup.silencing import find_silence
from realizer_order.markup.spans import Protection
from realizer_order.markup.view import View
from realizer_order.records.columns import is_identifier
from realizer_order.records.reader import LIKE_A_KEY, RecordReader, whole_lines

_STRING = r'"(?:[^"\\]++|\\.)*+"?'
#: Settings files such as tsconfig.json have JavaScript's comments and last commas.
_COMMENT = r"//[^\r\n]*|/\*.*?(?:\*/|\Z)"
_STRING_OR_COMMENT = re.compile(f"{_STRING}|({_COMMENT})", re.DOTALL)
_STRING_OR_LAST_COMMA = re.compile(
    rf"({_STRING}|[\[{{]\s*+,)|,(?=\s*+[\]}}])", re.DOTALL
)
_STRING_OR_MARK = re.compile(rf"{_STRING}|([\[\]{{}},])", re.DOTALL)
_TOKEN = re.compile(rf"({_STRING})(\s*:)?|[\[\]{{}}]", re.DOTALL)
_ESCAPE = re.compile(r"\\u[dD][89abAB]\w\w\\u[dD][c-fC-F]\w\w|\\u\w{4}|\\.")
_RECORD = re.compile(r"[^\r\n]+")
_WORDED = re.compile(r"[^!-~]|\\")
_SHOWN_KEYS = 20

#: A part of a document is validated with these in place of its other parts.
_OPENERS = {"[": "[", "{": '{"":'}
_CLOSERS = {"[": "]", "{": "}"}
_MEMBERS = {"[": "0", "{": '"":0'}


class JsonReader(RecordReader):
    """One JSON text, which a stream cuts after its commas."""

    def __init__(self, fields: Sequence[str]) -> None:
        self._finder = _ValueFinder(fields)
        #: The brackets that the parts so far have left open.
        self._open: list[str] = []

    def settled(self, source: str) -> int:
        """Up to the last comma, unless a comment before it silences a later line."""
        text, comments = _without_comments(source)
        reaches = Protection(find_silence(source, comments).reaches)
        ends = [mark.end() for mark in _STRING_OR_MARK.finditer(text) if mark[1] == ","]
        return next((at for at in reversed(ends) if not reaches.touches(at, at)), 0)

    def read(
        self, source: str, first_line: int, *, is_last: bool
    ) -> tuple[list[View], list[Span]]:
        """The chosen values, and the comments."""
        text, comments = _without_comments(source)
        before = "".join(map(_OPENERS.__getitem__, self._open))
        before += "0," if before else ""
        after = "" if is_last else self._ending(text)
        if before or text.strip():
            strict = _STRING_OR_LAST_COMMA.sub(r"\1", before + text + after)
            _validate(strict, first_line)
        self.keys = _worded_keys(text)
        values = list(self._finder.values(source, text, 0, len(text)))
        if is_last:
            self._finder.check_fields()
        return values, comments

    def _ending(self, text: str) -> str:
        """Note the brackets that this part leaves open, and return what closes them."""
        for mark in _STRING_OR_MARK.findall(text):
            if mark in _OPENERS:
                self._open.append(mark)
            elif mark in _CLOSERS.values():
                del self._open[-1:]
        member = _MEMBERS[self._open[-1]] if self._open else ""
        return member + "".join(_CLOSERS[mark] for mark in reversed(self._open))


class JsonLinesReader(RecordReader):
    """A JSON text on each line."""

    def __init__(self, fields: Sequence[str]) -> None:
        self._finder = _ValueFinder(fields)

    def settled(self, source: str) -> int:
        """The lines that have ended."""
        return len(whole_lines(source))

    def read(
        self, source: str, first_line: int, *, is_last: bool
    ) -> tuple[list[View], list[Span]]:
        """The chosen values. There are no comments."""
        text = _without_bom(source)
        values: list[View] = []
        line, done = first_line, 0
        for record in _RECORD.finditer(text):
            line += len(re.findall(LINE_END, text[done : record.start()]))
            done = record.end()
            if record[0].strip():
                _validate(record[0], line)
                found = self._finder.values(source, text, *record.span())
                # A value that is also a key may refer to it, and so must stay.
                keys = _worded_keys(record[0])
                values += (v for v in found if not keys or v.read() not in keys)
        if is_last:
            self._finder.check_fields()
        return values, []


class _Level(NamedTuple):
    """An object or array that is open, and the keys that lead to its current member."""

    path: tuple[str, ...] = ()
    is_chosen: bool = False
    is_identifier: bool = False


class _ValueFinder:
    """Finds the values under the named keys, or all values if none is named.

    A name is a key at any depth, or the last keys of a path, with dots between them.
    The value of an identifier, such as `id`, is found only if that key is named.
    """

    def __init__(self, fields: Sequence[str]) -> None:
        self._fields, self._missing = fields, dict.fromkeys(fields)
        self._longest = max((field.count(".") + 1 for field in fields), default=0)
        #: The first keys that were seen, to show beside one that is missing.
        self._keys: dict[str, None] = {}
        self._is_empty = True
        self._levels = [_Level(is_chosen=not fields)]

    def values(self, source: str, text: str, start: int, end: int) -> Iterator[View]:
        """`text` is the source without its comments, and is known to be valid."""
        levels = self._levels
        for token in _TOKEN.finditer(text, start, end):
            self._is_empty &= not token[1]
            if token[2]:
                levels[-1] = self._member(levels[-2], json.loads(token[1]))
            elif token[1] and levels[-1].is_chosen and not levels[-1].is_identifier:
                yield _string(source, token.start() + 1, token.end() - 1)
            elif token[0] in "[{":
                levels.append(levels[-1])
            elif not token[1]:
                levels.pop()

    def check_fields(self) -> None:
        """Raise if a named key was in none of the texts, unless all were empty."""
        if self._missing and not self._is_empty:
            missing, keys = next(iter(self._missing)), list(self._keys)
            raise InputError(f"no key {missing!r}: the first keys are {keys!s:.300}")

    def _member(self, parent: _Level, key: str) -> _Level:
        if not self._fields:
            return parent._replace(is_identifier=is_identifier(key))
        if len(self._keys) < _SHOWN_KEYS:
            self._keys[key] = None
        path = (*parent.path, key)[-self._longest :]
        names = {".".join(path[depth:]) for depth in range(len(path))}
        named = names.intersection(self._fields)
        for name in named:
            self._missing.pop(name, None)
        is_chosen = parent.is_chosen or bool(named)
        return _Level(path, is_chosen, is_identifier(key) and not named)


def _worded_keys(text: str) -> set[str]:
    """The keys that could be taken for prose, if a value named them."""
    keys = (key for key, colon in _TOKEN.findall(text) if colon)
    worded = (json.loads(key) for key in keys if _WORDED.search(key))
    return set(filter(LIKE_A_KEY.fullmatch, worded))


def _without_comments(source: str) -> tuple[str, list[Span]]:
    """The source with spaces for its comments, and where they stood."""
    comments = []

    def blanked(match: re.Match[str]) -> str:
        if not match[1]:
            return match[0]
        comments.append(match.span())
        return re.sub(r"[^\r\n]", " ", match[0])

    return _STRING_OR_COMMENT.sub(blanked, _without_bom(source)), comments


def _without_bom(source: str) -> str:
    return " " + source[1:] if source.startswith("\ufeff") else source


def _validate(text: str, first_line: int) -> None:
    try:
        # Python refuses to convert very long numbers, and they are not needed.
        json.loads(text, parse_int=len)
    except json.JSONDecodeError as error:
        line = first_line + len(re.findall(LINE_END, text[: error.pos]))
        cause = error.msg.removesuffix(" at").removesuffix(" starting")
        raise RecordError(f"malformed JSON: {cause}", line) from None
    except RecursionError:
        raise RecordError("the JSON is nested too deeply", first_line) from None


def _string(source: str, start: int, end: int) -> View:
    """New characters are escaped if the string has nothing but ASCII."""
    view = View(source, partial(_escape, ascii=source[start:end].isascii()))
    for escape in _ESCAPE.finditer(source, start, end):
        view.add(start, escape.start(), Role.PROSE)
        view.add(*escape.span(), Role.CHARACTER, json.loads(f'"{escape[0]}"'))
        start = escape.end()
    view.add(start, end, Role.PROSE)
    return view


def _escape(character: str, *, ascii: bool) -> str:
    return json.dumps(character, ensure_ascii=ascii)[1:-1]
