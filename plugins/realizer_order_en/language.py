"""English, as the core sees it.

The text path is imported on first use, since `order` does not need it.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING

from realizer_order.plugin import (
    Example,
    Group,
    InputError,
    Language,
    Passage,
    Piece,
    Request,
)
from realizer_order_en.article import indefinite
from realizer_order_en.guards import guards

if TYPE_CHECKING:
    from spacy.tokens import Doc


class English(Language):
    name = "en"
    default_backend = "ranker"
    min_confidence = 0.9
    quotation_marks = (('"', '"'), ("“", "”"), ("‘", "’"), ("'", "'"), ("«", "»"))

    def check(self, request: Request) -> None:
        for modifier in request.modifiers:
            if not modifier.isascii() and _is_foreign(modifier):
                raise InputError(
                    f"{modifier[:40]!r} is not in the Latin script: is the language really 'en'?"
                )

    def guards(self, request: Request) -> Mapping[tuple[int, int], str]:
        """No false unit, and postmodifiers last."""
        return guards(request)

    def join(
        self,
        modifiers: Sequence[str],
        head: str | None,
        determiner: str | None,
        separator: str | None,
    ) -> str:
        phrase = super().join(
            [modifier.strip() for modifier in modifiers],
            head and head.strip(),
            None,
            separator,
        )
        if determiner and phrase and determiner.lower() in ("a", "an"):
            determiner = indefinite(determiner, phrase)
        return " ".join(part for part in (determiner, phrase) if part)

    def read(self, text: str, doc: "Doc | None" = None) -> Iterable[Passage]:
        from realizer_order_en.text.reading import read

        return read(text, doc)

    def mend(
        self, passage: Passage, group: Group, indices: Sequence[int]
    ) -> Sequence[Piece]:
        from realizer_order_en.text.surface import mend

        return mend(
            passage, group, indices, super().mend(passage, group, indices) or ()
        )

    def extract(self, texts: Iterable[str]) -> Iterator[Example]:
        from realizer_order_en.phrases import extract

        return extract(texts)


def _is_foreign(modifier: str) -> bool:
    """Greek letters are at home in scientific English."""
    letters = filter(str.isalpha, unicodedata.normalize("NFKD", modifier))
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in letters}
    return bool(scripts) and scripts.isdisjoint({"LATIN", "GREEK"})
