"""Trains the Japanese reader on the rows that `recipes.ja_bunsetsu` wrote.

usage: python -m recipes.ja_reader WORK OUTPUT.model [--steps N] [--second-steps N]

The first pass learns from the trees. It then finds the heads of the raw text, at a
twentieth of GiNZA's cost, and the second pass learns from both. A run that was stopped
goes on from what it left in WORK.
"""

import argparse
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray

from realizer_order.kit import Arrays, HashedTable, Tensor, quantise
from realizer_order.kit.reader import (
    Batch,
    ExtraLayer,
    Lesson,
    Move,
    Plan,
    Reader,
    Sentence,
    Shape,
    train_reader,
)
from realizer_order.model import read_model
from realizer_order.plugin import Model
from realizer_order_data import FOLDER
from realizer_order_ja.pairs import WordVectors
from realizer_order_ja.text import heads
from realizer_order_ja.text.features import gap_feature
from realizer_order_ja.text.vocabulary import FeatureRows
from recipes import ja_disorder
from recipes.ja_bunsetsu import Rows

#: A feature that is seen less often gets no row of its own.
MIN_COUNT = 8
#: How often a genre's sentences are drawn, beside 1 for any other genre.
GENRE_WEIGHTS = {
    "gold_wikipedia": 2.0,
    "gold_news": 2.0,
    "aozora": 0.6,
    "captions": 0.6,
    "chat": 0.7,
}
DISORDERED_SHARE = 0.55
#: How often a word is hidden, so that the reader also learns to do without.
WORD_DROPOUT = 0.08
BATCH_BUNSETSU = 1200
RATE = 0.003
#: The weight of the heads' loss, beside 1 for that of the moves.
HEAD_WEIGHT = 0.4
#: So many sentences of raw text are parsed at once.
BLOCK = 2_000
_WORD, _GAP = 1, -1


class Teacher:
    """Draws lessons from the sentences: some as written, and some disordered."""

    def __init__(self, files: Sequence[Path], vocabulary: FeatureRows) -> None:
        parts = [Rows.load(path) for path in files]
        every = Rows.join(parts)
        self._rows = vocabulary.rows(every.codes)
        self._heads, self._conjuncts = every.heads, every.conjuncts
        self._edges = [0, *every.sizes.cumsum().tolist()]

        gaps = np.array([[0, gap_feature("")], [0, gap_feature("、")]], np.uint32)
        self._gap_rows = vocabulary.rows(gaps)[:, _GAP]
        genre_weights = [GENRE_WEIGHTS.get(path.stem, 1.0) for path in files]
        weights = np.repeat(genre_weights, [len(part.sizes) for part in parts])
        # A sentence of two bunsetsu has one order, and one of forty is a list.
        usable = (every.sizes >= 3) & (every.sizes <= 40)
        self._cumulative = (weights * usable).cumsum()

    def draw(self, random: np.random.Generator) -> Lesson:
        """A lesson at random."""
        number = int(
            self._cumulative.searchsorted(random.random() * self._cumulative[-1])
        )
        own = slice(self._edges[number], self._edges[number + 1])
        rows, arcs = self._rows[own].copy(), self._heads[own]
        rows[random.random(len(rows)) < WORD_DROPOUT, _WORD] = 0
        if random.random() < DISORDERED_SHARE:
            commas = (rows[:, _GAP] == self._gap_rows[1]).tolist()
            conjuncts = self._conjuncts[own].tolist()
            moves = ja_disorder.weighted_moves(arcs.tolist(), conjuncts, commas)
            if move := _choose(moves, random):
                after = ja_disorder.commas_after(move, commas, random)
                rows[:, _GAP] = self._gap_rows[np.array(after, int)]
                return _disordered(rows, arcs, move)
        return _lesson(rows, arcs, [])


def choose_vocabulary(work: Path, lexicon: WordVectors) -> FeatureRows:
    """Chosen once, since a run that goes on needs the rows that it began with."""
    path = work / "features.npy"
    if not path.exists():
        rows = Rows.join(map(Rows.load, _files(work, "trees", "raw")))
        codes, counts = np.unique(rows.codes[:, 1:], return_counts=True)
        np.save(path, codes[counts >= MIN_COUNT])
    return FeatureRows(HashedTable(lexicon.words, lexicon.entries), np.load(path))


def with_heads(
    raw: Rows, vocabulary: FeatureRows, shape: Shape, arrays: Arrays
) -> Rows:
    """The rows with the heads that the reader of these arrays finds."""
    reader = Reader(shape, arrays)
    weights = {
        name: arrays[name].astype(np.float32)
        for name in heads.weight_shapes(shape.width)
    }
    sentences = np.split(vocabulary.rows(raw.codes), raw.sizes.cumsum()[:-1])
    found: list[int] = []
    for start in range(0, len(sentences), BLOCK):
        # With every bunsetsu fixed, the reader spends no time on moves.
        block = [
            Sentence(rows, np.ones(len(rows), bool), np.ones(len(rows), bool))
            for rows in sentences[start : start + BLOCK]
        ]
        for reading in reader.read(block):
            found += heads.best_heads(heads.head_probabilities(weights, reading.states))
    return raw._replace(heads=np.array(found, np.int16))


def _files(work: Path, *folders: str) -> list[Path]:
    return [path for name in folders for path in sorted(work.glob(f"{name}/*.npz"))]


def _choose(moves: dict[Move, float], random: np.random.Generator) -> Move | None:
    """By weight. A sentence whose moves weigh less than 1 in all may get none."""
    remaining = random.random() * max(1.0, sum(moves.values()))
    for move, weight in moves.items():
        remaining -= weight
        if remaining < 0:
            return move
    return None


def _lesson(
    rows: NDArray[np.int32], arcs: NDArray[np.int16], answers: list[Move]
) -> Lesson:
    sentence = Sentence(rows, np.ones(len(rows), bool), np.zeros(len(rows), bool))
    return Lesson(sentence, answers, notes=arcs)


def _disordered(rows: NDArray[np.int32], arcs: NDArray[np.int16], move: Move) -> Lesson:
    order = np.array(move.order(len(rows)))
    new_places = np.append(order.argsort(), -1).astype(np.int16)
    return _lesson(rows[order], new_places[arcs[order]], [move.inverse()])


def head_layer(width: int) -> ExtraLayer:
    """The layer that finds heads, before it has learnt anything."""
    random = np.random.default_rng(0)
    weights = {
        name: random.normal(0, 0.05, size).astype(np.float32)
        for name, size in heads.weight_shapes(width).items()
    }
    return ExtraLayer(weights, _head_loss)


def _head_loss(
    weights: Mapping[str, Tensor],
    states: Tensor,
    batch: Batch,
    lessons: Sequence[Lesson],
) -> Tensor:
    """Cross-entropy of each bunsetsu's head among those after it, for a sentence."""
    sizes = np.array([len(lesson.sentence.rows) for lesson in lessons])
    places = np.arange(sizes.max())
    present = places < sizes[:, None]
    truth = np.full(present.shape, -1)
    truth[present] = np.concatenate([lesson.notes for lesson in lessons])
    sentence, dependent = np.nonzero(truth > places)

    rows = torch.from_numpy((batch.offsets[:, None] + places) * present)
    scores = heads.bunsetsu_scores(weights, states)
    padded = scores.index_select(0, rows.flatten()).reshape(*present.shape, -1)
    arcs = heads.arc_scores(padded)[sentence, dependent]
    possible = present[sentence] & (places > dependent[:, None])
    total = torch.nn.functional.cross_entropy(
        arcs.masked_fill(torch.from_numpy(~possible), -torch.inf),
        torch.from_numpy(truth[sentence, dependent]),
        reduction="sum",
    )
    return HEAD_WEIGHT * total / len(lessons)


class Log:
    """Prints the mean loss every 200 steps."""

    def __init__(self) -> None:
        self._losses: list[float] = []

    def __call__(self, stage: str, done: int, total: int, loss: float) -> None:
        self._losses.append(loss)
        if done % 200 == 0 or done == total:
            mean, seconds = np.mean(self._losses), time.process_time()
            print(f"{stage} {done}/{total} loss {mean:.3f} {seconds:.0f} s", flush=True)
            self._losses.clear()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--steps", type=int, default=1500)
    parser.add_argument("--second-steps", type=int, default=10_000)
    parser.add_argument("--bfloat16", action="store_true", help="if the CPU has it")
    args = parser.parse_args()

    lexicon = WordVectors.from_arrays(read_model(FOLDER / "ja-neural.model").arrays)
    vocabulary = choose_vocabulary(args.work, lexicon)
    shape = Shape(
        rows=len(vocabulary.features) + 1,
        depth=64,
        width=128,
        hidden=40,
        dilations=(1, 2, 4, 1, 8, 2, 1),
        shorter=ja_disorder.SHORTER,
        longer=ja_disorder.LONGER,
    )

    def train(second_steps: int, *folders: str) -> dict[str, NDArray[Any]]:
        teacher = Teacher(_files(args.work, *folders), vocabulary)
        plan = Plan(args.steps, second_steps, BATCH_BUNSETSU, RATE, second_rate=RATE)
        plan = plan._replace(bfloat16=args.bfloat16)
        return train_reader(
            shape,
            teacher.draw,
            (),
            plan,
            work=args.work / "reader",
            vectors=lexicon.vectors / np.float32(16),
            extra=head_layer(shape.width),
            progress=Log(),
        )

    first = train(0, "trees")
    for raw in _files(args.work, "raw"):
        if not (parsed := args.work / "parsed" / raw.name).exists():
            with_heads(Rows.load(raw), vocabulary, shape, first).save(parsed)
    # This finds the first pass done, and goes on from it.
    arrays = train(args.second_steps, "trees", "parsed")

    arrays |= vocabulary.to_arrays()
    arrays |= quantise("chunker", np.load(args.work / "chunker.npy"), axis=None)
    meta = {"shape": shape._asdict()}
    Model(backend="reader", lang="ja", arrays=arrays, meta=meta).save(args.output)


if __name__ == "__main__":
    main()
