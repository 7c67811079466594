"""Groups of modifiers as arrays: the one way from text to numbers, for training and
ordering alike."""

from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Arrays, find, hash_text, stored
from realizer_order.plugin import Example, Request
from realizer_order_ja.bunsetsu import conjuncts_of
from realizer_order_ja.morphology import with_stand_ins
from realizer_order_ja.phrase import Description, content_words, describe

#: The columns of `PairTable.codes`. The frame belongs to the whole group.
CODED = (*Description._fields, "frame")
#: The columns of `PairTable.attributes`.
ATTRIBUTES = (*CODED, "broad_class", "narrow_class")
_FRAME_ROLES = ("は", "が", "を", "から", "に")

#: The number of an attribute's value. Most values are few and recur.
code = lru_cache(maxsize=2**14)(hash_text)


class WordVectors(NamedTuple):
    """`words` holds sorted codes.

    `entries[k + 1]` is the row of word k in `classes` and `vectors`, and row 0 stands
    for unknown words. `classes` has a coarse and a fine column.
    """

    words: NDArray[np.uint32]
    entries: NDArray[np.uint16]
    classes: NDArray[np.uint16]
    vectors: NDArray[np.int8]

    def rows(self, words: NDArray[np.uint32]) -> NDArray[np.uint16]:
        """The row of each word's code."""
        return self.entries.take(find(self.words, words))

    def to_arrays(self) -> Arrays:
        """For a model file."""
        return {f"lexicon.{name}": array for name, array in self._asdict().items()}

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> "WordVectors":
        """What `to_arrays` stored."""
        words, entries, classes, vectors = (
            stored(arrays, f"lexicon.{name}", empty.dtype)
            for name, empty in EMPTY._asdict().items()
        )
        rows = min(len(classes), len(vectors))
        if entries.shape != (len(words) + 1,) or entries.max() >= rows:
            raise ValueError("the arrays of the lexicon do not fit together")
        return cls(words, entries, classes, vectors)


EMPTY = WordVectors(
    np.zeros(0, np.uint32),
    np.zeros(1, np.uint16),
    np.zeros((1, 2), np.uint16),
    np.zeros((1, 1), np.int8),
)


class PairTable(NamedTuple):
    """`codes` has a row for each phrase: a group's modifiers, then its head.

    `places` has a row for each pair, with the rows of its earlier modifier, its later
    one and its head. `groups` numbers the group of each pair.
    """

    codes: NDArray[np.uint32]
    places: NDArray[np.intp]
    groups: NDArray[np.intp]

    def attributes(self, lexicon: WordVectors) -> NDArray[np.uint32]:
        """The codes, and then the classes of each phrase's content word."""
        classes = lexicon.classes.take(lexicon.rows(self.codes[:, 0]), axis=0)
        return np.concatenate([self.codes, classes], axis=1, dtype=np.uint32)


def phrases(group: Request | Example, stand_ins: bool = True) -> list[Description]:
    """The modifiers and then the head.

    Models of format 1 learnt without `stand_ins`, and must be asked without.
    """
    known = content_words(group.context)
    conjuncts = conjuncts_of(group) if isinstance(group, Example) else ()
    texts = [*group.modifiers, group.head or ""]
    if stand_ins:
        texts = [with_stand_ins(text) for text in texts]
    return [describe(text, known, at in conjuncts) for at, text in enumerate(texts)]


def frame(modifiers: Sequence[Description]) -> str:
    """The main cases that a group has.

    A pair's order depends on them: を follows から, unless a に shows that there is a
    change from one thing to another.
    """
    roles = [modifier.role for modifier in modifiers]
    return "".join([role for role in _FRAME_ROLES if role in roles])


def encode(groups: Iterable[Request | Example], stand_ins: bool = True) -> PairTable:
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
    return PairTable(rows, table[:, :3], table[:, 3])
