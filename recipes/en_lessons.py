"""Draws the English reader's lessons from the tagged training text."""

import random
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import accumulate
from operator import itemgetter
from pathlib import Path

import numpy as np

from realizer_order.kit.reader import Lesson, Move
from realizer_order.kit.reader.lessons import UNLABELLED
from realizer_order_en.tagger.network import ROLES, TAGS
from realizer_order_en.text.features import Vocabulary
from realizer_order_en.words import word_list
from recipes import en_disorder as disorder
from recipes.en_disorder import UNKNOWN, NounPhrase, Unit, Word
from recipes.en_tag import read_tagged

#: The shares of the lessons: a real phrase with a swap, one as written, a made-up
#: stack of modifiers, a verb with its object, and any other stretch of a sentence.
SHARES = {"swapped": 0.36, "attested": 0.22, "stacked": 0.1, "verb": 0.1, "plain": 0.22}
#: Plain stretches come from the manuals this much more often than their size suggests.
MANUALS_WEIGHT = 4.0
#: The shares of the lessons that are put in Title Case or capitals, in part or whole.
TITLE, TITLED_PHRASE, CAPITALS, LOWER = 0.025, 0.02, 0.004, 0.03
#: A lesson keeps up to so many words before its phrase, and after it.
BEFORE, AFTER = 8, 6
#: The share of phrases that lose their article, as in commands and changelogs.
CLIPPED = 0.08
MAX_LINE = 600

#: Units as they stand, each with its rank in the right order.
Ranked = Sequence[tuple[float, Unit]]

_ARTICLES = ("a", "an", "the")
#: Hardly any of so many commonest words is a verb that takes an object.
_FUNCTION_WORDS = 100
_TRIES = 20
_CUT = Word("⋯", UNKNOWN, UNKNOWN)
_TAG_NUMBERS = {tag: TAGS.find(tag) for tag in TAGS} | {UNKNOWN: UNLABELLED}
_ROLE_NUMBERS = {role: ROLES.find(role) for role in ROLES} | {UNKNOWN: UNLABELLED}
# By their tags: two adjectives, or one beside a number.
_RICH = re.compile("[JCV],?R?[JCV][NSP]|[JCV]J|[JC]M+[JNS]|M[JC][NS]|MN[JV]")
# A verb, perhaps an article, and an object that begins with a modifier.
_VERB_AND_OBJECT = re.compile("[OV](?=D?[JCVM]+[NSP])")
# A word that could be taken for a modifier of the adjective after it.
_BEFORE_ADJECTIVE = re.compile("[NSPVRJ](?=[JCVMD])")
_CONCRETE_GENRES = ("captions", "fiction", "game", "products", "wikipedia_descr")


class _Pool:
    """Lines by genre. A small genre is drawn more often than its size suggests."""

    def __init__(self, lines: Mapping[str, list[str]], manuals: float = 1.0) -> None:
        self._lines = [found for found in lines.values() if found]
        weights = (
            len(found) ** 0.7 * (manuals if genre.startswith("manuals") else 1)
            for genre, found in lines.items()
            if found
        )
        self._weights = list(accumulate(weights))

    def draw(self, chance: random.Random) -> list[Word]:
        (lines,) = chance.choices(self._lines, cum_weights=self._weights)
        return disorder.parse_line(chance.choice(lines))


class Lessons:
    """`classes` are the lists of `en_attributes.toml`. The words in `capitalised` keep
    their capital inside a sentence."""

    def __init__(
        self,
        folder: Path,
        vocabulary: Vocabulary,
        classes: Mapping[str, Sequence[str]],
        capitalised: Container[str],
    ) -> None:
        self._vocabulary, self._classes = vocabulary, classes
        self._capitalised = capitalised
        self._lines = {
            path.stem: [line for line in read_tagged(path) if len(line) < MAX_LINE]
            for path in sorted(folder.glob("*.tsv"))
        }
        rich = {
            genre: [line for line in lines if _RICH.search(line.rsplit("\t", 2)[1])]
            for genre, lines in self._lines.items()
        }
        concrete = {
            genre: lines
            for genre, lines in self._lines.items()
            if genre.startswith(_CONCRETE_GENRES)
        }
        self._all, self._plain = _Pool(self._lines), _Pool(self._lines, MANUALS_WEIGHT)
        self._rich, self._concrete = _Pool(rich), _Pool(concrete)

    def draw(self, generator: np.random.Generator) -> Lesson:
        """One lesson, which depends on the generator alone."""
        chance = random.Random(generator.random())
        (sort,) = chance.choices(list(SHARES), list(SHARES.values()))
        if sort == "plain":
            return self._plain_stretch(chance)
        if sort == "verb":
            return self._verb_and_object(chance)
        if sort == "stacked":
            return self._rearranged(*self._stacked(chance), chance)
        words, phrase = self._phrase(chance)
        article = words[phrase.start].text in _ARTICLES and len(phrase.units) > 2
        if article and chance.random() < CLIPPED:
            del words[phrase.start]
            phrase = NounPhrase(phrase.start, phrase.head - 1, phrase.units[1:])
        order = list(range(len(phrase.units)))
        if sort == "swapped" and any(disorder.swap_weights(phrase)):
            order = disorder.swapped(phrase, chance)
        ranked = [(index, phrase.units[index]) for index in order]
        return self._rearranged(words, phrase, ranked, chance)

    def untouched(self, lines_a_genre: int) -> Iterator[Lesson]:
        """Sentences as written: all of the manuals', and a sample of the rest.

        They are cut like the other lessons, or their length would give them away.
        """
        chance = random.Random(0)
        for genre, lines in self._lines.items():
            size = len(lines) if genre.startswith("manuals") else lines_a_genre
            for line in chance.sample(lines, min(size, len(lines))):
                words, left = disorder.parse_line(line), 0
                while left < len(words):
                    right = left + chance.randint(BEFORE, 2 * BEFORE + AFTER)
                    yield self._lesson(_cut(words, left, right), [])
                    left = right

    def fault(self, chance: random.Random) -> tuple[str, str]:
        """A whole sentence out of order, and the same in order."""
        if chance.random() < SHARES["stacked"]:
            words, phrase, ranked = self._stacked(chance)
        else:
            words, phrase = self._phrase(chance)
            ranked = [(at, phrase.units[at]) for at in disorder.swapped(phrase, chance)]
        is_title = not phrase.units or chance.random() < TITLED_PHRASE

        def written(ranked: Ranked) -> str:
            units = [unit for _, unit in ranked]
            new = disorder.with_units(words, phrase, units, self._capitalised)
            place = slice(phrase.start, phrase.start + sum(map(len, units)) + 1)
            new[place] = _titled(new[place]) if is_title else new[place]
            return " ".join(word.text for word in new)

        return written(ranked), written(sorted(ranked, key=itemgetter(0)))

    def _plain_stretch(self, chance: random.Random) -> Lesson:
        """Mostly a place that looks a little like a fault."""
        words = self._plain.draw(chance)
        tags = "".join([word.tag for word in words])
        places = [match.start() for match in _BEFORE_ADJECTIVE.finditer(tags)]
        if not places or chance.random() < 0.3:
            places = [0, *range(len(words))]
        at = chance.choice(places)
        return self._finish(words, at, min(at + 3, len(words)), [], chance)

    def _verb_and_object(self, chance: random.Random) -> Lesson:
        """Often with no subject and no article: "Fixed old bugs"."""
        for _ in range(_TRIES):
            words = self._plain.draw(chance)
            tags = "".join([word.tag for word in words])
            verbs = [
                at
                for at in (match.start() for match in _VERB_AND_OBJECT.finditer(tags))
                if words[at].role == "-" and self._is_content(words[at].text)
            ]
            if verbs:
                break
        else:
            return self._plain_stretch(chance)
        at = chance.choice(verbs)
        if words[at + 1].text in _ARTICLES and chance.random() < 0.7:
            del words[at + 1]
        if chance.random() < 0.5 and not words[at].text.endswith(","):
            verb = words[at]._replace(text=disorder.capital(words[at].text))
            words, at = [verb, *words[at + 1 :]], 0
        return self._finish(words, at, min(at + 3, len(words)), [], chance)

    def _is_content(self, word: str) -> bool:
        return word.isalpha() and self._vocabulary.row(word) > _FUNCTION_WORDS

    def _phrase(self, chance: random.Random) -> tuple[list[Word], NounPhrase]:
        """A sentence, and one of its phrases in which a swap is worth teaching."""
        pool = self._rich if chance.random() < 0.7 else self._all
        while True:
            words = pool.draw(chance)
            phrases = list(disorder.noun_phrases(words))
            weights = [sum(disorder.swap_weights(phrase)) for phrase in phrases]
            if chance.random() < 3 * sum(weights):
                return words, chance.choices(phrases, weights)[0]

    def _stacked(self, chance: random.Random) -> tuple[list[Word], NounPhrase, Ranked]:
        """A real phrase whose adjectives give way to made-up ones, in any order."""
        phrases: list[NounPhrase] = []
        while not phrases:
            words = self._concrete.draw(chance)
            phrases = [
                phrase
                for phrase in disorder.noun_phrases(words)
                if words[phrase.head].tag in "NS"
                and any(unit[-1].tag == "J" for unit in phrase.units)
            ]
        phrase = chance.choice(phrases)
        stack = disorder.stack(self._classes, chance)
        if chance.random() < 0.75:
            chance.shuffle(stack)
        if chance.random() < 0.08:
            # An item's name, which stands alone.
            words, phrase = [words[phrase.head]], NounPhrase(0, 0, [])
        sorts = [(disorder.sort_of(unit), unit) for unit in phrase.units]
        fronts = [unit for sort, unit in sorts if sort not in ("adjective", "noun")]
        ranked = [*enumerate(fronts, -len(fronts)), *stack]
        ranked += [(10, unit) for sort, unit in sorts[-1:] if sort == "noun"]
        return words, phrase, ranked

    def _rearranged(
        self,
        words: list[Word],
        phrase: NounPhrase,
        ranked: Ranked,
        chance: random.Random,
    ) -> Lesson:
        units = [unit for _, unit in ranked]
        sizes = [len(unit) for unit in units]
        moves = disorder.answers(phrase.start, sizes, [rank for rank, _ in ranked])
        words = disorder.with_units(words, phrase, units, self._capitalised)
        end = phrase.start + sum(sizes) + 1
        return self._finish(words, phrase.start, end, moves, chance)

    def _finish(
        self,
        words: list[Word],
        start: int,
        end: int,
        moves: Sequence[Move],
        chance: random.Random,
    ) -> Lesson:
        """Cut the sentence at random around a phrase, and maybe change its case."""
        left = max(0, start - chance.randint(2, BEFORE))
        right = end + chance.randint(1, AFTER)
        alone = end - start == len(words)
        kept = _cut(words, left, right)
        shift = (left > 0) - left

        draw = chance.random()
        if draw < (0.6 if alone else TITLE):
            kept = _titled(kept)
        elif draw < TITLE + TITLED_PHRASE:
            phrase = slice(start + shift, end + shift)
            kept[phrase] = _titled(kept[phrase])
        elif draw > 1 - CAPITALS - LOWER:
            recase = str.upper if draw > 1 - CAPITALS else str.lower
            kept = [word._replace(text=recase(word.text)) for word in kept]
        shifted = [Move(*(edge + shift for edge in move)) for move in moves]
        return self._lesson(kept, shifted)

    def _lesson(self, words: Sequence[Word], moves: Sequence[Move]) -> Lesson:
        labels = [(_TAG_NUMBERS[tag], _ROLE_NUMBERS[role]) for _, tag, role in words]
        sentence = self._vocabulary.sentence([word.text for word in words])
        return Lesson(sentence, moves, np.array(labels, np.int8))


def _cut(words: list[Word], left: int, right: int) -> list[Word]:
    """A mark shows where the sentence went on."""
    return [_CUT] * (left > 0) + words[left:right] + [_CUT] * (right < len(words))


def _titled(words: Sequence[Word]) -> list[Word]:
    small = word_list("small")
    return [
        word if word.text in small else word._replace(text=disorder.capital(word.text))
        for word in words
    ]
