"""From text, or a pipeline's Doc, to sentences with their bunsetsu trees."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain, pairwise, tee
from typing import TYPE_CHECKING, Any, NamedTuple

from realizer_order.plugin import Example, require
from realizer_order_ja.bunsetsu import Token, Tree, examples, from_tokens
from realizer_order_ja.locks import fork_safe_lock

if TYPE_CHECKING:
    from spacy.tokens import Doc

#: Longer sentences are skipped. Sudachi takes 49,149 bytes, and 65,535 after a
#: normalisation that can make 33 of one character; GiNZA's time also grows with the
#: square of the length.
MAX_SENTENCE = 500
# GiNZA's memory grows with the characters that it parses at once.
_BATCH_CHARACTERS = 2000
_KANA = re.compile("[ぁ-ゖ]")
# A sentence ends at its mark, at a line's end, at a table cell's edge, or at the colon
# after a label.
_END = re.compile(
    r"(?:[。｡！？!?：]|(?<![0-9０-９])．|(?<=[ぁ-ヿ一-鿿])[.:])+"
    r"|[\x00-\x1f\x85\u2028\u2029|｜\ud800-\udfff]"
)
# Indents, bullets, list numbers and the marks that close a quotation belong to no
# phrase.
_LEAD = re.compile(
    r"(?:[^\w「『（(“\"【〈《$¥￥]|[①-⑳]|[(（]?\d{1,3}(?:[)）]|[.．](?!\d)))*"
)
# spaCy's Japanese tokenizer wraps one Sudachi tokenizer, which two threads may not
# enter at once.
_lock = fork_safe_lock()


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
        spans = list(_spans(text))
        trees = parse(text[start:end] for start, end in spans)
        for (start, _), tree in zip(spans, trees, strict=True):
            yield Sentence(start, tree)


def split_sentences(text: str) -> list[str]:
    """The sentences that have hiragana and at most `MAX_SENTENCE` characters."""
    return [text[start:end] for start, end in _spans(text)]


def parse(texts: Iterable[str]) -> Iterator[Tree]:
    """GiNZA's tree for each sentence that `split_sentences` gave, lazily."""
    batch: list[str] = []
    size = 0
    for text in texts:
        if batch and size + len(text) > _BATCH_CHARACTERS:
            yield from _parse(batch)
            batch, size = [], 0
        batch.append(text)
        size += len(text)
    if batch:
        yield from _parse(batch)


def extract(texts: Iterable[str]) -> Iterator[Example]:
    """The attested orders in paragraphs.

    A sentence's context is the one before it in its paragraph. Short paragraphs are
    parsed together, which is several times faster than one by one.
    """
    with_context = (
        pair for text in texts for pair in pairwise(["", *split_sentences(text)])
    )
    for_parser, for_context = tee(with_context)
    trees = parse(sentence for _, sentence in for_parser)
    for tree, (previous, _) in zip(trees, for_context, strict=True):
        yield from examples(tree, previous or None)


def extract_docs(docs: Iterable["Doc"]) -> Iterator[Example]:
    """The attested orders in Docs, which are parsed only if they have no parse."""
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
            # The parser does better with the full stop. Other marks are left out.
            has_full_stop = mark is not None and mark[0][0] in "。｡．.！？!?"
            yield lead.end() if lead else start, stop + has_full_stop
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
    nlp = require("ja_ginza", extra="ja").load(exclude=["ner"])
    # NumPy multiplies these matrices about twice as fast as thinc's default, BLIS.
    ops = require("thinc.api", extra="ja").NumpyOps(use_blis=False)
    for _, component in nlp.pipeline:
        if hasattr(component, "model"):
            for layer in component.model.walk():
                layer.ops = ops
    return nlp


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
