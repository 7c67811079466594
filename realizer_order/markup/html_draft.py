"""Where a stream of HTML can be cut, and how the parser resumes there."""

from realizer_order.markup.drafts import Draft
from realizer_order.markup.html import html_layout
from realizer_order.markup.layout import Layout, Role
from realizer_order.markup.placeholders import unfinished


class HtmlDraft(Draft):
    """The start of an HTML text."""

    has_windows = False

    def __init__(self, layout: Layout, unfinished_tag: int) -> None:
        super().__init__(layout)
        self._unfinished_tag = unfinished_tag

    @classmethod
    def read(cls, source: str) -> "HtmlDraft":
        """Lay out a source."""
        return cls(*html_layout(source))

    def settled(self) -> int:
        """Later text cannot change the layout before this offset."""
        return unfinished(self.layout, self._unfinished_tag)

    def boundaries(self) -> list[int]:
        """The end of each run of block tags."""
        layout = self.layout
        ends = [end for _, end, role in layout.runs() if role is Role.BREAK]
        return [end for end in ends if end < len(layout.source)]

    def can_cut(self, at: int) -> bool:
        """Only after plain text."""
        source = self.layout.source
        return (
            self.layout.role(at - 1) in (Role.PROSE, Role.WRAP)
            and (source[at - 1] in " \t\r\n" or not source[at - 1].isascii())
            # What these mean depends on the character before them.
            and source[at] not in "$ \t\r\n"
        )

    def context(self, at: int) -> str:
        """The elements that are open here."""
        return self.layout.openers(at) + "<p>"
