"""What a document is cut into for the driver: parts, and the prose in each."""

import re
from collections.abc import Collection, Iterator, Sequence
from typing import NamedTuple, Protocol

from realizer_order.markup.layout import Span
from realizer_order.markup.prose import Prose
from realizer_order.markup.view import View
from realizer_order.text.editor import Memory


class Portion(NamedTuple):
    """Prose that is edited as one: a window of a text, or a value of a data file."""

    prose: Prose
    #: As much of `prose.text` as belongs to this part.
    text: str
    #: The spans of `text` that stand in quotation marks.
    quoted: Sequence[Span]
    memory: Memory
    #: For a value, the way from its text back to the part, with the format's escapes.
    value: View | None = None
    #: For a value, the name by which a later part could refer to it.
    name: str | None = None


class Part(NamedTuple):
    """A stretch of the source whose reading no later text can change."""

    text: str
    portions: Iterator[Portion]
    #: What it refers to: the anchors of headings, or the values that are its keys.
    references: Collection[str] = ()
    #: Spans of `text` that comments silence, beside those that the prose knows of.
    silenced: Sequence[Span] = ()


class Splitter(Protocol):
    """Cuts one document into parts, from left to right."""

    #: A stream is not cut unless its last few characters hold one of these.
    may_end: re.Pattern[str]

    def parts(self, text: str, *, is_last: bool) -> Iterator[Part]:
        """Those at the start of the unread text, or for its last all of it."""
