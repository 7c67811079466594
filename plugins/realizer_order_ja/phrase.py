"""What can be told about a modifier or a head from its text alone.

Saved models know these attributes by name and value: add new ones, but never change
what an old one means.
"""

from bisect import bisect_left
from collections.abc import Set
from functools import lru_cache
from typing import NamedTuple

from realizer_order_ja.chunks import (
    FUNCTIONAL,
    NO_WORD,
    chunked,
    content_position,
    type_of,
)
from realizer_order_ja.grammar import LISTS
from realizer_order_ja.labels import COMMAS
from realizer_order_ja.morphology import words
from realizer_order_ja.roles import category_of, role_of

_LENGTHS = (1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 22, 30, 45, 70)
_LENGTH_NAMES = (*(f"up to {limit}" for limit in _LENGTHS), "more")
_COORDINATORS = frozenset({*LISTS["coordinators"], "接続詞"})
_FINAL_FORMS = ("終止形", "命令形", "意志推量形")
_CONTEXT_CHARACTERS = 200


class Phrase(NamedTuple):
    """`word` is the rightmost content word, and `tail` the function words after it.

    `previous` means the second last bunsetsu, and `inner` all but the last.
    """

    word: str
    last_character: str
    part_of_speech: str
    fine_tag: str
    conjugation: str
    inflection: str
    type: str
    tail: str
    ending: str
    last_tag: str
    particle: str
    second_particle: str
    voice: str
    final: str
    bunsetsu: str
    predicates: str
    commas: str
    brackets: str
    numeral: str
    coordination: str
    inner_wa: str
    inner_ga: str
    inner_wo: str
    inner_ni: str
    inner_de: str
    inner_mo: str
    first_word: str
    first_tag: str
    first_type: str
    previous_word: str
    previous_type: str
    stem_start: str
    demonstrative: str
    repeated: str
    length: str
    first_character: str
    category: str
    role: str


def describe(
    text: str, known: Set[str] = frozenset(), conjunct: bool = False
) -> Phrase:
    """The attributes of a phrase, whose final comma is ignored.

    `known` holds the words of the text that came before. Only a treebank can say that
    a phrase is a `conjunct`.
    """
    phrase = _describe(bare(text))
    if phrase.word in known:
        phrase = phrase._replace(repeated="yes")
    return phrase._replace(coordination="conjunct") if conjunct else phrase


def bare(text: str) -> str:
    """The phrase without a final comma or the spaces around it."""
    return text.strip().rstrip(COMMAS + " 　")


def length_class(characters: int) -> str:
    """One of 15 steps, which widen as they go up."""
    return _LENGTH_NAMES[bisect_left(_LENGTHS, characters)]


def content_words(text: str | None) -> Set[str]:
    """The content words at the end of the text that came before: about one sentence."""
    if not text:
        return frozenset()
    recent = words(text[-_CONTEXT_CHARACTERS:])
    return {word.lemma for word in recent if word.tag.major not in FUNCTIONAL}


# Guards, the order and the commas all ask about the same phrases.
@lru_cache(maxsize=1024)
def _describe(text: str) -> Phrase:
    every = words(text)
    *inner, chunk = chunked(every) or [[NO_WORD]]
    at = content_position(chunk)
    content, last = chunk[at], chunk[-1]
    tail = chunk[at + 1 :]
    kind = type_of(chunk)
    category = category_of(chunk[: at + 1])

    particles, voice = ["", ""], ""
    for word in tail:
        if word.tag.major == "助詞":
            particles.append(f"{word.surface}({word.tag.minor})")
        if word.lemma in LISTS["voice"]:
            voice += word.lemma[-2:]

    types, predicates = [], 0
    for part in inner:
        types.append(type_of(part))
        predicates += any(word.tag.form for word in part)
    first = inner[0][0] if inner else chunk[0]
    previous = inner[-1] if inner else [NO_WORD]
    subclasses = [word.tag.minor for word in every]
    is_final = last.tag.form in _FINAL_FORMS or last.tag.minor == "終助詞"
    has_numeral = "数詞" in subclasses and any(w.tag.minor == "数詞" for w in chunk)
    points = first.tag.major != "名詞" and first.lemma.startswith(
        LISTS["demonstratives"]
    )

    return Phrase(
        word=content.lemma,
        last_character=content.lemma[-1:],
        part_of_speech=content.tag.major,
        fine_tag=content.tag.full,
        conjugation=content.tag.conjugation,
        inflection=content.tag.form,
        type=kind,
        tail="".join([word.surface for word in tail[-4:]]),
        ending=chunk[-2].surface + last.surface if len(chunk) > 1 else last.surface,
        last_tag=last.tag.full + last.tag.form,
        particle=particles[-1],
        second_particle=particles[-2],
        voice=voice,
        final="yes" if is_final else "no",
        bunsetsu=str(min(len(inner) + 1, 8)),
        predicates=str(min(predicates, 3)),
        commas=str(min(subclasses.count("読点"), 3)),
        brackets="yes" if "括弧閉" in subclasses else "no",
        numeral="yes" if has_numeral else "no",
        coordination="no" if _COORDINATORS.isdisjoint(types) else "yes",
        inner_wa="yes" if "は" in types else "no",
        inner_ga="yes" if "が" in types else "no",
        inner_wo="yes" if "を" in types else "no",
        inner_ni="yes" if "に" in types else "no",
        inner_de="yes" if "で" in types else "no",
        inner_mo="yes" if "も" in types else "no",
        first_word=first.lemma,
        first_tag=first.tag.full,
        first_type=types[0] if inner else "",
        previous_word=previous[content_position(previous)].lemma if inner else "",
        previous_type=types[-1] if inner else "",
        stem_start=chunk[0].tag.full if at else "",
        demonstrative="yes" if points else "no",
        repeated="no",
        length=length_class(len(text)),
        first_character=chunk[0].lemma[:1],
        category=category,
        role=role_of(chunk, kind, category, previous[-1]),
    )
