"""A language's closed classes and alternating forms, read from its TOML file.

In the file, a list of words is one string with spaces between them. In a list under
`classes`, "hach-" stands for every word that starts so, and "-ée" for every word that
ends so. Spaces and line breaks in a pattern mean nothing.
"""

import re
import tomllib
import unicodedata
from collections import defaultdict
from functools import cache
from pathlib import Path
from typing import NamedTuple

_LONGEST_ENTRY = 12


class Alternation(NamedTuple):
    """A word whose `usual` form gives way to the `special` one `when` a condition
    holds.

    It is meant for nouns of this `gender` alone, if it has one. The special form is
    turned back where the condition fails, unless it is `one_way`.
    """

    usual: str
    special: str
    when: str
    gender: str | None = None
    one_way: bool = False


class Grammar:
    """A list or a pattern that the file lacks matches nothing."""

    def __init__(self, lang: str) -> None:
        data = tomllib.loads(
            Path(__file__).with_name(f"{lang}.toml").read_text("utf-8")
        )
        self.size_label: str = data["size_label"]
        self.conjunction: str = data["conjunction"]
        self.words: dict[str, frozenset[str]] = defaultdict(frozenset)
        for name, words in data["words"].items():
            self.words[name] = frozenset(words.split())
        self.listed = frozenset().union(*self.words.values())
        #: Conjunctions, each with its form before its own sound.
        self.links: dict[str, str] = data.get("links", {})
        self.contractions: dict[str, str] = data.get("contractions", {})
        self._classes: dict[str, dict[str, str]] = {
            name: {word: label for label in lists for word in lists[label].split()}
            for name, lists in data.get("classes", {}).items()
        }
        self._patterns = {
            name: re.compile(pattern, re.VERBOSE)
            for name, pattern in data["patterns"].items()
        }
        #: By each form that may have to change.
        self.alternations: dict[str, list[Alternation]] = {}
        for group in data["alternations"]:
            for usual, special in group.pop("forms").items():
                alternation = Alternation(usual, special, **group)
                for form in (usual,) if alternation.one_way else (usual, special):
                    self.alternations.setdefault(form, []).append(alternation)

    def classify(self, table: str, word: str) -> str | None:
        """The list in `classes` that has the word, or else its longest start or end."""
        entries = self._classes.get(table, {})
        for size in range(min(len(word), _LONGEST_ENTRY), 0, -1):
            for entry in word, f"{word[:size]}-", f"-{word[-size:]}":
                if entry in entries:
                    return entries[entry]
        return None

    def matches(self, pattern: str, text: str) -> bool:
        """Whether the text, which is `folded`, starts as the named pattern does."""
        return pattern in self._patterns and bool(self._patterns[pattern].match(text))


grammar_of = cache(Grammar)


def folded(text: str) -> str:
    """As the files spell it: in lower case, composed, with a straight apostrophe."""
    return unicodedata.normalize("NFC", text.strip().lower()).replace("’", "'")
