"""The plot of mended against harmed."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

from realizer_order.corpus.sources import StrPath
from realizer_order.errors import InputError, require
from realizer_order.io.files import check_output, replacing, writing

_SUFFIXES = (".png", ".svg", ".pdf")


def check_plot(name: StrPath) -> Path:
    """Refuse a plot that could not be drawn, before any text is scored."""
    path = check_output(name)
    if path.suffix.lower() not in _SUFFIXES:
        raise InputError(
            f"cannot write {path}: a plot's name ends in one of {', '.join(_SUFFIXES)}"
        )
    require("matplotlib", extra="plot")
    return path


def plot_tradeoff(
    points: Sequence[tuple[float, float, float]], title: str, name: StrPath
) -> None:
    """`points` are (min_confidence, mended, harmed)."""
    path = check_plot(name)
    # A bare Figure needs no display, and leaves the state of the caller's pyplot alone.
    from matplotlib.figure import Figure

    figure = Figure(layout="constrained")
    axes = figure.subplots()
    axes.plot(
        [100 * harmed for _, _, harmed in points],
        [100 * mended for _, mended, _ in points],
        marker="o",
    )
    for (mended, harmed), alike in groupby(points, key=lambda point: point[1:]):
        first, *rest = (f"{point[0]:g}" for point in alike)
        label = " to ".join([first, *rest[-1:]])
        axes.annotate(
            label,
            (100 * harmed, 100 * mended),
            (7, -9),
            textcoords="offset points",
            fontsize="small",
        )
    axes.set_title(
        f"Mended against harmed, by min_confidence\n{title}", parse_math=False
    )
    axes.set(
        xlabel="harmed: attested phrases that change, %",
        ylabel="mended: scrambled phrases restored, %",
    )
    axes.margins(0.08)
    axes.grid(alpha=0.3)
    with writing(path), replacing(path) as file:
        figure.savefig(file, format=path.suffix[1:].lower(), dpi=150)
