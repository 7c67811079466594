"""The ranker at run time, on NumPy."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import chain, combinations
from math import tanh

import numpy as np

from realizer_order.kit import Floats, dequantise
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
from realizer_order_en.ranker.cased import CasedVocabulary
from realizer_order_en.ranker.counts import (
    HASHING,
    HEAD,
    LOOKUPS,
    SLOTS,
    A,
    B,
    Counts,
    Integers,
    Keys,
)
from realizer_order_en.ranker.kinds import Kinds, kind_key
from realizer_order_en.ranker.network import STACKS, forward, stack_of
from realizer_order_en.ranker.offsets import UNITS, DomainOffsets, HouseOrder
from realizer_order_en.ranker.reasons import Grounds, Steps, reason
from realizer_order_en.ranker.vocabulary import FIRST_ENTRY, NONE, Vocabulary

SHIPPED = FOLDER / "en-ranker.model"
#: Pairs go through the network in blocks that fit the processor's cache.
_BLOCK = 512
#: A habit of this many log-odds makes a pair of unknown words a known one.
_FIRM_HABIT = 1.0
_CACHED_UNITS = 8192

#: The slots of a, of b and of the head.
Row = tuple[int, ...]


class Ranker:
    """Scores a pair in four steps: network, kinds, a house's kinds, and habits."""

    def __init__(self, model: Model) -> None:
        arrays = model.arrays
        reader = CasedVocabulary if model.version == 1 else Vocabulary
        self.vocabulary = reader(
            unpack_words(arrays["words"]), unpack_words(arrays["suffixes"])
        )
        self.counts = Counts(arrays)
        self.table = dequantise("table", arrays)
        self.habits = DomainOffsets.read(arrays, UNITS)
        self.house = HouseOrder.read(arrays)
        self._kinds = Kinds(arrays) if "kind_words" in arrays else None
        self._layers = arrays
        # Format 1 has one bias for all stacks.
        biases = np.broadcast_to(
            arrays["first_bias"], (STACKS, arrays["first"].shape[1])
        )
        self._biases = biases.copy()
        # New phrases are mostly made of old modifiers.
        self._unit = lru_cache(_CACHED_UNITS)(self.vocabulary.unit)
        self._head = lru_cache(_CACHED_UNITS)(self.vocabulary.head)
        self._try_out()

    def score(self, requests: Sequence[Request], /) -> list[PairScores]:
        """The probabilities of each request's pairs."""
        rows = self.rows(requests)
        all_odds = self.log_odds(rows, self.stacks(requests)).tolist()
        answers, start = [], 0
        for request in requests:
            size = len(request.modifiers)
            end = start + size * (size - 1) // 2
            own_rows, odds = rows[start:end], all_odds[start:end]
            tentative = self.discount_unknown(own_rows, odds)
            if request.kinds:
                odds = self._by_kinds(request, odds)
                odds = self._by_house(request, odds)
            if self.habits.weights:
                shifts = self._habit_shifts(request)
                odds = [sum(both) for both in zip(odds, shifts, strict=True)]
                tentative = [at for at in tentative if abs(shifts[at]) < _FIRM_HABIT]
            probabilities = [0.5 + tanh(score / 2) / 2 for score in odds]
            answers.append(PairScores(probabilities, tentative))
            start = end
        return answers

    def explain(self, request: Request) -> list[Reason]:
        """A reason for each pair."""
        rows, knows = self.rows([request]), self.vocabulary.knows
        kinds: list[tuple[str, ...]] = list(combinations(request.kinds, 2))
        columns = zip(
            combinations(request.modifiers, 2),
            [(knows(row, A), knows(row, B)) for row in rows],
            kinds or [()] * len(rows),
            [request.head] * len(rows),
            self._sightings(rows).tolist(),
            self.likeness(rows).tolist(),
            self.steps(request),
            strict=True,
        )
        return [reason(Grounds._make(grounds)) for grounds in columns]

    def steps(self, request: Request) -> list[Steps]:
        """The log-odds of each pair, after each step of `score`."""
        rows = self.rows([request])
        network = self.log_odds(rows, self.stacks([request])).tolist()
        self.discount_unknown(rows, network)
        kinds = self._by_kinds(request, network)
        house = self._by_house(request, kinds)
        habits = map(sum, zip(house, self._habit_shifts(request), strict=True))
        return list(map(Steps, network, kinds, house, habits))

    def rows(self, requests: Sequence[Request]) -> list[Row]:
        """The row of each pair of each request."""
        rows: list[Row] = []
        for request in requests:
            head = self._head(request.head)
            for a, b in combinations(map(self._unit, request.modifiers), 2):
                rows.append(a + b + head)
        return rows

    def stacks(self, requests: Sequence[Request]) -> list[int]:
        """The stack of each pair of each request.

        A habit was learnt for its pair alone, so such a pair is judged alone.
        """
        stacks: list[int] = []
        for request in requests:
            size = len(request.modifiers)
            stack = stack_of(size)
            if self.habits.weights:
                shifts = self._habit_shifts(request)
                stacks += (stack * (abs(shift) < _FIRM_HABIT) for shift in shifts)
            else:
                stacks += [stack] * (size * (size - 1) // 2)
        return stacks

    def log_odds(self, rows: Sequence[Row], stacks: Sequence[int]) -> Floats:
        """The network's log-odds of a before b, for each row."""
        if len(rows) > _BLOCK:
            blocks = (slice(at, at + _BLOCK) for at in range(0, len(rows), _BLOCK))
            return np.concatenate(
                [self.log_odds(rows[at], stacks[at]) for at in blocks]
            )
        slots = np.array(rows, np.uint32)
        logs = self.counts.logs(slots.dot(HASHING))
        bias = self._biases.take(stacks, 0)
        odds: Floats = forward(self._layers, self.table.take(slots, 0), logs, bias)
        return odds

    def likeness(self, rows: Sequence[Row] | Keys) -> Floats:
        """The log-odds without the counts, the head or the other modifiers."""
        slots = np.array(rows, np.uint32)
        slots[:, HEAD:] = NONE
        logs = np.zeros((len(rows), len(LOOKUPS)), np.float32)
        vectors = self.table.take(slots, 0)
        odds: Floats = forward(self._layers, vectors, logs, self._biases[0])
        return odds

    def discount_unknown(self, rows: Sequence[Row], odds: list[float]) -> list[int]:
        """Two unknown words are no evidence, so their log-odds become zero.

        One is too little to edit a text on. The places of all such pairs are returned.
        """
        knows, tentative = self.vocabulary.knows, []
        for at, row in enumerate(rows):
            if (known := knows(row, A) + knows(row, B)) < 2:
                odds[at] *= known
                tentative.append(at)
        return tentative

    def _by_kinds(self, request: Request, odds: list[float]) -> list[float]:
        if not (request.kinds and self._kinds):
            return odds
        slots = list(chain.from_iterable(map(self._unit, request.modifiers)))
        values = self.table.take(slots, 0).reshape(len(request.kinds), -1)
        return self._kinds.apply(request.kinds, values, odds)

    def _by_house(self, request: Request, odds: list[float]) -> list[float]:
        if not (request.kinds and self.house.offsets.weights):
            return odds
        pairs = combinations(map(kind_key, request.kinds), 2)
        return [
            self.house.apply(a, b, general)
            for (a, b), general in zip(pairs, odds, strict=True)
        ]

    def _habit_shifts(self, request: Request) -> list[float]:
        pairs = combinations(map(self.vocabulary.fold, request.modifiers), 2)
        return [self.habits.shift(a, b) for a, b in pairs]

    def _sightings(self, rows: Sequence[Row]) -> Integers:
        """The counts of `LOOKUPS`, for known words.

        An unknown word shares the counts of all that end like it, which are no
        sightings of it.
        """
        slots = np.array(rows, np.uint32)
        is_word = (slots >= FIRST_ENTRY) & (slots < self.vocabulary.words_end)
        _, lefts, rights = zip(*LOOKUPS, strict=True)
        both = is_word[:, lefts] & is_word[:, rights]
        return np.where(both, self.counts.counts(slots @ HASHING), 0)

    def _try_out(self) -> None:
        """Find damage while the model is being opened."""
        size = self.vocabulary.size
        rows = [(size - 1,) * SLOTS] * 3
        trial = self.log_odds(rows, range(STACKS))
        if trial.shape != (3,) or self.table.shape[:-1] != (size,):
            raise ValueError("the weights do not fit together")
        record = Request(("a", "b", "c"), kinds=("brand", "size", ""))
        if not np.isfinite(self._by_kinds(record, trial.tolist())).all():
            raise ValueError("the weights are not finite")


def load(model: ModelSource | None) -> Ranker:
    """The shipped model is opened once for the whole process."""
    return open_model(model, Ranker, backend="ranker", version=VERSION, shipped=SHIPPED)
