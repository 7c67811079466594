"""Decides the gaps of a clause."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from realizer_order.kit import Floats
from realizer_order.plugin import Model, open_model
from realizer_order_data import FOLDER
from realizer_order_ja.commas.gaps import COLUMNS, Clause, Gaps, encode_gaps
from realizer_order_ja.commas.network import GapNetwork
from realizer_order_ja.maxent.features import Featuriser, each
from realizer_order_ja.maxent.weights import Weights

SHIPPED = FOLDER / "ja-commas.model"
VERSION = 1
#: The log-odds from which a comma is written, chosen for F1 on held-back sentences.
THRESHOLD = -0.4
_CHUNK = 4096

#: a is the modifier before the gap, b the phrase after it, and h the head.
TEMPLATES = (
    # The modifier.
    *each("a.*", "role tail ending last_tag word"),
    *each("a.role a.*", "word fine_tag first_word previous_type length closing"),
    *each("a.role a.*", "predicates commas inner_wa inner_ga coordination"),
    "a.word a.tail a.previous_type",
    # Its place.
    *each("a.*", "covered distance closing"),
    *each("a.role a.*", "covered distance earlier all_commas earlier_role"),
    *each("a.* a.later", "role tail ending"),
    *each("a.* a.distance", "length closing covered"),
    "a.role a.earlier a.later a.nested",
    "a.role a.distance a.nested",
    "a.role a.bunsetsu a.later",
    "a.role a.word a.earlier",
    "a.earlier_role a.earlier_length a.length",
    "a.earlier_length a.length a.later",
    "a.covered a.later a.nested",
    # What follows.
    *each("b.*", "first_word first_tag"),
    *each("a.role b.*", "role word first_word first_tag first_type length opening"),
    *each("a.role b.*", "predicates commas inner_wa inner_ga inner_wo later_role"),
    "a.closing b.opening",
    "a.length b.length a.later",
    "a.role b.role b.bunsetsu",
    "a.role b.role a.later",
    "a.role a.bunsetsu b.bunsetsu",
    "b.role b.length a.later",
    "b.first_type b.commas",
    "a.last_script b.first_script",
    "a.role a.last_script b.first_script",
    "a.last_tag b.first_tag",
    # The head.
    *each("a.role h.*", "word role tail part_of_speech"),
    "a.role a.later h.part_of_speech a.nested",
    "a.role a.later h.word",
    "h.tail a.nested",
    "h.role a.later a.nested",
)


def featuriser(templates: Sequence[str] = TEMPLATES) -> Featuriser:
    """The featuriser of gaps."""
    return Featuriser(templates, COLUMNS, mirrored=False)


class CommaModel(NamedTuple):
    """The log-odds of the two parts add up. A user's model from scratch has one."""

    weights: Weights
    network: GapNetwork | None = None

    def place(self, clause: Clause) -> list[bool]:
        """Whether a comma should follow each modifier."""
        odds = self.log_odds(encode_gaps([clause]))
        return [value > THRESHOLD for value in odds.tolist()]

    def log_odds(self, gaps: Gaps) -> Floats:
        """For each gap, those of a comma."""
        sums = []
        for places in np.array_split(gaps.places, len(gaps.places) // _CHUNK + 1):
            odds = self.weights.terms(gaps.codes, places).sum(axis=1)
            if self.network:
                odds += self.network.log_odds(Gaps(gaps.codes, places))
            sums.append(odds)
        return np.concatenate(sums)

    def to_model(self) -> Model:
        """A file of commas alone. An order model may hold the same arrays and meta."""
        arrays = dict(self.weights.to_arrays("commas"))
        if self.network:
            arrays |= self.network.to_arrays()
        meta = {
            "comma_templates": self.weights.featuriser.templates,
            "comma_network": self.network is not None,
        }
        return Model(
            backend="commas", lang="ja", version=VERSION, arrays=arrays, meta=meta
        )


def from_model(model: Model) -> CommaModel:
    """What `CommaModel.to_model` stored."""
    arrays, meta = model.arrays, model.meta
    built = CommaModel(
        Weights.from_arrays(featuriser(meta["comma_templates"]), arrays, "commas"),
        GapNetwork.from_arrays(arrays) if meta["comma_network"] else None,
    )
    # Damage shows now, and not at the first phrase.
    built.place(Clause(("太郎は", "テニスを"), "した", nested=False))
    return built


def shipped() -> CommaModel:
    """The comma model that the package comes with."""
    return open_model(
        SHIPPED, from_model, backend="commas", version=VERSION, shipped=SHIPPED
    )
