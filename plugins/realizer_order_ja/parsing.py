"""GiNZA: from text or a Doc to trees for training, and its state in a new Doc."""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise, tee
from typing import TYPE_CHECKING, Any

from realizer_order.plugin import Example, require
from realizer_order_ja.bunsetsu import Token, Tree, examples, from_tokens
from realizer_order_ja.morphology import fork_safe_lock
from realizer_order_ja.text.sentences import sentences

if TYPE_CHECKING:
    from spacy.tokens import Doc

# GiNZA's memory grows with the characters that it parses at once.
_BATCH_CHARACTERS = 2000
_LINE = re.compile("[^\n]+")
# spaCy's Japanese tokenizer wraps one Sudachi tokenizer, which two threads may not
# enter at once.
_lock = fork_safe_lock()
# With what a token that is new gets. spaCy's own tokenizer writes sub_tokens, and GiNZA
# removes it only if it splits.
_BY_TOKEN = {
    "bunsetu_bi_labels": "I",
    "bunsetu_position_types": "CONT",
    "sub_tokens": None,
    "clause_heads": -1,
}


def split_sentences(text: str) -> list[str]:
    """The sentences that have hiragana and are not too long."""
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
        is_parsed = doc.has_annotation("DEP")
        for tree in _trees(doc) if is_parsed else parse(split_sentences(doc.text)):
            yield from examples(tree, previous)
            previous = tree.text


def remap(old: "Doc", new: "Doc", sources: Sequence[int]) -> None:
    """Repair what GiNZA keeps in `user_data` by token position.

    Its recogniser cannot simply run again: it has stripped the marks that it reads from
    the relations.
    """
    state = old.user_data
    places = {source: place for place, source in enumerate(sources) if source >= 0}
    for key, blank in _BY_TOKEN.items():
        if len(state.get(key, ())) == len(old):
            new.user_data[key] = [
                state[key][source] if source >= 0 else blank for source in sources
            ]
    if "clause_heads" in new.user_data:
        new.user_data["clause_heads"] = [
            places.get(head, -1) for head in new.user_data["clause_heads"]
        ]
    if "bunsetu_heads" in state:
        new.user_data["bunsetu_heads"] = tuple(
            sorted(places[at] for at in state["bunsetu_heads"] if at in places)
        )
    if "clauses" in state:
        clauses = (
            (places[head], sorted(places[at] for at in tokens if at in places))
            for head, tokens in state["clauses"].items()
            if head in places
        )
        new.user_data["clauses"] = dict(sorted(clauses))


def _spans(text: str) -> Iterator[tuple[int, int]]:
    # A corpus may have a sentence on each line, with no full stop.
    for line in _LINE.finditer(text):
        for sentence in sentences(line[0]):
            start = line.start() + sentence.start
            yield start, start + len(sentence.text)


def _trees(doc: "Doc") -> Iterator[Tree]:
    """The Doc's own parse of each sentence."""
    text, tokens = doc.text, _tokens(doc)
    starts = [token.start for token in tokens]
    for start, end in _spans(text):
        first, stop = bisect_left(starts, start), bisect_left(starts, end)
        inside = [
            token._replace(start=token.start - start, head=token.head - first)
            for token in tokens[first:stop]
        ]
        yield from_tokens(text[start:end], inside)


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
