"""The command `check`, and the options that it shares with `fix`."""

import json
from dataclasses import dataclass
from typing import Annotated, Literal

from typer import Argument, Exit, Option

from realizer_order.cli import options
from realizer_order.cli.output import BAD_INPUT, FINDINGS, complain, note
from realizer_order.errors import InputError
from realizer_order.io.files import STDIN
from realizer_order.review import Reviewer
from realizer_order.text.formats import FORMATS


@dataclass
class ReviewOptions:
    """A flag that is not given is None, and leaves the choice to the settings."""

    paths: Annotated[
        list[str] | None,
        Argument(help="Files and folders. By default, or as -, standard input."),
    ] = None
    suggest: Annotated[
        bool | None, Option(help="Include edits that a person should look at first.")
    ] = None
    format: Annotated[
        str | None, Option(help=f"{', '.join(FORMATS)}. By default by the suffix.")
    ] = None
    fields: Annotated[
        list[str] | None,
        Option("--field", "--column", help="Read only this key or column. Repeatable."),
    ] = None
    encoding: Annotated[str | None, Option(help="By default utf-8.")] = None
    min_confidence: Annotated[
        float | None,
        Option(help="How sure an edit must be. By default the language's."),
    ] = None
    quotes: Annotated[bool | None, Option(help="Edit quotations too.")] = None
    judge: options.Judge = None
    judge_model: options.JudgeModel = None
    lang: options.Lang = None
    backend: options.Backend = None
    model: options.Model = None
    rules: options.Rules = None
    exclude: Annotated[
        list[str] | None,
        Option(help="Skip these paths, written as in .gitignore. Repeatable."),
    ] = None
    force_exclude: Annotated[
        bool, Option("--force-exclude", help="Skip an excluded path that is named.")
    ] = False
    respect_gitignore: Annotated[
        bool | None, Option(help="Skip what git ignores in folders. On by default.")
    ] = None
    config: Annotated[
        str | None, Option(help="A file in place of the nearest pyproject.toml.")
    ] = None
    isolated: Annotated[bool, Option("--isolated", help="Read no settings.")] = False
    stdin_filename: Annotated[
        str | None, Option(help="Gives standard input its format and settings.")
    ] = None
    jobs: Annotated[
        int | None,
        Option(min=1, max=256, help="How many processes. By default by the work."),
    ] = None
    quiet: Annotated[bool, Option("--quiet", "-q", help="Print no count.")] = False

    def __post_init__(self) -> None:
        given = {name: flag for name, flag in vars(self).items() if flag is not None}
        self.inputs = given.pop("paths", [STDIN])
        del given["quiet"]
        self.reviewer = Reviewer(on_error=complain, **given)

    def finish(self, noun: str, state: str = "", *, counts: bool) -> None:
        """Print such as "3 edits made in 2 of 14 files; 1 error.", and end if any."""
        done = self.reviewer.summary
        share = f"{done.files_with_edits:,} of " if done.edits else ""
        parts = [
            f"{_count(done.edits, noun)}{state} in {share}{_count(done.files, 'file')}",
            done.suggestions and f"{done.suggestions:,} only suggested",
            done.skipped
            and f"{_count(done.skipped, 'PO file')} skipped, with no reader",
            done.errors and _count(done.errors, "error"),
        ]
        if counts and not self.quiet:
            note("; ".join(part for part in parts if part) + ".")
        if done.errors:
            raise Exit(BAD_INPUT)


def _count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


@options.sharing(ReviewOptions)
def check(
    run: ReviewOptions,
    output_format: Annotated[
        Literal["text", "json", "github"] | None,
        Option(help="github is for GitHub Actions' annotations."),
    ] = None,
    as_json: Annotated[
        bool, Option("--json", help="Print the findings as a JSON array.")
    ] = False,
    exit_zero: Annotated[
        bool, Option("--exit-zero", help="Exit with 0 even if there are findings.")
    ] = False,
) -> None:
    """List what fix would change; exit with 1 if there is any."""
    if as_json and output_format not in (None, "json"):
        raise InputError(f"give --json or --output-format {output_format}, not both")
    reviews = run.reviewer.check(*run.inputs)
    findings = (finding for review in reviews for finding in review.findings())
    if as_json or output_format == "json":
        print(json.dumps([each.as_dict() for each in findings], indent=2), flush=True)
    for each in findings:
        line = each.as_annotation() if output_format == "github" else each.as_text()
        print(line, flush=True)
    found = run.reviewer.summary.edits > 0
    run.finish("finding", counts=found or run.inputs != [STDIN])
    if found and not exit_zero:
        raise Exit(FINDINGS)
