"""The shard function: one batch in, its counts out.

It is the same in this process, on other cores and on Dask.
"""

import os
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from realizer_order.errors import InputError, at_line, in_file
from realizer_order.io.decoding import tidy
from realizer_order.kit import conllu_sentences
from realizer_order.language import Language
from realizer_order.learning.counts import encode
from realizer_order.learning.paragraphs import text_paragraphs
from realizer_order.ordering.registry import Registry
from realizer_order.records.tables import ATTRIBUTES_KEY, json_object
from realizer_order.request import Example, is_index, optional_text
from realizer_order.slots import read_slots

if TYPE_CHECKING:
    from spacy.tokens import Doc

DEFAULT_COLUMN = "text"
MAX_DOCBIN = 2**29


class InputBatch(NamedTuple):
    """All that a worker needs of a file, and the file's `line` at which it starts.

    The format "text" is UTF-8, a paragraph a line. Other formats are as in the file.
    """

    format: str
    data: bytes
    name: str
    line: int


@dataclass(frozen=True)
class Extraction:
    """A run's settings.

    Copies of it are equal, by `run`, so that a worker loads the language's tagger once.
    """

    lang: str
    column: str | None = None
    plugins: tuple[object, ...] = field(default=(), compare=False)
    run: bytes = field(default_factory=lambda: os.urandom(16))


@lru_cache(maxsize=1)
def language_of(extraction: Extraction) -> Language:
    """The run's language, made once in each process."""
    return Registry(extraction.plugins).language(extraction.lang, plain=True)


def make_shard(extraction: Extraction, batch: InputBatch) -> bytes:
    """The counts of the examples in a batch, as the bytes of a counts file."""
    with in_file(batch.name, batch.line):
        counts = Counter(_examples(language_of(extraction), batch, extraction.column))
    return encode(counts, extraction.lang, small=False)


def _examples(
    language: Language, batch: InputBatch, column: str | None
) -> Iterable[Example]:
    if batch.format == "docbin":
        return language.extract_docs(_docs(batch.data, batch.name, language.name))
    text = batch.data.decode()
    if batch.format == "text":
        return language.extract(text.split("\n")[:-1])
    if batch.format == "jsonl":
        return _json_lines(text, column, language)
    if reader := language.treebank_readers.get(f".{batch.format}"):
        return reader(tidy(text))
    if batch.format != "conllu":
        raise InputError(
            f"{batch.name}: the language {language.name!r} "
            f"has no reader for the format {batch.format}"
        )
    return language.extract(list(text_paragraphs(_conllu_texts(text))))


def _json_lines(text: str, column: str | None, language: Language) -> Iterator[Example]:
    """Each line is a text, an order row or a record row. With a `column`, a text."""
    texts, name = [], column or DEFAULT_COLUMN
    for number, line in enumerate(text.split("\n"), 1):
        if not line.strip():
            continue
        with at_line(number):
            row = json_object(line)
            if column is None and "modifiers" in row:
                yield _example(row["modifiers"], row, language)
            elif name in row:
                texts.append(optional_text(repr(name), row[name]) or "")
                check_unicode(texts[-1])
            elif column is None and ATTRIBUTES_KEY in row:
                if not isinstance(row[ATTRIBUTES_KEY], Mapping):
                    raise InputError('attributes must be an object: {"colour": "red"}')
                yield _example(row[ATTRIBUTES_KEY], row, language)
            else:
                usual = "'text', 'modifiers', 'attributes' or 'title'"
                wanted = repr(name) if column else usual
                raise InputError(
                    f"no key {wanted} among {list(row)!s:.200}: "
                    "name the text's key (--column), or a catalogue's title (--title)"
                )
    if paragraphs := list(text_paragraphs(texts)):
        yield from language.extract(paragraphs)


def _example(modifiers: Any, row: Mapping[str, Any], language: Language) -> Example:
    slots, before = read_slots(modifiers), row.get("before")
    if before is not None:
        given = len(slots.keys or slots.items)
        if not is_index(before, given + 1):
            raise InputError(f"before must be a whole number from 0 to {given}")
        # A record's missing values are counted in it, and are no modifiers.
        before = sum(place < before for place in slots.places(range(len(slots.items))))
    request = slots.request(row.get("head"), row.get("context"))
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
        before=before,
        style=optional_text("style", row.get("style")),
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


def check_unicode(*texts: str | None) -> None:
    """Refuse what JSON's escapes can spell, and no file can hold."""
    try:
        "".join(filter(None, texts)).encode()
    except UnicodeEncodeError as error:
        raise InputError(
            f"{error.object[error.start]!r} is a lone surrogate, not a character"
        ) from error


def _conllu_texts(text: str) -> Iterator[str]:
    """The sentences, for a language that has no reader for the trees."""
    for sentence in conllu_sentences(text):
        spelt, covered = "", 0
        for token in sentence:
            # A multiword token (3-4) stands in the text in place of its parts, and an
            # empty node (8.1) is not in the text.
            place = token["id"]
            last = place if isinstance(place, int) else place[2] * (place[1] == "-")
            if last > covered:
                glued = (token["misc"] or {}).get("SpaceAfter") == "No"
                spelt += token["form"] if glued else f"{token['form']} "
                covered = last
        yield sentence.metadata.get("text") or spelt


def _docs(data: bytes, name: str, lang: str) -> Iterator["Doc"]:
    """The Docs in a DocBin's bytes. `name` is the file's, for errors."""
    from spacy.tokens import DocBin
    from spacy.util import get_lang_class
    from spacy.vocab import create_vocab

    try:
        defaults = get_lang_class(lang).Defaults
    except ImportError:
        defaults = get_lang_class("xx").Defaults
    # In a bare Vocab, lower_ and the other lexical attributes would be empty.
    vocab = create_vocab(lang, defaults)
    try:
        if len(zlib.decompressobj().decompress(data, MAX_DOCBIN + 1)) <= MAX_DOCBIN:
            yield from DocBin().from_bytes(data).get_docs(vocab)
            return
    # spaCy checks little, so damage surfaces as any error of zlib, msgpack, NumPy or
    # its own.
    except Exception as error:
        raise InputError(
            f"{name} is damaged, or is no spaCy DocBin: {error!s:.200}"
        ) from error
    raise InputError(
        f"{name} unpacks to more than the limit of {MAX_DOCBIN:,} bytes: "
        "save it as several files"
    )
