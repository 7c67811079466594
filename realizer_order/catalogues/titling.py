"""A product's title or phrase: from its head, or by completing its own title."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property

from realizer_order.catalogues.layouts import PLAIN, TableLayout
from realizer_order.catalogues.products import Attributes, Product
from realizer_order.catalogues.titles import Title
from realizer_order.errors import InputError
from realizer_order.hookspecs import hookimpl
from realizer_order.orderer import Orderer

_PLAIN_STYLE = "plain"


class _BehindTheHead:
    """A plugin for a head that opens with its brand, before which nothing may stand."""

    @hookimpl
    def order_sides(self, modifiers: tuple[str, ...]) -> list[bool]:
        return [False] * len(modifiers)


@dataclass(frozen=True)
class Titler:
    """`make_orderer` takes further plugins. The rest are flags of `describe`."""

    make_orderer: Callable[[Sequence[object]], Orderer]
    style: str | None = None
    determiner: str | None = None
    max_length: int | None = None

    def __post_init__(self) -> None:
        if self.max_length is not None and self.max_length < 1:
            raise InputError("--max-length must be 1 or more")
        styles = [*self.orderer.language.styles, _PLAIN_STYLE]
        if self.style not in (None, *styles):
            raise InputError(
                f"unknown style {self.style!r} for {self.orderer.lang!r}: "
                f"choose from {', '.join(styles)}"
            )

    @cached_property
    def orderer(self) -> Orderer:
        """That of the user's language, model and rules."""
        return self.make_orderer([])

    def writes_titles(self, layout: TableLayout) -> bool:
        """An export has titles even in a language that has no style for them."""
        return self._style == "title" or (layout is not PLAIN and self.style is None)

    def limit(self, layout: TableLayout) -> int | None:
        """The user's limit, or the shop's if that is lower."""
        shops = layout.max_length if self.writes_titles(layout) else None
        return min(filter(None, [self.max_length, shops]), default=None)

    def anew(self, product: Product, layout: TableLayout) -> str:
        """From its head, as if it had no title."""
        text = self._realize(self.orderer, product.attributes, product.head, layout)
        # The next run will take an export's title for the head, and must add nothing.
        is_title = layout is not PLAIN and self.writes_titles(layout)
        return self.completed(text, product, layout) if is_title else text

    def completed(self, title: str, product: Product, layout: TableLayout) -> str:
        """The title as it is written, with the attributes that it lacks.

        It grows for as long as it then lacks less, so a second run changes nothing.
        """
        found = Title(title, None, product.attributes)
        # One that is too long by itself is for `realize` to refuse.
        while found.lacking or len(title) > (self.max_length or len(title)):
            orderer = self._appender if found.opens_with_brand() else self.orderer
            lacking: Attributes = {}
            for kind, value in found.lacking:
                lacking.setdefault(kind, []).append(value)
            text = self._realize(orderer, lacking, title, layout)
            # The language gives the head its own capitals.
            head = re.search(rf"(?<![a-z]){re.escape(title)}(?![a-z])", text, re.I)
            text = text[: head.start()] + title + text[head.end() :] if head else title
            grown = Title(text, None, product.attributes)
            if len(grown.lacking) >= len(found.lacking):
                break
            title, found = text, grown
        return title

    @cached_property
    def _appender(self) -> Orderer:
        return self.make_orderer([_BehindTheHead()])

    @cached_property
    def _style(self) -> str | None:
        usual = (s for s in ("title", "prose") if s in self.orderer.language.styles)
        return None if self.style == _PLAIN_STYLE else self.style or next(usual, None)

    def _realize(
        self,
        orderer: Orderer,
        record: Attributes,
        head: str | None,
        layout: TableLayout,
    ) -> str:
        style, limit = self._style, self.limit(layout)
        return orderer.realize(
            record, head, determiner=self.determiner, style=style, max_length=limit
        )
