"""Binary features of an ordered pair, as templates in the paper's groups.

A template names up to four attributes of the earlier modifier (a), the later one (b)
and the head (h). With their values it makes one feature, which is known by a 32-bit
hash. A feature of b alone, or of h alone, needs no template: the first is that of a in
the reverse order, and the second is the same in both orders.
"""

from collections.abc import Collection, Sequence
from hashlib import blake2b

import numpy as np
from numpy.typing import NDArray

from realizer_order_ja.pairs import ATTRIBUTES

_SLOTS = 4
BOTH_PHRASES = "a.type a.word b.type b.word"


def _each(pattern: str, attributes: str) -> tuple[str, ...]:
    return tuple(pattern.replace("*", attribute) for attribute in attributes.split())


_INNER = "inner_wa inner_ga inner_wo inner_ni inner_de inner_mo"

GROUPS = {
    "head word": (
        *_each(
            "a.*", "word last_character part_of_speech fine_tag conjugation inflection"
        ),
        *_each("a.* b.*", "word fine_tag"),
        "a.fine_tag h.fine_tag",
    ),
    "semantic class": (
        *_each("a.*", "broad_class narrow_class"),
        "a.broad_class b.broad_class",
    ),
    "type": _each("a.*", "type tail ending last_tag"),
    "particles": ("a.particle", "a.particle a.second_particle"),
    "structure": (
        *_each("a.*", "bunsetsu predicates commas brackets numeral coordination"),
        *_each("a.*", "first_word first_tag first_type previous_type stem_start"),
        *_each("a.* b.type", f"{_INNER} coordination predicates first_type"),
        *_each(
            "a.type a.*",
            f"{_INNER} coordination predicates first_type previous_type bunsetsu",
        ),
        "a.word a.previous_word",
        "a.word a.previous_type",
        "a.bunsetsu b.bunsetsu",
        "a.type h.final",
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
        *_each("a.* b.*", "type tail last_tag particle"),
        *_each("a.type a.*", "word last_character fine_tag broad_class narrow_class"),
        *_each("a.type h.*", "word fine_tag type tail voice broad_class narrow_class"),
        *_each("a.type b.type h.*", "word part_of_speech type voice broad_class"),
        *_each("a.type b.type a.*", "word fine_tag broad_class"),
        *_each("a.particle b.particle h.*", "word part_of_speech"),
        *_each("a.type a.* h.word", "word fine_tag broad_class"),
        "a.type a.broad_class h.broad_class",
        "a.type a.fine_tag h.part_of_speech",
        "a.type a.fine_tag b.type b.fine_tag",
        BOTH_PHRASES,
        "a.tail a.part_of_speech",
        "a.tail b.type",
        "a.tail h.word",
    ),
}
# A group that is switched off leaves the combinations too.
_OWNED = {
    "head word": (
        "word",
        "last_character",
        "part_of_speech",
        "fine_tag",
        "conjugation",
        "inflection",
    ),
    "semantic class": ("broad_class", "narrow_class"),
    "type": ("type", "tail", "ending", "last_tag"),
    "particles": ("particle", "second_particle"),
}


def templates(without: Collection[str] = ()) -> list[str]:
    if unknown := set(without) - GROUPS.keys():
        raise ValueError(f"no such feature group: {', '.join(sorted(unknown))}")
    banned = {attribute for group in without for attribute in _OWNED.get(group, ())}
    chosen = (
        template
        for group, members in GROUPS.items()
        if group not in without
        for template in members
    )
    return [
        template
        for template in chosen
        if banned.isdisjoint(name for _, name in parts(template))
    ]


def parts(template: str) -> list[tuple[int, str]]:
    """Each attribute, with the phrase that it belongs to: 0 for a, 1 for b, 2 for h."""
    return [("abh".index(part[0]), part[2:]) for part in template.split()]


class Featuriser:
    def __init__(self, names: Sequence[str]) -> None:
        self.templates = list(names)
        self._phrases = np.zeros((2, _SLOTS, len(names)), np.intp)
        self._columns = np.zeros((_SLOTS, len(names)), np.intp)
        self._factors = np.zeros((_SLOTS, len(names)), np.uint64)
        self._offsets = np.array([_hash(name) for name in names], np.uint64)
        for at, name in enumerate(names):
            for slot, (phrase, attribute) in enumerate(parts(name)):
                self._phrases[:, slot, at] = phrase, (1, 0, 2)[phrase]
                self._columns[slot, at] = ATTRIBUTES.index(attribute)
                self._factors[slot, at] = _hash(f"{name} {slot}")

    def keys(
        self, attributes: NDArray[np.uint32], places: NDArray[np.intp]
    ) -> NDArray[np.uint32]:
        """For each pair, the features of its order and then of the reverse: shape
        (pairs, 2, templates)."""
        values = attributes.take(
            places.take(self._phrases, axis=1) * attributes.shape[1] + self._columns
        )
        mixed: NDArray[np.uint64] = (values * self._factors).sum(axis=2) + self._offsets
        return (mixed >> np.uint64(32)).astype(np.uint32)


def _hash(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest(), "little")
