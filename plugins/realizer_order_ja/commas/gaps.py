"""The gaps of a phrase as arrays, for training and for wording.

Saved models know these attributes by name and value: add new ones, but never change
what an old one means.
"""

import re
import unicodedata
from array import array
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order_ja.labels import COMMAS
from realizer_order_ja.pairs import code
from realizer_order_ja.phrase import Phrase, bare, describe, length_class
from realizer_order_ja.stand_ins import with_stand_ins

_COMMA = re.compile(f"[{COMMAS}]")


class Clause(NamedTuple):
    """Modifiers in their order. A `nested` head is itself part of a modifier."""

    modifiers: Sequence[str]
    head: str | None
    nested: bool


class Position(NamedTuple):
    """Where a phrase stands among its siblings. Lengths are counted in characters."""

    #: How many modifiers come before it, and how many after.
    earlier: str
    later: str
    #: The length up to its end, and from there to the head.
    covered: str
    distance: str
    #: The length up to its first inner comma, and after its last.
    opening: str
    closing: str
    #: Two words in one script run together, unless a comma parts them.
    first_script: str
    last_script: str
    earlier_role: str
    earlier_length: str
    later_role: str
    #: How many inner commas all the modifiers have, which shows the writer's habit.
    all_commas: str
    nested: str


COLUMNS = (*Phrase._fields, *Position._fields)


class Gaps(NamedTuple):
    """`codes` has a row for each phrase: a clause's modifiers, then its head.

    `places` has a row for each gap, with the rows of the modifier before it, the phrase
    after it and the head.
    """

    codes: NDArray[np.uint32]
    places: NDArray[np.intp]


def encode_gaps(clauses: Iterable[Clause]) -> Gaps:
    """One gap after each modifier. Commas that end a modifier are not seen."""
    codes, places = array("I"), array("q")
    start = 0
    for clause in clauses:
        texts = [*clause.modifiers, clause.head or ""]
        texts = [with_stand_ins(bare(text)) for text in texts]
        phrases = [describe(text) for text in texts]
        positions = _positions(texts, phrases, clause.nested)
        for phrase, position in zip(phrases, positions, strict=True):
            codes.fromlist([*map(code, phrase + position)])
        head = start + len(clause.modifiers)
        for modifier in range(start, head):
            places.fromlist([modifier, modifier + 1, head])
        start = head + 1
    rows = np.asarray(codes, np.uint32).reshape(-1, len(COLUMNS))
    return Gaps(rows, np.asarray(places, np.intp).reshape(-1, 3))


def _positions(
    texts: Sequence[str], phrases: Sequence[Phrase], nested: bool
) -> Iterator[Position]:
    stretches = [_COMMA.split(text) for text in texts]
    all_commas = sum(map(len, stretches)) - len(texts)
    head = len(texts) - 1
    head_start = sum(map(len, texts[:head]))
    covered = 0
    for at, text in enumerate(texts):
        covered += len(text)
        yield Position(
            earlier=str(min(at, 3)),
            later=str(min(head - at - 1, 4)),
            covered=length_class(covered),
            distance=length_class(head_start - covered),
            opening=length_class(len(stretches[at][0])),
            closing=length_class(len(stretches[at][-1])),
            first_script=_script(text[:1]),
            last_script=_script(text[-1:]),
            earlier_role=phrases[at - 1].role if at else "",
            earlier_length=phrases[at - 1].length if at else "",
            later_role=phrases[at + 1].role if at + 1 < head else "",
            all_commas=str(min(all_commas, 3)),
            nested="yes" if nested else "no",
        )


def _script(character: str) -> str:
    """The first word of its Unicode name, such as CJK, HIRAGANA or DIGIT."""
    plain = unicodedata.normalize("NFKC", character)[:1]
    return unicodedata.name(plain, "").partition(" ")[0] if plain else ""
