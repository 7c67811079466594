"""The ranker at run time, on NumPy.

A NumPy call on a tiny array costs as much as a dozen steps of Python. So the network's
inputs are kept as bytes, which are cheap to join, and a phrase needs only a few calls.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import combinations
from math import comb, tanh
from operator import add
from typing import Any

import numpy as np
from numpy.typing import NDArray

from realizer_order.kit import Arrays, Floats, stored
from realizer_order.plugin import (
    Model,
    ModelSource,
    PairScores,
    Reason,
    Request,
    open_model,
)
from realizer_order_data import FOLDER
from realizer_order_en.ranker import VERSION
from realizer_order_en.ranker.counts import LOOKUPS, VALUES, Counts, Keys, pack_codes
from realizer_order_en.ranker.habits import KINDS, TRUST, UNITS, Shifts, house_key
from realizer_order_en.ranker.kinds import KindNetwork, ShopRoles
from realizer_order_en.ranker.reasons import Grounds, Steps, reason
from realizer_order_en.ranker.vocabulary import (
    HEAD,
    NONE,
    SLOTS,
    UNKNOWN,
    B,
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
#: Whole numbers hold the logarithm of a count in steps of one over this.
_LOG_STEPS = 9
#: The `classes` table holds places in steps of one over this, and shares out of 255.
PLACE_STEPS = 20
_NO_SLOTS, _UNSEEN = (NONE,) * B, [0] * len(LOOKUPS)
_ZERO = np.zeros((), np.float32)

#: What is known of a modifier by itself: its slots, their vectors, whether one of its
#: words has a row of its own, and its entry in the `classes` table. That entry holds
#: its likeliest class, its place among the classes, and how firm the place is.
Features = tuple[Slots, bytes, bool, bytes]


class Ranker:
    """Scores a pair in four steps: values, a shop's kinds, a house's, and habits."""

    def __init__(self, model: Model) -> None:
        self.model = model = _upgraded(model)
        arrays, meta = model.arrays, model.meta
        reader = CasedVocabulary if meta.get("cased") else Vocabulary
        self.vocabulary = reader(arrays)
        self.counts = Counts(arrays)
        self.habits, self.house = Shifts.read(arrays, UNITS), Shifts.read(arrays, KINDS)
        self.trust = stored(arrays, TRUST, np.float32).item() if self.house else 1.0
        self._kinds = KindNetwork(arrays) if "kind_words" in arrays else None
        self._roles = ShopRoles(meta) if "roles" in meta else None
        self._classes = meta.get("classes", [])
        self._weights = meta.get("class_weights", [])
        self._open_network(arrays)
        # New phrases are mostly made of old modifiers.
        self._unit = lru_cache(_CACHED_UNITS)(self._read_unit)
        self._head = lru_cache(_CACHED_UNITS)(self._read_head)
        self._try_out()

    def score(self, requests: Sequence[Request], /) -> list[PairScores]:
        """The probabilities of each request's pairs."""
        answers, start = [], 0
        all_odds, all_tentative = self._by_values(requests)
        for at, request in enumerate(requests):
            end = start + comb(len(request.modifiers), 2)
            odds, start = all_odds[start:end], end
            if request.kinds or self.habits:
                odds = self._later_steps(request, odds)[-1]
            probabilities = [0.5 + tanh(score / 2) / 2 for score in odds]
            answers.append(PairScores(probabilities, all_tentative[at]))
        return answers

    def class_of(self, modifier: str) -> str | None:
        """The likeliest of the lexicon's classes: listed, or else guessed.

        A model that was learnt without the lexicon gives None.
        """
        return self._name(self._unit(modifier))

    def steps(self, request: Request) -> list[Steps]:
        """The log-odds of each pair, after each step of `score`."""
        values, _ = self._by_values([request])
        return [*map(Steps, values, *self._later_steps(request, values))]

    def explain(self, request: Request) -> list[Reason]:
        """A reason for each pair."""
        reasons, (head, _) = [], self._head(request.head)
        places = combinations(range(len(request.modifiers)), 2)
        for at, steps in zip(places, self.steps(request), strict=True):
            pair = request.reordered(at)
            units = self._units(pair)
            slots, _, known, _ = zip(*units, strict=True)
            (alone,), _ = self._by_values([pair._replace(head=None)], counted=False)
            grounds = Grounds(
                pair=pair.modifiers,
                known=known,
                kinds=pair.kinds,
                classes=[*filter(None, map(self._name, units))],
                head=request.head,
                seen=self._sightings(slots[0] + slots[1] + head),
                alone=alone,
                steps=steps,
            )
            reasons.append(reason(grounds))
        return reasons

    def likeness(self, rows: Keys) -> Floats:
        """The network's log-odds without the counts, the head or other modifiers."""
        vectors = self._table[np.where(np.arange(SLOTS) < HEAD, rows, NONE)]
        rest = np.zeros((len(rows), len(LOOKUPS) + STACKS), np.float32)
        rest[:, -STACKS] = 1
        return self._forward(np.hstack([vectors.reshape(len(rows), -1), rest]))

    def vectors(self, rows: Keys | int) -> Floats:
        """The vector of each row of the vocabulary."""
        vectors: Floats = self._table[rows] * self._scale
        return vectors

    def _open_network(self, arrays: Arrays) -> None:
        """Whole numbers with one scale are inputs as they are: the first layer takes
        the scale. An older table has a scale for each row, and becomes floats."""
        table, scale = arrays["table"], stored(arrays, "table_scale", np.float32)
        logs = np.log1p(VALUES) * _LOG_STEPS
        if scale.size > 1:
            table, scale = table * scale, np.ones(1, np.float32)
        else:
            logs = logs.round()
        self._table, self._dtype, self._scale = table, table.dtype, scale.ravel()
        self._log = [log.tobytes() for log in logs.astype(table.dtype)].__getitem__
        self._stacks = [row.tobytes() for row in np.eye(STACKS, dtype=table.dtype)]
        self._bytes, self._width = table.tobytes(), table[0].nbytes
        no_classes = np.zeros((len(table), 3), np.uint8)
        self._class_rows = arrays.get("classes", no_classes).tobytes()
        scales = np.array([self._scale.item(), 1 / _LOG_STEPS, 1], np.float32)
        widths = [SLOTS * table.shape[1], len(LOOKUPS), STACKS]
        self._first = arrays["first"] * scales.repeat(widths)[:, None]
        self._second = np.kron(np.eye(2, dtype=np.float32), arrays["second"])
        self._floor, self._out = -np.tile(arrays["second_bias"], (1, 2)), arrays["out"]

    def _by_values(
        self, requests: Sequence[Request], counted: bool = True
    ) -> tuple[list[float], list[list[int]]]:
        """The log-odds of all pairs, and the places of each request's tentative ones.

        Two unknown words are no evidence, and one is too little to edit a text on. A
        habit was learnt for its pair alone, so such a pair is judged alone.
        """
        inputs: list[bytes] = []
        priors: dict[int, float | None] = {}
        tentative: list[list[int]] = []
        pairs = 0
        for request in requests:
            units, (head, head_vectors) = self._units(request), self._head(request.head)
            tall, shifts = stack_of(len(units)), self.habits and self._shifts(request)
            tentative.append([])
            for at, (a, b) in enumerate(combinations(units, 2)):
                a_slots, a_vectors, a_known, a_class = a
                b_slots, b_vectors, b_known, b_class = b
                codes = (
                    self.counts.codes(a_slots + b_slots + head) if counted else _UNSEEN
                )
                is_habit = shifts and abs(shifts[at]) >= _FIRM_HABIT
                stack = 0 if is_habit else tall
                inputs += a_vectors, b_vectors, head_vectors, *map(self._log, codes)
                inputs.append(self._stacks[stack])
                if not (is_habit or (a_known and b_known)):
                    tentative[-1].append(at)
                if not (a_known or b_known):
                    priors[pairs] = None
                elif a_class[2] and b_class[2]:
                    firmness = _by_classes(a_class, b_class, codes, stack)
                    priors[pairs] = self._weights[stack] * firmness
                pairs += 1
        matrix = np.ndarray((pairs, len(self._first)), self._dtype, b"".join(inputs))
        odds = self._forward(matrix).tolist()
        for at, prior in priors.items():
            odds[at] = 0.0 if prior is None else odds[at] + prior
        return odds, tentative

    def _later_steps(self, request: Request, values: list[float]) -> list[list[float]]:
        kinds = house = values
        if request.kinds:
            kinds = self._by_kinds(request, values)
            house = self._by_house(request, kinds) if self.house else kinds
        habits = [*map(add, house, self._shifts(request))] if self.habits else house
        return [kinds, house, habits]

    def _shifts(self, request: Request) -> list[float]:
        return self.habits.of_pairs(map(self.vocabulary.fold, request.modifiers))

    def _forward(self, inputs: NDArray[Any]) -> Floats:
        """The log-odds of a before b: the score of that order less that of the reverse.

        The layers hold the units of both orders side by side, and `out` weighs the two
        with opposite signs. So the second bias cancels, except as a floor.
        """
        hidden = np.maximum(inputs.dot(self._first), _ZERO).dot(self._second)
        odds: Floats = np.maximum(hidden, self._floor).dot(self._out)
        return odds

    def _units(self, request: Request) -> list[Features]:
        """A value that is not what its kind says gives way to a typical one."""
        units = [*map(self._unit, request.modifiers)]
        if request.kinds and self._roles:
            for at, role in enumerate(map(self._roles.role, request.kinds)):
                name = self._name(units[at]) if units[at][2] else None
                if example := self._roles.example(role, name):
                    # The example's counts say nothing about this value.
                    units[at] = _NO_SLOTS, *self._unit(example)[1:]
        return units

    def _name(self, unit: Features) -> str | None:
        return self._classes[unit[-1][0]] if self._classes else None

    def _read_unit(self, text: str) -> Features:
        main, first, ending, _ = slots = self.vocabulary.unit(text)
        words, table, size = self.vocabulary.rows.of_words, self._bytes, self._width
        vectors = b"".join([table[row * size : (row + 1) * size] for row in slots])
        # The slot of the ending holds the whole unit, if that has a row.
        at = 3 * (ending if main == UNKNOWN or ending in words else main)
        known = main in words or first in words
        return slots, vectors, known, self._class_rows[at : at + 3]

    def _read_head(self, text: str | None) -> tuple[Slots, bytes]:
        slots, table, size = self.vocabulary.head(text), self._bytes, self._width
        return slots, b"".join([table[row * size : (row + 1) * size] for row in slots])

    def _by_kinds(self, request: Request, odds: list[float]) -> list[float]:
        if self._roles:
            return self._roles.apply(request.kinds, odds)
        if not self._kinds:
            return odds
        rows = np.array([self._unit(text)[0] for text in request.modifiers])
        values = self.vectors(rows).reshape(len(rows), -1)
        return self._kinds.apply(request.kinds, values, odds)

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
        is_word = [slot in self.vocabulary.rows.of_words for slot in row]
        counts = VALUES[self.counts.codes(row)].tolist()
        return [
            count * (is_word[left] and is_word[right])
            for count, (_, left, right) in zip(counts, LOOKUPS, strict=True)
        ]

    def _try_out(self) -> None:
        """Find damage while the model is being opened."""
        record = Request(("a", "b", "c"), kinds=("brand", "size", ""))
        odds = np.array(self.steps(record))
        sizes = {self.vocabulary.size, len(self._table), len(self._class_rows) / 3}
        if len(sizes) > 1 or len(odds) != 3 or not np.isfinite(odds).all():
            raise ValueError("the weights do not fit together")


def _by_classes(a: bytes, b: bytes, codes: Sequence[int], stack: int) -> float:
    """How firmly the classes put a first, from -1 to 1, less what was counted against.

    That is the other order, and the earlier word next to this head: "brown hot dog".
    The counts come from short phrases, so they say less about a tall stack.
    """
    (_, a_place, a_firmness), (_, b_place, b_firmness) = a, b
    # Neighbouring classes are freer in a short stack: "big beautiful", "white round".
    gap = (b_place - a_place) / PLACE_STEPS / (2 - stack / 2)
    ab, ba, a_next, b_next, _, _, a_of_b, b_of_a = codes
    if gap > 0:
        against = ba + b_of_a + max(a_next - b_next, 0) / 2
    else:
        against = ab + a_of_b + max(b_next - a_next, 0) / 2
    firmness = a_firmness * b_firmness / 255**2
    return firmness * max(-1, min(gap, 1)) / (1 + against / 3.0**stack)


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
