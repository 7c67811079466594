"""The little that the recipes need from WordNet's database files."""

from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

_HYPONYM = ("~", "~i")
_PERTAINS_TO = "\\"
#: The kinds of these nouns are wanted as adjectives: "Peruvian", and not "Peru".
_PLACES = ("country", "continent")


class _Synset(NamedTuple):
    offset: str
    words: list[str]
    pointers: list[tuple[str, str]]


class WordNet:
    """Debian's `wordnet-base` installs the files."""

    def __init__(self, folder: Path) -> None:
        self._senses = {}
        for fields in _records(folder / "index.noun"):
            sense_count = int(fields[2])
            self._senses[fields[0]] = fields[-sense_count:]
        self._nouns = {
            synset.offset: synset for synset in _synsets(folder / "data.noun")
        }
        self._adjectives = defaultdict(list)
        for synset in _synsets(folder / "data.adj"):
            for symbol, target in synset.pointers:
                if symbol == _PERTAINS_TO:
                    self._adjectives[target] += synset.words

    def kinds(self, noun: str) -> Iterator[str]:
        """Words whose commonest sense is a kind of this noun."""
        # A country is a nation in its first sense, and a territory in its second.
        todo = self._senses.get(noun, [])[: 2 if noun == "country" else 1]
        while todo:
            offset, words, pointers = self._nouns[todo.pop()]
            todo += [target for symbol, target in pointers if symbol in _HYPONYM]
            if noun in _PLACES:
                yield from filter(str.istitle, self._adjectives[offset])
            else:
                yield from (word for word in words if self._means(word, offset))

    def _means(self, word: str, offset: str) -> bool:
        return self._senses.get(word, [""])[0] == offset


def _records(path: Path) -> Iterator[list[str]]:
    """The fields of each line, less the licence at the top and the glosses."""
    for line in path.read_text(encoding="utf-8").splitlines():
        if not line.startswith(" "):
            yield line.partition("|")[0].split()


def _synsets(path: Path) -> Iterator[_Synset]:
    for fields in _records(path):
        words_end = 4 + 2 * int(fields[3], 16)
        symbols, targets = fields[words_end + 1 :: 4], fields[words_end + 2 :: 4]
        pointers = list(zip(symbols, targets, strict=False))
        yield _Synset(fields[0], fields[4:words_end:2], pointers)
