"""Accuracy, time a phrase, start-up time and memory of the input order, SimpleNLG,
GPT-2 and each shipped backend.

Every pass runs in a fresh process, on distinct phrases. SimpleNLG's time, and
pyrealb's, is that of building and realizing a noun phrase. Peak memory is read from
/proc, so this runs on Linux.
"""

import argparse
import json
import multiprocessing
import random
import subprocess
import sys
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from time import perf_counter
from typing import Any, NamedTuple

from hosts import Pyrealb, Row, SimpleNLG, phrase_text, print_table, read_rows

from realizer_order import Orderer
from realizer_order.ordering.registry import Registry

HOSTS = {host.name: host for host in (SimpleNLG, Pyrealb)}
FIRST_PHRASE = {
    "en": (["wooden", "old"], "table"),
    "ja": (["テニスを", "太郎は"], "した"),
}
STARTS = 5
REPORT = """
import json, re, sys
peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) * 1024
print(json.dumps([peak, [name for name in ("spacy", "torch", "scipy") if name in sys.modules]]))
"""


class System(NamedTuple):
    """With no backend, a host by its name, or else the input order."""

    name: str
    lang: str
    backend: str | None = None


class Start(NamedTuple):
    seconds: float
    peak_bytes: int
    imported: list[str]


@dataclass(frozen=True)
class Result:
    """`right` and `seconds` are by row, in the order of `rows`."""

    rows: list[Row]
    right: list[bool]
    seconds: list[float]
    batched: float | None
    start: Start

    def agreement(self, rows: list[Row]) -> float:
        right = {
            identity(row): is_right
            for row, is_right in zip(self.rows, self.right, strict=True)
        }
        return 100 * fmean(right[identity(row)] for row in rows)

    def mean_seconds(self, size: int | None = None) -> float | None:
        chosen = [
            s
            for row, s in zip(self.rows, self.seconds, strict=True)
            if size in (None, len(row.given))
        ]
        return fmean(chosen) if chosen else None


def identity(row: Row) -> tuple[str, ...]:
    return (*row.attested, row.head)


def one_by_one(system: System, rows: list[Row]) -> tuple[list[bool], list[float]]:
    answer = answering(system)
    modifiers, head = FIRST_PHRASE[system.lang]
    answer(Row(modifiers, modifiers, head))
    right, seconds = [], []
    for row in rows:
        start = perf_counter()
        got = answer(row)
        seconds.append(perf_counter() - start)
        right.append(got in (row.attested, phrase_text(row.attested, row.head)))
    return right, seconds


def answering(system: System) -> Callable[[Row], list[str] | str]:
    if system.backend:
        orderer = Orderer(system.lang, system.backend)
        return lambda row: orderer.order(row.given, row.head)
    if system.name in HOSTS:
        host = HOSTS[system.name]()
        return lambda row: host.realize(host.build(row))
    return lambda row: list(row.given)


def batched(system: System, rows: list[Row]) -> float:
    orderer = Orderer(system.lang, system.backend)
    orderer.order(*FIRST_PHRASE[system.lang])
    groups = [(row.given, row.head) for row in rows]
    start = perf_counter()
    orderer.order_many(groups)
    return (perf_counter() - start) / len(rows)


def first_answer(system: System) -> str:
    """A program that gives one answer."""
    modifiers, head = FIRST_PHRASE[system.lang]
    if system.backend:
        options = f"lang={system.lang!r}, backend={system.backend!r}"
        return f"import realizer_order; realizer_order.order({modifiers!a}, {head!a}, {options})"
    if system.name in HOSTS:
        host = f"h = hosts.{HOSTS[system.name].__name__}()"
        return f"import hosts; {host}; h.realize(h.build(hosts.Row([], {modifiers!a}, {head!a})))"
    return f"list({modifiers!a})"


def start_up(program: str, repeats: int) -> Start:
    """The fastest of several runs."""
    runs = []
    for _ in range(repeats):
        start = perf_counter()
        output = subprocess.check_output(
            [sys.executable, "-c", program + REPORT], cwd=Path(__file__).parent
        )
        runs.append(Start(perf_counter() - start, *json.loads(output.splitlines()[-1])))
    return min(runs)


def in_fresh_process(function: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(function, *arguments).result()


def measure(system: System, sets: dict[str, list[Row]]) -> Result:
    print(f"measuring {system.name} ({system.lang})", file=sys.stderr)
    rows = list({identity(row): row for rows in sets.values() for row in rows}.values())
    right, seconds = in_fresh_process(one_by_one, system, rows)
    many = in_fresh_process(batched, system, rows) if system.backend else None
    return Result(
        rows,
        right,
        seconds,
        many,
        start_up(first_answer(system), 1 if system.backend == "lm" else STARTS),
    )


def print_accuracy(
    title: str, results: dict[System, Result], sets: dict[str, list[Row]]
) -> None:
    table = [
        [system.name, *(f"{result.agreement(rows):.1f}" for rows in sets.values())]
        for system, result in results.items()
    ]
    print_table(
        title,
        ["", *(f"`{name}` ({len(rows):,})" for name, rows in sets.items())],
        table,
    )


def print_costs(results: dict[System, Result], yardstick: Result, numpy: Start) -> None:
    def micro(seconds: float | None) -> str:
        return "" if seconds is None else f"{1e6 * seconds:,.1f}"

    def ratio(seconds: float | None, unit: float | None) -> str:
        return "" if seconds is None or unit is None else f"{seconds / unit:,.2f}"

    times, starts = [], []
    for system, result in results.items():
        name, start = f"{system.name} ({system.lang})", result.start
        each, three = result.mean_seconds(), result.mean_seconds(3)
        ratios = (
            ratio(each, yardstick.mean_seconds()),
            ratio(three, yardstick.mean_seconds(3)),
        )
        times.append(
            [
                name,
                micro(each),
                ratios[0],
                micro(three),
                ratios[1],
                micro(result.batched),
            ]
        )
        starts.append([name, *start_cells(start, numpy)])
    print_table(
        "Time a phrase, µs",
        ["", "`order`", "× pyrealb", "Groups of three", "× pyrealb", "`order_many`"],
        times,
    )
    header = [
        "",
        "Seconds",
        "× `import numpy`",
        "Peak memory, MB",
        "Of spaCy, torch and SciPy, imports",
    ]
    print_table(
        "From start to first answer",
        header,
        [["`import numpy`", *start_cells(numpy, numpy)], *starts],
    )


def start_cells(start: Start, numpy: Start) -> list[str]:
    figures = (
        f"{start.seconds:.2f}",
        f"{start.seconds / numpy.seconds:.1f}",
        f"{start.peak_bytes / 1e6:,.0f}",
    )
    return [*figures, ", ".join(start.imported) or "none"]


def draw(path: Path, results: dict[System, Result], sets: dict[str, list[Row]]) -> None:
    from matplotlib import rc_context
    from matplotlib.figure import Figure

    figure = Figure(figsize=(6.4, 3.8), layout="constrained")
    axes = figure.subplots()
    for system, result in results.items():
        point = (
            1e6 * fmean(result.seconds),
            fmean(result.agreement(rows) for rows in sets.values()),
        )
        axes.scatter(
            *point,
            s=60,
            color="#1f6fb2" if system.backend not in (None, "lm") else "#777777",
            zorder=2,
        )
        axes.annotate(
            system.name, point, xytext=(0, 8), textcoords="offset points", ha="center"
        )
    axes.set(xscale="log", xlabel="Time a phrase, µs", ylabel="Complete agreement, %")
    axes.set_title(
        f"English: mean of {len(sets)} sets, {sum(map(len, sets.values())):,} phrases",
        fontsize="medium",
    )
    axes.margins(0.12)
    axes.grid(color="#e6e6e6")
    axes.spines[["top", "right"]].set_visible(False)
    with rc_context({"svg.fonttype": "none"}):
        figure.savefig(path, dpi=150)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "bench", type=Path, help="the folder that holds en/*.jsonl and ja/*.jsonl"
    )
    parser.add_argument("--rows", type=int, help="use only the first rows of each set")
    parser.add_argument(
        "--sample",
        type=int,
        default=50,
        help="rows of each English set for GPT-2; 0 leaves it out",
    )
    parser.add_argument(
        "--chart",
        type=Path,
        default=Path(__file__).parents[1] / "docs/accuracy-time.svg",
    )
    args = parser.parse_args()
    results: dict[System, Result] = {}
    for lang in FIRST_PHRASE:
        paths = [
            path
            for path in sorted(args.bench.glob(f"{lang}/*.jsonl"))
            if ".text" not in path.suffixes
        ]
        if not paths:
            parser.error(f"{args.bench / lang} holds no .jsonl file of order rows")
        sets = {f"{lang}/{path.stem}": read_rows(path, args.rows) for path in paths}
        systems = [
            System("Input order", lang),
            *([System(SimpleNLG.name, lang)] if lang == "en" else []),
        ]
        catalogue = Registry()
        backends = catalogue.backends(catalogue.language(lang)).values()
        systems += [
            System(backend.name, lang, backend.name)
            for backend in backends
            if lang in backend.langs
        ]
        measured = {system: measure(system, sets) for system in systems}
        print_accuracy("Complete agreement, %", measured, sets)
        if lang == "en":
            yardstick = results[System(Pyrealb.name, lang)] = measure(
                System(Pyrealb.name, lang), sets
            )
            if args.sample:
                sets = {
                    name: random.Random(0).sample(rows, min(args.sample, len(rows)))
                    for name, rows in sets.items()
                }
                gpt2 = System("GPT-2", lang, "lm")
                measured[gpt2] = measure(gpt2, sets)
                print_accuracy(
                    "Complete agreement on GPT-2's sample, %", measured, sets
                )
            draw(args.chart, measured, sets)
        results |= measured
    print_costs(results, yardstick, start_up("import numpy", STARTS))


if __name__ == "__main__":
    main()
