"""Progress on standard error: bars on a terminal, and a line now and then in a log."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import (
    BarColumn,
    Progress,
    TaskID,
    TaskProgressColumn,
    TextColumn,
    TimeRemainingColumn,
)

#: (step, done, total), where a total of 0 is unknown.
Report = Callable[[str, int, int], None]

_SECONDS_BETWEEN_LINES = 30


@contextmanager
def reporting(shown: bool) -> Iterator[Report]:
    """A function to call with each step's progress."""
    console = Console(stderr=True)
    if not shown:
        yield lambda step, done, total: None
    elif console.is_interactive:
        step = TextColumn("{task.description}", markup=False)
        remaining = TimeRemainingColumn(elapsed_when_finished=True)
        columns = step, BarColumn(), TaskProgressColumn(), remaining
        with Progress(
            *columns, console=console, refresh_per_second=2, redirect_stdout=False
        ) as bars:
            yield _on_bars(bars)
    else:
        yield _in_lines(console)


def _on_bars(bars: Progress) -> Report:
    tasks: dict[str, TaskID] = {}

    def report(step: str, done: int, total: int) -> None:
        if step not in tasks:
            tasks[step] = bars.add_task(step, total=None)
        bars.update(tasks[step], completed=done, total=total or None)

    return report


def _in_lines(console: Console) -> Report:
    last = time.monotonic()

    def report(step: str, done: int, total: int) -> None:
        nonlocal last
        if time.monotonic() - last >= _SECONDS_BETWEEN_LINES:
            last = time.monotonic()
            console.out(
                f"{step}: {done / total:.0%}" if total else f"{step}: {done:,}",
                highlight=False,
            )

    return report
