"""What the corpora say about words in text: which belong together, and which keep a capital."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from functools import cache
from itertools import pairwise

from realizer_order.plugin import Example, Model, open_model, pack_words, unpack_words
from realizer_order_data import FOLDER

#: A term is seen this often, is this many times commoner than chance, and is parted in under this share of sightings.
TERM_COUNT, TERM_LIFT, TERM_PARTED = 4, 25, 0.04
#: That it was never parted counts only if its modifier's habits would have parted it this often, or at this lift.
EXPECTED_PARTINGS, SURE_LIFT = 3, 250
ATTACHED_COUNT = 2
#: A suffix-like adjective follows this many different nouns with a hyphen, for each 100 times that it stands alone.
BOUND_NOUNS, BOUND_SHARE = 6, 1.5


@dataclass(frozen=True)
class Lexicon:
    """All in lower case; two words have a space between, and the noun of a term is a stem."""

    #: A modifier and a head that are one term: "hot dog".
    terms: frozenset[str]
    #: A modifier and a noun that modify a head together: "stainless steel", "big box".
    compounds: frozenset[str]
    #: A noun and a head that it has been seen to modify: "customer service".
    attached: frozenset[str]
    #: Two words that are also written with a hyphen: "ice cold".
    hyphenated: frozenset[str]
    #: Adjectives that take the noun before them as a complement: "sugar free", "water resistant".
    bound: frozenset[str]
    #: Modifiers that keep their capital inside a sentence.
    capitalised: frozenset[str]
    #: Modifiers that are often adjectives, whatever the tagger makes of them in a badly ordered phrase.
    adjectives: frozenset[str]

    def is_term(self, modifier: str, head: str) -> bool:
        return f"{modifier} {_stem(head)}" in self.terms

    def is_compound(self, modifier: str, noun: str) -> bool:
        return f"{modifier} {_stem(noun)}" in self.compounds or self.is_term(modifier, noun)

    def is_attached(self, noun: str, head: str) -> bool:
        return f"{noun} {_stem(head)}" in self.attached

    def to_model(self) -> Model:
        arrays = {name: pack_words(sorted(words)) for name, words in asdict(self).items()}
        return Model(backend="lexicon", lang="en", arrays=arrays)

    @classmethod
    def of(cls, model: Model) -> "Lexicon":
        return cls(**{name: frozenset(unpack_words(array)) for name, array in model.arrays.items()})


@cache
def shipped_lexicon() -> Lexicon:
    return open_model(FOLDER / "en-lexicon.model", Lexicon.of, backend="lexicon", version=1)


def learn(examples: Mapping[Example, int]) -> Lexicon:
    words: Counter[str] = Counter()
    capitals: Counter[str] = Counter()
    adjectives: Counter[str] = Counter()
    attached: Counter[str] = Counter()
    inner: Counter[tuple[str, str]] = Counter()
    last: Counter[tuple[str, str]] = Counter()
    parted: Counter[tuple[str, str]] = Counter()
    for example, count in examples.items():
        lower, labels = [modifier.lower() for modifier in example.modifiers], example.labels.upper()
        head = _stem((example.head or "").lower())
        for word, modifier, label in zip(lower, example.modifiers, labels, strict=True):
            words[word] += count
            capitals[word] += count * modifier[0].isupper()
            adjectives[word] += count * (label in "JCV")
        for (left, right), label in zip(pairwise(lower), labels[1:], strict=True):
            parted[left, head] += count
            inner[left, _stem(right)] += count * (label in "NS")
        last[lower[-1], head] += count
        attached[f"{lower[-1]} {head}"] += count * (labels[-1] in "NSP")
    single = {word: count for word, count in words.items() if count > 1 and " " not in word}
    halves = [word.split("-") for word in words if word.count("-") == 1 and word.replace("-", "").isalpha()]
    followers = Counter(right for left, right in halves if words[left] > 4 * adjectives[left])
    terms = _bonds(last, parted, words)
    return Lexicon(
        terms=terms,
        compounds=_bonds(inner + last, parted, words) - terms,
        attached=frozenset(pair for pair, count in attached.items() if count >= ATTACHED_COUNT),
        hyphenated=frozenset(f"{left} {right}" for left, right in halves if words[f"{left}-{right}"] > 1),
        bound=frozenset(
            word for word, nouns in followers.items() if nouns >= max(BOUND_NOUNS, BOUND_SHARE * words[word] / 100)
        ),
        capitalised=frozenset(word for word, count in single.items() if capitals[word] > count / 2),
        adjectives=frozenset(word for word, count in single.items() if adjectives[word] > max(count / 3, 1)),
    )


def _bonds(together: Counter[tuple[str, str]], parted: Counter[tuple[str, str]], words: Counter[str]) -> frozenset[str]:
    nouns: Counter[str] = Counter()
    partings: Counter[str] = Counter()
    for (_, noun), count in together.items():
        nouns[noun] += count
    for (modifier, _), count in parted.items():
        partings[modifier] += count
    total, bonds = nouns.total(), set()
    for (modifier, noun), count in together.items():
        if count >= TERM_COUNT and parted[modifier, noun] < TERM_PARTED * count and " " not in modifier:
            telling = count * partings[modifier] / words[modifier] >= EXPECTED_PARTINGS
            if count * total / (words[modifier] * nouns[noun]) >= (TERM_LIFT if telling else SURE_LIFT):
                bonds.add(f"{modifier} {noun}")
    return frozenset(bonds)


def _stem(noun: str) -> str:
    """One key for both numbers of a noun; it need not be a word."""
    return noun.rstrip("sey").removesuffix("i") if len(noun) > 3 else noun
