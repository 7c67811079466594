"""The commands on text: `fix` and `check`."""

import json
import sys
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path, PurePath
from typing import Annotated, Any

import typer

from realizer_order.cli import documents, options, report
from realizer_order.cli.documents import STDIN, Document
from realizer_order.cli.status import BAD_INPUT, FINDINGS, complain
from realizer_order.contracts.request import MAX_CHARACTERS, Request, check_confidence
from realizer_order.contracts.results import Edit
from realizer_order.errors import InputError
from realizer_order.orderer import Orderer


class Format(StrEnum):
    text = "text"
    markdown = "markdown"
    html = "html"


_SUFFIXES = dict.fromkeys(
    (".md", ".markdown", ".mdx"), Format.markdown
) | dict.fromkeys((".html", ".htm", ".xhtml"), Format.html)

Files = Annotated[
    list[str] | None, typer.Argument(help="By default, or as -, standard input.")
]
Syntax = Annotated[
    Format | None,
    typer.Option("--format", help="By default each file's suffix decides."),
]
MinConfidence = Annotated[
    float | None,
    typer.Option(
        "--min-confidence", help="How sure an edit must be. By default the language's."
    ),
]
Quotes = Annotated[bool, typer.Option("--quotes", help="Edit quotations too.")]


def fix(
    files: Files = None,
    diff: Annotated[
        bool, typer.Option("--diff", help="Print a unified diff instead of the text.")
    ] = False,
    in_place: Annotated[
        bool, typer.Option("--in-place", help="Replace each file, atomically.")
    ] = False,
    html: Annotated[
        str | None,
        typer.Option("--html", metavar="FILE", help="Also write a report there."),
    ] = None,
    syntax: Syntax = None,
    encoding: options.Encoding = "utf-8",
    min_confidence: MinConfidence = None,
    quotes: Quotes = False,
    lang: options.Lang = "en",
    backend: options.Backend = None,
    model: options.Model = None,
    rules: options.Rules = None,
) -> None:
    """Mend the order of modifiers in text."""
    files = files or [STDIN]
    if in_place and STDIN in files:
        raise InputError("--in-place needs files: it cannot replace standard input")
    if html is not None and Path(html).resolve() in {
        Path(file).resolve() for file in files
    }:
        raise InputError(
            f"the report would replace the input {html}: give --html another file"
        )
    if html is not None and not report.may_replace(Path(html)):
        raise InputError(
            f"--html names where to write a report, and {html} is not one: to read HTML use --format html"
        )
    reviewer = _Reviewer(
        Orderer(lang, backend, model, rules), syntax, encoding, min_confidence, quotes
    )
    results: list[tuple[Document, Sequence[Edit]]] = []

    def deliver(document: Document, edits: Sequence[Edit]) -> None:
        if in_place and edits:
            documents.write(document.name, document.mended(edits))
        if diff or not in_place:
            _print_bytes(document.diff(edits) if diff else document.mended(edits))
        if html is not None:
            results.append((document, edits))

    complete = reviewer.review(files, deliver)
    if html is not None:
        documents.write(html, report.page(results, lang))
    raise typer.Exit(0 if complete else BAD_INPUT)


def check(
    files: Files = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print the findings as a JSON array.")
    ] = False,
    syntax: Syntax = None,
    encoding: options.Encoding = "utf-8",
    min_confidence: MinConfidence = None,
    quotes: Quotes = False,
    lang: options.Lang = "en",
    backend: options.Backend = None,
    model: options.Model = None,
    rules: options.Rules = None,
) -> None:
    """List what fix would change; exit with 1 if there is any."""
    reviewer = _Reviewer(
        Orderer(lang, backend, model, rules), syntax, encoding, min_confidence, quotes
    )
    findings: list[dict[str, Any]] = []

    def deliver(document: Document, edits: Sequence[Edit]) -> None:
        for finding in document.findings(edits):
            findings.append(finding)
            if not as_json:
                before, after = (
                    json.dumps(finding[key], ensure_ascii=False)
                    for key in ("before", "after")
                )
                place = "{file}:{line}:{column}".format_map(finding)
                print(
                    f"{place}: {before} -> {after} (confidence {finding['confidence']:.3f})"
                )

    complete = reviewer.review(files or [STDIN], deliver)
    if as_json:
        print(json.dumps(findings, indent=2))
    raise typer.Exit((FINDINGS if findings else 0) if complete else BAD_INPUT)


@dataclass(frozen=True)
class _Reviewer:
    orderer: Orderer
    syntax: Format | None
    encoding: str
    min_confidence: float | None
    quotes: bool

    def review(
        self, files: Sequence[str], deliver: Callable[[Document, Sequence[Edit]], None]
    ) -> bool:
        """Whether every file could be done.

        One that cannot is reported, and does not stop the others.
        """
        if self.min_confidence is not None:
            check_confidence(self.min_confidence)
        complete = True
        for file in files:
            try:
                document = documents.read(file, self.encoding)
                self._check_language(document)
                deliver(document, self._edits(document))
            except InputError as error:
                complain(error)
                complete = False
        return complete

    def _check_language(self, document: Document) -> None:
        """A text in another script passes through, and without a word that would look
        like a clean result."""
        letters = (
            "".join(filter(str.isalpha, document.text[:MAX_CHARACTERS].lower())) or "0"
        )
        try:
            self.orderer.language.check(Request((letters, letters)))
        except InputError:
            print(
                f"Warning: {document.name} does not look like {self.orderer.lang!r}: see --lang",
                file=sys.stderr,
            )

    def _edits(self, document: Document) -> list[Edit]:
        syntax = self.syntax or _format(document.name)
        return self.orderer.edits(
            document.text,
            format=syntax,
            min_confidence=self.min_confidence,
            quotes=self.quotes,
        )


def _format(name: str) -> Format:
    """The last known suffix decides, so that the template page.html.j2 is HTML."""
    known = [
        _SUFFIXES[suffix]
        for suffix in PurePath(name.lower()).suffixes
        if suffix in _SUFFIXES
    ]
    return known[-1] if known else Format.text


def _print_bytes(data: bytes) -> None:
    # With PYTHONUNBUFFERED the stream is a raw one, which may take only part of a
    # write.
    rest = memoryview(data)
    while rest:
        rest = rest[sys.stdout.buffer.write(rest) :]
