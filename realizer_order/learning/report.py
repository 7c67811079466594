"""What `evaluate` returns. Every share runs from 0 to 1."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from statistics import NormalDist

from realizer_order.errors import InputError, require
from realizer_order.io.files import StrPath, check_output, output_file

_PLOT_SUFFIXES = (".png", ".svg", ".pdf")
_Z = NormalDist().inv_cdf(0.975)


@dataclass(frozen=True)
class Share:
    """A share from 0 to 1, with its 95% confidence interval."""

    value: float
    low: float
    high: float

    def __str__(self) -> str:
        return f"{self.value:.1%} ({self.low:.1%} to {self.high:.1%})"


def estimate(phrases: Mapping[tuple[int, int], int]) -> Share:
    """Wilson's interval.

    `phrases[right, tried]` is how many phrases had so many right of so many tried.

    The pairs of one phrase tend to fail together, so the sample counts only as large as
    its variance shows it to be.
    """
    trials = sum(tried * count for (_, tried), count in phrases.items())
    if not trials:
        return Share(0.0, 0.0, 1.0)
    share = sum(right * count for (right, _), count in phrases.items()) / trials
    squared_errors = (
        (right - share * tried) ** 2 * count
        for (right, tried), count in phrases.items()
    )
    variance = sum(squared_errors) / trials**2
    # As many independent trials as would have this variance.
    size: float = sum(phrases.values())
    if variance:
        size = min(trials, share * (1 - share) / variance)
    centre = (size * share + _Z**2 / 2) / (size + _Z**2)
    margin = _Z * math.sqrt(size * share * (1 - share) + _Z**2 / 4) / (size + _Z**2)
    # Rounding must not put a bound outside 0 to 1, or on the wrong side of the share.
    low = max(0.0, min(share, centre - margin))
    high = min(1.0, max(share, centre + margin))
    return Share(share, low, high)


@dataclass(frozen=True)
class Stage:
    """`coverage` is the share of all pairs that this source decided, and `accuracy` of
    those the share as attested."""

    source: str
    pairs: int
    coverage: float
    accuracy: float


@dataclass(frozen=True)
class Disagreement:
    """The text has `first` before `second` `count` times, and `source` prefers the
    reverse."""

    first: str
    second: str
    count: int
    source: str


@dataclass(frozen=True)
class Tradeoff:
    """At this `min_confidence`, the share of scrambled phrases that are restored, and
    of attested ones that change."""

    min_confidence: float
    mended: float
    harmed: float


@dataclass(frozen=True, kw_only=True)
class Evaluation:
    """`phrases` is the number of distinct phrases scored.

    `calibration_error` is None if no pair was decided, `side_agreement` if no phrase
    shows its sides, and `exact_titles` if there are no `titles`.
    """

    lang: str
    backend: str
    phrases: int
    pairs: int
    pair_agreement: Share
    complete_agreement: Share
    side_agreement: Share | None
    titles: int
    exact_titles: Share | None
    coverage: float
    calibration_error: float | None
    stages: list[Stage]
    disagreements: list[Disagreement]
    tradeoff: list[Tradeoff]

    def plot(self, path: StrPath) -> None:
        """Draw mended against harmed, as PNG, SVG or PDF by the suffix."""
        check_plot(path)
        # A bare Figure needs no display, and leaves the caller's pyplot alone.
        from matplotlib.figure import Figure

        def point(row: Tradeoff) -> tuple[float, float]:
            return 100 * row.harmed, 100 * row.mended

        figure = Figure(layout="constrained")
        axes = figure.subplots()
        axes.plot(*zip(*map(point, self.tradeoff), strict=True), marker="o")
        for place, alike in groupby(self.tradeoff, key=point):
            first, *rest = (f"{row.min_confidence:g}" for row in alike)
            label = " to ".join([first, *rest[-1:]])
            axes.annotate(
                label, place, (7, -9), textcoords="offset points", size="small"
            )
        scored = f"{self.backend} ({self.lang}), {self.phrases:,} phrases"
        title = f"Mended against harmed, by min_confidence\n{scored}"
        axes.set_title(title, parse_math=False)
        axes.set_xlabel("harmed: attested phrases that change, %")
        axes.set_ylabel("mended: scrambled phrases restored, %")
        axes.margins(0.08)
        axes.grid(alpha=0.3)
        with output_file(path) as file:
            figure.savefig(file, format=Path(path).suffix[1:].lower(), dpi=150)

    def __str__(self) -> str:
        error = self.calibration_error
        figures = {
            "pair agreement": self.pairs and self.pair_agreement,
            "side agreement": self.side_agreement,
            "complete agreement": self.complete_agreement,
            "exactly as written": self.exact_titles
            and f"{self.exact_titles} of {self.titles:,} titles",
            "coverage": f"{self.coverage:.1%}",
            "calibration error": "none" if error is None else f"{error:.3f}",
        }
        summary = (
            f"{self.backend} ({self.lang}): {self.phrases:,} distinct phrases, "
            f"{self.pairs:,} pairs; 95% intervals"
        ) + "".join(f"\n{name:20}{value}" for name, value in figures.items() if value)
        tables = (
            _table(
                ("pairs", "coverage", "accuracy", "stage"),
                [
                    (f"{s.pairs:,}", f"{s.coverage:.1%}", f"{s.accuracy:.1%}", s.source)
                    for s in self.stages
                ],
            ),
            _table(
                ("min_confidence", "mended", "harmed"),
                [
                    (f"{t.min_confidence:g}", f"{t.mended:.1%}", f"{t.harmed:.2%}")
                    for t in self.tradeoff
                ],
            ),
            _table(
                ("times", "decided by", "in the text, against the model"),
                [
                    (f"{d.count:,}", d.source, f"{d.first!r} < {d.second!r}")
                    for d in self.disagreements
                ],
            ),
        )
        return "\n\n".join(filter(None, [summary, *tables]))


def check_plot(path: StrPath, inputs: Iterable[object] = ()) -> None:
    """Refuse a plot that could not be drawn, before any text is scored."""
    if check_output(path, inputs).suffix.lower() not in _PLOT_SUFFIXES:
        endings = ", ".join(_PLOT_SUFFIXES)
        raise InputError(f"cannot write {path}: a plot's name ends in one of {endings}")
    require("matplotlib", extra="plot")


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """The last column is not padded, since it may hold wide characters."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = (
        "  ".join([*map(str.rjust, row[:-1], widths), row[-1]])
        for row in (header, *rows)
    )
    return "\n".join(lines) if rows else ""
