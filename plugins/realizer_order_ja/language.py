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
    Scorer,
    Wording,
)
from realizer_order_ja.bunsetsu import comma_labels, examples

if TYPE_CHECKING:
    from spacy.tokens import Doc

# Kana, kanji and their marks, in full and half width.
_JAPANESE = re.compile(
    "[\u3005-\u30ff\u3400-\u9fff\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff]"
)


def _read_knp(text: str) -> Iterable[Example]:
    from realizer_order_ja.treebanks import knp_trees_in_context

    for tree, context in knp_trees_in_context(text):
        yield from examples(tree, context)


def _read_conllu(text: str) -> Iterable[Example]:
    from realizer_order_ja.treebanks import conllu_trees

    # There is no context, since the sentences of such treebanks are often shuffled.
    return (example for tree in conllu_trees(text) for example in examples(tree))


class Japanese(Language):
    """A modifier is a dependent of a head, with its whole subtree."""

    name = "ja"
    default_backend = "neural"
    min_confidence = 0.9
    styles = ("prose",)
    orders_determiner = True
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
        """Refuse lone surrogates, and a group that is wholly in another language."""
        text = "".join((*request.modifiers, request.head or ""))
        try:
            (text + (request.context or "")).encode()
        except UnicodeEncodeError as error:
            surrogate = ord(error.object[error.start])
            raise InputError(
                f"the text has a lone surrogate, U+{surrogate:04X}, which is no "
                "character: it was probably decoded or cut wrongly"
            ) from None
        if _JAPANESE.search(text) or len(request.modifiers) < 2:
            return
        if all(map(_is_foreign, request.modifiers)):
            raise InputError(
                f"{text[:40]!r} is in a foreign script, with no Japanese at all: "
                "is lang='ja' right?"
            )

    def compose(self, wording: Wording, scorer: Scorer) -> str:
        """In the style "prose", with the commas of the scorer's model."""
        if wording.style is None:
            return super().compose(wording, scorer)
        from realizer_order_ja.wording import prose

        # Only a house's rule puts a modifier behind the head.
        split = wording.before
        kinds, modifiers = wording.kinds[:split], wording.modifiers[:split]
        before = wording._replace(modifiers=modifiers, kinds=kinds)
        return prose(before, scorer) + "".join(wording.modifiers[split:])

    def comma_labels(self, modifiers: Sequence[str], commas: Sequence[bool]) -> str:
        """An order row is taken for the top level of its sentence."""
        return comma_labels(commas)

    def join(
        self,
        modifiers: Sequence[str],
        head: str | None,
        determiner: str | None,
        separator: str | None,
    ) -> str:
        return f"{determiner or ''}{(separator or '').join(modifiers)}{head or ''}"

    def read(self, text: str, doc: "Doc | None" = None) -> Iterable[Passage]:
        from realizer_order_ja.text.passages import read

        # The reader has its own view of a sentence, and trusts no parse of a bad one.
        return read(text, self.min_confidence)

    def sentence_ends(self, text: str) -> Iterable[int]:
        from realizer_order_ja.text.sentences import sure_ends

        return sorted({*super().sentence_ends(text), *sure_ends(text)})

    def mend(
        self, passage: Passage, group: Group, indices: Sequence[int]
    ) -> Sequence[Piece] | None:
        from realizer_order_ja.text.surface import rearranged

        # Where a change is a mere suggestion, no rule makes it safe.
        is_free = all(each.safe for each in group.proposals or ())
        return rearranged(passage.text, group.notes, indices) if is_free else None

    def agrees(
        self, before: Passage, after: Sequence[Passage], origins: Sequence[int]
    ) -> bool:
        from realizer_order_ja.text.passages import agrees

        return agrees(before, after, origins)

    def remap(self, old: "Doc", new: "Doc", sources: Sequence[int]) -> None:
        from realizer_order_ja.parsing import remap

        remap(old, new, sources)

    def extract(self, texts: Iterable[str]) -> Iterator[Example]:
        from realizer_order_ja.parsing import extract

        return extract(texts)

    def extract_docs(self, docs: Iterable["Doc"]) -> Iterator[Example]:
        from realizer_order_ja.parsing import extract_docs

        return extract_docs(docs)


def _is_foreign(modifier: str) -> bool:
    """Acronyms, capitalised names, numbers and symbols are at home in Japanese."""
    letter = next(filter(str.isalpha, modifier), None)
    if letter is None:
        return False
    return not ("A" <= letter <= "Z" or "Ａ" <= letter <= "Ｚ")
