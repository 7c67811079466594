"""Which of the rules' items a modifier matches: by its text, a pattern or its kind."""

import glob
import re
from collections import defaultdict
from collections.abc import Iterable
from enum import IntEnum
from fnmatch import fnmatchcase
from typing import NamedTuple

from realizer_order.kinds import fold, kind_key

# Format 1 took "5*" and "E*Trade" for modifiers. There, only these shapes are patterns.
_FORMAT_1_PATTERN = re.compile(r"\*[^*]+|[^*]+[ -]\*")
_STARS = re.compile(r"(\*\*?)")


class By(IntEnum):
    """How a modifier matches an item, from the most exact way to the least."""

    TEXT = 0
    PATTERN = 1
    KIND = 2


class Match(NamedTuple):
    """`item` is as in `Precedence`."""

    item: str
    by: By


class Items:
    """The words, patterns and names of classes in a set of rules."""

    def __init__(
        self, words: Iterable[str], classes: Iterable[str], format: int
    ) -> None:
        self._words: set[str] = set()
        #: Items that the rules never write all in lower case, such as a brand.
        self._proper: set[str] = set()
        #: By their last character, or else their first, so that few need trying.
        self._patterns: dict[str, dict[str, str]] = defaultdict(dict)
        #: The items that each kind matches, by `kind_key`.
        self.kinds: dict[str, set[str]] = defaultdict(set)
        #: Items with a `*` that format 1 takes literally.
        self.starred: list[str] = []
        common: set[str] = set()
        for word in dict.fromkeys(words):
            self._add(word, format)
            (common if word == word.lower() else self._proper).add(fold(word))
        self._proper -= common
        for name in classes:
            self.kinds[kind_key(name)].add(class_item(name))

    def matches(self, modifier: str, kind: str, in_text: bool) -> tuple[Match, ...]:
        """The most exact first.

        In a text, case tells a name from a word: "Apple" does not match "apple".
        """
        text = fold(modifier)
        found = [Match(text, By.TEXT)] if text in self._words else []
        found += (Match(item, By.PATTERN) for item in self._fitting(text))
        if in_text and modifier == modifier.lower():
            found = [match for match in found if match.item not in self._proper]
        named = self.kinds.get(kind_key(kind), ()) if kind else ()
        return (*found, *(Match(item, By.KIND) for item in sorted(named)))

    def _add(self, word: str, format: int) -> None:
        item = fold(word)
        if "*" in item and (format > 1 or _FORMAT_1_PATTERN.fullmatch(item)):
            edge = item[-1] if item[-1] != "*" else item[0]
            self._patterns[edge][item] = _as_glob(item)
            return
        self._words.add(item)
        self.kinds[kind_key(word)].add(item)
        if "*" in item:
            self.starred.append(word)

    def _fitting(self, text: str) -> list[str]:
        # A caller may write the comma that follows a phrase.
        text = text.rstrip(" ,、")
        return [
            item
            for edge in dict.fromkeys([text[-1:], text[:1], "*"])
            for item, pattern in self._patterns.get(edge, {}).items()
            if fnmatchcase(text, pattern)
        ]


def class_item(name: str) -> str:
    """The member of a class that stands for every value of the kind with its name.

    No folded modifier starts with a space, so it cannot be taken for one.
    """
    return f" {fold(name)}"


def _as_glob(pattern: str) -> str:
    """`*` is any text and `**` a star. Nothing else is special."""
    stars = {"*": "*", "**": "[*]"}
    return "".join(stars.get(part, glob.escape(part)) for part in _STARS.split(pattern))
