"""Makes up pairs of attributes in the order of `en_chains.toml`.

They are model-labelled.
"""

import random
import tomllib
from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from itertools import accumulate, combinations
from pathlib import Path
from typing import Any

from realizer_order.plugin import Example
from recipes.wordnet import WordNet

#: The share of a class's draws that go to WordNet's noisier words.
WORDNET_SHARE = 0.2
#: The class of the nouns that the corpora show next to a head, at least this often.
ATTESTED, MIN_ATTESTED = "attested", 2


def read_toml(name: str) -> dict[str, Any]:
    """A data file of the recipes."""
    path = Path(__file__).with_name(f"{name}.toml")
    return tomllib.loads(path.read_text(encoding="utf-8"))


def units(text: str) -> list[str]:
    """The entries of a word list, in which an underscore joins the words of a unit."""
    return [entry.replace("_", " ") for entry in text.split()]


def read_classes(name: str = "en_attributes") -> dict[str, list[str]]:
    """The modifiers of each class."""
    return {label: units(text) for label, text in read_toml(name).items()}


def withheld_words() -> set[str]:
    """In lower case."""
    classes = read_classes("en_withheld")
    return {word.lower() for words in classes.values() for word in words}


class PhraseMaker:
    """`known` holds the words that have a static vector."""

    def __init__(
        self, wordnet: WordNet, examples: Mapping[Example, int], known: Container[str]
    ) -> None:
        self._wordnet, self._random = wordnet, random.Random(0)
        self._plan, self._listed = read_toml("en_chains"), read_classes()
        self._heads = Counter(example.head for example in examples)
        taken = withheld_words()
        taken.update(word.lower() for words in self._listed.values() for word in words)
        self._more = {}
        for label, nouns in self._plan["wordnet"].items():
            found = {word.lower() for noun in nouns for word in wordnet.kinds(noun)}
            self._more[label] = sorted(word for word in found - taken if word in known)
            taken |= found
        self._attested = _nouns_by_head(examples, taken)

    def make(self, size: int) -> Counter[Example]:
        """About `size` phrases, each of them once."""
        phrases: Counter[Example] = Counter()
        for chain in self._plan["chain"]:
            count = round(size * chain["share"])
            heads = self._draw_heads(chain, count)
            for head, labels in zip(heads, self._draw_classes(chain), strict=False):
                modifiers = tuple(self._draw_word(label, head) for label in labels)
                if all(modifiers):
                    phrases[Example(modifiers, head)] = 1
        return phrases

    def _draw_heads(self, chain: Mapping[str, Any], count: int) -> list[str]:
        """Common things are drawn more often."""
        heads = set(chain.get("heads", "").split())
        for noun in chain.get("wordnet_heads", ()):
            heads.update(filter(self._heads.get, self._wordnet.kinds(noun)))
        weights = {head: (self._heads[head] + 1) ** 0.5 for head in sorted(heads)}
        if not weights:
            return []
        return self._random.choices(list(weights), list(weights.values()), k=count)

    def _draw_classes(self, chain: Mapping[str, Any]) -> Iterator[tuple[str, str]]:
        shares, free = chain["order"], [set(pair) for pair in chain.get("free", ())]
        pairs = [pair for pair in combinations(shares, 2) if set(pair) not in free]
        weights = list(accumulate(shares[a] * shares[b] for a, b in pairs))
        while True:
            yield from self._random.choices(pairs, cum_weights=weights)

    def _draw_word(self, label: str, head: str) -> str:
        """An empty string if the class has no word for this head."""
        if label == ATTESTED:
            return self._random.choice(self._attested.get(head, [""]))
        if self._more.get(label) and self._random.random() < WORDNET_SHARE:
            return self._random.choice(self._more[label])
        return self._random.choice(self._listed[label])


def _nouns_by_head(
    examples: Mapping[Example, int], taken: Container[str]
) -> dict[str | None, list[str]]:
    """The common nouns that make a compound with each head, less the `taken` ones."""
    compounds: Counter[tuple[str, str | None]] = Counter()
    for example, count in examples.items():
        if example.labels == "N" and example.modifiers[0].lower() not in taken:
            compounds[example.modifiers[0], example.head] += count
    nouns = defaultdict(list)
    for (noun, head), count in compounds.items():
        if count >= MIN_ATTESTED:
            nouns[head].append(noun)
    return nouns
