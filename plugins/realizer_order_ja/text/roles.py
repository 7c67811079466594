"""What a bunsetsu does for its head, as its ending shows."""

from enum import StrEnum

from realizer_order_ja.morphology import Word
from realizer_order_ja.text.chunks import Chunk


class Role(StrEnum):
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
WIDE = (Role.TOPIC, Role.FRAME, Role.CONNECTIVE)
#: Either may be the subject of a clause.
SUBJECTS = (Role.TOPIC, Role.SUBJECT)

_CASES = {"が": Role.SUBJECT, "を": Role.OBJECT, "に": Role.GOAL, "で": Role.MEANS}
_OBLIQUES = frozenset({"と", "から", "へ", "より", "まで"})
_COPULAS = ("であ", "ではな", "でな", "ではあ", "かどうか")
_ATTRIBUTIVE = ("連体形", "終止形")


def role_of(chunk: Chunk) -> Role:
    """By the last word, and by whether the bunsetsu has a predicate."""
    last = chunk.words[-1]
    if last.tag.major == "助詞":
        return _by_particle(chunk, last)
    if last.tag.major == "連体詞" or last.tag.form in _ATTRIBUTIVE:
        return Role.ADNOMINAL
    if last.tag.major == "接続詞":
        return Role.CONNECTIVE
    if last.tag.major == "副詞" or _is_adverbial_adjective(chunk):
        return Role.ADVERB
    if last.tag.form:
        if is_predicate(chunk):
            return Role.CLAUSE
        # Sudachi often takes the particles に and で for the copula.
        return _CASES.get(chunk.tail, Role.OBLIQUE)
    if last.tag.full.endswith("副詞可能"):
        return Role.TIME
    return Role.QUANTITY if has_number(chunk) else Role.OTHER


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


def _by_particle(chunk: Chunk, last: Word) -> Role:
    predicate = is_predicate(chunk)
    # の turns a clause into a noun, as in 読むのが, though not in 読むので.
    nominal = not predicate or chunk.tail[-2:] in ("のが", "のを", "のは", "のも")
    if last.surface == "の":
        return Role.ADNOMINAL
    if _is_adverbial_adjective(chunk) or (
        chunk.word.tag.major == "副詞" and len(chunk.tail) < 3
    ):
        return Role.ADVERB
    if not nominal:
        return Role.CLAUSE
    if last.surface == "は":
        previous = chunk.words[-2:][0]
        follows_case = previous.tag.minor in ("格助詞", "接続助詞") or previous.tag.form
        return Role.FRAME if follows_case else Role.TOPIC
    if last.surface == "も":
        return Role.FOCUS
    if last.surface in _CASES:
        return _CASES[last.surface]
    is_compound = last.tag.minor == "接続助詞"
    return Role.OBLIQUE if is_compound or last.surface in _OBLIQUES else Role.OTHER


def _is_adverbial_adjective(chunk: Chunk) -> bool:
    """As in 速く and 静かに."""
    tag = chunk.word.tag
    if tag.major == "形容詞":
        return not chunk.tail and tag.form == "連用形" and chunk.word.lemma != "無い"
    return tag.major == "形状詞" and chunk.tail == "に"
