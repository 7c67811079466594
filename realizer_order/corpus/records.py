"""The lines of JSON Lines input: texts, order rows and record rows."""

from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from realizer_order.corpus.columns import ATTRIBUTES_KEY, DEFAULT_TITLE, find_column
from realizer_order.corpus.paragraphs import tidy
from realizer_order.corpus.tables import at_line, json_object
from realizer_order.errors import InputError
from realizer_order.language import Language
from realizer_order.request import Example, optional_text
from realizer_order.slots import read_slots

DEFAULT_COLUMN = "text"


def jsonl_records(
    text: str, column: str | None, language: Language
) -> Iterator[str | Example]:
    """A text or an example for each line. With a `column`, always a text."""
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            with at_line(number):
                record = _record(json_object(line), column, language)
            yield record


def is_catalogue(top: Iterable[str]) -> bool:
    """Whether a title comes before any text or order row in a file's first lines."""
    for number, line in enumerate(top, 1):
        with at_line(number):
            keys = list(json_object(line)) if line.strip() else []
            if "modifiers" in keys or DEFAULT_COLUMN in keys:
                return False
            if find_column(keys, DEFAULT_TITLE) is not None:
                return True
    return False


def check_unicode(*texts: str | None) -> None:
    """Refuse what JSON's escapes can spell, and no file can hold."""
    try:
        "".join(filter(None, texts)).encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"{error.object[error.start]!r} is a lone surrogate, not a character"
        ) from error


def _record(
    row: Mapping[str, Any], column: str | None, language: Language
) -> str | Example:
    name = column or DEFAULT_COLUMN
    if column is None and "modifiers" in row:
        return _example(row["modifiers"], row, language)
    if name in row:
        text = optional_text(repr(name), row[name]) or ""
        check_unicode(text)
        return text
    if column is None and ATTRIBUTES_KEY in row:
        if not isinstance(row[ATTRIBUTES_KEY], Mapping):
            raise InputError('attributes must be an object, such as {"colour": "red"}')
        return _example(row[ATTRIBUTES_KEY], row, language)
    wanted = repr(name) if column else "'text', 'modifiers', 'attributes' or 'title'"
    raise InputError(
        f"no key {wanted} among {list(row)!s:.200}: "
        "name the text's key (--column), or a catalogue's title (--title)"
    )


def _example(modifiers: Any, row: Mapping[str, Any], language: Language) -> Example:
    request = read_slots(modifiers).request(row.get("head"), row.get("context"))
    check_unicode(*request.modifiers, *request.kinds, request.head, request.context)
    language.check(request)
    texts = tuple(map(_tidied, request.modifiers))
    commas = _commas(row.get("commas"), len(texts))
    return Example(
        modifiers=texts,
        head=request.head and _tidied(request.head),
        context=request.context and _tidied(request.context),
        labels=language.comma_labels(texts, commas) if commas else "",
        kinds=request.kinds,
    )


def _commas(commas: Any, size: int) -> list[bool]:
    if commas is None:
        return []
    fits = isinstance(commas, list) and len(commas) == size
    if not fits or not all(comma in (True, False) for comma in commas):
        raise InputError(
            f"commas must be a list of true or false for each of the {size} modifiers"
        )
    return [bool(comma) for comma in commas]


def _tidied(text: str) -> str:
    return tidy(text).strip()
