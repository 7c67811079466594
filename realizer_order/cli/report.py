"""The page that `fix --html` writes."""

from collections.abc import Mapping, Sequence
from html import escape
from pathlib import Path
from typing import Any

from realizer_order.cli.documents import Document
from realizer_order.contracts.results import Edit

_HEAD = """<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>Modifier order</title>
<style>
body { font: 1rem/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem; }
h2, td, pre { overflow-wrap: anywhere; }
table { border-collapse: collapse; }
th, td { text-align: left; padding: .2rem 1.5rem .2rem 0; border-bottom: 1px solid #ddd; }
pre { white-space: pre-wrap; background: #f6f6f6; padding: 1rem; }
del { background: #ffd7d5; }
ins { background: #c6f0cd; }
:target { outline: 2px solid #06c; }
</style>
</head>
<body>
<h1>Modifier order</h1>
"""
_COLUMNS = "".join(
    f"<th>{name}</th>" for name in ("Place", "Before", "After", "Confidence", "Source")
)


def page(results: Sequence[tuple[Document, Sequence[Edit]]], lang: str) -> bytes:
    sections = (
        _section(document, edits, number, lang)
        for number, (document, edits) in enumerate(results)
    )
    return f"{_HEAD}{''.join(sections)}</body>\n</html>\n".encode(errors="replace")


def may_replace(path: Path) -> bool:
    """Only an earlier report is overwritten, so that `fix --html *.html` cannot cost a
    page."""
    if not path.is_file():
        return True
    with path.open("rb") as file:
        return _HEAD.encode().startswith(file.read(_HEAD.index("</title>")))


def _section(document: Document, edits: Sequence[Edit], number: int, lang: str) -> str:
    heading = f"<h2>{escape(document.name)}</h2>\n<p>Edits: {len(edits)}</p>\n"
    if not edits:
        return heading
    rows, text, done = [], [], 0
    for edit, finding in zip(edits, document.findings(edits), strict=True):
        anchor = f"edit-{number}-{edit.start}"
        rows.append(_row(finding, anchor))
        text.append(escape(document.text[done : edit.start]))
        text.append(
            f'<span id="{anchor}"><del>{escape(edit.before)}</del><ins>{escape(edit.after)}</ins></span>'
        )
        done = edit.end
    text.append(escape(document.text[done:]))
    # Browsers drop a line break that directly follows <pre>, so the text's own must
    # come second.
    table = f"<table>\n<tr>{_COLUMNS}</tr>\n{''.join(rows)}</table>\n"
    return f'{heading}{table}<pre lang="{escape(lang)}">\n{"".join(text)}</pre>\n'


def _row(finding: Mapping[str, Any], anchor: str) -> str:
    cells = (
        f'<a href="#{anchor}">{finding["line"]}:{finding["column"]}</a>',
        escape(finding["before"]),
        escape(finding["after"]),
        f"{finding['confidence']:.3f}",
        escape(finding["source"]),
    )
    return f"<tr>{''.join(f'<td>{cell}</td>' for cell in cells)}</tr>\n"
