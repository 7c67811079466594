"""A log-linear model on NumPy, and its features as templates in the paper's groups.

A template names up to four attributes of the earlier modifier (a), the later one (b)
and the head (h). With their values it makes one feature, which is known by a 32-bit
hash. A feature of b alone, or of h alone, needs no template: the first is that of a in
the reverse order, and the second is the same in both orders.
"""

from collections.abc import Mapping, Sequence
from hashlib import blake2b
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Arrays, Floats, HashedTable, find, stored
from realizer_order_ja.pairs import ATTRIBUTES

_SLOTS = 4
_HALF = np.uint64(32)
BOTH_PHRASES = "a.type a.word b.type b.word"


def each(pattern: str, attributes: str) -> tuple[str, ...]:
    """One template for each of the attributes, which takes the place of `*`."""
    return tuple(pattern.replace("*", attribute) for attribute in attributes.split())


_INNER = "inner_wa inner_ga inner_wo inner_ni inner_de inner_mo"

GROUPS = {
    "head word": (
        *each(
            "a.*", "word last_character part_of_speech fine_tag conjugation inflection"
        ),
        *each("a.* b.*", "word fine_tag"),
        "a.fine_tag h.fine_tag",
    ),
    "semantic class": (
        *each("a.*", "broad_class narrow_class"),
        *each("a.* b.*", "broad_class category"),
    ),
    "type": each("a.*", "type tail ending last_tag"),
    "particles": ("a.particle", "a.particle a.second_particle"),
    "structure": (
        *each("a.*", "bunsetsu predicates commas brackets numeral coordination"),
        *each("a.*", "first_word first_tag first_type previous_type stem_start"),
        *each("a.* b.type", f"{_INNER} coordination predicates first_type"),
        *each(
            "a.type a.*",
            f"{_INNER} coordination predicates first_type previous_type bunsetsu",
        ),
        "a.word a.previous_word",
        "a.word a.previous_type",
        "a.bunsetsu b.bunsetsu",
        "a.type h.final",
        "a.role h.frame",
        "a.role b.role h.frame",
        "a.role a.bunsetsu b.role b.bunsetsu",
        "a.role a.inner_ga b.role b.bunsetsu",
    ),
    "context": (
        "a.repeated",
        "a.demonstrative",
        "a.repeated a.type",
        "a.demonstrative a.type b.type",
    ),
    "length": (
        "a.length",
        "a.length b.length",
        "a.length a.type",
        "a.length b.type",
        "a.length h.part_of_speech",
    ),
    "combinations": (
        *each("a.* b.*", "type tail last_tag particle role"),
        *each("a.type a.*", "word last_character fine_tag broad_class narrow_class"),
        *each("a.type h.*", "word fine_tag type tail voice broad_class narrow_class"),
        *each("a.type b.type h.*", "word part_of_speech type voice broad_class"),
        *each("a.type b.type a.*", "word fine_tag broad_class"),
        *each("a.particle b.particle h.*", "word part_of_speech"),
        *each("a.type a.* h.word", "word fine_tag broad_class"),
        "a.type a.broad_class h.broad_class",
        "a.type a.fine_tag h.part_of_speech",
        "a.type a.fine_tag b.type b.fine_tag",
        BOTH_PHRASES,
        "a.tail a.part_of_speech",
        "a.tail b.type",
        "a.tail h.word",
        "a.role a.first_character",
        *each("a.role a.category *", "b.role h.word h.frame"),
        "a.role a.category b.role b.category",
        "a.role a.category b.role h.frame",
        "a.role a.last_character b.role",
        "a.role a.last_character b.role b.last_character",
        "a.role b.role h.frame h.broad_class",
    ),
}
#: Beside a network, which learns the common combinations, these few are enough. They
#: hold what is known of particular words, and what a user's text may have to change.
BESIDE_NETWORK = (
    *each("a.*", "word type tail ending first_word length repeated demonstrative"),
    *each("a.* b.*", "word type tail role length"),
    *each("a.type a.*", "word last_character fine_tag narrow_class bunsetsu"),
    *each("a.type h.*", "word tail narrow_class"),
    *each("a.type b.type *", "a.word a.broad_class h.word h.type"),
    *each("a.type a.* h.word", "word broad_class"),
    *each("a.* b.type", "inner_ga inner_wo inner_wa"),
    *each("a.word a.*", "previous_word previous_type"),
    *each("a.role a.category *", "h.word h.frame"),
    BOTH_PHRASES,
    "a.role b.role h.frame",
    "a.role a.inner_ga b.role b.bunsetsu",
    "a.role a.first_character",
    "a.role a.category b.role b.category",
    "a.role a.last_character b.role b.last_character",
)
#: The features of the paper, in its groups.
PAPER = {
    "head word": each("a.*", "word part_of_speech fine_tag conjugation inflection"),
    "semantic class": each("a.*", "broad_class narrow_class"),
    "type": ("a.type",),
    "particles": each("a.*", "particle second_particle"),
    "structure": (
        *("a.bunsetsu", "a.coordination", "a.type h.final"),
        *each("a.* b.type", _INNER),
    ),
    "context": each("a.*", "repeated demonstrative"),
    "combinations": (
        "a.type b.type",
        *each("a.type h.*", "word part_of_speech"),
        *each("a.type b.type h.*", "word part_of_speech"),
        *each("a.particle b.particle h.*", "word part_of_speech"),
    ),
}


def templates(groups: Mapping[str, Sequence[str]] = GROUPS) -> list[str]:
    """Those of all the groups. By default, the `maxent` backend's."""
    return [template for members in groups.values() for template in members]


def parts(template: str) -> list[tuple[int, str]]:
    """Each attribute, with the phrase that it belongs to: 0 for a, 1 for b, 2 for h."""
    return [("abh".index(part[0]), part[2:]) for part in template.split()]


class Featuriser:
    """Fills templates from a table of attributes, whose columns are named `columns`.

    It gives the features of each pair's order and, if `mirrored`, of the reverse too.
    """

    def __init__(
        self,
        names: Sequence[str],
        columns: Sequence[str] = ATTRIBUTES,
        *,
        mirrored: bool = True,
    ) -> None:
        self.templates = list(names)
        self.sides = 2 if mirrored else 1
        sides = [(0, 1, 2), (1, 0, 2)][: self.sides]
        # With the rows of a, b and h laid end to end, where each slot finds its value.
        self._sources = np.zeros((_SLOTS, len(sides), len(names)), np.intp)
        # A slot that its template does not use keeps the factor 0.
        self._factors = np.zeros((_SLOTS, len(sides), len(names)), np.uint64)
        self._offsets = np.array([_hash(name) for name in names], np.uint64)
        for at, name in enumerate(names):
            for slot, (phrase, attribute) in enumerate(parts(name)):
                starts = np.array([side[phrase] for side in sides]) * len(columns)
                self._sources[slot, :, at] = starts + columns.index(attribute)
                self._factors[slot, :, at] = _hash(f"{name} {slot}")

    def keys(
        self, attributes: NDArray[np.uint32], places: NDArray[np.intp]
    ) -> NDArray[np.uint32]:
        """The hashes of the features, in the shape (pairs, sides, templates)."""
        rows = attributes.take(places, axis=0).astype(np.uint64)
        end_to_end = rows.reshape(len(places), 3 * attributes.shape[1])
        values = end_to_end.take(self._sources, axis=1)
        values *= self._factors
        mixed: NDArray[np.uint64] = np.add.reduce(values, axis=1)
        mixed += self._offsets
        mixed >>= _HALF
        return mixed.astype(np.uint32)


def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "little")


class Weights(NamedTuple):
    """`keys` is sorted, and `values[k + 1]` is the weight of feature k.

    `values[0]` is 0, for unknown features. `curvature` is aligned with `values`: how
    much the training data would resist a change of that weight.
    """

    featuriser: Featuriser
    keys: NDArray[np.uint32]
    values: Floats
    curvature: Floats

    def terms(self, attributes: NDArray[np.uint32], places: NDArray[np.intp]) -> Floats:
        """What each template adds to the log-odds, in the shape (pairs, templates)."""
        features = self.featuriser.keys(attributes, places)
        weights = self.values.take(find(self.keys, features))
        if self.featuriser.sides == 1:
            return weights[:, 0]
        return weights[:, 0] - weights[:, 1]

    def scaled(self, factor: float) -> "Weights":
        """The same model, with its log-odds multiplied."""
        return self._replace(values=self.values * np.float32(factor))

    def to_arrays(self, prefix: str) -> Arrays:
        """For a model file, under names that start with `prefix`."""
        # Gaps between sorted hashes compress, and curvature is needed only to within a
        # factor of two.
        exponents = np.round(np.log2(1 + self.curvature))
        return {
            f"{prefix}.gaps": HashedTable(self.keys, self.values).gaps(),
            f"{prefix}.weights": self.values.astype(np.float16),
            f"{prefix}.firmness": exponents.astype(np.uint8),
        }

    @classmethod
    def from_arrays(
        cls, featuriser: Featuriser, arrays: Arrays, prefix: str
    ) -> "Weights":
        """What `to_arrays` stored."""
        keys, values = HashedTable.from_gaps(
            stored(arrays, f"{prefix}.gaps", np.uint32),
            stored(arrays, f"{prefix}.weights", np.float32),
        )
        exponents = stored(arrays, f"{prefix}.firmness", np.uint8)
        curvature = np.exp2(exponents, dtype=np.float32) - np.float32(1)
        fit = values.shape == curvature.shape and values.ndim == 1
        if not featuriser.templates or not fit:
            raise ValueError("the features and their weights do not fit together")
        return cls(featuriser, keys, values, curvature)
