"""The shard function: one batch in, its counts out.

It is the same in this process, on other cores and on Dask.
"""

import os
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache

from realizer_order.corpus.batches import Batch, text_paragraphs
from realizer_order.corpus.catalogues import read_examples
from realizer_order.corpus.counts import encode
from realizer_order.corpus.docbins import read_docs
from realizer_order.corpus.paragraphs import tidy
from realizer_order.corpus.records import jsonl_records
from realizer_order.corpus.sources import locating
from realizer_order.corpus.treebanks import conllu_texts
from realizer_order.errors import InputError
from realizer_order.language import Language
from realizer_order.ordering.registry import Registry
from realizer_order.request import Example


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
    return Registry(extraction.plugins).language(extraction.lang)


def make_shard(extraction: Extraction, batch: Batch) -> bytes:
    """The counts of the examples in a batch, as the bytes of a counts file."""
    with locating(batch.name, batch.line):
        counts = Counter(_examples(language_of(extraction), batch, extraction.column))
    return encode(counts, extraction.lang, small=False)


def _examples(
    language: Language, batch: Batch, column: str | None
) -> Iterable[Example]:
    if batch.format == "docbin":
        return language.extract_docs(read_docs(batch.data, batch.name, language.name))
    text = batch.data.decode()
    if batch.format == "text":
        return language.extract(text.split("\n")[:-1])
    if batch.format == "examples":
        return read_examples(text, language)
    if batch.format == "jsonl":
        return _from_records(language, list(jsonl_records(text, column, language)))
    if reader := language.treebank_readers.get(f".{batch.format}"):
        return reader(tidy(text))
    if batch.format != "conllu":
        raise InputError(
            f"{batch.name}: the language {language.name!r} "
            f"has no reader for the format {batch.format}"
        )
    return language.extract(list(text_paragraphs(conllu_texts(text))))


def _from_records(
    language: Language, records: list[str | Example]
) -> Iterator[Example]:
    yield from (record for record in records if isinstance(record, Example))
    texts = (record for record in records if isinstance(record, str))
    if paragraphs := list(text_paragraphs(texts)):
        yield from language.extract(paragraphs)
