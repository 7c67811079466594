"""The page that `fix --html` writes."""

import re
from collections.abc import Sequence
from html import escape
from pathlib import Path

from realizer_order.errors import InputError
from realizer_order.io.files import check_output, output_file
from realizer_order.results import Edit
from realizer_order.review.findings import Finding, Review
from realizer_order.text.formats import DATA_FORMATS

# A report is known by its start, up to the title: keep that the same in every version.
_HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" \
content="default-src 'none'; style-src 'unsafe-inline'">
<title>Modifier order</title>
<style>
body { font: 1rem/1.5 system-ui, sans-serif; }
body { max-width: 70rem; margin: 2rem auto; padding: 0 1rem; }
h2, td, pre { overflow-wrap: anywhere; }
td a { white-space: nowrap; }
table { border-collapse: collapse; }
th, td { text-align: left; vertical-align: top; padding: .2rem 1.5rem .2rem 0; }
tr { border-bottom: 1px solid #ddd; }
pre { white-space: pre-wrap; background: #f6f6f6; padding: 1rem; }
del { background: #ffd7d5; }
ins { background: #c6f0cd; }
ins.suggestion { background: #fdeeb3; }
:target { outline: 2px solid #06c; }
</style>
</head>
<body>
<h1>Modifier order</h1>
"""
_SIGNATURE = _HEAD[: _HEAD.index("</title>")].encode()
_COLUMNS = ("Place", "Before", "After", "Confidence", "Source", "Reason")
#: No quote, delimiter or line end is among these, so they never reach another field.
_WORDS = re.compile(r"[\w .!?。、-]{0,80}")


def is_report(path: Path) -> bool:
    """Whether a file is a report of ours."""
    try:
        with path.open("rb") as file:
            return file.read(len(_SIGNATURE)) == _SIGNATURE
    except OSError:
        return False


def check_destination(name: str, inputs: Sequence[str]) -> None:
    """Raise `InputError` unless a report can be written there, and costs no file."""
    path = check_output(name, inputs)
    # In `fix --html *.html`, the first page would be taken for the report's name.
    if path.exists() and path.stat().st_size and not is_report(path):
        raise InputError(
            f"--html names where to write a report, and {name} is not one: "
            "to read HTML use --format html"
        )


def write_report(name: str, reviews: Sequence[Review]) -> None:
    """Write a page with each file's edits in a table, and marked in its text.

    Nobody may read the page who may not read a file that it quotes.
    """
    quoted = [review.source.path for review in reviews if review.edits]
    with output_file(name, private_as=quoted) as file:
        file.write(_HEAD.encode())
        for number, review in enumerate(reviews):
            file.write(_section(review, f"edit-{number}").encode(errors="replace"))
        file.write(b"</body>\n</html>\n")


def _section(review: Review, prefix: str) -> str:
    source, text, edits = review.source, review.document.text, review.edits
    heading = f"<h2>{escape(source.name)}</h2>\n<p>Edits: {len(edits)}</p>\n"
    if not edits:
        return heading
    header = "".join(f"<th>{name}</th>" for name in _COLUMNS)
    rows = "".join(_row(finding, prefix) for finding in review.findings())
    ends, starts = [0, *(e.end for e in edits)], [*(e.start for e in edits), len(text)]
    gaps = [text[end:start] for end, start in zip(ends, starts, strict=True)]
    if source.format in DATA_FORMATS:
        # The other fields may be private, so only the words beside an edit are shown.
        gaps = [_ends(gap, at > 0, at < len(edits)) for at, gap in enumerate(gaps)]
    marked = [*(_marked(edit, prefix) for edit in edits), ""]
    body = "".join(escape(gap) + edit for gap, edit in zip(gaps, marked, strict=True))
    # Browsers drop a line break that directly follows <pre>, so the text's own must
    # come second.
    return (
        f"{heading}<table>\n<tr>{header}</tr>\n{rows}</table>\n"
        f'<pre lang="{escape(source.settings.lang)}">\n{body}</pre>\n'
    )


def _ends(gap: str, follows_edit: bool, precedes_edit: bool) -> str:
    """Of the text between two edits, the words that stand next to either."""
    first, last = _WORDS.findall(gap[:81])[0], _WORDS.findall(gap[:-82:-1])[0][::-1]
    if follows_edit and precedes_edit and len(first) + len(last) >= len(gap):
        return gap
    return (f"{first}\n" if follows_edit else "") + (last if precedes_edit else "")


def _row(finding: Finding, prefix: str) -> str:
    edit = finding.edit
    cells = (
        f'<a href="#{prefix}-{edit.start}">{finding.line}:{finding.column}</a>',
        *map(escape, [edit.before, edit.after, f"{edit.confidence:.3f}", edit.source]),
        ("" if edit.safe else "<b>Suggestion.</b> ") + escape(edit.reason),
    )
    return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>\n"


def _marked(edit: Edit, prefix: str) -> str:
    kind = "safe" if edit.safe else "suggestion"
    return (
        f'<span id="{prefix}-{edit.start}"><del>{escape(edit.before)}</del>'
        f'<ins class="{kind}">{escape(edit.after)}</ins></span>'
    )
