"""Trains a reader in two passes.

The first pass learns from the language's lessons. The reader then goes over untouched
text, and the second pass mixes in the sentences in which it saw a fault.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray

from realizer_order.kit.arrays import Arrays, Floats, dequantise, quantise
from realizer_order.kit.layers import Tensor
from realizer_order.kit.optimiser import Schedule, optimise
from realizer_order.kit.reader import network
from realizer_order.kit.reader.moves import (
    Batch,
    Integers,
    Move,
    Sentence,
    allowed_moves,
    lay_out,
)
from realizer_order.kit.reader.network import Shape
from realizer_order.kit.reader.reading import Reader
from realizer_order.model import Model, read_model

#: The label of a token that a tagging task should pass over.
UNLABELLED = -100


class Lesson(NamedTuple):
    """A sentence, and the moves of which any one mends it: none if it is in order.

    `labels` has a row for each token and a column for each tagging task, with
    `UNLABELLED` where the class is not known. `notes` is for an `ExtraLayer`.
    """

    sentence: Sentence
    answers: Sequence[Move] = ()
    labels: Integers | None = None
    notes: Any = None


Draw = Callable[[np.random.Generator], Lesson]
Progress = Callable[[str, int, int, float], None]

#: Frozen vectors keep this many levels on each side of zero, which compress well.
_VECTOR_LEVELS = 15
#: Scores are capped here before they are raised to a power, so that no sum overflows.
_LARGEST_SCORE = 60.0
_NEGLIGIBLE_SCORE = -9.0
_READ_AT_ONCE = 2000


class Plan(NamedTuple):
    """`steps` and `second_steps` are the two passes' batches, of about `tokens` each.

    A sentence is flagged if a move's log-odds pass `flag_from`, and such sentences are
    `flagged_share` of the second pass, whose rate is `second_rate`. `label_weight`
    scales the tagging tasks' loss. `bfloat16` is faster on a processor that has
    instructions for it, and ten times slower on any other.
    """

    steps: int
    second_steps: int
    tokens: int = 3000
    rate: float = 0.004
    second_rate: float = 0.002
    weight_decay: float = 0.02
    flag_from: float = -1.0
    flagged_share: float = 0.15
    label_weight: float = 1.0
    bfloat16: bool = False


class ExtraLayer(NamedTuple):
    """A language's own task on the tokens' states, such as finding their heads.

    `weights` are its initial weights, which are learnt and stored with the rest.
    `loss(weights, states, batch, lessons)` is added to the reader's.
    """

    weights: Mapping[str, Floats]
    loss: Callable[[Mapping[str, Tensor], Tensor, Batch, Sequence[Lesson]], Tensor]


def train_reader(
    shape: Shape,
    draw: Draw,
    untouched: Iterable[Lesson],
    plan: Plan,
    *,
    work: Path,
    vectors: Floats | None = None,
    extra: ExtraLayer | None = None,
    base: Arrays | None = None,
    progress: Progress = lambda stage, done, total, loss: None,
) -> dict[str, NDArray[Any]]:
    """The arrays for `Reader`, small enough to ship.

    `draw` gives a lesson at random, using no chance but the generator's. `vectors` are
    frozen embeddings for column 0 of the rows. Training starts from the arrays of an
    earlier reader if there is a `base`. A killed run goes on from what it left in
    `work`, where `first.model` holds the arrays after the first pass.
    """
    work.mkdir(parents=True, exist_ok=True)
    frozen = {}
    if vectors is not None:
        frozen = quantise("vectors", vectors, levels=_VECTOR_LEVELS)
    trainer = _Trainer(shape, plan, frozen, extra, work, progress)
    start = _initial(shape, 0 if vectors is None else vectors.shape[1])
    start |= extra.weights if extra else {}
    if base:
        start = _taken_over(base, start)

    first = work / "first.model"
    if not first.exists():
        schedule = Schedule(plan.steps, plan.rate, weight_decay=plan.weight_decay)
        arrays = trainer.run("first", start, draw, schedule)
        Model(backend="reader", lang="", arrays=arrays).save(first)
    arrays = dict(read_model(first).arrays)
    if not plan.second_steps:
        return arrays

    flagged = false_alarms(Reader(shape, arrays), untouched, plan.flag_from)
    progress("flagged", len(flagged), len(flagged), 0.0)

    def draw_again(random: np.random.Generator) -> Lesson:
        if flagged and random.random() < plan.flagged_share:
            return flagged[random.integers(len(flagged))]
        return draw(random)

    start = _taken_over(arrays, start)
    schedule = Schedule(
        plan.second_steps, plan.second_rate, weight_decay=plan.weight_decay
    )
    return trainer.run("second", start, draw_again, schedule)


def false_alarms(
    reader: Reader, untouched: Iterable[Lesson], floor: float
) -> list[Lesson]:
    """The lessons in which the reader gives some move log-odds above `floor`."""
    flagged: list[Lesson] = []
    remaining = iter(untouched)
    while lessons := list(islice(remaining, _READ_AT_ONCE)):
        readings = reader.read([lesson.sentence for lesson in lessons], floor)
        pairs = zip(lessons, readings, strict=True)
        flagged += (lesson for lesson, reading in pairs if reading.moves)
    return flagged


class _Trainer(NamedTuple):
    shape: Shape
    plan: Plan
    frozen: Mapping[str, NDArray[Any]]
    extra: ExtraLayer | None
    work: Path
    progress: Progress

    def run(
        self, stage: str, start: Mapping[str, Floats], draw: Draw, schedule: Schedule
    ) -> dict[str, NDArray[Any]]:
        """One pass, from the weights `start` to arrays in their stored form."""
        tensor = partial(torch.tensor, dtype=torch.float32)
        learning = {name: tensor(start[name], requires_grad=True) for name in start}
        weights = dict(learning)
        if self.frozen:
            weights["vectors"] = tensor(dequantise("vectors", self.frozen))

        def loss_at(step: int) -> Tensor:
            random = np.random.default_rng([step, *stage.encode()])
            lessons = _fill(draw, random, self.plan.tokens)
            loss = _loss(weights, self.shape, lessons, self.plan, self.extra)
            self.progress(stage, step + 1, schedule.steps, loss.item())
            return loss

        checkpoint = self.work / f"{stage}.checkpoint"
        learnt = optimise(learning, loss_at, schedule, checkpoint=checkpoint)
        halves = {name: weight.astype(np.float16) for name, weight in learnt.items()}
        return {**halves, **quantise("table", learnt["table"]), **self.frozen}


def _initial(shape: Shape, vector_size: int) -> dict[str, Floats]:
    spreads = {
        "table": 0.05,
        "entry": 1 / math.sqrt(shape.depth + vector_size),
        "filters": 0.35 / math.sqrt(shape.width),
        "joints": 0.2 / math.sqrt(shape.width),
    }
    random = np.random.default_rng(0)
    weights = {
        name: random.normal(0, spreads.get(name, 0.04), size).astype(np.float32)
        for name, size in network.weight_shapes(shape, vector_size).items()
    }
    # Nearly every move is wrong, so all begin unlikely.
    weights["sizes"][:, :, 0] = 2.0
    weights["exit"][0] = -1.0
    return weights


def _taken_over(arrays: Arrays, like: Mapping[str, Floats]) -> dict[str, Floats]:
    """A stored reader's weights, as they are learnt."""
    weights = {name: arrays[name] for name in like}
    return weights | {"table": dequantise("table", arrays)}


def _fill(draw: Draw, random: np.random.Generator, tokens: int) -> list[Lesson]:
    lessons = []
    while tokens > 0:
        lessons.append(draw(random))
        tokens -= len(lessons[-1].sentence.rows) + 1
    return lessons


def _loss(
    weights: Mapping[str, Tensor],
    shape: Shape,
    lessons: Sequence[Lesson],
    plan: Plan,
    extra: ExtraLayer | None,
) -> Tensor:
    batch = lay_out([lesson.sentence for lesson in lessons])
    rows, present = map(torch.from_numpy, (batch.tokens.rows, batch.present))
    windows = {
        dilation: torch.from_numpy(window)
        for dilation, window in batch.windows(shape.dilations).items()
    }
    with torch.autocast("cpu", torch.bfloat16, enabled=plan.bfloat16):
        state = network.encode(weights, shape, rows, present, windows)
    moves = allowed_moves(batch.tokens, shape.shorter, shape.longer)
    cuts, numbered = map(torch.from_numpy, network.by_cuts(moves))
    right = _are_answers(moves, batch, lessons)
    # Most moves are too unlikely to teach anything, and are spared the backward pass.
    with torch.no_grad():
        scores = network.score_moves(weights, state, cuts, numbered)
    kept = right | (scores.numpy() > _NEGLIGIBLE_SCORE)
    scores = network.score_moves(weights, state, cuts, numbered[kept])
    loss = _move_loss(scores, moves[kept], right[kept], batch, lessons)
    if extra:
        loss = loss + extra.loss(weights, state, batch, lessons)

    label_scores = network.score_labels(weights, state)
    labels = torch.from_numpy(_labels(batch, lessons, len(shape.labels)))
    for task, columns in enumerate(shape.label_columns()):
        total = torch.nn.functional.cross_entropy(
            label_scores[:, columns], labels[:, task], reduction="sum"
        )
        loss = loss + plan.label_weight * total / len(batch.places)
    return loss


def _are_answers(
    moves: Integers, batch: Batch, lessons: Sequence[Lesson]
) -> NDArray[np.bool_]:
    answers = [
        [offset + edge for edge in answer]
        for offset, lesson in zip(batch.offsets.tolist(), lessons, strict=True)
        for answer in lesson.answers
    ]
    digits = len(batch.present) ** np.arange(3)
    return np.isin(moves[:, :3] @ digits, np.reshape(answers, (-1, 3)) @ digits)


def _move_loss(
    scores: Tensor,
    moves: Integers,
    right: NDArray[np.bool_],
    batch: Batch,
    lessons: Sequence[Lesson],
) -> Tensor:
    """Cross-entropy of a softmax over each sentence's moves and "no edit".

    A lesson none of whose answers is allowed teaches nothing here.
    """
    owners = torch.from_numpy(batch.owners(moves[:, 0]))
    in_order = torch.tensor([not lesson.answers for lesson in lessons]).double()

    odds = scores.double().clamp(max=_LARGEST_SCORE).exp()
    all_odds = torch.ones_like(in_order).index_add(0, owners, odds)
    right_odds = in_order.index_add(0, owners, odds * torch.from_numpy(right))
    taught = right_odds > 0
    return (all_odds[taught] / right_odds[taught]).log().sum().float() / len(lessons)


def _labels(batch: Batch, lessons: Sequence[Lesson], tasks: int) -> Integers:
    labels = np.full((len(batch.present), tasks), UNLABELLED)
    for offset, lesson in zip(batch.offsets.tolist(), lessons, strict=True):
        if lesson.labels is not None:
            labels[offset : offset + len(lesson.labels)] = lesson.labels
    return labels
