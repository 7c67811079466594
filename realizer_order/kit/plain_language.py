"""A language with spaces between its words, of which nothing else need be known."""

import re
from collections.abc import Iterable, Iterator
from types import MappingProxyType
from typing import NamedTuple

from realizer_order.backend import Scorer
from realizer_order.errors import InputError
from realizer_order.kinds import usual_kind
from realizer_order.kit.treebank import noun_phrases
from realizer_order.language import Language, Wording
from realizer_order.request import Example

#: In a title, these pick a variant, unless they are plain words such as "grande".
_VARIANT_KINDS = frozenset({"size", "content", "pack", "dimensions", "waist", "weight"})
_FIGURE = re.compile(r"\d|\b[A-Z]+$")
_NAME_KINDS = frozenset({"brand", "model", "series", "processor"})
_ELIDED = re.compile(r"[^\W\d]['’]$")


class _Part(NamedTuple):
    """A determiner, a modifier or the head, and the `gap` before it."""

    gap: str
    text: str
    is_before: bool = False
    #: The head and a name keep their form.
    is_fixed: bool = False


class PlainLanguage(Language):
    """It learns from Universal Dependencies, and words phrases and titles.

    It is what a language without a plugin gets. A subclass adds grammar through
    `conjunction`, `fitted`, `link` and `stands_apart`.
    """

    styles = ("prose", "title")
    treebank_readers = MappingProxyType({".conllu": noun_phrases})
    #: Stands before the last value of a kind.
    conjunction = ", "

    def __init__(self, name: str, default_backend: str) -> None:
        self.name, self.default_backend = name, default_backend

    def compose(self, wording: Wording, scorer: Scorer) -> str:
        """Built from the right, since a word's form may depend on what follows it."""
        text = gap = ""
        for part in reversed(self._parts(wording)):
            following = text if part.is_before and gap == " " else ""
            word = part.text
            if not part.is_fixed:
                word = self.fitted(word, following, wording)
            is_elided = following and _ELIDED.search(word)
            text = word + text if is_elided else word + gap + text
            gap = part.gap if part.gap == " " else self.link(part.gap, text)
        is_title = wording.style == "title" and not wording.nested
        # A capital would harm "iPhone" and "µg".
        if is_title and text[:2].islower() and text[0] not in "µμ":
            return text[0].upper() + text[1:]
        return text

    def fitted(self, word: str, following: str, wording: Wording) -> str:
        """The form of a determiner or a modifier directly before `following`.

        That is empty after the head, and before a comma or a conjunction.
        """
        return word

    def link(self, gap: str, following: str) -> str:
        """The form of a separator or the conjunction before `following`."""
        return gap

    def stands_apart(self, modifier: str, kind: str) -> bool:
        """Whether a title puts its separator before this, as before a size."""
        usual = usual_kind(kind)
        if usual in _NAME_KINDS:
            return False
        if usual in _VARIANT_KINDS:
            return bool(_FIGURE.search(modifier))
        return modifier[0].isdigit() and "%" not in modifier

    def extract(self, texts: Iterable[str]) -> Iterator[Example]:
        raise InputError(
            f"no installed plugin reads text in the language {self.name!r}: "
            "give a treebank (.conllu), order rows (.jsonl) or a catalogue"
        )

    def _parts(self, wording: Wording) -> list[_Part]:
        kinds = wording.kinds or ("",) * len(wording.modifiers)
        before = wording.before if wording.head else 0
        between = " " if wording.separator is None else wording.separator
        apart = ", " if wording.title_separator is None else wording.title_separator
        parts, is_apart = [], False
        for at, text in enumerate(map(str.strip, wording.modifiers)):
            kind, gap = kinds[at], " " if at in (0, before) else between
            if kind and at and kind == kinds[at - 1]:
                gap = ", " if kind in kinds[at + 1 : at + 2] else self.conjunction
            elif wording.style == "title" and at >= before:
                # What follows a size is no longer next to the noun either.
                is_apart = is_apart or self.stands_apart(text, kind)
                gap = apart if is_apart else gap
            is_name = bool(kind) and usual_kind(kind) in _NAME_KINDS
            parts.append(_Part(gap, text, at < before, is_name))
        if wording.head:
            parts.insert(before, _Part(" ", wording.head.strip(), is_fixed=True))
        if wording.determiner:
            parts.insert(0, _Part("", wording.determiner.strip(), is_before=True))
        return parts
