"""The text of a stream that has not yet come out."""

#: Past this length, the text is read again only when it has grown by a share. So the
#: time stays linear however small the chunks are.
_SHORT, _GROWTH = 1000, 1.125


class Backlog:
    """Collects chunks, and says when to look for a cut in them again."""

    def __init__(self) -> None:
        self._chunks: list[str] = []
        self.length = 0
        self._last_read = 0

    def add(self, chunk: str) -> None:
        """Take the next chunk."""
        if chunk:
            self._chunks.append(chunk)
            self.length += len(chunk)

    def is_worth_reading(self) -> bool:
        """Whether it is short, or has grown enough since it was last read."""
        return self.length < _SHORT or self.length >= self._last_read * _GROWTH

    def text(self) -> str:
        """All that waits."""
        return "".join(self._chunks)

    def keep(self, rest: str) -> None:
        """The text was read, and only this is left."""
        self._chunks = [rest]
        self.length = self._last_read = len(rest)
