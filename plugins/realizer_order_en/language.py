"""English, as the core sees it.

The text path is imported on first use, since `order` does not need it.
"""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import TYPE_CHECKING

from realizer_order.plugin import (
    Example,
    Group,
    InputError,
    Language,
    Passage,
    Piece,
    Request,
    Scorer,
    Wording,
)
from realizer_order_en.guards import guards
from realizer_order_en.postmodifiers import postmodifier
from realizer_order_en.wording.phrase import STYLES, compose

if TYPE_CHECKING:
    from spacy.tokens import Doc


class English(Language):
    name = "en"
    default_backend = "ranker"
    min_confidence = 0.9
    quotation_marks = (('"', '"'), ("“", "”"), ("‘", "’"), ("'", "'"), ("«", "»"))
    word_forms = MappingProxyType({"an": "a"})
    styles = STYLES

    def check(self, request: Request) -> None:
        """Refuse a modifier in another script.

        A record may hold a foreign name, so it is refused only if all of it is foreign.
        """
        foreign = [m for m in request.modifiers if not m.isascii() and _is_foreign(m)]
        if foreign and request.kinds:
            words = (*request.modifiers, request.head)
            foreign = foreign if all(map(_is_foreign, filter(None, words))) else []
        if foreign:
            raise InputError(
                f"{foreign[0][:40]!r} is not in the Latin script: "
                "is the language really 'en'?"
            )

    def guards(self, request: Request) -> Mapping[tuple[int, int], str]:
        """No false unit, and postmodifiers last."""
        return guards(request)

    def sides(self, request: Request) -> Mapping[int, tuple[bool, str]]:
        """A postmodifier follows the head."""
        kinds = request.kinds or ("",) * len(request.modifiers)
        sorts = enumerate(map(postmodifier, request.modifiers, kinds))
        return {
            at: (False, "it can only follow the head") for at, sort in sorts if sort
        }

    def compose(self, wording: Wording, scorer: Scorer) -> str:
        """Commas come from a model of their own, so every backend gets the same."""
        return compose(wording)

    def read(self, text: str, doc: "Doc | None" = None) -> Iterable[Passage]:
        """Of a pipeline's analysis, only the names are used: none is broken."""
        from realizer_order_en.text.reading import read

        return read(text, doc)

    def sentence_ends(self, text: str) -> Iterable[int]:
        """After a sentence mark or a blank line, once the next word has begun."""
        from realizer_order_en.text.passages import sure_ends

        return sure_ends(text)

    def mend(
        self, passage: Passage, group: Group, indices: Sequence[int]
    ) -> Sequence[Piece] | None:
        """Commas and line breaks stay in their places. Articles and capitals follow."""
        from realizer_order_en.text.surface import mend

        return mend(passage.text, group, indices)

    def agrees(
        self, before: Passage, after: Sequence[Passage], origins: Sequence[int]
    ) -> bool:
        """Whether each phrase that changed is still read with the same head."""
        from realizer_order_en.text.reading import agrees

        return agrees(before, after, origins)

    def extract(self, texts: Iterable[str]) -> Iterator[Example]:
        from realizer_order_en.phrases import extract

        return extract(texts)


def _is_foreign(modifier: str) -> bool:
    """Greek letters are at home in scientific English."""
    letters = filter(str.isalpha, unicodedata.normalize("NFKD", modifier))
    scripts = {unicodedata.name(letter, "").partition(" ")[0] for letter in letters}
    return bool(scripts) and scripts.isdisjoint({"LATIN", "GREEK"})
