"""The command `fix`."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

import typer

from realizer_order.cli import options, report, text_options
from realizer_order.cli.diffs import unified_diff
from realizer_order.cli.piping import mend_standard_input
from realizer_order.cli.reviewing import Review, review
from realizer_order.cli.sources import Finder, Source, distinct
from realizer_order.cli.status import BAD_INPUT, note
from realizer_order.cli.streams import print_bytes
from realizer_order.cli.summary import Summary
from realizer_order.errors import InputError
from realizer_order.io.files import STDIN, output_file
from realizer_order.text.splicing import apply_edits

Diff = Annotated[
    bool, typer.Option("--diff", help="Print a unified diff instead of the text.")
]
InPlace = Annotated[
    bool, typer.Option("--in-place", help="Replace each file, atomically.")
]
Html = Annotated[
    str | None,
    typer.Option("--html", metavar="FILE", help="Also write a report there."),
]


def fix(
    context: typer.Context,
    paths: text_options.Paths = None,
    diff: Diff = False,
    in_place: InPlace = False,
    html: Html = None,
    suggest: text_options.Suggest = None,
    format: text_options.Format = None,
    fields: text_options.Fields = None,
    encoding: text_options.Encoding = None,
    min_confidence: text_options.MinConfidence = None,
    quotes: text_options.Quotes = None,
    lang: text_options.Lang = None,
    backend: options.Backend = None,
    model: options.Model = None,
    rules: options.Rules = None,
    exclude: text_options.Exclude = None,
    force_exclude: text_options.ForceExclude = False,
    respect_gitignore: text_options.RespectGitignore = None,
    config: text_options.Config = None,
    isolated: text_options.Isolated = False,
    stdin_filename: text_options.StdinFilename = None,
    jobs: text_options.Jobs = None,
    quiet: text_options.Quiet = False,
) -> None:
    """Mend the order of modifiers in text."""
    paths = paths or [STDIN]
    if in_place and STDIN in paths:
        raise InputError("--in-place needs files: it cannot replace standard input")
    summary = Summary()
    sources = Finder.from_options(context.params).find(paths, summary)
    if in_place or diff:
        sources = distinct(sources)
    is_filter = paths == [STDIN] and not diff
    writer = _Writer(summary, in_place, diff)
    if html is not None:
        _fix_with_report(sources, jobs, writer, html)
    elif is_filter:
        mend_standard_input(sources[0])
    else:
        review(sources, jobs, summary, writer.deliver)
    if not quiet and paths != [STDIN]:
        note(summary.sentence("edit", "made" if in_place else "shown"))
    if summary.errors:
        raise typer.Exit(BAD_INPUT)


@dataclass(frozen=True)
class _Writer:
    """Puts each file's edits where the flags say."""

    summary: Summary
    in_place: bool
    diff: bool

    def deliver(self, reviewed: Review) -> None:
        _, document, edits = reviewed
        mended = document.encode(apply_edits(document.text, edits))
        if self.in_place and edits:
            with output_file(document.name, original=document.data) as file:
                file.write(mended)
        if self.diff:
            print_bytes(unified_diff(document.name, document.data, mended))
        elif not self.in_place:
            print_bytes(mended)
        self.summary.add(edits)


def _fix_with_report(
    sources: Sequence[Source], jobs: int | None, writer: _Writer, path: str
) -> None:
    """The report is written first, so that no edit is made that it cannot show."""
    report.check_destination(path, [source.path for source in sources])
    reviews: list[Review] = []
    review(sources, jobs, writer.summary, reviews.append)
    report.write(path, map(_section, reviews))
    delivered = []
    for reviewed in reviews:
        with writer.summary.one_file():
            writer.deliver(reviewed)
            delivered.append(reviewed)
    if len(delivered) < len(reviews):
        report.write(path, map(_section, delivered))


def _section(reviewed: Review) -> report.Section:
    source, document, edits = reviewed
    return report.Section(document, edits, source.settings.lang)
