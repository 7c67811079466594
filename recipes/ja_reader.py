"""Trains the Japanese reader on the rows that `recipes.ja_bunsetsu` wrote.

usage: python -m recipes.ja_reader WORK OUTPUT.model [--steps N] [--start MODEL]

It learns from sentences as they were written and from the same in a wrong order, both
which move mends a sentence and what each bunsetsu's head is. With --start it goes on
from an earlier reader, and keeps that one's vocabulary. A run that was stopped goes on
from what it left in WORK.
"""

import argparse
import time
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import torch

from realizer_order.kit import HashedTable, Tensor, quantise
from realizer_order.kit.reader import Batch, Move, Shape
from realizer_order.plugin import Model, read_model
from realizer_order_data import FOLDER
from realizer_order_ja.pairs import WordVectors
from realizer_order_ja.text import reader
from realizer_order_ja.text.chunks import COLUMNS, gap_feature
from realizer_order_ja.text.reader import FeatureRows, JapaneseReader, as_sentence
from recipes import ja_disorder
from recipes.ja_bunsetsu import Rows
from recipes.ja_parse import genre_of
from recipes.reader_training import ExtraLayer, Lesson, Plan, train_reader

#: A feature that is seen less often gets no row of its own.
MIN_COUNT = 8
#: How often a genre's sentences are drawn, beside 1 for any other genre.
GENRE_WEIGHTS = {
    "gold_wikipedia": 2.0,
    "gold_news": 2.0,
    "wikinews": 1.3,
    "questions": 0.5,
    "chat": 0.6,
    "aozora": 0.4,
    "captions": 0.4,
}
DISORDERED_SHARE = 0.6
#: How often a feature is hidden, so that the reader also learns to do without. Sudachi
#: tags a word by its neighbours, and so in another way once it has moved.
DROPOUT = {"word": 0.1, "last tag": 0.15, "tag": 0.05}
BATCH_BUNSETSU = 2000
RATE = 0.0015
#: The weight of the heads' loss, beside 1 for that of the moves.
HEAD_WEIGHT = 0.4


class Teacher:
    """Draws lessons from the sentences: some as written, and some disordered."""

    def __init__(self, files: Sequence[Path], vocabulary: FeatureRows) -> None:
        parts = [Rows.load(path) for path in files]
        genre_weights = [GENRE_WEIGHTS.get(genre_of(path), 1.0) for path in files]
        weights = np.repeat(genre_weights, [len(part.sizes) for part in parts])
        every = Rows.join(parts)
        self._rows = np.concatenate([vocabulary.rows(part.codes) for part in parts])
        self._heads, self._conjuncts = every.heads, every.conjuncts
        self._endings = ja_disorder.endings(every.codes)
        self._edges = [0, *every.sizes.cumsum().tolist()]

        gaps = np.array([[0, gap_feature("")], [0, gap_feature("、")]], np.uint32)
        self._gap_rows = vocabulary.rows(gaps)[:, -1]
        self._dropout = np.array([0, *(DROPOUT.get(name, 0) for name in COLUMNS)])
        # A sentence of more than forty bunsetsu is a list.
        usable = (every.sizes >= 2) & (every.sizes <= 40)
        self._cumulative = (weights * usable).cumsum()

    def draw(self, random: np.random.Generator) -> Lesson:
        """A lesson at random. Its notes are the heads, and the root is its own."""
        place = random.random() * self._cumulative[-1]
        number = int(self._cumulative.searchsorted(place))
        own = slice(self._edges[number], self._edges[number + 1])
        rows, arcs = self._rows[own], self._heads[own].tolist()
        rows = rows * (random.random(rows.shape) >= self._dropout)
        rooted = [*arcs[:-1], len(arcs) - 1]
        if random.random() < DISORDERED_SHARE:
            commas = (rows[:, -1] == self._gap_rows[1]).tolist()
            conjuncts = self._conjuncts[own].tolist()
            moves = ja_disorder.weighted_moves(arcs, conjuncts, commas)
            moves |= ja_disorder.stranding_moves(arcs, self._endings[own].tolist())
            if move := _choose(moves, random):
                after = ja_disorder.commas_after(move, commas, random)
                rows[:, -1] = self._gap_rows[np.array(after, int)]
                order = move.order(len(rows))
                new_places = [*move.inverse().order(len(rows)), -1]
                moved = [new_places[rooted[at]] for at in order]
                return Lesson(as_sentence(rows[order]), [move.inverse()], notes=moved)
        return Lesson(as_sentence(rows), notes=rooted)


def choose_vocabulary(work: Path, lexicon: WordVectors) -> FeatureRows:
    """Chosen once, since a run that goes on needs the rows that it began with."""
    path = work / "features.npy"
    if not path.exists():
        rows = Rows.join(map(Rows.load, _files(work)))
        codes, counts = np.unique(rows.codes[:, 1:], return_counts=True)
        np.save(path, codes[counts >= MIN_COUNT])
    return FeatureRows(HashedTable(lexicon.words, lexicon.entries), np.load(path))


def _files(work: Path) -> list[Path]:
    return sorted(work.glob("rows/*.npz"))


def _choose(moves: dict[Move, float], random: np.random.Generator) -> Move | None:
    """By weight. A sentence whose moves weigh less than 1 in all may get none."""
    remaining = random.random() * max(1.0, sum(moves.values()))
    for move, weight in moves.items():
        remaining -= weight
        if remaining < 0:
            return move
    return None


def head_layer(width: int) -> ExtraLayer:
    """The layer that finds heads, before it has learnt anything."""
    shapes = {
        "heads.hidden": (width, width),
        "heads.exit": (width, reader.HEAD_COLUMNS),
    }
    random = np.random.default_rng(0)
    weights = {
        name: random.normal(0, 0.05, size).astype(np.float32)
        for name, size in shapes.items()
    }
    return ExtraLayer(weights, _head_loss)


def _head_loss(
    weights: Mapping[str, Tensor],
    states: Tensor,
    batch: Batch,
    lessons: Sequence[Lesson],
) -> Tensor:
    """Cross-entropy of each bunsetsu's head among all of its sentence."""
    sizes = np.array([len(lesson.sentence.rows) for lesson in lessons])
    places = np.arange(sizes.max())
    present = places < sizes[:, None]
    truth = np.full(present.shape, -1)
    truth[present] = [head for lesson in lessons for head in lesson.notes]
    sentence, dependent = np.nonzero(truth >= 0)

    rows = torch.from_numpy((batch.offsets[:, None] + places) * present)
    scores = reader.bunsetsu_scores(weights, states)
    padded = scores.index_select(0, rows.flatten()).reshape(*present.shape, -1)
    arcs = reader.arc_scores(padded)[sentence, dependent]
    total = torch.nn.functional.cross_entropy(
        arcs.masked_fill(torch.from_numpy(~present[sentence]), -torch.inf),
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
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--start", type=Path, help="a reader to go on from")
    parser.add_argument("--bfloat16", action="store_true", help="if the CPU has it")
    args = parser.parse_args()

    lexicon = WordVectors.from_arrays(read_model(FOLDER / "ja-neural.model").arrays)
    plan = Plan(args.steps, 0, BATCH_BUNSETSU, RATE, RATE, bfloat16=args.bfloat16)
    if args.start:
        # The kit takes the earlier reader for a first pass that is done.
        start = read_model(args.start)
        (args.work / "reader").mkdir(exist_ok=True)
        start.save(args.work / "reader/first.model")
        vocabulary = JapaneseReader(start).vocabulary
        plan = plan._replace(second_steps=args.steps)
    else:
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
    arrays = train_reader(
        shape,
        Teacher(_files(args.work), vocabulary).draw,
        (),
        plan,
        work=args.work / "reader",
        vectors=lexicon.vectors / np.float32(16),
        extra=head_layer(shape.width),
        progress=Log(),
    )
    arrays["vocabulary.words"] = vocabulary.words.gaps()
    arrays["vocabulary.entries"] = vocabulary.words.values
    arrays["vocabulary.features"] = vocabulary.features
    arrays |= quantise("chunker", np.load(args.work / "chunker.npy"), axis=None)
    meta = {"shape": shape._asdict()}
    Model(backend="reader", lang="ja", version=2, arrays=arrays, meta=meta).save(
        args.output
    )


if __name__ == "__main__":
    main()
