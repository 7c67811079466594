"""Bunsetsu guessed from parts of speech, for a phrase that comes without a tree."""

from collections.abc import Sequence

from realizer_order_ja.grammar import LISTS
from realizer_order_ja.morphology import Tag, Word

SYMBOLS = frozenset({"補助記号", "空白"})
FUNCTIONAL = SYMBOLS | {"助詞", "助動詞", "接尾辞"}
NOMINAL = frozenset({"名詞", "接尾辞", "記号"})
NO_WORD = Word("", "", Tag("", "", "", "", ""))

_PREDICATES = frozenset({"動詞", "形容詞"})
_BEFORE_AUXILIARIES = frozenset({"名詞", "接尾辞", "動詞", "助動詞"})
_FUSED = {"に": LISTS["fused_with_ni"], "と": LISTS["fused_with_to"]}
# として and である.
_FIXED = frozenset({("と", "し"), ("で", "あり"), ("で", "ある")})

#: The words of one bunsetsu, without its symbols.
Chunk = Sequence[Word]


def chunked(words: Sequence[Word]) -> list[list[Word]]:
    """The bunsetsu of a phrase."""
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


def content_position(chunk: Chunk) -> int:
    """Where the rightmost content word is. A nominal suffix counts as one."""
    for at in range(len(chunk) - 1, 0, -1):
        word = chunk[at]
        if word.tag.minor == "名詞的":
            return at
        if word.tag.major not in FUNCTIONAL and not _is_auxiliary(chunk[at - 1], word):
            return at
    return 0


def type_of(chunk: Chunk) -> str:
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


def _is_particle_and_verb(words: Chunk) -> bool:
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
