"""Cuts a data file after whole records. Each string value is a text of its own."""

import re
from collections.abc import Iterator, Sequence

from realizer_order.markup.anchors import anchor, linked_anchors
from realizer_order.markup.layout import LINE_END, Layout, Role
from realizer_order.markup.markdown import MarkdownReader
from realizer_order.markup.prose import Prose
from realizer_order.markup.silencing import DIRECTIVE, find_silence
from realizer_order.markup.spans import quotations
from realizer_order.markup.view import View
from realizer_order.records.reader import LIKE_A_KEY, RecordReader
from realizer_order.text.editor import Memory
from realizer_order.text.parts import Part, Portion

#: A value with none of these needs no parser.
_MAY_BE_MARKUP = re.compile(r"[\r\n\\`*_~\[<>{$%&#:]|www\.")
#: A spreadsheet's formula, a path from a root, or a file's name with its extension.
_FORMULA_OR_PATH = re.compile(
    r"=\w+\(.*|(?:[A-Za-z]:\\|\\\\|[.~]{0,2}/\w).*"
    r"|[^\r\n<>]*\w\.[A-Za-z][A-Za-z0-9]{1,3}"
)


class Values:
    """The splitter of data files. With no `marks`, quotations are edited too."""

    may_end = re.compile("")

    def __init__(
        self, reader: RecordReader, marks: Sequence[tuple[str, str]] | None
    ) -> None:
        self._reader, self._marks = reader, marks
        self._line, self._is_off = 1, False

    def parts(self, text: str, *, is_last: bool) -> Iterator[Part]:
        """One part, with all the records that have ended."""
        reader = self._reader
        if not is_last and not (text := text[: reader.settled(text)]):
            return
        values, comments = reader.read(text, self._line, is_last=is_last)
        silence = find_silence(
            text, comments, is_off=self._is_off, next_line=reader.next_line
        )
        self._line += len(re.findall(LINE_END, text))
        self._is_off = silence.is_off_at(len(text))
        portions = filter(None, map(self._portion, values))
        yield Part(text, portions, reader.keys or (), silence.spans)

    def _portion(self, value: View) -> Portion | None:
        """Values hold code, HTML and placeholders, which Markdown's reader knows.

        Most are numbers, codes and single words, and are passed over.
        """
        text, keys = value.read(), self._reader.keys
        has_words = not text.isascii() or len(text.split(maxsplit=1)) > 1
        if not has_words or _FORMULA_OR_PATH.fullmatch(text.strip()):
            return None
        is_plain = not _MAY_BE_MARKUP.search(text)
        layout = (
            Layout.filled(text, Role.PROSE) if is_plain else MarkdownReader(text).layout
        )
        guarded = find_silence(text, (d.span() for d in DIRECTIVE.finditer(text))).spans
        if self._marks is not None:
            guarded += layout.quotations
        if layout.headings:
            linked = linked_anchors(text)
            guarded += [h[:2] for h in layout.headings if anchor(h.title) in linked]
        prose = Prose(layout, guarded, wrap="\n")
        quoted = quotations(prose.text, self._marks or ())
        name = text if keys is not None and LIKE_A_KEY.fullmatch(text) else None
        return Portion(prose, prose.text, quoted, Memory(), value, name)
