"""Makes up phrases that stack attributes, from en_attributes.toml and WordNet.

They are model-labelled.
"""

import random
import tomllib
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from pathlib import Path

from realizer_order.plugin import Example

#: Neighbouring classes that speakers put in either order, so that no made-up phrase
#: holds both.
FREE = [
    {"opinion", "condition"},
    {"size", "condition"},
    {"age", "shape"},
    {"condition", "shape"},
]
FREE += [
    {"feature", other} for other in ("condition", "age", "shape", "colour", "origin")
]
#: The share of a class's draws that go to WordNet's noisier words.
WORDNET_SHARE = 0.2


class WordNet:
    """The little that we need from the database files, which Debian's wordnet-base
    installs."""

    def __init__(self, folder: Path) -> None:
        self.senses = {
            fields[0]: fields[-int(fields[2]) :]
            for fields in _records(folder / "index.noun")
        }
        self.words: dict[str, list[str]] = {}
        self.below, self.adjectives = defaultdict(list), defaultdict(list)
        for offset, words, pointers in _synsets(folder / "data.noun"):
            self.words[offset] = words
            self.below[offset] = [
                target for symbol, target in pointers if symbol in ("~", "~i")
            ]
        for _, words, pointers in _synsets(folder / "data.adj"):
            for symbol, target in pointers:
                if symbol == "\\":
                    self.adjectives[target] += words

    def kinds(self, noun: str) -> Iterator[str]:
        """Words whose commonest sense is a kind of this noun; for places, their
        adjectives."""
        todo = self.senses[noun][: 2 if noun == "country" else 1]
        while todo:
            offset = todo.pop()
            todo += self.below[offset]
            if noun in ("country", "continent"):
                yield from (word for word in self.adjectives[offset] if word.istitle())
            else:
                yield from (
                    word
                    for word in self.words[offset]
                    if self.senses.get(word, [""])[0] == offset
                )


def _records(path: Path) -> Iterator[list[str]]:
    lines = path.read_text(encoding="utf-8").splitlines()
    return (
        line.partition("|")[0].split() for line in lines if not line.startswith(" ")
    )


def _synsets(path: Path) -> Iterator[tuple[str, list[str], list[tuple[str, str]]]]:
    for fields in _records(path):
        end = 4 + 2 * int(fields[3], 16)
        yield (
            fields[0],
            fields[4:end:2],
            list(zip(fields[end + 1 :: 4], fields[end + 2 :: 4], strict=False)),
        )


def made_up(
    wordnet: WordNet, heads: Mapping[str, int], known: Container[str], size: int
) -> Counter[Example]:
    """`heads` counts the corpus's head nouns, so that common things are drawn more
    often."""
    data = tomllib.loads(
        Path(__file__).with_suffix(".toml").read_text(encoding="utf-8")
    )
    classes, chance = data["class"], random.Random(0)
    listed = {word for entry in classes for word in entry["words"].split()}
    for entry in classes:
        entry["words"] = entry["words"].split()
        found = {
            word for noun in entry.get("wordnet", ()) for word in wordnet.kinds(noun)
        } - listed
        entry["more"] = (
            sorted(word for word in found if word.lower() in known) or entry["words"]
        )
    things = sorted(
        {
            word
            for noun in data["heads"]["wordnet"]
            for word in wordnet.kinds(noun)
            if word in heads
        }
    )
    phrases: Counter[Example] = Counter()
    for head in chance.choices(
        things, [heads[thing] ** 0.5 for thing in things], k=size
    ):
        while True:
            places = sorted(
                chance.choices(
                    range(len(classes)),
                    [entry.get("share", 1) for entry in classes],
                    k=2,
                )
            )
            names = {classes[place]["name"] for place in places}
            if len(names) == 2 and names not in FREE:
                break
        lists = (
            classes[place]["more" if chance.random() < WORDNET_SHARE else "words"]
            for place in places
        )
        phrases[
            Example(
                tuple(chance.choice(words).replace("_", " ") for words in lists), head
            )
        ] = 1
    return phrases
