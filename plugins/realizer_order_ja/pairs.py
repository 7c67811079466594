"""Groups of modifiers as arrays: the one way from text to numbers, for training and for
ordering."""

from array import array
from collections.abc import Iterable
from itertools import combinations
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import hash_text
from realizer_order.plugin import Example, Request
from realizer_order_ja.lexicon import Lexicon
from realizer_order_ja.phrase import Phrase, content_words, describe

#: The columns of `Pairs.attributes`.
ATTRIBUTES = (*Phrase._fields, "broad_class", "narrow_class")
#: In `Example.labels`, which has a letter for each modifier, the mark of a conjunct.
CONJUNCT = "P"


class Pairs(NamedTuple):
    """`codes` has a row for each phrase: a group's modifiers, then its head.

    `places` has a row for each pair, with the rows of its earlier modifier, its later
    one and its head. `groups` numbers the group of each pair.
    """

    codes: NDArray[np.uint32]
    places: NDArray[np.intp]
    groups: NDArray[np.intp]

    def attributes(self, lexicon: Lexicon) -> NDArray[np.uint32]:
        return np.concatenate(
            [self.codes, lexicon.classes[lexicon.rows(self.codes[:, 0])]],
            axis=1,
            dtype=np.uint32,
        )


def phrases(group: Request | Example) -> list[Phrase]:
    known = content_words(group.context)
    labels = (
        group.labels
        if isinstance(group, Example) and len(group.labels) == len(group.modifiers)
        else ""
    )
    modifiers = [
        describe(text, known, labels[at : at + 1] == CONJUNCT)
        for at, text in enumerate(group.modifiers)
    ]
    return [*modifiers, describe(group.head or "", known)]


def encode(groups: Iterable[Request | Example]) -> Pairs:
    """The pairs of each group, in the order of `itertools.combinations`."""
    codes, places = array("I"), array("q")
    start = 0
    for number, group in enumerate(groups):
        head = start + len(group.modifiers)
        for phrase in phrases(group):
            codes.extend(map(hash_text, phrase))
        for earlier, later in combinations(range(start, head), 2):
            places.extend((earlier, later, head, number))
        start = head + 1
    table = np.asarray(places, np.intp).reshape(-1, 4)
    return Pairs(
        np.asarray(codes, np.uint32).reshape(-1, len(Phrase._fields)),
        table[:, :3],
        table[:, 3],
    )
