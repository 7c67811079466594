"""What the editor remembers of a document's earlier text."""

from collections import OrderedDict

MAX_TERMS = 50_000
MAX_TERM_LENGTH = 80


class Memory:
    """The latest wordings that were left as written, whatever their case and spacing.

    Only earlier text counts, and the size is bounded, so a stream gives the same edits
    as the whole text. Make one for each document.
    """

    def __init__(self) -> None:
        self._doubted: OrderedDict[str, bool] = OrderedDict()

    def add(self, wording: str, *, doubted: bool) -> None:
        """`doubted` says that an edit was considered for it, and not made."""
        key = _key(wording)
        if len(key) <= MAX_TERM_LENGTH:
            self._doubted[key] = self._doubted.pop(key, True) and doubted
            if len(self._doubted) > MAX_TERMS:
                self._doubted.popitem(last=False)

    def has(self, wording: str) -> bool:
        """Whether the wording was left as written."""
        return _key(wording) in self._doubted

    def accepts(self, wording: str) -> bool:
        """Whether it was left as written at least once with no doubt about it."""
        return self._doubted.get(_key(wording)) is False


def _key(wording: str) -> str:
    return " ".join(wording.lower().split())
