"""The command `check`."""

import json
import sys
from enum import StrEnum
from typing import Annotated, Any

import typer

from realizer_order.cli import findings, options, text_options
from realizer_order.cli.reviewing import Review, review
from realizer_order.cli.sources import Finder, distinct
from realizer_order.cli.status import BAD_INPUT, FINDINGS, note
from realizer_order.cli.summary import Summary
from realizer_order.errors import InputError
from realizer_order.io.files import STDIN


class OutputFormat(StrEnum):
    """How findings are printed."""

    text = "text"
    json = "json"
    github = "github"


Output = Annotated[
    OutputFormat | None,
    typer.Option("--output-format", help="github is for GitHub Actions' annotations."),
]
AsJson = Annotated[
    bool, typer.Option("--json", help="Print the findings as a JSON array.")
]
ExitZero = Annotated[
    bool, typer.Option("--exit-zero", help="Exit with 0 even if there are findings.")
]


def check(
    context: typer.Context,
    paths: text_options.Paths = None,
    output: Output = None,
    as_json: AsJson = False,
    exit_zero: ExitZero = False,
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
    """List what fix would change; exit with 1 if there is any."""
    if as_json and output not in (None, OutputFormat.json):
        raise InputError(f"give --json or --output-format {output}, not both")
    output = OutputFormat.json if as_json else output
    paths = paths or [STDIN]
    summary = Summary()
    sources = distinct(Finder.from_options(context.params).find(paths, summary))
    records: list[dict[str, Any]] = []

    def deliver(reviewed: Review) -> None:
        for finding in findings.locate(reviewed.document, reviewed.edits):
            if output is OutputFormat.json:
                records.append(findings.as_record(finding))
            elif output is OutputFormat.github:
                print(findings.as_annotation(finding))
            else:
                print(findings.as_text(finding))
        sys.stdout.flush()
        summary.add(reviewed.edits)

    review(sources, jobs, summary, deliver)
    if output is OutputFormat.json:
        print(json.dumps(records, indent=2), flush=True)
    if not quiet and (summary.edits or paths != [STDIN]):
        note(summary.sentence("finding"))
    if summary.errors:
        raise typer.Exit(BAD_INPUT)
    if summary.edits and not exit_zero:
        raise typer.Exit(FINDINGS)
