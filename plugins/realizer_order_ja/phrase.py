"""What can be told about a modifier or a head from its text alone.

Saved models know these attributes by name and value: add new ones, but never change
what an old one means.
"""

from collections.abc import Sequence, Set
from typing import NamedTuple

from realizer_order_ja.grammar import LISTS
from realizer_order_ja.morphology import Tag, Word, words

_SYMBOLS = frozenset({"補助記号", "空白"})
_FUNCTIONAL = _SYMBOLS | {"助詞", "助動詞", "接尾辞"}
_NOMINAL = frozenset({"名詞", "接尾辞", "記号"})
_PREDICATES = frozenset({"動詞", "形容詞"})
_NOTHING = Word("", "", Tag("", "", "", "", ""))
_FUSED = {"に": LISTS["fused_with_ni"], "と": LISTS["fused_with_to"]}
_LENGTHS = (1, 2, 3, 4, 5, 6, 8, 10, 13, 17, 22, 30, 45, 70)


class Phrase(NamedTuple):
    """`word` is the rightmost content word, and `tail` the function words after it.

    The rest read as they are named.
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


def describe(
    text: str, known: Set[str] = frozenset(), conjunct: bool = False
) -> Phrase:
    """`known` holds the words of the text that came before; only a treebank can say
    that a phrase is a `conjunct`."""
    text = text.strip().rstrip("、，,､ 　")
    every = words(text)
    chunks = _chunks(every) or [[_NOTHING]]
    chunk, inner = chunks[-1], chunks[:-1]
    at = _content_position(chunk)
    content, tail, last = chunk[at], chunk[at + 1 :], chunk[-1]
    particles = [
        f"{word.surface}({word.tag.minor})" for word in tail if word.tag.major == "助詞"
    ]
    types = [_type(part) for part in inner]
    first = chunks[0][0]
    return Phrase(
        word=content.lemma,
        last_character=content.lemma[-1:],
        part_of_speech=content.tag.major,
        fine_tag=content.tag.full,
        conjugation=content.tag.conjugation,
        inflection=content.tag.form,
        type=_type(chunk),
        tail="".join(word.surface for word in tail[-4:]),
        ending="".join(word.surface for word in chunk[-2:]),
        last_tag=last.tag.full + last.tag.form,
        particle=particles[-1] if particles else "",
        second_particle=particles[-2] if len(particles) > 1 else "",
        voice="".join(word.lemma[-2:] for word in tail if word.lemma in LISTS["voice"]),
        final=_yes(
            last.tag.form in ("終止形", "命令形", "意志推量形")
            or last.tag.minor == "終助詞"
        ),
        bunsetsu=str(min(len(chunks), 8)),
        predicates=str(
            min(sum(any(word.tag.form for word in part) for part in inner), 3)
        ),
        commas=str(min(sum(word.tag.minor == "読点" for word in every), 3)),
        brackets=_yes(any(word.tag.minor == "括弧閉" for word in every)),
        numeral=_yes(any(word.tag.minor == "数詞" for word in chunk)),
        coordination="conjunct"
        if conjunct
        else _yes(not {*LISTS["coordinators"], "接続詞"}.isdisjoint(types)),
        inner_wa=_yes("は" in types),
        inner_ga=_yes("が" in types),
        inner_wo=_yes("を" in types),
        inner_ni=_yes("に" in types),
        inner_de=_yes("で" in types),
        inner_mo=_yes("も" in types),
        first_word=first.lemma,
        first_tag=first.tag.full,
        first_type=types[0] if inner else "",
        previous_word=inner[-1][_content_position(inner[-1])].lemma if inner else "",
        previous_type=types[-1] if inner else "",
        stem_start=chunk[0].tag.full if at else "",
        demonstrative=_yes(
            first.tag.major != "名詞"
            and first.lemma.startswith(LISTS["demonstratives"])
        ),
        repeated=_yes(content.lemma in known),
        length=next(
            (f"up to {limit}" for limit in _LENGTHS if len(text) <= limit), "more"
        ),
    )


def content_words(text: str | None) -> Set[str]:
    """The content words at the end of the text that came before: about one sentence."""
    return (
        {word.lemma for word in words(text[-200:]) if word.tag.major not in _FUNCTIONAL}
        if text
        else frozenset()
    )


def _chunks(every: Sequence[Word]) -> list[list[Word]]:
    """Bunsetsu, guessed from parts of speech, without their symbols."""
    chunks: list[list[Word]] = []
    previous = _NOTHING
    for word in every:
        if word.tag.major not in _SYMBOLS:
            if not chunks or not _continues(previous, word):
                chunks.append([])
            chunks[-1].append(word)
        if word.tag.major not in _SYMBOLS or word.tag.minor == "読点":
            previous = word
    return chunks


def _continues(previous: Word, word: Word) -> bool:
    if word.tag.major in _FUNCTIONAL or previous.tag.major == "接頭辞":
        return True
    if word.tag.major in _NOMINAL or word.tag.major == "接頭辞":
        return previous.tag.major in _NOMINAL
    return _is_auxiliary(previous, word)


def _is_auxiliary(previous: Word, word: Word) -> bool:
    """Whether a content word only serves the one before it, as in 勉強する, 見ている
    and について."""
    if word.tag.minor == "助動詞語幹":
        return True
    if word.tag.major not in _PREDICATES:
        return False
    if previous.tag.minor == "格助詞":
        fused = word.surface.startswith(_FUSED.get(previous.surface, ()))
        return fused or (previous.surface, word.surface) in (
            ("と", "し"),
            ("で", "あり"),
            ("で", "ある"),
        )
    return word.tag.minor == "非自立可能" and (
        previous.tag.major in ("名詞", "接尾辞", "動詞", "助動詞")
        or previous.lemma in ("て", "で")
    )


def _content_position(chunk: Sequence[Word]) -> int:
    for at in range(len(chunk) - 1, 0, -1):
        word = chunk[at]
        if word.tag.minor == "名詞的" or not (
            word.tag.major in _FUNCTIONAL or _is_auxiliary(chunk[at - 1], word)
        ):
            return at
    return 0


def _type(chunk: Sequence[Word]) -> str:
    last = chunk[-1]
    for size in (3, 2):
        fused = (
            len(chunk) > size
            and chunk[-size].tag.minor == "格助詞"
            and chunk[1 - size].tag.major == "動詞"
        )
        if fused and last.tag.major != "助動詞":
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


def _yes(condition: bool) -> str:
    return "yes" if condition else "no"
