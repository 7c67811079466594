"""Tables: the text column of CSV and JSONL, and ready order rows."""

import csv
import json
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

from realizer_order.contracts.language import Example, Language
from realizer_order.contracts.request import make_request, optional_text
from realizer_order.corpus.paragraphs import tidy
from realizer_order.corpus.sources import MAX_RECORD
from realizer_order.errors import InputError, RecordError

_DEFAULT_COLUMN = "text"
_HEADER_LINES = 20


def csv_texts(lines: Iterator[str], column: str | None) -> Iterator[str]:
    top = list(islice(lines, _HEADER_LINES))
    if not "".join(top).strip():
        return
    csv.field_size_limit(max(csv.field_size_limit(), MAX_RECORD))
    skipped, delimiter, place = _find_header(top, column or _DEFAULT_COLUMN)
    reader = csv.reader(
        chain(top[skipped:], lines),
        delimiter=delimiter,
        skipinitialspace=True,
        strict=True,
    )
    line = skipped + 1
    try:
        width = len(next(reader))
        line = skipped + reader.line_num + 1
        for row in reader:
            if "".join(row).strip():
                if len(row) <= place or "".join(row[width:]).strip():
                    raise RecordError(
                        f"the row has {len(row)} fields, but the header has {width}",
                        line,
                    )
                yield row[place]
            line = skipped + reader.line_num + 1
    except csv.Error as error:
        raise RecordError(f"malformed CSV: {error}", line) from error


def jsonl_records(
    text: str, column: str | None, language: Language
) -> Iterator[str | Example]:
    """A text or an order row for each line. With a `column`, always a text."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield _record(json.loads(line), column, language)
            except InputError as error:
                raise RecordError(str(error), number) from error
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", error)
                raise RecordError(
                    f"malformed JSON ({cause}): each line must hold one whole object",
                    number,
                ) from error


def _find_header(top: list[str], column: str) -> tuple[int, str, int]:
    """The number of lines above the first that names the column, its delimiter, and the
    column's place."""
    for skipped, line in enumerate(top):
        for delimiter in ",\t;|":
            cells = next(
                csv.reader([line], delimiter=delimiter, skipinitialspace=True), []
            )
            places = [
                at
                for at, cell in enumerate(cells)
                if cell.strip().casefold() == column.strip().casefold()
            ]
            if len(places) > 1:
                raise RecordError(
                    f"{len(places)} columns are named {column!r}: rename all but one",
                    skipped + 1,
                )
            if places:
                return skipped, delimiter, places[0]
    raise RecordError(
        f"no column {column!r} in {top[0].strip()[:200]!r}: name the text's column (--column)",
        1,
    )


def _record(record: Any, column: str | None, language: Language) -> str | Example:
    if not isinstance(record, dict):
        raise InputError(
            f"each line must hold a JSON object, not {type(record).__name__}"
        )
    if column is None and "modifiers" in record:
        _, request = make_request(
            record["modifiers"], record.get("head"), record.get("context"), None
        )
        _check_unicode(*request.modifiers, request.head, request.context)
        language.check(request)
        modifiers = tuple(tidy(modifier).strip() for modifier in request.modifiers)
        head, context = (
            text and tidy(text).strip() for text in (request.head, request.context)
        )
        return Example(modifiers, head, context)
    name = column or _DEFAULT_COLUMN
    if name not in record:
        wanted = repr(name) if column else f"{name!r} or 'modifiers'"
        raise InputError(
            f"no key {wanted} among {list(record)!s:.200}: name the text's key (--column)"
        )
    text = optional_text(repr(name), record[name]) or ""
    _check_unicode(text)
    return text


def _check_unicode(*texts: str | None) -> None:
    try:
        "".join(filter(None, texts)).encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"{error.object[error.start]!r} is a lone surrogate, not a character"
        ) from error
