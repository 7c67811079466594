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
#: A suffix-like adjective follows this many different nouns with a hyphen, for each 100 times that it stands alone.
BOUND_NOUNS, BOUND_SHARE = 6, 1.5


@dataclass(frozen=True)
class Lexicon:
    """All in lower case; two words have a space between."""

    #: A modifier and a noun that are one term: "hot dog", "stainless steel". The noun is a stem.
    terms: frozenset[str]
    #: Two words that are also written with a hyphen: "ice cold".
    hyphenated: frozenset[str]
    #: Adjectives that take the noun before them as a complement: "sugar free", "water resistant".
    bound: frozenset[str]
    #: Modifiers that keep their capital inside a sentence.
    capitalised: frozenset[str]
    #: Those of them that are adjectives: "french".
    origins: frozenset[str]

    def is_term(self, modifier: str, noun: str) -> bool:
        return f"{modifier} {_stem(noun)}" in self.terms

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
    for example, count in examples.items():
        for modifier, label in zip(example.modifiers, example.labels.upper(), strict=True):
            word = modifier.lower()
            words[word] += count
            capitals[word] += count * modifier[0].isupper()
            adjectives[word] += count * (label in "JCV")
    capitalised = {
        word for word, count in words.items() if count > 1 and capitals[word] > count / 2 and " " not in word
    }
    halves = [word.split("-") for word in words if word.count("-") == 1 and word.replace("-", "").isalpha()]
    followers = Counter(right for left, right in halves if words[left] > 4 * adjectives[left])
    return Lexicon(
        terms=_terms(examples, words),
        hyphenated=frozenset(f"{left} {right}" for left, right in halves if words[f"{left}-{right}"] > 1),
        bound=frozenset(
            word for word, nouns in followers.items() if nouns >= max(BOUND_NOUNS, BOUND_SHARE * words[word] / 100)
        ),
        capitalised=frozenset(capitalised),
        origins=frozenset(word for word in capitalised if words[word] > 2 and adjectives[word] > words[word] / 3),
    )


def _terms(examples: Mapping[Example, int], words: Counter[str]) -> frozenset[str]:
    together: Counter[tuple[str, str]] = Counter()
    parted: Counter[tuple[str, str]] = Counter()
    nouns: Counter[str] = Counter()
    for example, count in examples.items():
        *modifiers, head = (word.lower() for word in (*example.modifiers, example.head or ""))
        for (left, right), label in zip(pairwise([*modifiers, head]), example.labels[1:] + "N", strict=True):
            if label in "NnSs":
                together[left, _stem(right)] += count
                nouns[_stem(right)] += count
        for modifier in modifiers[:-1]:
            parted[modifier, _stem(head)] += count
    total = nouns.total()
    return frozenset(
        f"{left} {right}"
        for (left, right), count in together.items()
        if count >= TERM_COUNT
        and count * total >= TERM_LIFT * words[left] * nouns[right]
        and parted[left, right] < TERM_PARTED * count
        and " " not in left
    )


def _stem(noun: str) -> str:
    """One key for both numbers of a noun; it need not be a word."""
    return noun.rstrip("sey").removesuffix("i") if len(noun) > 3 else noun
