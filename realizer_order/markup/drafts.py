"""A text that may go on, and where it can be cut. Plain text is the simplest kind."""

from realizer_order.markup.layout import Layout, Role
from realizer_order.markup.placeholders import mark_placeholders, unfinished
from realizer_order.markup.silencing import DIRECTIVE


class Draft:
    """The start of a text, laid out as if it were the whole."""

    #: Whether `context` can resume at any line, so that a cut can be forced.
    has_windows = True

    def __init__(self, source: str) -> None:
        self.layout = layout = Layout.filled(source, Role.PROSE)
        # In plain text, a silencing comment needs no brackets.
        for directive in DIRECTIVE.finditer(source):
            layout.comments.append(directive.span())
            layout.mark(*directive.span(), Role.BREAK)
        mark_placeholders(layout, is_plain=True)

    @staticmethod
    def readable(source: str) -> str:
        """The source without a last part that would mislead the parser."""
        return source.removesuffix("\r")

    def settled(self) -> int:
        """Later text cannot change the layout before this offset."""
        return unfinished(self.layout, len(self.layout.source))

    def boundaries(self) -> list[int]:
        """Offsets between blocks, where the text can be cut."""
        return []

    def can_cut(self, at: int) -> bool:
        """Whether the text can be cut where a sentence ends at this offset."""
        return True

    def context(self, at: int) -> str:
        """A short source that leaves the parser in the state that it has here."""
        return ""
