"""The tables and the plot of docs/japanese.md.

usage: python -m benchmarks.ja_tables {agreement,groups,curve,parsed,adapt}... CORPORA/ja BENCH/ja [--plot FILE]

Held-back rows are the last tenth of each treebank, with context where it has any. BENCH
holds wikipedia.jsonl, news.jsonl and blogs.jsonl. No model here learns from either.
"""

import argparse
import random
from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import combinations
from pathlib import Path

import numpy as np

from realizer_order import Orderer
from realizer_order.plugin import Example, Request, Training
from realizer_order_data import FOLDER
from realizer_order_ja.maxent.features import GROUPS
from realizer_order_ja.maxent.training import learn
from realizer_order_ja.neural.training import Settings
from realizer_order_ja.pairs import encode
from realizer_order_ja.scorer import PairModel, load
from realizer_order_ja.training import train
from recipes import ja_train
from recipes.ja_corpus import GOLD, encode_gold, encode_parsed, gold, joined, read

PARSED_WEIGHT = 0.4


class Data:
    def __init__(self, corpora: Path, bench: Path, plot: Path) -> None:
        self.plot = plot
        self.parsed_folder = corpora / "parsed"
        self.training, self.held = gold(corpora)
        self.bench = {name: list(read(bench / f"{name}.jsonl")) for name in GOLD}
        self.lexicon = shipped("neural").lexicon

    def gold_only(self, share: float) -> PairModel:
        rows = {
            name: rows[: round(share * len(rows))]
            for name, rows in self.training.items()
        }
        pairs, counts = joined(ja_train.gold_sources(encode_gold(rows)))
        return PairModel(
            self.lexicon, learn(pairs.attributes(self.lexicon), pairs.places, counts)
        )


def shipped(backend: str) -> PairModel:
    return load(backend, FOLDER / f"ja-{backend}.model")


def agreement(model: PairModel, rows: Sequence[Example]) -> tuple[float, float]:
    """Pair and complete agreement in per cent, from shuffled input."""
    orderer, shuffle = Orderer("ja", model=model.to_model()), random.Random(0)
    pairs, complete = [], []
    for row in rows:
        got = orderer.order(
            shuffle.sample(row.modifiers, len(row.modifiers)),
            row.head,
            context=row.context,
        )
        complete.append(tuple(got) == row.modifiers)
        pairs += [
            got.index(a) < got.index(b) for a, b in combinations(row.modifiers, 2)
        ]
    return 100 * float(np.mean(pairs)), 100 * float(np.mean(complete))


def calibration_error(model: PairModel, rows: Sequence[Example]) -> float:
    """Over pairs, in ten equal bins of the winning order's probability."""
    answers = model.score([Request(*row[:3]) for row in rows])
    attested = np.concatenate([answer.probabilities for answer in answers])
    sureness, right = (
        np.maximum(attested, 1 - attested),
        (np.sign(attested - 0.5) + 1) / 2,
    )
    bins = np.minimum((sureness - 0.5) * 20, 9).astype(int)
    return float(np.abs(np.bincount(bins, sureness - right)).sum() / len(attested))


def pooled(*sets: Mapping[str, list[Example]]) -> list[Example]:
    return [row for named in sets for rows in named.values() for row in rows]


def show(*cells: object) -> None:
    print(
        "|",
        " | ".join(
            f"{cell:.1f}" if isinstance(cell, float) else str(cell) for cell in cells
        ),
        "|",
        flush=True,
    )


def agreement_table(data: Data) -> None:
    show("Backend", "Rows", "Pair", "Complete", "Calibration error")
    for model in map(shipped, ("neural", "maxent")):
        for name, rows in (data.bench | {"held back": pooled(data.held)}).items():
            show(
                model.backend,
                f"{name} ({len(rows)})",
                *agreement(model, rows),
                f"{calibration_error(model, rows):.3f}",
            )


def groups_table(data: Data) -> None:
    pairs, counts = joined(ja_train.gold_sources(encode_gold(data.training)))
    attributes = pairs.attributes(data.lexicon)
    show("Without", "Pair", "Complete", "Complete, held-back Wikipedia with context")
    full = None
    for without in [(), *((group,) for group in GROUPS)]:
        model = PairModel(
            data.lexicon, learn(attributes, pairs.places, counts, without=without)
        )
        figures = np.array(
            [
                *agreement(model, pooled(data.held, data.bench)),
                agreement(model, data.held["wikipedia"])[1],
            ]
        )
        if full is None:
            full = figures
            show("nothing", *figures)
        else:
            show(*without, *(f"{change:+.1f}" for change in figures - full))


def curve_plot(data: Data) -> None:
    from matplotlib.figure import Figure

    shares = [2.0**power for power in range(-7, 1)]
    sizes = [
        round(share * sum(not row.labels for row in pooled(data.training)))
        for share in shares
    ]
    figures = [
        agreement(data.gold_only(share), pooled(data.held, data.bench))
        for share in shares
    ]
    for size, figure in zip(sizes, figures, strict=True):
        show(size, *figure)
    canvas = Figure(figsize=(6, 3.5), layout="constrained")
    axes = canvas.subplots()
    axes.semilogx(sizes, figures, "o-", label=["pair agreement", "complete agreement"])
    axes.set(
        xlabel="treebank rows learnt from",
        ylabel="%",
        title="maxent, on treebanks alone",
    )
    axes.grid(alpha=0.3)
    axes.legend()
    canvas.savefig(data.plot, dpi=110)


def parsed_table(data: Data) -> None:
    show("Learnt from", *GOLD)
    treebanks = encode_gold(data.training)
    for label, parsed in (
        ("gold", []),
        ("gold and parsed/", encode_parsed(data.parsed_folder)),
    ):
        model = PairModel(
            data.lexicon,
            ja_train.log_linear(treebanks, parsed, PARSED_WEIGHT, data.lexicon),
        )
        show(label, *(agreement(model, rows)[1] for rows in data.bench.values()))
    show(
        "those and more parsed text (shipped)",
        *(agreement(shipped("maxent"), rows)[1] for rows in data.bench.values()),
    )


def adapt_table(data: Data) -> None:
    """The base models learn from the Wikipedia and news treebanks alone."""
    treebanks = encode_gold(
        {name: rows for name, rows in data.training.items() if name != "blogs"}
    )
    held = {name: rows for name, rows in data.held.items() if name != "blogs"}
    general = pooled(held, {name: data.bench[name] for name in held})
    blogs = data.held["blogs"] + data.bench["blogs"]
    weights = ja_train.log_linear(treebanks, [], 0, data.lexicon)
    show("Backend", "Blogs before", "Blogs after", "General before", "General after")
    for network in (
        ja_train.network(treebanks, [], data.lexicon, Settings(epochs=5)),
        None,
    ):
        base = ja_train.calibrated(data.lexicon, weights, network, encode(pooled(held)))
        training = Training(
            lang="ja", examples=Counter(data.training["blogs"]), base=base.to_model()
        )
        adapted = load(base.backend, train(base.backend, training))
        show(
            base.backend,
            *(
                agreement(model, rows)[1]
                for rows in (blogs, general)
                for model in (base, adapted)
            ),
        )


TABLES = {
    "agreement": agreement_table,
    "groups": groups_table,
    "curve": curve_plot,
    "parsed": parsed_table,
    "adapt": adapt_table,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("tables", nargs="+", choices=TABLES)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("bench", type=Path)
    parser.add_argument(
        "--plot", type=Path, default=Path("docs/japanese-learning-curve.png")
    )
    args = parser.parse_args()
    loaded = Data(args.corpora, args.bench, args.plot)
    for table in args.tables:
        TABLES[table](loaded)
