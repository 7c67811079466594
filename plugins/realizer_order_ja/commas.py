"""Where a writer puts 読点: a model of the gap after each modifier.

A log-linear part is joined by a small network, for the combinations that no template
names. Saved models know the attributes by name and value: add new ones, but never
change what an old one means.
"""

import re
import unicodedata
from array import array
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Floats, Tensor, hash_text, relu
from realizer_order.plugin import Model, open_model
from realizer_order_data import FOLDER
from realizer_order_ja.bunsetsu import COMMAS
from realizer_order_ja.maxent.model import Featuriser, Weights, each, parts
from realizer_order_ja.morphology import with_stand_ins
from realizer_order_ja.neural.network import EmbeddingNetwork
from realizer_order_ja.pairs import code
from realizer_order_ja.phrase import Description, bare, describe, length_class

_COMMA = re.compile(f"[{COMMAS}]")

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


COLUMNS = (*Description._fields, *Position._fields)
_OF_NEXT = """word role tail length bunsetsu predicates commas inner_wa inner_ga
    inner_wo first_word first_tag first_type opening first_script later_role category"""
_OF_HEAD = "word role tail part_of_speech length"
#: What the network sees.
INPUTS = (
    *(f"a.{name}" for name in COLUMNS),
    *(f"b.{name}" for name in _OF_NEXT.split()),
    *(f"h.{name}" for name in _OF_HEAD.split()),
)
_PHRASES, _NAMES = zip(*parts(" ".join(INPUTS)), strict=True)
_COLUMNS = np.array([COLUMNS.index(name) for name in _NAMES])
# The same value gets its own embedding in each input.
_SALTS = np.array([hash_text(name) for name in INPUTS], np.uint32)
_LAYERS = ("hidden", "bias", "output", "skip")


class GapTable(NamedTuple):
    """`codes` has a row for each phrase: a clause's modifiers, then its head.

    `places` has a row for each gap, with the rows of the modifier before it, the phrase
    after it and the head.
    """

    codes: NDArray[np.uint32]
    places: NDArray[np.intp]


def encode_gaps(clauses: Iterable[Clause]) -> GapTable:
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
    return GapTable(rows, np.asarray(places, np.intp).reshape(-1, 3))


def _positions(
    texts: Sequence[str], phrases: Sequence[Description], nested: bool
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


def input_keys(gaps: GapTable) -> NDArray[np.uint32]:
    """For each gap, the key of each input's value."""
    keys: NDArray[np.uint32] = gaps.codes[gaps.places[:, _PHRASES], _COLUMNS] + _SALTS
    return keys


def forward(
    layers: Mapping[str, Tensor],
    embedded: Tensor,
    dropout: Callable[[Tensor], Tensor] = lambda units: units,
) -> Tensor:
    """The network's log-odds of a comma in each gap, in NumPy or PyTorch."""
    hidden = relu(dropout(relu(embedded)) @ layers["hidden"] + layers["bias"])
    return hidden @ layers["output"] + embedded @ layers["skip"]


def featuriser(templates: Sequence[str] = TEMPLATES) -> Featuriser:
    """The featuriser of gaps."""
    return Featuriser(templates, COLUMNS, mirrored=False)


class CommaModel(NamedTuple):
    """The log-odds of the two parts add up. A user's model from scratch has one."""

    weights: Weights
    network: EmbeddingNetwork | None = None

    def place(self, clause: Clause) -> list[bool]:
        """Whether a comma should follow each modifier."""
        odds = self.log_odds(encode_gaps([clause]))
        return [value > THRESHOLD for value in odds.tolist()]

    def log_odds(self, gaps: GapTable) -> Floats:
        """For each gap, those of a comma."""
        sums = []
        for places in np.array_split(gaps.places, len(gaps.places) // _CHUNK + 1):
            odds = self.weights.terms(gaps.codes, places).sum(axis=1)
            if self.network:
                keys = input_keys(GapTable(gaps.codes, places))
                odds += forward(self.network.layers, self.network.embed(keys))
            sums.append(odds)
        return np.concatenate(sums)

    def to_model(self) -> Model:
        """A file of commas alone. An order model may hold the same arrays and meta."""
        arrays = dict(self.weights.to_arrays("commas"))
        if self.network:
            arrays |= self.network.to_arrays("comma_network", np.float32)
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
    network = None
    if meta["comma_network"]:
        network = EmbeddingNetwork.from_arrays(arrays, "comma_network", _LAYERS)
    built = CommaModel(
        Weights.from_arrays(featuriser(meta["comma_templates"]), arrays, "commas"),
        network,
    )
    # Damage shows now, and not at the first phrase.
    built.place(Clause(("太郎は", "テニスを"), "した", nested=False))
    return built


def shipped() -> CommaModel:
    """The comma model that the package comes with."""
    return open_model(
        SHIPPED, from_model, backend="commas", version=VERSION, shipped=SHIPPED
    )
