"""The ranker at run time, on NumPy.

A NumPy call on a tiny array costs as much as a dozen steps of Python. So the network's
inputs are kept as bytes, which are cheap to join, and a phrase needs only a few calls.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from math import tanh
from typing import NamedTuple

import numpy as np

from realizer_order.kit import Floats, stored
from realizer_order.plugin import (
    Model,
    ModelSource,
    PairScores,
    Reason,
    Request,
    open_model,
    unpack_words,
)
from realizer_order_data import FOLDER
from realizer_order_en.ranker import VERSION
from realizer_order_en.ranker.counts import LOOKUPS, VALUES, Counts, Keys, pack_codes
from realizer_order_en.ranker.habits import KINDS, TRUST, UNITS, Shifts, house_key
from realizer_order_en.ranker.kinds import Kinds
from realizer_order_en.ranker.reasons import Grounds, Steps, reason
from realizer_order_en.ranker.vocabulary import (
    HEAD,
    NONE,
    CasedVocabulary,
    Slots,
    Vocabulary,
)

SHIPPED = FOLDER / "en-ranker.model"
#: A pair is one of two modifiers, of three, or of more. The taller the stack, the more
#: closely people keep to the grammars' order.
STACKS = 3
#: A habit of this many log-odds makes a pair of unknown words a known one.
_FIRM_HABIT = 1.0
_CACHED_UNITS = 8192
#: The inputs for each code of a count, and for each stack.
_LOGS = [log.tobytes() for log in np.log1p(VALUES).astype(np.float32)]
_STACKS = [row.tobytes() for row in np.eye(STACKS, dtype=np.float32)]


class Features(NamedTuple):
    """What the network sees of a modifier or a head."""

    slots: Slots
    vectors: bytes
    #: Whether one of its words has a row of its own.
    known: bool


class Ranker:
    """Scores a pair in four steps: network, kinds, a house's kinds, and habits."""

    def __init__(self, model: Model) -> None:
        self.model = model = _upgraded(model)
        arrays = model.arrays
        reader = CasedVocabulary if model.meta.get("cased") else Vocabulary
        self.vocabulary = reader(
            unpack_words(arrays["words"]), unpack_words(arrays["suffixes"])
        )
        self.counts = Counts(arrays)
        self.habits, self.house = Shifts.read(arrays, UNITS), Shifts.read(arrays, KINDS)
        self.trust = stored(arrays, TRUST, np.float32).item() if self.house else 1.0
        self._kinds = Kinds(arrays) if "kind_words" in arrays else None
        self._table = arrays["table"]
        self._scales = stored(arrays, "table_scale", np.float32)
        self._first, self._second = arrays["first"], arrays["second"]
        self._floor, self._out = -arrays["second_bias"], arrays["out"]
        # New phrases are mostly made of old modifiers.
        self._vector = lru_cache(_CACHED_UNITS)(self._read_vector)
        self._unit = lru_cache(_CACHED_UNITS)(self._read_unit)
        self._head = lru_cache(_CACHED_UNITS)(self._read_head)
        self._try_out()

    def score(self, requests: Sequence[Request], /) -> list[PairScores]:
        """The probabilities of each request's pairs."""
        answers = []
        for request in requests:
            (*_, odds), tentative = self.steps(request)
            probabilities = [0.5 + tanh(score / 2) / 2 for score in odds]
            answers.append(PairScores(probabilities, tentative))
        return answers

    def steps(self, request: Request) -> tuple[tuple[list[float], ...], list[int]]:
        """The pairs' log-odds after each step, and the places of the tentative pairs.

        Two unknown words are no evidence, and one is too little to edit a text on.
        """
        units, head = [*map(self._unit, request.modifiers)], self._head(request.head)
        stack = _STACKS[stack_of(len(units))]
        shifts = self.habits and self.habits.of_pairs(
            map(self.vocabulary.fold, request.modifiers)
        )
        inputs: list[bytes] = []
        known, tentative = [], []
        for at, (a, b) in enumerate(combinations(units, 2)):
            codes = self.counts.codes(a.slots + b.slots + head.slots)
            inputs += a.vectors, b.vectors, head.vectors
            inputs += map(_LOGS.__getitem__, codes)
            # A habit was learnt for its pair alone, so such a pair is judged alone.
            is_habit = shifts and abs(shifts[at]) >= _FIRM_HABIT
            inputs.append(_STACKS[0] if is_habit else stack)
            known.append(a.known or b.known)
            if not (is_habit or (a.known and b.known)):
                tentative.append(at)
        odds = self._forward(np.frombuffer(b"".join(inputs), np.float32)).tolist()
        network = kinds = house = [*map(float.__mul__, odds, known)]
        if request.kinds and self._kinds:
            values = np.frombuffer(b"".join([a.vectors for a in units]), np.float32)
            kinds = house = self._kinds.apply(request.kinds, values, network)
        if request.kinds and self.house:
            house = self._by_house(request, kinds)
        habits = [*map(float.__add__, house, shifts)] if shifts else house
        return (network, kinds, house, habits), tentative

    def explain(self, request: Request) -> list[Reason]:
        """A reason for each pair."""
        reasons, head = [], self._head(request.head)
        places = combinations(range(len(request.modifiers)), 2)
        for at, *odds in zip(places, *self.steps(request)[0], strict=True):
            pair = [request.modifiers[place] for place in at]
            a, b = map(self._unit, pair)
            row = a.slots + b.slots + head.slots
            grounds = Grounds(
                pair=pair,
                known=[a.known, b.known],
                kinds=[request.kinds[place] for place in at if request.kinds],
                head=request.head,
                seen=self._sightings(row),
                alone=self.likeness(np.array([row])).item(),
                steps=Steps(*odds),
            )
            reasons.append(reason(grounds))
        return reasons

    def likeness(self, rows: Keys) -> Floats:
        """The log-odds without the counts, the head or the other modifiers."""
        rows = rows.copy()
        rows[:, HEAD:] = NONE
        vectors = self.vectors(rows).reshape(len(rows), -1)
        inputs = np.pad(vectors, ((0, 0), (0, len(LOOKUPS) + STACKS)))
        inputs[:, -STACKS] = 1
        return self._forward(inputs)

    def vectors(self, rows: Keys | int) -> Floats:
        """The vector of each row of the vocabulary."""
        vectors: Floats = self._table[rows] * self._scales[rows]
        return vectors

    def _forward(self, inputs: Floats) -> Floats:
        """The log-odds of a before b: the score of that order less that of the reverse.

        `first` gives the hidden units of both orders side by side, and `out` weighs the
        two with opposite signs. So the second bias cancels, except as a floor.
        """
        hidden = inputs.reshape(-1, len(self._first)).dot(self._first)
        hidden = np.maximum(hidden, 0).reshape(-1, len(self._second)).dot(self._second)
        hidden = np.maximum(hidden, self._floor).reshape(-1, len(self._out))
        odds: Floats = hidden.dot(self._out)
        return odds

    def _read_vector(self, row: int) -> bytes:
        return self.vectors(row).tobytes()

    def _read_unit(self, text: str) -> Features:
        slots, is_word = self.vocabulary.unit(text), self.vocabulary.is_word
        known = is_word(slots[0]) or is_word(slots[1])
        return Features(slots, b"".join(map(self._vector, slots)), known)

    def _read_head(self, text: str | None) -> Features:
        slots = self.vocabulary.head(text)
        return Features(slots, b"".join(map(self._vector, slots)), True)

    def _by_house(self, request: Request, odds: list[float]) -> list[float]:
        keys, house = [*map(house_key, request.kinds)], self.house
        pairs = zip(combinations(keys, 2), odds, house.of_pairs(keys), strict=True)
        return [
            self.trust * general + shift
            if a != b and a in house and b in house
            else general
            for (a, b), general, shift in pairs
        ]

    def _sightings(self, row: Slots) -> list[int]:
        """The counts of `LOOKUPS`. An unknown word shares those of all that end like
        it, which are no sightings of it."""
        is_word = [*map(self.vocabulary.is_word, row)]
        counts = VALUES[self.counts.codes(row)].tolist()
        return [
            count * (is_word[left] and is_word[right])
            for count, (_, left, right) in zip(counts, LOOKUPS, strict=True)
        ]

    def _try_out(self) -> None:
        """Find damage while the model is being opened."""
        record = Request(("a", "b", "c"), kinds=("brand", "size", ""))
        odds = np.array(self.steps(record)[0])
        sizes = {self.vocabulary.size, len(self._table), len(self._scales)}
        if len(sizes) > 1 or odds.shape[1] != 3 or not np.isfinite(odds).all():
            raise ValueError("the weights do not fit together")


def stack_of(modifiers: int) -> int:
    """Which of the `STACKS` a phrase with so many modifiers is."""
    return min(modifiers - 2, STACKS - 1)


def load(model: ModelSource | None) -> Ranker:
    """The shipped model is opened once for the whole process."""
    return open_model(model, Ranker, backend="ranker", version=VERSION, shipped=SHIPPED)


def _upgraded(model: Model) -> Model:
    """A model of format 1 or 2 in today's arrays. It gives the same answers."""
    if model.version == VERSION:
        return model
    arrays = dict(model.arrays)
    keys = arrays.pop("count_gaps").cumsum(dtype=np.uint32)
    arrays |= pack_codes(keys, arrays["count_codes"])
    first = [arrays["first"], arrays.pop("first_counts")]
    # Format 1 has one bias for all stacks.
    biases = np.broadcast_to(arrays.pop("first_bias"), (STACKS, first[0].shape[1]))
    arrays["first"] = np.vstack([*first, biases])
    meta = {**model.meta, "cased": model.version == 1}
    return replace(model, version=VERSION, arrays=arrays, meta=meta)
