"""From text, or a pipeline's Doc, to sentences with their bunsetsu trees."""

import re
import threading
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, islice
from typing import TYPE_CHECKING, Any, NamedTuple

from realizer_order.plugin import Example, require
from realizer_order_ja.bunsetsu import Token, Tree, examples, from_tokens

if TYPE_CHECKING:
    from spacy.tokens import Doc

#: Longer sentences are skipped. Sudachi takes 49,149 bytes, and 65,535 after a
#: normalisation that can make 33 of one character; GiNZA's time also grows with the
#: square of the length.
MAX_SENTENCE = 500
_BATCH = 64
_KANA = re.compile("[ぁ-ゖ]")
# A sentence ends at its mark, at a line's end, at a table cell's edge, or at the colon
# after a label.
_END = re.compile(
    r"(?:[。｡！？!?：]|(?<![0-9０-９])．|(?<=[ぁ-ヿ一-鿿])[.:])+|[\x00-\x1f\x85\u2028\u2029|｜\ud800-\udfff]"
)
# Indents, bullets, list numbers and the marks that close a quotation belong to no
# phrase.
_LEAD = re.compile(
    r"(?:[^\w「『（(“\"【〈《$¥￥]|[①-⑳]|[(（]?\d{1,3}(?:[)）]|[.．](?!\d)))*"
)
# spaCy's Japanese tokenizer wraps one Sudachi tokenizer, which two threads may not
# enter at once.
_lock = threading.Lock()


class Sentence(NamedTuple):
    start: int
    tree: Tree


def sentences(text: str, doc: "Doc | None" = None) -> Iterator[Sentence]:
    """The Japanese sentences of a text.

    They are parsed here unless `doc` has a parse.
    """
    if doc is not None and doc.has_annotation("DEP"):
        tokens = _tokens(doc)
        starts = [token.start for token in tokens]
        for start, end in _spans(text):
            first, stop = bisect_left(starts, start), bisect_left(starts, end)
            inside = [
                token._replace(start=token.start - start, head=token.head - first)
                for token in tokens[first:stop]
            ]
            yield Sentence(start, from_tokens(text[start:end], inside))
    else:
        spans = _spans(text)
        while batch := list(islice(spans, _BATCH)):
            trees = _parse([text[start:end] for start, end in batch])
            yield from (
                Sentence(start, tree)
                for (start, _), tree in zip(batch, trees, strict=True)
            )


def extract(texts: Iterable[str]) -> Iterator[Example]:
    """Short paragraphs are parsed together, which is several times faster than one by
    one."""
    found = (
        (text[start:end], place == 0)
        for text in texts
        for place, (start, end) in enumerate(_spans(text))
    )
    previous = None
    while batch := list(islice(found, _BATCH)):
        for (text, opens), tree in zip(
            batch, _parse([text for text, _ in batch]), strict=True
        ):
            yield from examples(tree, None if opens else previous)
            previous = text


def extract_docs(docs: Iterable["Doc"]) -> Iterator[Example]:
    for doc in docs:
        previous = None
        for sentence in sentences(doc.text, doc):
            yield from examples(sentence.tree, previous)
            previous = sentence.tree.text


def _spans(text: str) -> Iterator[tuple[int, int]]:
    start = 0
    for mark in chain(_END.finditer(text), [None]):
        stop, following = mark.span() if mark else (len(text), len(text))
        if stop - start <= MAX_SENTENCE and _KANA.search(text, start, stop):
            lead = _LEAD.match(text, start, stop)
            # The parser does better with the full stop, and Sudachi refuses a
            # surrogate.
            yield (
                lead.end() if lead else start,
                stop + (mark is not None and mark[0][0] in "。｡．.！？!?"),
            )
        start = following


def _parse(texts: list[str]) -> list[Tree]:
    with _lock:
        nlp = _ginza()
        # This frees new words' strings and lexemes, though spaCy still keeps their
        # readings.
        with nlp.memory_zone():
            return [
                from_tokens(text, _tokens(doc))
                for text, doc in zip(texts, nlp.pipe(texts), strict=True)
            ]


@cache
def _ginza() -> Any:
    require("ginza", extra="ja")
    return require("ja_ginza", extra="ja").load(exclude=["ner"])


def _tokens(doc: "Doc") -> list[Token]:
    labels = doc.user_data.get("bunsetu_bi_labels", ())
    # A later component may have merged tokens, and GiNZA does not follow that.
    begins = (
        [label == "B" for label in labels]
        if len(labels) == len(doc)
        else [None] * len(doc)
    )
    return [
        Token(
            token.idx,
            -1 if token.head.i == token.i else token.head.i,
            token.dep_,
            begin,
        )
        for token, begin in zip(doc, begins, strict=True)
    ]
