"""English accuracy and time of the input order, SimpleNLG, GPT-2 and our backends.

usage: python -m benchmarks.compare BENCH [--lm] [--lm-answers FILE] [--chart FILE]

Every system gets the same sample of each set, in a process of its own, and no answer
is cached. SimpleNLG's time is that of building and realizing the noun phrase. It gets
a title's values without their kinds, which it has no use for.
"""

import argparse
import hashlib
import json
import random
from collections.abc import Callable
from pathlib import Path
from statistics import fmean
from time import process_time
from typing import NamedTuple

from benchmarks.hosts import SimpleNLG, phrase_text
from benchmarks.processes import call
from benchmarks.sets import Row, read_rows, values_of
from benchmarks.starts import FIRST_PHRASE
from benchmarks.tables import print_table
from realizer_order import Orderer

#: Real text only: en/attributes is made up.
SETS = {
    "Web": "en/web",
    "Medical": "en/medical",
    "Descriptions": "en/descriptions",
    "Product titles": "en/titles.records",
}
GPT2 = "openai-community/gpt2"
INPUT_ORDER = "Input order"
OURS = ["evidence", "ranker"]


class Result(NamedTuple):
    """Complete agreement on each set in percent, and the mean CPU time of a phrase."""

    agreements: list[float]
    microseconds: float


def samples(bench: Path, size: int) -> list[list[Row]]:
    """At most `size` rows of each set."""
    sets = [read_rows(bench, name) for name in SETS.values()]
    return [random.Random(0).sample(rows, min(size, len(rows))) for rows in sets]


def judge_of(system: str, model: str | None) -> Callable[[Row], bool]:
    """Runs the system on a row, and tells whether it gave the attested order."""
    if system == INPUT_ORDER:
        return lambda row: row.given == row.attested
    if system == SimpleNLG.name:
        host = SimpleNLG()

        def host_is_right(row: Row) -> bool:
            return host.realize(host.build(row)) == phrase_text(row.attested, row.head)

        return host_is_right
    orderer = Orderer("en", system, model, cache_size=0)
    return lambda row: (
        values_of(orderer.order(row.modifiers(), row.head)) == row.attested
    )


def measure(bench: str, size: int, system: str, model: str | None = None) -> Result:
    """The first phrase and the first record, which load things, are not timed."""
    sets, is_right = samples(Path(bench), size), judge_of(system, model)
    modifiers, head = FIRST_PHRASE["en"]
    is_right(Row(modifiers, modifiers, head))
    is_right(Row(modifiers, modifiers, head, ("material", "age")))
    start = process_time()
    agreements = [100 * fmean(map(is_right, rows)) for rows in sets]
    return Result(agreements, 1e6 * (process_time() - start) / sum(map(len, sets)))


def measure_lm(bench: Path, size: int, model: str, saved: Path | None) -> Result:
    """The saved result is used if it is for the same model and the same rows."""
    asked = json.dumps([model, samples(bench, size)])
    key = hashlib.sha256(asked.encode()).hexdigest()
    results = json.loads(saved.read_bytes()) if saved and saved.exists() else {}
    if key not in results:
        results[key] = call(measure, bench, size, "lm", model)
        if saved:
            saved.write_text(json.dumps(results), encoding="utf-8")
    return Result(*results[key])


def draw(path: Path, results: dict[str, Result], phrases: int) -> None:
    """Mean agreement against time, with our backends in colour."""
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    for name, result in results.items():
        point = (result.microseconds, fmean(result.agreements))
        colour = "#1f6fb2" if name in OURS else "#777777"
        axes.scatter(*point, s=60, color=colour, zorder=2)
        axes.annotate(name, point, (0, 8), textcoords="offset points", ha="center")
    axes.set(xscale="log", xlabel="Time a phrase, µs", ylabel="Complete agreement, %")
    title = f"English: mean of {len(SETS)} sets, {phrases:,} phrases"
    axes.set_title(title, fontsize="medium")
    axes.margins(0.12)
    axes.grid(color="#e6e6e6")
    axes.spines[["top", "right"]].set_visible(False)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path, dpi=150)


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("bench", type=Path)
    parser.add_argument("--sample", type=int, default=400, help="rows of each set")
    parser.add_argument(
        "--lm", nargs="?", const=GPT2, help="add a language model: GPT-2, or this one"
    )
    parser.add_argument(
        "--lm-answers", type=Path, help="keep its result here, for the next run"
    )
    parser.add_argument("--chart", type=Path, help="draw accuracy against time")
    args = parser.parse_args()

    def measured(*systems: str) -> dict[str, Result]:
        return {s: Result(*call(measure, args.bench, args.sample, s)) for s in systems}

    results = measured(INPUT_ORDER, SimpleNLG.name)
    if args.lm:
        name = "GPT-2" if args.lm == GPT2 else Path(args.lm).name
        results[name] = measure_lm(args.bench, args.sample, args.lm, args.lm_answers)
    results |= measured(*OURS)

    sizes = [len(rows) for rows in samples(args.bench, args.sample)]
    columns = [f"{name} ({size})" for name, size in zip(SETS, sizes, strict=True)]
    table = [
        [f"`{name}`" if name in OURS else name, *agreements, round(microseconds)]
        for name, (agreements, microseconds) in results.items()
    ]
    print_table("Complete agreement, %", ["", *columns, "µs a phrase"], table)
    if args.chart:
        draw(args.chart, results, sum(sizes))


if __name__ == "__main__":
    main()
