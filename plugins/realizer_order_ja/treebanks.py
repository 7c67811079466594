"""Readers of KNP and CoNLL-U treebanks."""

import re
from collections.abc import Iterator
from typing import Any

from realizer_order.kit import conllu_sentences
from realizer_order.plugin import Example, RecordError, require
from realizer_order_ja.bunsetsu import Bunsetsu, Token, Tree, examples, from_tokens

#: A sentence's lines, each with its number.
_Lines = list[tuple[int, str]]


def read_knp(text: str) -> Iterator[Example]:
    """A sentence's context is the one before it, if their S-IDs name the same document."""
    rhoknp = require("rhoknp", extra="train")
    previous: tuple[str, str | None] = ("", None)
    for lines in _knp_sentences(text):
        if lines[-1][1].strip() != "EOS":
            raise RecordError("the sentence does not end with EOS", lines[-1][0])
        tree = _knp_tree(rhoknp, lines)
        named = re.match(r"# S-ID:([^\s-]+)-", lines[0][1])
        document = named[1] if named else ""
        yield from examples(
            tree, previous[1] if document and document == previous[0] else None
        )
        previous = (document, tree.text)


def read_conllu(text: str) -> Iterator[Example]:
    """Bunsetsu come from BunsetuBILabel in the last column, or else from the relations.

    There is no context, since the sentences of such treebanks are often shuffled.
    """
    for entries in conllu_sentences(text):
        # Ranges and empty nodes have tuples as ids.
        rows = [
            (word["line"], word)
            for word in entries
            if not isinstance(word["id"], tuple)
        ]
        sentence, tokens = "", []
        for place, (number, word) in enumerate(rows, 1):
            if word["id"] != place:
                raise RecordError(f"the word's ID must be {place}", number)
            if (
                word["head"] is None
                or word["head"] == place
                or not 0 <= word["head"] <= len(rows)
            ):
                raise RecordError(
                    "HEAD must be 0 or the ID of another word of the sentence", number
                )
            label = (word["misc"] or {}).get("BunsetuBILabel")
            relation = word["deprel"].partition(":")[0]
            tokens.append(
                Token(
                    len(sentence),
                    word["head"] - 1,
                    relation,
                    label == "B" if label else None,
                )
            )
            sentence += word["form"]
        yield from examples(from_tokens(sentence, tokens))


def _knp_sentences(text: str) -> Iterator[_Lines]:
    lines: _Lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            lines.append((number, line.rstrip("\r")))
        if lines and line.strip() == "EOS":
            yield lines
            lines = []
    if lines:
        yield lines


def _knp_tree(rhoknp: Any, lines: _Lines) -> Tree:
    try:
        # The later pass resolves predicate-argument tags, which we do not use.
        phrases = rhoknp.Sentence.from_knp(
            "\n".join(line for _, line in lines), post_init=False
        ).phrases
    except (ValueError, AssertionError, AttributeError, LookupError) as error:
        # rhoknp quotes the offending line, but does not number it.
        culprit = next(
            (number for number, line in lines if str(error).endswith(f": {line}")),
            lines[0][0],
        )
        raise RecordError(f"not a KNP sentence: {error}", culprit) from error
    numbers = [number for number, line in lines if rhoknp.Phrase.is_phrase_line(line)]
    text, bunsetsu = "", []
    for index, (number, phrase) in enumerate(zip(numbers, phrases, strict=True)):
        if phrase.parent_index is None:
            raise RecordError("the bunsetsu has no head: write it as in '* 2D'", number)
        # Published corpora have a few heads that point at themselves or out of the
        # sentence.
        head = phrase.parent_index if index < phrase.parent_index < len(phrases) else -1
        conjunct = head >= 0 and phrase.dep_type.value != "D"
        bunsetsu.append(
            Bunsetsu(len(text), len(text) + len(phrase.text), head, conjunct)
        )
        text += phrase.text
    return Tree(text, bunsetsu)
