"""Draws the English reader's lessons from the tagged training text."""

import random
import re
from collections.abc import Container, Iterator, Mapping, Sequence
from itertools import accumulate, chain, pairwise
from operator import itemgetter
from pathlib import Path

import numpy as np

from realizer_order.kit.reader import Move
from realizer_order_en.tagger.network import ROLES, TAGS
from realizer_order_en.text.features import ReaderVocabulary
from realizer_order_en.words import word_list
from recipes import en_disorder as disorder
from recipes.en_disorder import UNKNOWN, Draft, NounPhrase, Unit, Word
from recipes.en_inventions import (
    GIVING_VERBS,
    PLAIN_VERBS,
    RESULT_VERBS,
    Inventor,
    as_unit,
    describes,
    opening,
    sequel,
)
from recipes.en_tag import read_tagged
from recipes.reader_training import UNLABELLED, Lesson

#: The shares of the lessons. Each is made by the method of `Lessons` with its name.
SHARES = {
    "swapped": 0.3,
    "counted": 0.04,
    "attested": 0.16,
    "stacked": 0.14,
    "postposed": 0.06,
    "plain": 0.08,
    "verb": 0.06,
    "run_on": 0.02,
    "two_objects": 0.01,
    "relative": 0.02,
    "bare_material": 0.02,
    "predicate": 0.04,
    "resultative": 0.01,
    "unhyphenated": 0.03,
    "choices": 0.01,
}
#: So many get a made-up subject and verb. If only lessons without a fault had those,
#: the reader would learn to see no fault after them.
REFRAMED = {"swapped": 0.06, "stacked": 0.2, "attested": 0.05, "postposed": 0.35}
REFRAMED["counted"] = 0.5
#: Plain stretches come from the manuals this much more often than their size suggests.
MANUALS_WEIGHT = 4.0
#: The shares of the lessons that are put in Title Case or capitals, in part or whole.
TITLE, TITLED_PHRASE, CAPITALS, LOWER = 0.025, 0.02, 0.004, 0.03
#: A lesson keeps so many words on each side of its phrase. If the reader could see the
#: cut, it would learn that the middle of a long sentence has no faults.
CONTEXT = 10
#: The share of phrases that lose their article, as in commands and changelogs.
CLIPPED = 0.08
MAX_LINE = 600

#: Units as they stand, each with its rank in the right order.
Ranked = Sequence[tuple[float, Unit]]

_ARTICLES = ("a", "an", "the")
#: Hardly any of so many commonest words is a verb that takes an object.
_FUNCTION_WORDS = 100
_ALL_VERBS = [*sorted(RESULT_VERBS), *GIVING_VERBS, *PLAIN_VERBS]
_COUNTS = ("two", "three", "four", "six", "ten", "2", "5", "40", "many", "several")
_ORDINALS = ("first", "last", "next")
_TRIES = 50
_FULL_STOP = Word(".", "O", "-")
_TAG_NUMBERS = {tag: TAGS.find(tag) for tag in TAGS} | {UNKNOWN: UNLABELLED}
_ROLE_NUMBERS = {role: ROLES.find(role) for role in ROLES} | {UNKNOWN: UNLABELLED}
# By their tags: two adjectives, or one beside a number.
_RICH = re.compile("[JCV],?R?[JCV][NSP]|[JCV]J|[JC]M+[JNS]|M[JC][NS]|MN[JV]")
_TWO_MODIFIERS = re.compile("[JCV][,R]?[JCVNMP][JCVNSP]|M[JCV]|G[JCM]")
_PREDETERMINER = re.compile(
    "(?:[Aa]ll|[Bb]oth|[Ss]uch) (?:an?|the|my|his|her|our|your) "
)
_ADJECTIVE_AND_NOUN = re.compile("J[NS]")
# An adjective after a noun: behind the phrase, or anywhere.
_NOUN_AND_ADJECTIVE = re.compile("[NS]J(?![JNSP])"), re.compile("[NS]J")
_COMMA_AND_ADJECTIVE = re.compile("[NSP],J")
_COMPOUND = re.compile(r"\b[a-z]{3,}-[a-z]{3,}\b")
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
        return disorder.parse_line(self._line(chance))

    def draw_with(self, pattern: re.Pattern[str], chance: random.Random) -> list[Word]:
        """A sentence whose line has a match, unless such lines are too rare."""
        lines = (self._line(chance) for _ in range(_TRIES))
        found = next(filter(pattern.search, lines), None)
        return disorder.parse_line(found or self._line(chance))

    def _line(self, chance: random.Random) -> str:
        (lines,) = chance.choices(self._lines, cum_weights=self._weights)
        return chance.choice(lines)


class Lessons:
    """The words in `capitalised` keep their capital inside a sentence."""

    def __init__(
        self, folder: Path, vocabulary: ReaderVocabulary, capitalised: Container[str]
    ) -> None:
        self._vocabulary, self._capitalised = vocabulary, capitalised
        self._inventor = Inventor(vocabulary)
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
        draft = getattr(self, sort)(chance)
        if draft.start and chance.random() < REFRAMED.get(sort, 0):
            verbs = PLAIN_VERBS if sort in ("postposed", "counted") else _ALL_VERBS
            draft = draft.reframed(opening(verbs, chance))
        return self._finish(draft, chance)

    def untouched(self, lines_a_genre: int) -> Iterator[Lesson]:
        """Sentences as written: all of the manuals', and a sample of the rest."""
        chance = random.Random(0)
        for genre, lines in self._lines.items():
            size = len(lines) if genre.startswith("manuals") else lines_a_genre
            for line in chance.sample(lines, min(size, len(lines))):
                yield self._lesson(disorder.parse_line(line), [])

    def swapped(self, chance: random.Random) -> Draft:
        """A real phrase in which two units have changed places."""
        words, phrase = self._phrase(chance)
        order = list(range(len(phrase.units)))
        if any(disorder.swap_weights(phrase)):
            order = disorder.swapped(phrase, chance)
        return self._rearranged(words, phrase, [(at, phrase.units[at]) for at in order])

    def attested(self, chance: random.Random) -> Draft:
        """The same sort of phrase, as it was written."""
        words, phrase = self._phrase(chance)
        return Draft(words, phrase.start, phrase.head + 1)

    def stacked(self, chance: random.Random) -> Draft:
        """A real phrase whose adjectives give way to made-up ones, in any order."""
        words, phrase = self._frame(chance, alone=0.25)
        stack = self._inventor.stack(chance, shuffle=chance.random() < 0.75)
        stack += [(10, u) for u in phrase.units[-1:] if disorder.sort_of(u) == "noun"]
        return self._rearranged(words, phrase, disorder.specifiers(phrase) + stack)

    def counted(self, chance: random.Random) -> Draft:
        """A made-up count, before or after a real adjective, as in "unread 5 messages",
        or a word that picks some out, as in "the three last days"."""
        for _ in range(_TRIES):
            words, phrase = self._frame(chance)
            if words[phrase.head].tag == "S":
                break
        else:
            return self.plain(chance)
        ranked = list(enumerate(phrase.units[len(disorder.specifiers(phrase)) :], 1))
        count = as_unit(chance.choice(_COUNTS), UNKNOWN)
        if chance.random() < 0.25:
            ordinal = as_unit(chance.choice(_ORDINALS), "J")
            pair = chance.sample([(-1, ordinal), (0, count)], 2)
            ranked = [(-2, as_unit("the", "D")), *pair, *ranked[1:]]
        else:
            ranked.insert(chance.random() < 0.7, (0, count))
        return self._rearranged(words, phrase, ranked)

    def postposed(self, chance: random.Random) -> Draft:
        """An adjective after its noun, as translators leave it: "a dress red"."""
        words, phrase = self._frame(chance)
        unit = chance.choice([unit for unit in phrase.units if unit[-1].tag == "J"])
        start = phrase.start + sum(map(len, phrase.units[: phrase.units.index(unit)]))
        end = phrase.head + 1
        before = {word.text.lower() for word in words[: phrase.start][-2:]}
        has_comma = any(word.text.endswith(",") for word in words[start - 1 : end - 1])
        if not start or has_comma or before & RESULT_VERBS or not describes(unit):
            return Draft(words, phrase.start, end)
        # A comma after the phrase stays after it.
        head = words[phrase.head]
        noun = head.bare()
        last = unit[-1]._replace(text=unit[-1].text + head.text[len(noun.text) :])
        passed = [*words[start + len(unit) : end - 1], noun]
        faulty = [*words[:start], *passed, *unit[:-1], last, *words[end:]]
        move = Move(start, end - len(unit), end)
        return Draft(faulty, phrase.start, end, [move], words)

    def plain(self, chance: random.Random) -> Draft:
        """Any stretch, but mostly one that looks a little like a fault."""
        words = self._plain.draw(chance)
        tags = "".join([word.tag for word in words])
        places = [match.start() for match in _BEFORE_ADJECTIVE.finditer(tags)]
        if not places or chance.random() < 0.3:
            places = [0, *range(len(words))]
        return Draft.around(words, chance.choice(places))

    def verb(self, chance: random.Random) -> Draft:
        """A verb and its object, often with no subject or article: "Fixed old bugs"."""
        for _ in range(_TRIES):
            words = self._plain.draw_with(_VERB_AND_OBJECT, chance)
            tags = "".join([word.tag for word in words])
            verbs = [
                at
                for at in (match.start() for match in _VERB_AND_OBJECT.finditer(tags))
                if words[at].role == "-" and self._is_content(words[at].text)
            ]
            if verbs:
                break
        else:
            return self.plain(chance)
        at = chance.choice(verbs)
        if words[at + 1].text in _ARTICLES and chance.random() < 0.7:
            del words[at + 1]
        if chance.random() < 0.5 and not words[at].text.endswith(","):
            verb = words[at]._replace(text=disorder.capital(words[at].text))
            words, at = [verb, *words[at + 1 :]], 0
        return Draft.around(words, at)

    def run_on(self, chance: random.Random) -> Draft:
        """Two phrases without the comma between them: "In winter old houses creak"."""
        words = self._all.draw_with(_COMMA_AND_ADJECTIVE, chance)
        for at, (word, following) in enumerate(pairwise(words)):
            if word.role == "h" and word.text[-1] == "," and following.tag == "J":
                words[at] = word.bare()
                return Draft.around(words, max(at - 1, 0))
        return Draft.around(words, 0)

    def two_objects(self, chance: random.Random) -> Draft:
        """A made-up clause with two real objects: "gave the dog small bones"."""
        words, phrase = self._frame(chance)
        first = disorder.after_specifiers(phrase)
        determiner = Word(chance.choice(["the", "the", "your", "each"]), "D", "-")
        front = [*opening(GIVING_VERBS, chance), determiner, self._noun(chance)]
        start = words[first].lower()
        return Draft.around([*front, start, *words[first + 1 :]], len(front) - 2)

    def relative(self, chance: random.Random) -> Draft:
        """A made-up object or subject with a clause: "The cloth rich men wore was"."""
        clause = self._inventor.relative(self._noun(chance), self._noun(chance), chance)
        article = chance.choice(["the", "the", "the", "any", "some", "this"])
        if chance.random() < 0.35:
            front = [*opening(PLAIN_VERBS, chance), Word(article, "D", UNKNOWN)]
            return Draft.around([*front, *clause, _FULL_STOP], len(front))
        subject = [Word(disorder.capital(article), "D", UNKNOWN), *clause]
        return Draft.around(subject + self._predicate(chance), 1)

    def bare_material(self, chance: random.Random) -> Draft:
        """A material that is right before an adjective, since it ends a phrase or
        begins a compound. The made-up stacks would teach that it never is."""
        noun, draw = self._noun(chance), chance.random()
        if draw < 0.6:
            front = self._inventor.run_on(noun, chance)
            return Draft.around(front + self._predicate(chance), len(front) - 3)
        if draw < 0.8:
            words = self._inventor.predicated(noun, chance)
            end = _FULL_STOP._replace(text=chance.choice("?."))
            return Draft.around([*words, end], len(words) - 3)
        words, phrase = self._frame(chance)
        first = disorder.after_specifiers(phrase)
        words[first : phrase.head] = self._inventor.compound(chance)
        return Draft.around(words, first)

    def predicate(self, chance: random.Random) -> Draft:
        """An adjective that rightly follows a noun: "a room full of books"."""
        pattern = chance.choice(_NOUN_AND_ADJECTIVE)
        words = self._plain.draw_with(pattern, chance)
        found = pattern.search("".join([word.tag for word in words]))
        return Draft.around(words, max(found.start() - 1, 0) if found else 0)

    def resultative(self, chance: random.Random) -> Draft:
        """A made-up adjective that the verb asks for: "painted the door red"."""
        words, phrase = self._frame(chance)
        head = words[phrase.head]
        units = [u for u in phrase.units if u[-1].tag != "J" or chance.random() < 0.3]
        front, adjective = self._inventor.result(chance)
        first, *others = *chain(*units), head.bare()
        clause = [*front, first.lower(), *others]
        rest = words[phrase.head + 1 :] if chance.random() < 0.5 else [_FULL_STOP]
        return Draft([*clause, *adjective, *rest], len(front), len(clause) + 1)

    def unhyphenated(self, chance: random.Random) -> Draft:
        """A compound without its hyphen: "a water resistant jacket"."""
        words = self._plain.draw_with(_COMPOUND, chance)
        for at, word in enumerate(words):
            if word.tag in "JVN" and _COMPOUND.fullmatch(word.text):
                words[at : at + 1] = as_unit(word.text.replace("-", " "), UNKNOWN)
                return Draft.around(words, max(at - 1, 0))
        return Draft.around(words, 0)

    def choices(self, chance: random.Random) -> Draft:
        """A list of choices, which is no stack: "black, white, large, small mugs"."""
        words, phrase = self._frame(chance)
        listed = self._inventor.choices(chance)
        words[phrase.start : phrase.head] = listed
        return Draft(words, phrase.start, phrase.start + len(listed) + 1)

    def _noun(self, chance: random.Random) -> Word:
        words, phrase = self._frame(chance)
        return words[phrase.head].bare()

    def _predicate(self, chance: random.Random) -> list[Word]:
        """A made-up verb, and a real sentence from one of its phrases on."""
        words, phrase = self._frame(chance)
        start = words[phrase.start].lower()
        return [*sequel(chance), start, *words[phrase.start + 1 :]]

    def _is_content(self, word: str) -> bool:
        return word.isalpha() and self._vocabulary.row(word) > _FUNCTION_WORDS

    def _phrase(self, chance: random.Random) -> tuple[list[Word], NounPhrase]:
        """A sentence, and one of its phrases in which a swap is worth teaching."""
        pool = self._rich if chance.random() < 0.75 else self._all
        pattern = _TWO_MODIFIERS if chance.random() < 0.94 else _PREDETERMINER
        while True:
            words = pool.draw_with(pattern, chance)
            phrases = list(disorder.noun_phrases(words))
            weights = [sum(disorder.swap_weights(phrase)) for phrase in phrases]
            if chance.random() < 3 * sum(weights):
                break
        (phrase,) = chance.choices(phrases, weights)
        article = words[phrase.start].text in _ARTICLES and len(phrase.units) > 2
        if article and chance.random() < CLIPPED:
            del words[phrase.start]
            phrase = NounPhrase(phrase.start, phrase.head - 1, phrase.units[1:])
        return words, phrase

    def _frame(
        self, chance: random.Random, alone: float = 0.0
    ) -> tuple[list[Word], NounPhrase]:
        """A sentence about things, and one of its phrases that has an adjective.

        The share `alone` is a bare noun instead, as in the name of an item.
        """
        phrases: list[NounPhrase] = []
        while not phrases:
            words = self._concrete.draw_with(_ADJECTIVE_AND_NOUN, chance)
            phrases = [
                phrase
                for phrase in disorder.noun_phrases(words)
                if words[phrase.head].tag in "NS"
                and any(unit[-1].tag == "J" for unit in phrase.units)
            ]
        phrase = chance.choice(phrases)
        if chance.random() < alone:
            return [words[phrase.head]], NounPhrase(0, 0, [])
        return words, phrase

    def _rearranged(
        self, words: list[Word], phrase: NounPhrase, ranked: Ranked
    ) -> Draft:
        ranks, units = zip(*ranked, strict=True)
        sizes = [len(unit) for unit in units]
        moves = disorder.answers(phrase.start, sizes, ranks)
        in_order = [unit for _, unit in sorted(ranked, key=itemgetter(0))]
        faulty, right = (
            disorder.with_units(words, phrase, order, self._capitalised)
            for order in (units, in_order)
        )
        return Draft(faulty, phrase.start, phrase.start + sum(sizes) + 1, moves, right)

    def _finish(self, draft: Draft, chance: random.Random) -> Lesson:
        """Cut the sentence around its stretch, and maybe change its case."""
        words, start, end, moves, _ = draft
        left, right = max(0, start - CONTEXT), end + CONTEXT
        alone = end - start == len(words)
        kept = words[left:right]

        draw = chance.random()
        if draw < (0.6 if alone else TITLE):
            kept = _titled(kept)
        elif draw < TITLE + TITLED_PHRASE:
            phrase = slice(start - left, end - left)
            kept[phrase] = _titled(kept[phrase])
        elif draw > 1 - CAPITALS - LOWER:
            recase = str.upper if draw > 1 - CAPITALS else str.lower
            kept = [word._replace(text=recase(word.text)) for word in kept]
        shifted = [Move(*(edge - left for edge in move)) for move in moves]
        return self._lesson(kept, shifted)

    def _lesson(self, words: Sequence[Word], moves: Sequence[Move]) -> Lesson:
        labels = [(_TAG_NUMBERS[tag], _ROLE_NUMBERS[role]) for _, tag, role in words]
        sentence = self._vocabulary.sentence([word.text for word in words])
        return Lesson(sentence, moves, np.array(labels, np.int8))


def _titled(words: Sequence[Word]) -> list[Word]:
    small = word_list("small")
    return [
        word if word.text in small else word._replace(text=disorder.capital(word.text))
        for word in words
    ]
