"""Decides which units of a noun phrase may move, and how sure a move must be."""

import math
import re
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple

from realizer_order.plugin import Group, Request
from realizer_order_en.text.lexicon import Lexicon
from realizer_order_en.text.units import ADJECTIVES, NOUNS, Word, units
from realizer_order_en.words import word_list

#: A longer phrase is left alone, and one with a noun sooner, since it is likely to
#: nest.
MAX_UNITS, MAX_AMONG_NOUNS = 10, 3
#: Log-odds that a change needs in addition: for a headline, where names cannot be told
#: from other words; for commas, which mark modifiers whose order is free; for each unit
#: past two beside a noun, as such phrases nest; and for each unit of the tagger's
#: doubt, as -log P(premodifier).
HEADLINE, COMMAS, AMONG_NOUNS, DOUBT = 1.5, 0.7, 2.0, 3.0

_WORD = re.compile(r"[^\W_]+(?:[-‐‑.'’][^\W_]+)*|[,%]")
_GAP = re.compile(r"[ \u00a0]|[ \u00a0]?(?:\r\n|\n|\r)[ \t]*")
# "a mother of pearl button", "a top of the line phone", "a black on white print"
_INSIDE_MODIFIER = re.compile(r"\ban? \w+ (?:of|on)(?: the)?$")
_MAY_PRECEDE = "([\"“‘'«*_>—–|:;,\ufeff\ufffc"


class Frame(NamedTuple):
    """What `mend` needs: the article before the group, and whether its first unit bears
    the sentence's capital."""

    article: Word | None
    opens: bool


class Phrase(NamedTuple):
    """A noun phrase in its sentence.

    `sureness` is the tagger's least probability that a word is a premodifier.
    """

    text: str
    before: Sequence[Word]
    premodifiers: Sequence[Word]
    head: Word
    sureness: float
    headline: bool
    opens: bool


def group(phrase: Phrase, lexicon: Lexicon) -> Group | None:
    found = units(phrase.premodifiers, lexicon)
    if (
        not 2 <= len(found) <= MAX_UNITS
        or not _is_plain(phrase)
        or _lists_alternatives(found, phrase)
    ):
        return None
    fixed = [
        not _is_movable(unit, lexicon)
        or _may_be_head(unit, len(found), phrase, lexicon)
        for unit in found
    ]
    fixed[0] |= _leans_left(found[0], phrase)
    fixed[-1] |= _leans_right(found, phrase.head, lexicon)
    # A noun that is no material belongs near the head, and may be the head of what
    # precedes it: it never moves left.
    nouns = [unit[-1].tag in NOUNS and not _is_material(unit) for unit in found]
    if any(nouns) and len(found) > MAX_AMONG_NOUNS:
        return None
    limiting = [unit[-1].lower in word_list("limiting") for unit in found]
    keep = [
        (a, b)
        for a, b in combinations(range(len(found)), 2)
        if any(fixed[a : b + 1])
        or nouns[b]
        or limiting[a]
        or _would_fuse(found[b], found[a])
    ]
    tags = "".join(word.tag for word in phrase.premodifiers)
    caution = (
        HEADLINE * phrase.headline
        + COMMAS * ("," in tags)
        + AMONG_NOUNS * any(nouns) * (len(found) - 2)
    )
    return Group(
        request=Request(
            tuple(" ".join(word.text for word in unit) for unit in found),
            phrase.head.text,
        ),
        spans=tuple((unit[0].start, unit[-1].end) for unit in found),
        keep=keep,
        caution=caution - DOUBT * math.log(phrase.sureness),
        notes=Frame(_article(phrase.before), phrase.opens),
    )


def _is_plain(phrase: Phrase) -> bool:
    """Whether this is one run of ordinary words, and no list, table row or piece of
    code."""
    words, tags = phrase.premodifiers, "".join(word.tag for word in phrase.premodifiers)
    if re.search(r"[ODG]|^[&,]|[R&,]$|[NSP][&,]|&[NSP]|,.*&|&.*[,&]", tags):
        return False
    preceding = phrase.text[words[0].start - 1 : words[0].start] or " "
    if not (preceding.isspace() or preceding in _MAY_PRECEDE) or not all(
        _WORD.fullmatch(w.text) for w in words
    ):
        return False
    gaps = pairwise([*words, phrase.head])
    return all(
        b.text in ",%" or _GAP.fullmatch(phrase.text, a.end, b.start) for a, b in gaps
    )


def _lists_alternatives(found: Sequence[Sequence[Word]], phrase: Phrase) -> bool:
    """ "black, white, large mugs" """
    kinds = (
        sum(unit[-1].lower in word_list(kind) for unit in found)
        for kind in ("colours", "materials")
    )
    return any(word.tag == "," for word in phrase.premodifiers) and max(kinds) > 1


def _may_be_head(
    unit: Sequence[Word], size: int, phrase: Phrase, lexicon: Lexicon
) -> bool:
    """Whether a noun may end a phrase of its own, as in "north of the city large towers
    rose", or a word be part of a name that a headline hides."""
    if phrase.headline and unit[-1].name:
        return True
    if unit[-1].tag not in NOUNS or _is_material(unit):
        return False
    # "a patient strong drugs" is two phrases, but "a" with a singular head is nearly
    # always one.
    single = (
        _article(phrase.before) is not None
        and unit[-1].tag == "N"
        and not phrase.head.lower.endswith("s")
    )
    return not (
        single or (size == 2 and lexicon.is_attached(unit[-1].lower, phrase.head.lower))
    )


def _is_movable(unit: Sequence[Word], lexicon: Lexicon) -> bool:
    for word in unit:
        graded = word is not unit[-1] and word.lower in word_list("degree")
        if (word.lower in word_list("scope") and not graded) or word.lower.startswith(
            ("ex-", "non-")
        ):
            return False
    if any(word.name for word in unit) and not _is_origin(unit[-1], lexicon):
        return False
    if any(word.tag == "M" for word in unit):
        return (
            len(unit) > 1
            and unit[0].tag == "M"
            and unit[1].lower in word_list("measures")
        )
    return unit[-1].tag not in "PE"


def _is_origin(word: Word, lexicon: Lexicon) -> bool:
    return (
        word.tag in ADJECTIVES
        and word.lower in lexicon.capitalised
        and word.lower in lexicon.adjectives
    )


def _leans_left(unit: Sequence[Word], phrase: Phrase) -> bool:
    """Whether the first unit may belong with what precedes it."""
    first, before = unit[0], phrase.before
    previous = before[-1] if before else None
    if previous is None or not (previous.text[0].isalnum() or previous.tag == ","):
        # It may be a command's verb or a headline's subject, and the marks may hide an
        # article.
        verb = first.lower in word_list("verbs") or (
            first.tag == "V" and first.lower.endswith("ing")
        )
        last_word = next(
            (word for word in reversed(before) if word.text[0].isalnum()), None
        )
        hidden = (
            last_word is not None
            and last_word.lower in ("a", "an")
            and not _article(before)
        )
        return verb or hidden or (first.tag in NOUNS and not _is_material(unit))
    if previous.text == "A" and not _article(before):
        return True
    if previous.lower in word_list("degree") or (
        previous.tag == "R" and previous.lower.endswith("ly")
    ):
        return True
    if (previous.name and first.name) or (
        previous.tag == "M" and first.lower in word_list("measures")
    ):
        return True
    if len(before) > 1 and _links(before[-2], previous, first):
        return True
    inside = _INSIDE_MODIFIER.search(" ".join(word.lower for word in before))
    if inside and (first.tag in NOUNS or first.lower in word_list("colours")):
        return True
    if first.tag == "V":
        # As in the 1999 method, a participle is an adjective only where a verb cannot
        # stand.
        after_preposition = (
            previous.lower in word_list("small") | word_list("prepositions")
            and previous.tag == "O"
        )
        return not (
            previous.tag in "DGM" or (after_preposition and first.lower.endswith("ed"))
        )
    if unit[-1].tag in NOUNS and not (_is_material(unit) and _article(before)):
        # "gave the dog small bones", "On wood small scratches show". "A wood" alone is
        # no phrase.
        governors = [word for word in before if word.tag not in "DGM"]
        if governors and governors[-1].lower in word_list("two_objects"):
            return True
        return len(governors) == 1 and governors[0].lower in word_list(
            "small"
        ) | word_list("prepositions")
    return False


def _links(left: Word, link: Word, right: Word) -> bool:
    """Whether three words may be one modifier: "navy and white", "mild to moderate",
    "floor to ceiling"."""
    attribute = left.tag in ADJECTIVES or left.lower in word_list(
        "colours"
    ) | word_list("materials")
    if link.lower == "to":
        return (attribute and left.tag != "V") or right.tag in NOUNS
    return link.tag in "&," and attribute


def _leans_right(found: Sequence[Sequence[Word]], head: Word, lexicon: Lexicon) -> bool:
    """Whether the last unit forms a name with the head, or a term that the unit before
    it does not."""
    rival, last = (
        len(unit) == 1 and lexicon.is_term(unit[0].lower, head.lower)
        for unit in found[-2:]
    )
    return (found[-1][-1].name and head.name) or (last and not rival)


def _would_fuse(first: Sequence[Word], second: Sequence[Word]) -> bool:
    """Whether two units would read as one in this order: a blue light jacket is no
    light blue jacket."""
    return (
        first[-1].lower in word_list("shades")
        and first[-1].tag == "J"
        and second[0].lower in word_list("colours")
    )


def _is_material(unit: Sequence[Word]) -> bool:
    return unit[-1].lower in word_list("materials")


def _article(before: Sequence[Word]) -> Word | None:
    """Brackets and marks of emphasis may stand between an article and its phrase."""
    at = next(
        (
            at
            for at in reversed(range(len(before)))
            if before[at].text not in "([\"“‘'«*_"
        ),
        None,
    )
    if at is None or before[at].lower not in ("a", "an"):
        return None
    # A capital A after a word is a letter: "vitamin A". A headline's words arrive here
    # in lower case.
    letter = before[at].text == "A" and at > 0 and before[at - 1].text[0].isalnum()
    return None if letter else before[at]
