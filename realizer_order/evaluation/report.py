"""What `evaluate` returns. Every share runs from 0 to 1."""

from collections.abc import Sequence
from dataclasses import dataclass

from realizer_order.corpus.sources import StrPath
from realizer_order.evaluation.estimates import Estimate
from realizer_order.evaluation.plot import plot_tradeoff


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

    `calibration_error` is None if no pair was decided.
    """

    lang: str
    backend: str
    phrases: int
    pairs: int
    pair_agreement: Estimate
    complete_agreement: Estimate
    coverage: float
    calibration_error: float | None
    stages: list[Stage]
    disagreements: list[Disagreement]
    tradeoff: list[Tradeoff]

    def plot(self, path: StrPath) -> None:
        """Draw mended against harmed, as PNG, SVG or PDF by the suffix."""
        points = [(row.min_confidence, row.mended, row.harmed) for row in self.tradeoff]
        plot_tradeoff(
            points, f"{self.backend} ({self.lang}), {self.phrases:,} phrases", path
        )

    def __str__(self) -> str:
        calibration = (
            "none"
            if self.calibration_error is None
            else f"{self.calibration_error:.3f}"
        )
        summary = (
            f"{self.backend} ({self.lang}): {self.phrases:,} distinct phrases, "
            f"{self.pairs:,} pairs; 95% intervals\n"
            f"pair agreement      {self.pair_agreement}\n"
            f"complete agreement  {self.complete_agreement}\n"
            f"coverage            {self.coverage:.1%}\n"
            f"calibration error   {calibration}"
        )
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


def _table(header: Sequence[str], rows: Sequence[Sequence[str]]) -> str:
    """The last column is not padded, since it may hold wide characters."""
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]
    lines = (
        "  ".join([*map(str.rjust, row[:-1], widths), row[-1]])
        for row in (header, *rows)
    )
    return "\n".join(lines) if rows else ""
