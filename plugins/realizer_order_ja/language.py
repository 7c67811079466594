"""Japanese, as the core sees it.

Every process imports this module, so the work is imported where it is needed.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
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
)

if TYPE_CHECKING:
    from spacy.tokens import Doc


def _read_knp(text: str) -> Iterable[Example]:
    from realizer_order_ja.treebanks import read_knp

    return read_knp(text)


def _read_conllu(text: str) -> Iterable[Example]:
    from realizer_order_ja.treebanks import read_conllu

    return read_conllu(text)


class Japanese(Language):
    name = "ja"
    default_backend = "neural"
    min_confidence = 0.9
    quotation_marks = (
        ("「", "」"),
        ("『", "』"),
        ("｢", "｣"),
        ("〝", "〟"),
        ("“", "”"),
        ('"', '"'),
    )
    treebank_readers = MappingProxyType({".knp": _read_knp, ".conllu": _read_conllu})

    def check(self, request: Request) -> None:
        text = "".join((*request.modifiers, request.head or ""))
        try:
            (text + (request.context or "")).encode()
        except UnicodeEncodeError as error:
            raise InputError(
                f"the text has a lone surrogate, U+{ord(error.object[error.start]):04X}, which is no character: "
                "it was probably decoded or cut wrongly"
            ) from None
        japanese = re.search(
            "[\u3005-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]",
            text,
        )
        if (
            not japanese
            and len(request.modifiers) > 1
            and all(map(_is_foreign, request.modifiers))
        ):
            raise InputError(
                f"{text[:40]!r} is in a foreign script, with no Japanese at all: is lang='ja' right?"
            )

    def join(
        self,
        modifiers: Sequence[str],
        head: str | None,
        determiner: str | None,
        separator: str | None,
    ) -> str:
        return f"{determiner or ''}{(separator or '').join(modifiers)}{head or ''}"

    def read(self, text: str, doc: "Doc | None" = None) -> Iterable[Passage]:
        from realizer_order_ja.text.groups import read

        return read(text, doc)

    def mend(
        self, passage: Passage, group: Group, indices: Sequence[int]
    ) -> Sequence[Piece] | None:
        from realizer_order_ja.text.commas import mend

        return mend(passage, group, indices)

    def agrees(
        self, before: Passage, after: Sequence[Passage], origins: Sequence[int]
    ) -> bool:
        from realizer_order_ja.text.agreement import agrees

        return agrees(before, after, origins)

    def remap(self, old: "Doc", new: "Doc", sources: Sequence[int]) -> None:
        from realizer_order_ja.text.ginza_state import remap

        remap(old, new, sources)

    def extract(self, texts: Iterable[str]) -> Iterator[Example]:
        from realizer_order_ja.parsing import extract

        return extract(texts)

    def extract_docs(self, docs: Iterable["Doc"]) -> Iterator[Example]:
        from realizer_order_ja.parsing import extract_docs

        return extract_docs(docs)


def _is_foreign(modifier: str) -> bool:
    """Acronyms, capitalised Latin names, numbers and symbols are at home in Japanese
    text."""
    letters = [character for character in modifier if character.isalpha()]
    return bool(letters) and not (
        letters[0].isupper() and (letters[0].isascii() or "Ａ" <= letters[0] <= "Ｚ")
    )
