"""What the model sees of a phrase: letters, the head, the kinds and the neighbours.

A feature is a string that reads as a reason, so `explain` can quote it. Changing one
changes what saved models mean.
"""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from realizer_order.kit import Traits
from realizer_order.plugin import Example, Request, kind_key, usual_kind

_WORD = re.compile(r"[^\s'’]+")
_ACCENT = re.compile("[\u0300-\u036f]")
#: Most languages with adjectives on both sides inflect them at the end, like this.
_INFLECTION = re.compile(r"(?<=...)[aeio]*[sx]?$")
_DIGITS = re.compile(r"\d+")
_NAMES = ("brand", "model", "series")
_WORDS_KEPT, _LETTERS_READ = 2**13, 200


class _Modifier(NamedTuple):
    """What a modifier shows by itself.

    Its `name` is the same in all its inflections. Its `sort`, which is an ending, a
    preposition or a shape, and its broad `word_class` are shared by many.
    """

    name: str
    sort: str
    word_class: str
    is_phrase: bool
    features: tuple[str, ...]


class TraitFinder:
    """`classes` has the broad and the narrow class of each stem. It may be empty."""

    def __init__(self, classes: Mapping[str, Sequence[int]]) -> None:
        self.classes = classes
        self._modifier = lru_cache(_WORDS_KEPT)(self._describe)

    def traits(self, phrase: Request | Example) -> list[Traits]:
        """For each modifier. They do not depend on the order of the modifiers."""
        texts, head = phrase.modifiers, _head_stem(phrase.head or "")
        kinds = [usual_kind(kind) or kind_key(kind) for kind in phrase.kinds]
        if kinds:
            # The brand "Petit Bateau" is no adjective, so its letters must not count.
            named = zip(texts, kinds, strict=True)
            texts = tuple("Name" if kind in _NAMES else text for text, kind in named)
        modifiers = list(map(self._modifier, texts))
        shared = [f"head {head}", f"one of {min(len(texts), 3)}"]
        if head_classes := self.classes.get(head):
            broad, narrow = head_classes
            shared.append(f"head in group {narrow}")
        found = []
        for at, (name, sort, word_class, _, own) in enumerate(modifiers):
            features = [*own, *shared, f"{name} with head {head}"]
            features.append(f"{sort} with head {head}")
            if head_classes:
                features.append(f"{name} with head in class {broad}")
                features.append(f"{name} with head in group {narrow}")
                features.append(f"{word_class} with head in class {broad}")
            for other, neighbour in enumerate(modifiers):
                if other != at:
                    excess = len(texts[at]) - len(texts[other])
                    features += _beside(name, neighbour, excess)
            crossed = [name, sort, word_class]
            if kinds:
                kind = f"kind {kinds[at]}"
                # Said three times, it is what adapting moves most: a house's habits
                # are those of its kinds, and must carry over to other values.
                features += [f"{kind} in style {phrase.style}"] * 3
                features += [kind, f"{kind} {sort}"]
                features.append(f"column {kind_key(phrase.kinds[at])}")
                crossed.append(kind)
            found.append(Traits(features, crossed))
        return found

    def pairing(self, modifier: str, head: str) -> str:
        """The one of a modifier's features that stands for it with this head."""
        return f"{self._modifier(modifier).name} with head {_head_stem(head)}"

    def _describe(self, text: str) -> _Modifier:
        words = words_of(text) or [text]
        last, root = words[-1], stem(words[-1])
        features = ["any modifier", f"text {' '.join(words)}", f"last word {root}"]
        features.append(f"last ending -{root[-3:]}")
        opening = f"{words[0]} " if len(words) > 1 else ""
        if opening:
            sort = f"{opening}…"
            features += [f"{min(len(words), 4)} words", sort, f"{sort}{last[-2:]}"]
            features += [f"phrase with {root}", f"opening {opening}{stem(words[1])}"]
        else:
            sort = f"-{root[-2:]}"
            features += [f"stem {root}", f"start {root[:3]}-", f"opening {root[:5]}-"]
            features += [f"stem {sort}", f"ending -{last[-3:]}", f"tail -{root[-4:]}"]
            features.append(f"{min(len(root), 12)} letters")
        word_class = f"{opening}no class"
        if root in self.classes:
            broad, narrow = self.classes[root]
            word_class = f"{opening}class {broad}"
            features += [word_class, f"{opening}group {narrow}"]
        if shape := _shape(text.strip()):
            features.append(shape)
            sort = sort if shape == "capitalised" else shape
        name = opening + root
        return _Modifier(name, sort, word_class, bool(opening), tuple(features))


def _beside(name: str, neighbour: _Modifier, excess: int) -> list[str]:
    length = "longer than" if excess > 0 else "shorter than" if excess else "as long as"
    return [
        f"beside {neighbour.sort}",
        f"beside {neighbour.name}",
        f"{name} beside a {'phrase' if neighbour.is_phrase else 'word'}",
        f"{length} a neighbour",
    ]


@lru_cache(_WORDS_KEPT)
def _head_stem(head: str) -> str:
    """That of its first word: the noun of "machine à laver"."""
    return stem(next(iter(words_of(head)), ""))


def _shape(text: str) -> str:
    if _DIGITS.search(text):
        return "figure" if text[0].isdigit() else "with a figure"
    if text.isupper() and len(text) <= 4:
        return "in capitals"
    return "capitalised" if text[0].isupper() else ""


def words_of(text: str) -> list[str]:
    """In lower case, and with all numbers alike."""
    text = unicodedata.normalize("NFC", text[:_LETTERS_READ].lower())
    return _WORD.findall(_DIGITS.sub("0", text))


@lru_cache(_WORDS_KEPT)
def stem(word: str) -> str:
    """The same for "petit", "petite" and "petites", and with or without accents."""
    bare = _ACCENT.sub("", unicodedata.normalize("NFD", word))
    return _INFLECTION.sub("", bare, count=1)
