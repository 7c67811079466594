"""The command `fix`."""

from typing import Annotated

from typer import Option

from realizer_order.cli.check import ReviewOptions
from realizer_order.cli.options import sharing
from realizer_order.cli.output import print_bytes
from realizer_order.io.files import STDIN


@sharing(ReviewOptions)
def fix(
    run: ReviewOptions,
    diff: Annotated[
        bool, Option("--diff", help="Print a unified diff instead of the text.")
    ] = False,
    in_place: Annotated[
        bool, Option("--in-place", help="Replace each file, atomically.")
    ] = False,
    html: Annotated[
        str | None, Option(help="Also write a report to this file.")
    ] = None,
) -> None:
    """Mend the order of modifiers in text."""
    is_piped = run.inputs == [STDIN]
    if is_piped and not (diff or in_place) and html is None:
        for part in run.reviewer.stream():
            print_bytes(part)
    else:
        for review in run.reviewer.fix(*run.inputs, in_place=in_place, html=html):
            if diff or not in_place:
                print_bytes(review.diff() if diff else review.mended)
    run.finish("edit", " made" if in_place else " shown", counts=not is_piped)
