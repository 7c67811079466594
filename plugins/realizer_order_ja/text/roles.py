"""What a bunsetsu does for its head, as its ending shows."""

from enum import StrEnum

from realizer_order_ja.morphology import Word
from realizer_order_ja.text.chunks import Chunk


class Function(StrEnum):
    """The values name the kinds of move in the thresholds' file."""

    TOPIC = "は"
    #: As in には and では.
    FRAME = "には"
    FOCUS = "も"
    SUBJECT = "が"
    OBJECT = "を"
    GOAL = "に"
    MEANS = "で"
    #: As in と, から and について.
    OBLIQUE = "oblique"
    ADVERB = "adverb"
    #: A noun without a particle, as in 昨日 and 以前.
    TIME = "time"
    QUANTITY = "quantity"
    CONNECTIVE = "connective"
    CLAUSE = "clause"
    ADNOMINAL = "adnominal"
    #: An item of a list, an interjection, or half of a name.
    OTHER = "other"


#: Such a phrase may also cover the clauses after its own.
WIDE = (Function.TOPIC, Function.FRAME, Function.CONNECTIVE)
#: Either may be the subject of a clause.
SUBJECTS = (Function.TOPIC, Function.SUBJECT)

_CASES = {
    "が": Function.SUBJECT,
    "を": Function.OBJECT,
    "に": Function.GOAL,
    "で": Function.MEANS,
}
_OBLIQUES = frozenset({"と", "から", "へ", "より", "まで"})
_COPULAS = ("であ", "ではな", "でな", "ではあ", "かどうか")
_ATTRIBUTIVE = ("連体形", "終止形")


def role_of(chunk: Chunk) -> Function:
    """By the last word, and by whether the bunsetsu has a predicate."""
    last = chunk.words[-1]
    if last.tag.major == "助詞":
        return _by_particle(chunk, last)
    if last.tag.major == "連体詞" or last.tag.form in _ATTRIBUTIVE:
        return Function.ADNOMINAL
    if last.tag.major == "接続詞":
        return Function.CONNECTIVE
    if last.tag.major == "副詞" or _is_adverbial_adjective(chunk):
        return Function.ADVERB
    if last.tag.form:
        if is_predicate(chunk):
            return Function.CLAUSE
        # Sudachi often takes the particles に and で for the copula.
        return _CASES.get(chunk.tail, Function.OBLIQUE)
    if last.tag.full.endswith("副詞可能"):
        return Function.TIME
    return Function.QUANTITY if has_number(chunk) else Function.OTHER


def is_predicate(chunk: Chunk) -> bool:
    """Whether it has a verb, an adjective or a copula, beside any compound particle."""
    if chunk.word.tag.minor == "助動詞語幹":
        # The ように of 次のように.
        return False
    if chunk.word.tag.major in ("動詞", "形容詞", "形状詞"):
        return True
    after = chunk.words[chunk.content + 1 :]
    if not after or after[0].tag.major == "助詞":
        # A verb after a particle belongs to it, as in について, but である is a copula.
        return chunk.tail.startswith(_COPULAS) or chunk.tail == "か"
    inflected = any(word.tag.form or word.tag.major == "形状詞" for word in after)
    return inflected and chunk.tail not in ("に", "で", "には", "では", "にも", "でも")


def has_verb(chunk: Chunk) -> bool:
    """Whether it is a predicate that can have an object."""
    verbs = (word for word in chunk.words if word.tag.major == "動詞")
    return is_predicate(chunk) and any(word.lemma != "有る" for word in verbs)


def has_number(chunk: Chunk) -> bool:
    """Whether any word is a numeral."""
    return any(
        word.tag.minor == "数詞" or word.lemma in ("一人", "二人")
        for word in chunk.words
    )


def _by_particle(chunk: Chunk, last: Word) -> Function:
    predicate = is_predicate(chunk)
    # の turns a clause into a noun, as in 読むのが, though not in 読むので.
    nominal = not predicate or chunk.tail[-2:] in ("のが", "のを", "のは", "のも")
    if last.surface == "の":
        return Function.ADNOMINAL
    if _is_adverbial_adjective(chunk) or (
        chunk.word.tag.major == "副詞" and len(chunk.tail) < 3
    ):
        return Function.ADVERB
    if not nominal:
        return Function.CLAUSE
    if last.surface == "は":
        previous = chunk.words[-2:][0]
        follows_case = previous.tag.minor in ("格助詞", "接続助詞") or previous.tag.form
        return Function.FRAME if follows_case else Function.TOPIC
    if last.surface == "も":
        return Function.FOCUS
    if last.surface in _CASES:
        return _CASES[last.surface]
    is_compound = last.tag.minor == "接続助詞"
    return (
        Function.OBLIQUE if is_compound or last.surface in _OBLIQUES else Function.OTHER
    )


def _is_adverbial_adjective(chunk: Chunk) -> bool:
    """As in 速く and 静かに."""
    tag = chunk.word.tag
    if tag.major == "形容詞":
        return not chunk.tail and tag.form == "連用形" and chunk.word.lemma != "無い"
    return tag.major == "形状詞" and chunk.tail == "に"
