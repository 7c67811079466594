"""The page that `fix --html` writes."""

import os
from collections.abc import Iterable, Sequence
from html import escape
from pathlib import Path
from typing import NamedTuple

from realizer_order.cli.findings import Finding, locate
from realizer_order.errors import InputError
from realizer_order.io.decoding import Document
from realizer_order.io.files import check_output, output_file
from realizer_order.results import Edit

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


class Section(NamedTuple):
    """One file of the report."""

    document: Document
    edits: Sequence[Edit]
    lang: str


def is_report(path: Path) -> bool:
    """Whether a file is a report of ours."""
    try:
        with path.open("rb") as file:
            return file.read(len(_SIGNATURE)) == _SIGNATURE
    except OSError:
        return False


def check_destination(name: str, inputs: Iterable[str]) -> None:
    """Raise `InputError` unless a report can be written there, and costs no file."""
    if os.path.realpath(name) in map(os.path.realpath, inputs):
        raise InputError(
            f"the report would replace the input {name}: give --html another file"
        )
    path = check_output(name)
    # In `fix --html *.html`, the first page would be taken for the report's name.
    if path.exists() and path.stat().st_size and not is_report(path):
        raise InputError(
            f"--html names where to write a report, and {name} is not one: "
            "to read HTML use --format html"
        )


def write(name: str, sections: Iterable[Section]) -> None:
    """Write a page with each file's edits in a table, and marked in its text."""
    with output_file(name) as file:
        file.write(_HEAD.encode())
        for number, section in enumerate(sections):
            file.write(_section(section, number).encode(errors="replace"))
        file.write(b"</body>\n</html>\n")


def _section(section: Section, number: int) -> str:
    document, edits, lang = section
    heading = f"<h2>{escape(document.name)}</h2>\n<p>Edits: {len(edits)}</p>\n"
    if not edits:
        return heading
    header = "".join(f"<th>{name}</th>" for name in _COLUMNS)
    rows = "".join(_row(finding, number) for finding in locate(document, edits))
    table = f"<table>\n<tr>{header}</tr>\n{rows}</table>\n"
    text = _marked(document.text, edits, number)
    # Browsers drop a line break that directly follows <pre>, so the text's own must
    # come second.
    return f'{heading}{table}<pre lang="{escape(lang)}">\n{text}</pre>\n'


def _anchor(edit: Edit, section_number: int) -> str:
    return f"edit-{section_number}-{edit.start}"


def _row(finding: Finding, section_number: int) -> str:
    edit = finding.edit
    line, column = finding.start
    label = "" if edit.safe else "<b>Suggestion.</b> "
    cells = (
        f'<a href="#{_anchor(edit, section_number)}">{line}:{column}</a>',
        escape(edit.before),
        escape(edit.after),
        f"{edit.confidence:.3f}",
        escape(edit.source),
        label + escape(edit.reason),
    )
    return "<tr>" + "".join(f"<td>{cell}</td>" for cell in cells) + "</tr>\n"


def _marked(text: str, edits: Sequence[Edit], section_number: int) -> str:
    """The text as HTML, with each edit struck out and put right."""
    parts = []
    done = 0
    for edit in edits:
        kind = "safe" if edit.safe else "suggestion"
        parts += [
            escape(text[done : edit.start]),
            f'<span id="{_anchor(edit, section_number)}">',
            f"<del>{escape(edit.before)}</del>",
            f'<ins class="{kind}">{escape(edit.after)}</ins></span>',
        ]
        done = edit.end
    return "".join([*parts, escape(text[done:])])
