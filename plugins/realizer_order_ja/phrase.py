"""What can be told about a modifier or a head from its text alone.

It comes without a tree, so its bunsetsu are guessed from parts of speech. Saved models
know these attributes by name and value: add new ones, but never change what an old one
means.
"""

from bisect import bisect_left
from collections.abc import Sequence, Set
from functools import lru_cache
from typing import NamedTuple

from realizer_order_ja.bunsetsu import COMMAS
from realizer_order_ja.morphology import LISTS, Tag, Word, words

_LENGTHS = (1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 22, 30, 45, 70)
_LENGTH_NAMES = (*(f"up to {limit}" for limit in _LENGTHS), "more")
_COORDINATORS = frozenset({*LISTS["coordinators"], "接続詞"})
_FINAL_FORMS = ("終止形", "命令形", "意志推量形")
_CONTEXT_CHARACTERS = 200
SYMBOLS = frozenset({"補助記号", "空白"})
FUNCTIONAL = SYMBOLS | {"助詞", "助動詞", "接尾辞"}
NOMINAL = frozenset({"名詞", "接尾辞", "記号"})
NO_WORD = Word("", "", Tag("", "", "", "", ""))

_PREDICATES = frozenset({"動詞", "形容詞"})
_BEFORE_AUXILIARIES = frozenset({"名詞", "接尾辞", "動詞", "助動詞"})
_FUSED = {"に": LISTS["fused_with_ni"], "と": LISTS["fused_with_to"]}
# として and である.
_FIXED = frozenset({("と", "し"), ("で", "あり"), ("で", "ある")})

#: Marks the role of a subordinate clause.
CLAUSE = "(接続)"


class Description(NamedTuple):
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
) -> Description:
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
def _describe(text: str) -> Description:
    every = words(text)
    *inner, chunk = _chunked(every) or [[NO_WORD]]
    at = _content_position(chunk)
    content, last = chunk[at], chunk[-1]
    tail = chunk[at + 1 :]
    kind = _type_of(chunk)
    category = _category_of(chunk[: at + 1])

    particles, voice = ["", ""], ""
    for word in tail:
        if word.tag.major == "助詞":
            particles.append(f"{word.surface}({word.tag.minor})")
        if word.lemma in LISTS["voice"]:
            voice += word.lemma[-2:]

    types, predicates = [], 0
    for part in inner:
        types.append(_type_of(part))
        predicates += any(word.tag.form for word in part)
    first = inner[0][0] if inner else chunk[0]
    previous = inner[-1] if inner else [NO_WORD]
    subclasses = [word.tag.minor for word in every]
    is_final = last.tag.form in _FINAL_FORMS or last.tag.minor == "終助詞"
    has_numeral = "数詞" in subclasses and any(w.tag.minor == "数詞" for w in chunk)
    points = first.tag.major != "名詞" and first.lemma.startswith(
        LISTS["demonstratives"]
    )

    return Description(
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
        previous_word=previous[_content_position(previous)].lemma if inner else "",
        previous_type=types[-1] if inner else "",
        stem_start=chunk[0].tag.full if at else "",
        demonstrative="yes" if points else "no",
        repeated="no",
        length=length_class(len(text)),
        first_character=chunk[0].lemma[:1],
        category=category,
        role=_role_of(chunk, kind, category, previous[-1]),
    )


def _chunked(words: Sequence[Word]) -> list[list[Word]]:
    """The words of each bunsetsu of a phrase, without its symbols."""
    chunks: list[list[Word]] = []
    previous = NO_WORD
    for word in words:
        if word.tag.major not in SYMBOLS:
            if chunks and _continues(previous, word):
                chunks[-1].append(word)
            else:
                chunks.append([word])
            previous = word
        elif word.tag.minor == "読点":
            # A comma ends a compound, and other symbols do not.
            previous = word
    return chunks


def _content_position(chunk: Sequence[Word]) -> int:
    """Where the rightmost content word is. A nominal suffix counts as one."""
    for at in range(len(chunk) - 1, 0, -1):
        word = chunk[at]
        if word.tag.minor == "名詞的":
            return at
        if word.tag.major not in FUNCTIONAL and not _is_auxiliary(chunk[at - 1], word):
            return at
    return 0


def _type_of(chunk: Sequence[Word]) -> str:
    """The paper's type: the last particle, or else the inflection or part of speech."""
    last = chunk[-1]
    if len(chunk) > 2 and last.tag.major != "助動詞":
        # A compound particle, such as について or による.
        for size in (3, 2):
            if len(chunk) > size and _is_particle_and_verb(chunk[-size:]):
                return "".join(word.surface for word in chunk[-size:])
    if last.surface == "で" and len(chunk) > 1 and chunk[-2].tag.minor == "準体助詞":
        return "ので(接続)"
    if last.tag.minor == "接続助詞":
        return f"{last.lemma}(接続)"
    if last.tag.major == "助詞":
        return last.lemma
    if last.tag.major == "助動詞" and last.tag.form == "連用形":
        return f"{last.surface}(助動詞)"
    return last.tag.form or last.tag.major


def _is_particle_and_verb(words: Sequence[Word]) -> bool:
    return words[0].tag.minor == "格助詞" and words[1].tag.major == "動詞"


def _continues(previous: Word, word: Word) -> bool:
    if word.tag.major in FUNCTIONAL or previous.tag.major == "接頭辞":
        return True
    if word.tag.major in NOMINAL or word.tag.major == "接頭辞":
        return previous.tag.major in NOMINAL
    return _is_auxiliary(previous, word)


def _is_auxiliary(previous: Word, word: Word) -> bool:
    """Whether a content word only serves the one before it.

    Examples are the verbs that end 勉強する, 見ている and について.
    """
    if word.tag.minor == "助動詞語幹":
        return True
    if word.tag.major not in _PREDICATES:
        return False
    if previous.tag.minor == "格助詞":
        fused = word.surface.startswith(_FUSED.get(previous.surface, ()))
        return fused or (previous.surface, word.surface) in _FIXED
    return word.tag.minor == "非自立可能" and (
        previous.tag.major in _BEFORE_AUXILIARIES or previous.lemma in ("て", "で")
    )


def _category_of(stem: Sequence[Word]) -> str:
    """The sort of thing that a bunsetsu's words, up to its content word, name."""
    content = stem[-1]
    if content.tag.major not in NOMINAL:
        return content.tag.major
    for at, word in enumerate(stem):
        if word.tag.minor == "数詞":
            return _numbered(stem, at)
        if "人名" in word.tag.full:
            return "person"
    if "地名" in content.tag.full:
        return "place"
    if content.tag.minor == "固有名詞":
        return "name"
    if content.surface.isascii():
        return "Latin"
    return "adverbial" if content.tag.full.endswith("副詞可能") else "noun"


def _role_of(chunk: Sequence[Word], kind: str, category: str, before: Word) -> str:
    """The type `kind`, made finer. `before` is the word in front of the bunsetsu.

    The paper's type puts 10個, 12日 and 雪が降ったため together as bare nouns, though
    they stand in very different places.
    """
    if kind in NOMINAL:
        ends_clause = category == "adverbial" and before.tag.form
        return chunk[-1].lemma + CLAUSE if ends_clause else category
    if len(chunk) == 1:
        return chunk[0].tag.major + chunk[0].tag.form
    previous = chunk[-2]
    if kind == "で(助動詞)" and previous.tag.major in NOMINAL:
        # With nothing after it, Sudachi takes the particle for the copula.
        return "で"
    if kind in ("は", "も") and previous.tag.major in ("助詞", "助動詞"):
        return previous.surface + kind
    return kind


def _numbered(stem: Sequence[Word], numeral: int) -> str:
    if numeral and stem[numeral - 1].surface == "第":
        return "ordinal"
    units = [word for word in stem[numeral:] if word.tag.minor != "数詞"]
    if units and units[0].surface in LISTS["units_of_time"]:
        return "time"
    return "count" if len(units) < 3 else "noun"
