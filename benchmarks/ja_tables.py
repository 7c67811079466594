"""The tables and the plot of Japanese orders in docs/performance.md.

usage: python -m benchmarks.ja_tables TABLE... CORPORA/ja BENCH/ja [--plot FILE]

Held-back rows are the last tenth of each treebank, with context where it has any. BENCH
holds wikipedia.jsonl, news.jsonl and blogs.jsonl. No model here learns from either.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.tables import Cell, print_table
from realizer_order.kit import Calibration, sigmoid
from realizer_order.ordering.search import best
from realizer_order.plugin import Example, PairScores, Training
from realizer_order_data import FOLDER
from realizer_order_ja.bunsetsu import is_coordination
from realizer_order_ja.maxent.model import (
    BESIDE_NETWORK,
    GROUPS,
    PAPER,
    parts,
    templates,
)
from realizer_order_ja.neural.training import NetworkSettings, learn_network
from realizer_order_ja.pairs import PairTable, encode
from realizer_order_ja.scorer import PairModel, load
from realizer_order_ja.training import train
from recipes.ja_corpus import GOLD, TREEBANKS, gold, read
from recipes.ja_sources import encode_source
from recipes.ja_train import calibrated, log_linear, weighted

CURVE_SHARES = [2.0**power for power in range(-7, 1)]
# A group that is switched off leaves the combinations too.
_OWNED = {
    "head word": (
        "word",
        "first_character",
        "last_character",
        "part_of_speech",
        "fine_tag",
        "conjugation",
        "inflection",
    ),
    "semantic class": ("broad_class", "narrow_class", "category"),
    "type": ("type", "tail", "ending", "last_tag", "role"),
    "particles": ("particle", "second_particle"),
}


class Data:
    """The rows that the tables share."""

    def __init__(self, corpora: Path, bench: Path, plot: Path) -> None:
        self.plot = plot
        self.training, self.held = gold(corpora)
        self.bench = {name: list(read(bench / f"{name}.jsonl")) for name in GOLD}
        self.lexicon = shipped("neural").lexicon


def shipped(backend: str) -> PairModel:
    """The model that the package comes with."""
    return load(backend, FOLDER / f"ja-{backend}.model")


def pooled(*sets: Mapping[str, list[Example]]) -> list[Example]:
    """All the rows of the named sets."""
    return [row for named in sets for rows in named.values() for row in rows]


def agreement(model: PairModel, pairs: PairTable) -> list[float]:
    """Pair and complete agreement of the best orders, in per cent.

    A tie goes against the attested order.
    """
    odds = model.log_odds(pairs) - 1e-4
    starts = np.flatnonzero(np.diff(pairs.groups, prepend=-1))
    sizes = pairs.places[starts, 2] - pairs.places[starts, 0]
    right, complete = [], []
    for size, own in zip(sizes.tolist(), np.split(odds, starts[1:]), strict=True):
        order = best(PairScores([sigmoid(value) for value in own.tolist()]), size) or ()
        attested = [a < b for at, a in enumerate(order) for b in order[at + 1 :]]
        right += attested
        complete.append(all(attested))
    return [100 * float(np.mean(right)), 100 * float(np.mean(complete))]


def calibration_error(model: PairModel, pairs: PairTable) -> str:
    """Over pairs, in ten equal bins of the winning order's probability."""
    calibration = Calibration()
    for odds in model.log_odds(pairs).tolist():
        calibration.add(sigmoid(abs(odds)), odds > 0)
    return f"{calibration.error:.3f}"


def agreement_rows(data: Data) -> Iterator[list[Cell]]:
    """The shipped models, on each set."""
    sets = data.bench | {"held back": pooled(data.held)}
    encoded = {f"{name} ({len(rows):,})": encode(rows) for name, rows in sets.items()}
    for model in map(shipped, ("neural", "maxent")):
        for name, pairs in encoded.items():
            error = calibration_error(model, pairs)
            yield [model.backend, name, *agreement(model, pairs), error]


def without(groups: Mapping[str, Sequence[str]], off: str | None) -> list[str]:
    """The templates that are left when one group is switched off."""
    banned = set(_OWNED.get(off or "", ()))
    left = templates({name: groups[name] for name in groups if name != off})
    return [each for each in left if banned.isdisjoint(name for _, name in parts(each))]


def group_rows(
    data: Data, groups: Mapping[str, Sequence[str]] = GROUPS
) -> Iterator[list[Cell]]:
    """`maxent` on the treebanks alone, and the change without each feature group."""
    pairs, counts = weighted([encode_source(pooled(data.training))])
    every = encode(pooled(data.held, data.bench))
    with_context = encode(data.held["wikipedia"])

    def figures(off: str | None) -> list[float]:
        weights = log_linear(without(groups, off), pairs, counts, data.lexicon)
        model = PairModel(data.lexicon, weights)
        return [*agreement(model, every), agreement(model, with_context)[1]]

    full = figures(None)
    yield ["nothing", *full]
    for group in groups:
        changes = np.subtract(figures(group), full)
        yield [group, *(f"{change:+.1f}" for change in changes)]


def curve_rows(data: Data) -> list[list[Cell]]:
    """`maxent` on growing shares of the treebanks. It also draws the plot."""
    from matplotlib.figure import Figure

    every = encode(pooled(data.held, data.bench))
    sizes, figures = [], []
    for share in CURVE_SHARES:
        shares = (rows[: round(share * len(rows))] for rows in data.training.values())
        rows = [row for part in shares for row in part]
        pairs, counts = weighted([encode_source(rows)])
        weights = log_linear(templates(), pairs, counts, data.lexicon)
        sizes.append(sum(not is_coordination(row) for row in rows))
        figures.append(agreement(PairModel(data.lexicon, weights), every))
    canvas = Figure(figsize=(6, 3.5), layout="constrained")
    axes = canvas.subplots()
    axes.semilogx(sizes, figures, "o-", label=["pair agreement", "complete agreement"])
    axes.set_title("maxent, on treebanks alone")
    axes.set(xlabel="treebank rows learnt from", ylabel="%")
    axes.grid(alpha=0.3)
    axes.legend()
    canvas.savefig(data.plot, dpi=110)
    return [[size, *figure] for size, figure in zip(sizes, figures, strict=True)]


def adapt_rows(data: Data) -> Iterator[list[Cell]]:
    """The base models learn from the Wikipedia and news treebanks alone."""
    sources = [encode_source(data.training[name]) for name in TREEBANKS]
    pairs, counts = weighted(sources)
    held = {name: data.held[name] for name in TREEBANKS}
    general = encode(pooled(held, {name: data.bench[name] for name in TREEBANKS}))
    blogs = encode(data.held["blogs"] + data.bench["blogs"])
    learnt = learn_network(pairs, counts, data.lexicon, NetworkSettings(epochs=5))
    for names, network in ((BESIDE_NETWORK, learnt), (templates(), None)):
        weights = log_linear(names, pairs, counts, data.lexicon)
        base = calibrated(data.lexicon, weights, network, encode(pooled(held)))
        examples = Counter(data.training["blogs"])
        training = Training(lang="ja", examples=examples, base=base.to_model())
        adapted = load(base.backend, train(base.backend, training))
        figures = [
            agreement(model, rows)[1]
            for rows in (blogs, general)
            for model in (base, adapted)
        ]
        yield [base.backend, *figures]


#: Each table's rows, its header, and how many of its columns are labels.
TABLES: dict[str, tuple[Callable[[Data], Iterable[list[Cell]]], list[str], int]] = {
    "agreement": (
        agreement_rows,
        ["Backend", "Rows", "Pair", "Complete", "Calibration error"],
        2,
    ),
    "groups": (
        group_rows,
        ["Without", "Pair", "Complete", "Complete, held-back Wikipedia with context"],
        1,
    ),
    "paper": (
        partial(group_rows, groups=PAPER),
        ["Without", "Pair", "Complete", "Complete, held-back Wikipedia with context"],
        1,
    ),
    "curve": (curve_rows, ["Rows", "Pair", "Complete"], 0),
    "adapt": (
        adapt_rows,
        ["Backend", "Blogs before", "Blogs after", "General before", "General after"],
        1,
    ),
}


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("tables", nargs="+", choices=TABLES)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("bench", type=Path)
    parser.add_argument("--plot", type=Path, default="learning-curve.png")
    args = parser.parse_args()
    data = Data(args.corpora, args.bench, args.plot)
    for name in args.tables:
        rows, header, labels = TABLES[name]
        print_table(name, header, list(rows(data)), labels=labels)


if __name__ == "__main__":
    main()
