"""Groups of modifiers as arrays: the one way from text to numbers.

Training and ordering both take it.
"""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import hash_text
from realizer_order.plugin import Example, Request
from realizer_order_ja.labels import conjuncts_of
from realizer_order_ja.lexicon import Lexicon
from realizer_order_ja.phrase import Phrase, content_words, describe
from realizer_order_ja.stand_ins import with_stand_ins

#: The columns of `Pairs.codes`. The frame belongs to the whole group.
CODED = (*Phrase._fields, "frame")
#: The columns of `Pairs.attributes`.
ATTRIBUTES = (*CODED, "broad_class", "narrow_class")
_FRAME_ROLES = ("は", "が", "を", "から", "に")

#: The number of an attribute's value. Most values are few and recur.
code = lru_cache(maxsize=2**14)(hash_text)


class Pairs(NamedTuple):
    """`codes` has a row for each phrase: a group's modifiers, then its head.

    `places` has a row for each pair, with the rows of its earlier modifier, its later
    one and its head. `groups` numbers the group of each pair.
    """

    codes: NDArray[np.uint32]
    places: NDArray[np.intp]
    groups: NDArray[np.intp]

    def attributes(self, lexicon: Lexicon) -> NDArray[np.uint32]:
        """The codes, and then the classes of each phrase's content word."""
        classes = lexicon.classes.take(lexicon.rows(self.codes[:, 0]), axis=0)
        return np.concatenate([self.codes, classes], axis=1, dtype=np.uint32)


def phrases(group: Request | Example, stand_ins: bool = True) -> list[Phrase]:
    """The modifiers and then the head.

    Models of format 1 learnt without `stand_ins`, and must be asked without.
    """
    known = content_words(group.context)
    conjuncts = conjuncts_of(group) if isinstance(group, Example) else ()
    texts = [*group.modifiers, group.head or ""]
    if stand_ins:
        texts = [with_stand_ins(text) for text in texts]
    return [describe(text, known, at in conjuncts) for at, text in enumerate(texts)]


def frame(modifiers: Sequence[Phrase]) -> str:
    """The main cases that a group has.

    A pair's order depends on them: を follows から, unless a に shows that there is a
    change from one thing to another.
    """
    roles = [modifier.role for modifier in modifiers]
    return "".join([role for role in _FRAME_ROLES if role in roles])


def encode(groups: Iterable[Request | Example], stand_ins: bool = True) -> Pairs:
    """The pairs of each group, in the order of `itertools.combinations`."""
    codes, places = array("I"), array("q")
    start = 0
    for number, group in enumerate(groups):
        described = phrases(group, stand_ins)
        frame_code = code(frame(described[:-1]))
        for phrase in described:
            codes.fromlist([*map(code, phrase), frame_code])
        head = start + len(group.modifiers)
        for earlier, later in combinations(range(start, head), 2):
            places.fromlist([earlier, later, head, number])
        start = head + 1
    table = np.asarray(places, np.intp).reshape(-1, 4)
    rows = np.asarray(codes, np.uint32).reshape(-1, len(CODED))
    return Pairs(rows, table[:, :3], table[:, 3])
