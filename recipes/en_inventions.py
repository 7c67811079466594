"""Makes up modifiers for the English reader's lessons, from model-labelled lists."""

import random
from collections.abc import Sequence
from itertools import accumulate, pairwise

from realizer_order_en.lexicon import entries, listed_classes
from realizer_order_en.text.features import ReaderVocabulary
from realizer_order_en.words import word_list
from recipes.en_disorder import UNKNOWN, Unit, Word

#: Where descriptive grammars put each class of the lexicon, and its share of the
#: made-up modifiers. Classes less than 1 apart may stand in either order.
CLASSES = {
    "opinion": (1.0, 1.0),
    "size": (1.2, 1.3),
    "quality": (1.6, 0.8),
    "age": (2.1, 0.7),
    "shape": (2.4, 0.3),
    "pattern": (2.9, 0.15),
    "colour": (3.2, 1.2),
    "origin": (4.2, 0.7),
    "brand": (4.15, 0.1),
    "material": (5.2, 1.4),
    "type": (5.1, 0.4),
    "purpose": (6.2, 0.3),
}
#: Verbs that take an adjective after their object, and the classes of that adjective.
RESULTS = {
    "paint paints painted painting dye dyes dyed dyeing stain stained colour coloured "
    "color colored spray sprayed tint tinted bleached turn turns turned": ["colour"],
    "make makes made making keep keeps kept keeping leave leaves left get got like "
    "likes liked want wants wanted prefer prefers find finds found consider considered "
    "deemed declared called thought render renders rendered": [
        *("opinion", "size", "quality", "colour"),
    ],
    "wipe wiped scrub scrubbed swept licked pat patted serve served serves eat ate "
    "drink drinks drank hold held pull pulled push pushed cut beat hammered sanded "
    "roll rolled slice sliced boil boiled set wear wears": ["quality", "size", "shape"],
}
RESULT_VERBS = frozenset(" ".join(RESULTS).split())
#: Verbs that take one object and nothing more.
_PLAIN = """
buy buys bought have has had need needs needed see sees saw own owns sell sells sold use
uses used carry carries carried receive receives received visit visited choose chose
ordered lost love loves open opened describe met read wrote built drive drives took take
includes contains is was are were
"""
#: For a relative clause without "that": who does what, and how the sentence goes on.
_AGENTS = """
people men women children builders cooks farmers sailors artists buyers workers users
collectors soldiers makers visitors designers families students engineers kings shops
traders craftsmen tailors sculptors carpenters firms mills tribes settlers armies
"""
_DEEDS = """
prefer preferred use used love loved like liked want wanted need needed buy bought wear
wore choose chose make made sell sold carry carried favour favored found brought prize
export exported mine mined carve carved wove shape shaped grow supply supplied traded
throw left paid gathered produced recommend ordered avoid kept sent stole melt recycle
hold held require include release absorb
"""
_SEQUELS = (
    "is|was|was not|is often|has been|had been|will be|can be|seems|became|looks|costs|"
    "comes from|came from|lasts|makes|made|shows|gives|took|never had|still has|"
    "are|were|are not|were not|look|need|became|stood in|filled|will suit|work with"
)
#: What may stand before a bare material or colour that ends an opening phrase.
_OPENERS = (
    "Made of|Made from|Built of|Built in|Carved from|Carved in|Wrapped in|Clad in|"
    "Lined with|Covered in|Framed in|Set in|Finished in|Woven from|Mixed with|Dyed|"
    "Stained|Compared with|Apart from|Instead of|Along with|Next to|Thanks to|Like|"
    "Despite|Besides|Against|As for|In addition to|If you want|If you choose|If it is|"
    "When you buy|When working with|When they found|While we prefer|Before there was|"
    "After cutting|Since they lacked|Because it is|Although it is|Where there is|"
    "Whenever we use|Once you have|Unless you add|To clean|To cut|By using|Lacking"
)
#: What may stand before a bare material that is then said to be something.
_ASKERS = (
    "Is|Was|Isn't|Why is|When is|How is|Why was|So is|Is not|They consider|We think|"
    "He considered|People call|She finds|That makes|Some deem"
)
#: After a material, these make one modifier with it: "a lead free solder".
_SUFFIXES = "rich poor free heavy safe proof like tight intensive dense friendly ready"
GIVING_VERBS, PLAIN_VERBS = sorted(word_list("giving")), _PLAIN.split()

_ADJECTIVES = ("opinion", "size", "quality", "age", "shape", "colour")
_SUBJECTS = ("I", "We", "She", "He", "They", "You", "It", "This", "The sun", "Please")
#: An unlisted word is drawn as seldom as the word in this row of the vocabulary.
_RARE = 80_000


def as_unit(modifier: str, tag: str) -> list[Word]:
    """Its words, of which the last has the tag."""
    *inner, last = modifier.split()
    return [*(Word(word, UNKNOWN, "i") for word in inner), Word(last, tag, "u")]


def opening(verbs: Sequence[str], chance: random.Random) -> list[Word]:
    """A subject and one of the verbs."""
    words = [*chance.choice(_SUBJECTS).split(), chance.choice(verbs)]
    return [Word(word, UNKNOWN, UNKNOWN) for word in words]


def sequel(chance: random.Random) -> list[Word]:
    """The verb that follows a subject."""
    return _one_of(_SEQUELS, chance)


def _one_of(choices: str, chance: random.Random) -> list[Word]:
    words = chance.choice(choices.split("|")).split()
    return [Word(word, UNKNOWN, "-") for word in words]


def describes(unit: Unit) -> bool:
    """Whether it ends in an adjective of a sort that other languages put last."""
    return any(name in CLASSES for name in listed_classes(unit[-1].text)[:1])


class Inventor:
    """It draws the commoner words of a class more often."""

    def __init__(self, vocabulary: ReaderVocabulary) -> None:
        self._words = {
            name: [word for word, classes in entries().items() if classes[0] == name]
            for name in CLASSES
        }
        self._weights = {
            name: list(
                accumulate(((vocabulary.row(w) or _RARE) + 500) ** -0.6 for w in words)
            )
            for name, words in self._words.items()
        }

    def stack(self, chance: random.Random, shuffle: bool) -> list[tuple[float, Unit]]:
        """Two to four modifiers of different classes, each with its rank."""
        shares = [share for _, share in CLASSES.values()]
        size = chance.choices([2, 3, 4], [6, 3, 1])[0]
        names: set[str] = set()
        while len(names) < size:
            names.update(chance.choices(list(CLASSES), shares))
        ordered = sorted(names, key=CLASSES.__getitem__)
        if shuffle:
            chance.shuffle(ordered)
        units = [self._modifier(name, chance) for name in ordered]
        for (first, _), (_, name) in pairwise(zip(units, ordered, strict=True)):
            # "steel blue" would be one colour, and no fault.
            if name == "colour" and "shade" in listed_classes(first[-1].text):
                return self.stack(chance, shuffle)
        return [(CLASSES[n][0], unit) for n, unit in zip(ordered, units, strict=True)]

    def choices(self, chance: random.Random) -> list[Word]:
        """Alternatives of one or two classes, with commas and perhaps a conjunction."""
        names = chance.choices(["size", "colour", "material", "origin", "shape"], k=2)
        names = [name for name in names for _ in range(chance.choice([1, 2, 2, 3]))]
        *others, last = (self._modifier(name, chance) for name in [names[0], *names])
        words = []
        for *inner, word in others:
            words += *inner, word._replace(text=f"{word.text},")
        if chance.random() < 0.5:
            words.append(Word(chance.choice(["and", "or"]), "&", UNKNOWN))
        return [*words, *last]

    def result(self, chance: random.Random) -> tuple[list[Word], list[Word]]:
        """An opening with one of the `RESULT_VERBS`, and an adjective that fits it."""
        verbs, names = chance.choice(list(RESULTS.items()))
        adjective = self._modifier(chance.choice(names), chance)
        return opening(verbs.split(), chance), [w._replace(role="-") for w in adjective]

    def relative(self, noun: Word, agent: Word, chance: random.Random) -> list[Word]:
        """A noun and its clause without "that": "cloth rich people wore"."""
        if chance.random() < 0.6:
            noun = self._noun("material", chance)
        if agent.tag != "S":
            agent = Word(chance.choice(_AGENTS.split()), "S", "h")
        deed = Word(chance.choice(_DEEDS.split()), UNKNOWN, "-")
        return [noun, *self._described(agent, chance), deed]

    def run_on(self, subject: Word, chance: random.Random) -> list[Word]:
        """An opening phrase and a subject: "Lined with fur heavy coats"."""
        noun = self._noun(chance.choice(["material", "material", "colour"]), chance)
        return [*_one_of(_OPENERS, chance), noun, *self._described(subject, chance)]

    def predicated(self, noun: Word, chance: random.Random) -> list[Word]:
        """A material, and what it is said to be: "Is cork good flooring"."""
        material = self._noun("material", chance)
        return [*_one_of(_ASKERS, chance), material, *self._described(noun, chance)]

    def compound(self, chance: random.Random) -> list[Word]:
        """A modifier that begins with a material: "iron rich"."""
        material = self._noun("material", chance).text
        return as_unit(f"{material} {chance.choice(_SUFFIXES.split())}", "J")

    def _noun(self, name: str, chance: random.Random) -> Word:
        """A word of the class that can stand alone, as "wooden" cannot."""
        word = self._modifier(name, chance)[-1]._replace(role="h")
        is_adjective = word.text.endswith(("en", "ed", "ish"))
        return self._noun(name, chance) if is_adjective else word

    def _described(self, noun: Word, chance: random.Random) -> list[Word]:
        names = ["age", "opinion", "origin", "size", "quality"]
        return [*self._modifier(chance.choice(names), chance), noun]

    def _modifier(self, name: str, chance: random.Random) -> list[Word]:
        (word,) = chance.choices(self._words[name], cum_weights=self._weights[name])
        return as_unit(word, "J" if name in _ADJECTIVES else UNKNOWN)
