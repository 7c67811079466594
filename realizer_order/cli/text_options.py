"""Options that `fix` and `check` share.

None stands for a flag that is not given, which leaves the choice to the settings.
"""

from typing import Annotated

from typer import Argument, Option

from realizer_order.text.formats import FORMATS

Paths = Annotated[
    list[str] | None,
    Argument(help="Files and folders. By default, or as -, standard input."),
]
Lang = Annotated[
    str | None, Option("--lang", help="The language, such as ja. By default en.")
]
Format = Annotated[
    str | None,
    Option("--format", help=f"{', '.join(FORMATS)}. By default the suffix decides."),
]
Fields = Annotated[
    list[str] | None,
    Option(
        "--field",
        "--column",
        metavar="NAME",
        help="Read only this field of JSON, or this column of a table. Repeatable.",
    ),
]
Encoding = Annotated[
    str | None,
    Option("--encoding", help="The encoding of the input. By default utf-8."),
]
MinConfidence = Annotated[
    float | None,
    Option(
        "--min-confidence", help="How sure an edit must be. By default the language's."
    ),
]
Quotes = Annotated[
    bool | None, Option("--quotes/--no-quotes", help="Edit quotations too.")
]
Suggest = Annotated[
    bool | None,
    Option(
        "--suggest/--no-suggest",
        help="Include the edits that a person should look at first.",
    ),
]
Exclude = Annotated[
    list[str] | None,
    Option(
        "--exclude",
        metavar="PATTERN",
        help="Skip these paths in folders, written as in .gitignore. Repeatable.",
    ),
]
ForceExclude = Annotated[
    bool, Option("--force-exclude", help="Skip an excluded path even if it is named.")
]
RespectGitignore = Annotated[
    bool | None,
    Option(
        "--respect-gitignore/--no-respect-gitignore",
        help="Skip what git ignores in folders. On by default.",
    ),
]
Config = Annotated[
    str | None,
    Option("--config", metavar="FILE", help="In place of the nearest pyproject.toml."),
]
Isolated = Annotated[bool, Option("--isolated", help="Read no pyproject.toml.")]
StdinFilename = Annotated[
    str | None,
    Option(
        "--stdin-filename",
        metavar="FILE",
        help="The name that gives standard input its format and settings.",
    ),
]
Jobs = Annotated[
    int | None,
    Option(
        "--jobs",
        min=1,
        max=256,
        help="How many processes. By default several if there is much to read.",
    ),
]
Quiet = Annotated[bool, Option("--quiet", "-q", help="Print no count at the end.")]
