"""What the corpora say about words in text: which belong together, and which keep a
capital."""

from dataclasses import asdict, dataclass

from realizer_order.plugin import Model, open_model, pack_words, unpack_words
from realizer_order_data import FOLDER


@dataclass(frozen=True)
class Lexicon:
    """All in lower case; two words have a space between, and the noun of a term is a
    stem."""

    #: A modifier and a head that are one term: "hot dog".
    terms: frozenset[str]
    #: A modifier and a noun that modify a head together: "stainless steel", "big box".
    compounds: frozenset[str]
    #: A noun and a head that it has been seen to modify: "customer service".
    attached: frozenset[str]
    #: Two words that are also written with a hyphen: "ice cold".
    hyphenated: frozenset[str]
    #: Adjectives that take the noun before them as a complement: "sugar free", "water
    #: resistant".
    bound: frozenset[str]
    #: Modifiers that keep their capital inside a sentence.
    capitalised: frozenset[str]
    #: Modifiers that are often adjectives, whatever the tagger makes of them in a badly
    #: ordered phrase.
    adjectives: frozenset[str]

    def is_term(self, modifier: str, head: str) -> bool:
        return f"{modifier} {stem(head)}" in self.terms

    def is_compound(self, modifier: str, noun: str) -> bool:
        return f"{modifier} {stem(noun)}" in self.compounds or self.is_term(
            modifier, noun
        )

    def is_attached(self, noun: str, head: str) -> bool:
        return f"{noun} {stem(head)}" in self.attached

    def to_model(self) -> Model:
        arrays = {
            name: pack_words(sorted(words)) for name, words in asdict(self).items()
        }
        return Model(backend="lexicon", lang="en", arrays=arrays)

    @classmethod
    def of(cls, model: Model) -> "Lexicon":
        return cls(
            **{
                name: frozenset(unpack_words(array))
                for name, array in model.arrays.items()
            }
        )


def shipped_lexicon() -> Lexicon:
    path = FOLDER / "en-lexicon.model"
    return open_model(path, Lexicon.of, backend="lexicon", version=1, shipped=path)


def stem(noun: str) -> str:
    """One key for both numbers of a noun; it need not be a word."""
    return noun.rstrip("sey").removesuffix("i") if len(noun) > 3 else noun
