"""What the reader of each data format provides."""

import re
from abc import ABC, abstractmethod
from collections.abc import Collection

from realizer_order.markup.layout import Span
from realizer_order.markup.silencing import NEXT_LINE
from realizer_order.markup.view import View

#: A short value that is no sentence may be the name of a key.
LIKE_A_KEY = re.compile(r"[^.!?。！？\n]{1,80}")


class RecordReader(ABC):
    """Reads one file from left to right, whole or in parts."""

    #: What an ignore-next-line comment covers.
    next_line: re.Pattern[str] = NEXT_LINE
    #: The keys of the last part, in a format where they may name an earlier value.
    keys: Collection[str] | None = None

    @abstractmethod
    def settled(self, source: str) -> int:
        """How much of the unread source is whole records, whatever follows it."""

    @abstractmethod
    def read(
        self, source: str, first_line: int, *, is_last: bool
    ) -> tuple[list[View], list[Span]]:
        """The values and the comments of the next part.

        Raises `RecordError` if it is malformed.
        """


def whole_lines(source: str) -> str:
    """The lines that have ended. A last CR may yet be half of a CRLF."""
    return source[: max(source.rfind("\n"), source.rfind("\r", 0, -1)) + 1]
