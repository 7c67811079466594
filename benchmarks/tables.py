"""Prints the Markdown tables that the docs quote."""

from collections.abc import Iterable, Sequence

Cell = str | int | float | None


def print_table(
    title: str,
    header: Sequence[str],
    rows: Iterable[Sequence[Cell]],
    *,
    decimals: int = 1,
    labels: int = 1,
) -> None:
    """Print each row as it comes, so that a slow table shows its progress.

    A float is rounded to `decimals` places, and None is an empty cell. The first
    `labels` columns are aligned left, and the others right.
    """
    print(f"\n{title}\n" if title else "")
    _print_row(header)
    _print_row(["---"] * labels + ["--:"] * (len(header) - labels))
    for row in rows:
        if len(row) != len(header):
            raise ValueError(f"{len(header)} columns, but {len(row)} cells: {row!r}")
        _print_row([_spell(cell, decimals) for cell in row])


def _spell(cell: Cell, decimals: int) -> str:
    if cell is None:
        return ""
    if isinstance(cell, str):
        return cell
    places = 0 if hasattr(cell, "__index__") else decimals
    return f"{cell:,.{places}f}"


def _print_row(cells: Sequence[str]) -> None:
    escaped = (" ".join(cell.splitlines()).replace("|", r"\|") for cell in cells)
    print(f"| {' | '.join(escaped)} |", flush=True)
