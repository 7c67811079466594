"""Finds the sentences of a text, and takes the layout out of each."""

import re
from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

#: Longer sentences are skipped. Sudachi takes 49,149 bytes, and 65,535 after a
#: normalisation that can make 33 bytes of one character.
MAX_SENTENCE = 500
#: A shorter line that ends without a comma may be a heading or a greeting.
_FULL_LINE = 24

#: These are symbols, yet belong to the name after them.
COMPANY_MARKS = "㈱㈲㈳㈶㊑㊒㍿"

_HIRAGANA = re.compile("[ぁ-ゖ]")
_END = re.compile(
    r"""
    (?P<mark> (?: [。｡！？!?：] | (?<![0-9０-９])． | (?<=[ぁ-ヿ一-鿿])[.:] )+ )
    | (?P<line> \r?\n )
    | [\x00-\x1f\x85\u2028\u2029|｜\ud800-\udfff]  # a tab, a cell's edge, no character
    """,
    re.VERBOSE,
)
_FULL_STOPS = "。｡．.！？!?"
_OPENING = r"\w「『（(“\"【〈《$¥￥"
_LIST_NUMBER = r"[①-⑳]|[(（]?\d{1,3}(?:[)）]|[.．](?!\d))"
# Indents, bullets, list numbers, labels such as 【重要】 and the marks that close a
# quotation belong to no phrase.
_LEAD = re.compile(
    rf"(?:[^{_OPENING}{COMPANY_MARKS}]|{_LIST_NUMBER}"
    r"|[【\[][^】\]]{1,20}[】\]](?![ぁ-ゖ]))*"
)
_NEXT_LINE = re.compile(rf" {{0,8}}(?!{_LIST_NUMBER})[{_OPENING}]")
# Many writers set Latin words and figures off with spaces, which part no phrases.
_LAYOUT = re.compile(
    r"[ ]*\r?\n[ ]*|(?<=[!-~、，]) +(?=[^\x00-\x7f])|(?<=[^\x00-\x7f]) +(?=[!-~])"
)
# The sentence may have begun before a quotation or a bracket that held a full stop.
_AFTER_QUOTATION = re.compile(r"(?:[」』”]|(?<![0-9０-９])[）)])[^\S\n]*\n?[^\S\n]*\Z")
# Or the cut may be inside a figure or a name: -5度, 10：30, Yahoo!ニュース.
_AFTER_SIGN = re.compile(
    r"(?:[-−－+＋±▲△▼▽€£~～〜#＃@＠&＆/]|(?<!\w)\.|\d[:：]|[A-Za-z][!！])\Z"
)
_PARTICLE = re.compile("[のがをはにと][^ぁ-ゖ]")
_LINE_BREAK = re.compile(r"\r?\n")
# Until hiragana follows on its line, the rest of a line would pass for a heading.
_SURE_END = re.compile(r"。(?:\r?\n|(?=[^\nぁ-ゖ。｡！？!?：．]{0,60}[ぁ-ゖ]))")


class Excerpt(NamedTuple):
    """`text` begins at `start` of the whole text.

    `bare` is the same without line breaks and the spaces round Latin words, and
    `bare[k]` is `text[offsets[k]]`. The first phrase of a sentence that is `cut` may
    have begun before it.
    """

    start: int
    text: str
    bare: str
    offsets: list[int]
    cut: bool

    def span(self, start: int, end: int) -> tuple[int, int]:
        """Where a stretch of `bare` is in `text`."""
        return self.offsets[start], self.offsets[end - 1] + 1

    def may_end_within(self, start: int, end: int) -> bool:
        """Whether a stretch of `text` has a line break that may be no mere wrap."""
        for found in _LINE_BREAK.finditer(self.text, start, end):
            line = self.text[: found.start()].rpartition("\n")[2].rstrip()
            is_full = len(line) >= _FULL_LINE and _HIRAGANA.search(line)
            if not (is_full or line.endswith(("、", "，"))):
                return True
        return False


def sentences(text: str) -> Iterator[Excerpt]:
    """The Japanese sentences, from left to right. One may run over several lines."""
    start = line_start = 0
    continued = False
    for end in chain(_END.finditer(text), [None]):
        stop, following = end.span() if end else (len(text), len(text))
        goes_on = False
        if end and end["line"]:
            line, line_start = text[line_start:stop], following
            goes_on = bool(
                text[start:stop].strip()
                and not _is_heading(line)
                and _NEXT_LINE.match(text, following)
            )
            # Lines without full stops, as in a chat, must not add up past the limit.
            if goes_on and stop - start <= MAX_SENTENCE // 2:
                continue
        if stop - start <= MAX_SENTENCE and _HIRAGANA.search(text, start, stop):
            has_full_stop = end is not None and end[0][0] in _FULL_STOPS
            lead = _LEAD.match(text, start, stop)
            first = lead.end() if lead else start
            if first < stop:
                yield _sentence(text, first, stop + has_full_stop, continued)
        start, continued = following, goes_on


def sure_ends(text: str) -> Iterator[int]:
    """The offsets after 。 at which the text may be cut, whatever follows it."""
    line_start = searched = 0
    for end in _SURE_END.finditer(text):
        line_start = max(line_start, text.rfind("\n", searched, end.start()) + 1)
        searched = end.start()
        if end[0] != "。" or text[line_start] != "#":
            yield end.end()


def without_layout(text: str) -> tuple[str, list[int]]:
    """The characters that a reader needs, and the offset of each."""
    offsets: list[int] = []
    done = 0
    for layout in _LAYOUT.finditer(text):
        offsets += range(done, layout.start())
        done = layout.end()
    offsets += range(done, len(text))
    return _LAYOUT.sub("", text), offsets


def _is_heading(line: str) -> bool:
    is_label = len(line) < _FULL_LINE and not _HIRAGANA.search(line)
    return line.startswith("#") or (is_label and "。" not in line)


def _sentence(text: str, start: int, stop: int, continued: bool) -> Excerpt:
    before = text[max(0, start - 40) : start]
    cut = (
        continued
        or _AFTER_QUOTATION.search(before)
        or _AFTER_SIGN.search(before)
        or _PARTICLE.match(text, start)
    )
    own = text[start:stop]
    return Excerpt(start, own, *without_layout(own), cut=bool(cut))
