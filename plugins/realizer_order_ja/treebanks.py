"""Readers of KNP and CoNLL-U treebanks."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from realizer_order.kit import conllu_sentences
from realizer_order.plugin import RecordError, require
from realizer_order_ja.bunsetsu import Bunsetsu, Token, Tree, from_tokens

# The Kyoto Corpus up to version 4 numbers its bunsetsu, as in "* 0 2D", and gives a
# word seven fields. rhoknp reads only the later layout.
_NUMBERED_BUNSETSU = re.compile(r"\* \d+ (-?\d+)([DPIA])(?: |$)")
_NUMBERED_BASE_PHRASE = re.compile(r"\+ \d+ -?\d+[DPIA](?: |$)")
_WORD_FIELDS = 7
# In "# S-ID:wiki0001-02", the part before the hyphen names the document.
_DOCUMENT = re.compile(r"# S-ID:([^\s-]+)-")

#: A sentence's lines, each with its number.
_Lines = list[tuple[int, str]]


class _Arc(NamedTuple):
    """A bunsetsu as KNP gives it. `kind` is D, unless it is a conjunct."""

    text: str
    head: int
    kind: str


def knp_trees(text: str) -> Iterator[Tree]:
    """The sentences of a KNP treebank."""
    return (tree for tree, _ in knp_trees_in_context(text))


def knp_trees_in_context(text: str) -> Iterator[tuple[Tree, str | None]]:
    """Each sentence, and the one before it if their S-IDs name the same document."""
    rhoknp = require("rhoknp", extra="train")
    previous_document = previous_text = None
    for lines in _knp_sentences(text):
        if any(_NUMBERED_BUNSETSU.match(line) for _, line in lines):
            tree = _knp_tree(_arcs_of_older_layout(lines))
        else:
            tree = _knp_tree(_arcs(rhoknp, lines))
        named = _DOCUMENT.match(lines[0][1])
        document = named[1] if named else None
        continues = document is not None and document == previous_document
        yield tree, previous_text if continues else None
        previous_document, previous_text = document, tree.text


def conllu_trees(text: str) -> Iterator[Tree]:
    """The sentences of a CoNLL-U treebank.

    Bunsetsu come from BunsetuBILabel in the last column, or else from the relations.
    """
    for entries in conllu_sentences(text):
        # Ranges and empty nodes have tuples as ids.
        words = [word for word in entries if not isinstance(word["id"], tuple)]
        sentence, tokens = "", []
        for place, (word, form) in enumerate(zip(words, _forms(words), strict=True), 1):
            _check_word(word, place, len(words))
            label = (word["misc"] or {}).get("BunsetuBILabel")
            begins = label == "B" if label else None
            relation = word["deprel"].partition(":")[0]
            tokens.append(Token(len(sentence), word["head"] - 1, relation, begins))
            sentence += form
        yield from_tokens(sentence, tokens)


def _check_word(word: Mapping[str, Any], place: int, size: int) -> None:
    if word["id"] != place:
        raise RecordError(f"the word's ID must be {place}", word["line"])
    if word["head"] == place or word["head"] not in range(size + 1):
        raise RecordError(
            "HEAD must be 0 or the ID of another word of the sentence", word["line"]
        )


def _forms(words: Sequence[Mapping[str, Any]]) -> list[str]:
    """Each word with the space after it, if it has one.

    In CoNLL-U a space follows unless SpaceAfter=No. Some Japanese treebanks never say
    that, and there only Latin words are parted.
    """
    joined = [(word["misc"] or {}).get("SpaceAfter") == "No" for word in words]
    marks_spaces = any(joined)
    forms = [word["form"] for word in words]
    for at in range(len(words) - 1):
        edges = forms[at][-1:] + forms[at + 1][:1]
        latin = edges.isascii() and edges.isalnum()
        if not joined[at] and (marks_spaces or latin):
            forms[at] += " "
    return forms


def _knp_sentences(text: str) -> Iterator[_Lines]:
    lines: _Lines = []
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            lines.append((number, line.rstrip("\r")))
        if line.strip() == "EOS":
            yield lines
            lines = []
    if lines:
        raise RecordError("the sentence does not end with EOS", lines[-1][0])


def _arcs(rhoknp: Any, lines: _Lines) -> list[_Arc]:
    text = "\n".join(line for _, line in lines)
    try:
        # The later pass resolves predicate-argument tags, which we do not use.
        phrases = rhoknp.Sentence.from_knp(text, post_init=False).phrases
    except (ValueError, AssertionError, AttributeError, LookupError) as error:
        # rhoknp quotes the offending line, but does not number it.
        quoted = (number for number, line in lines if str(error).endswith(f": {line}"))
        culprit = next(quoted, lines[0][0])
        raise RecordError(f"not a KNP sentence: {error}", culprit) from error
    numbers = [number for number, line in lines if rhoknp.Phrase.is_phrase_line(line)]
    arcs = []
    for number, phrase in zip(numbers, phrases, strict=True):
        if phrase.parent_index is None:
            raise RecordError("the bunsetsu has no head: write it as in '* 2D'", number)
        arcs.append(_Arc(phrase.text, phrase.parent_index, phrase.dep_type.value))
    return arcs


def _arcs_of_older_layout(lines: _Lines) -> list[_Arc]:
    arcs: list[_Arc] = []
    for number, line in lines[:-1]:
        is_comment = not arcs and line.startswith("#")
        if is_comment or _NUMBERED_BASE_PHRASE.match(line):
            continue
        fields = line.split(" ")
        if bunsetsu := _NUMBERED_BUNSETSU.match(line):
            arcs.append(_Arc("", int(bunsetsu[1]), bunsetsu[2]))
        elif arcs and len(fields) >= _WORD_FIELDS:
            arcs[-1] = arcs[-1]._replace(text=arcs[-1].text + fields[0])
        else:
            raise RecordError(
                "not a KNP sentence: expected a bunsetsu, as in '* 0 2D', or one of "
                f"its words, with {_WORD_FIELDS} fields",
                number,
            )
    return arcs


def _knp_tree(arcs: Sequence[_Arc]) -> Tree:
    text, bunsetsu = "", []
    for index, arc in enumerate(arcs):
        # Published corpora have a few heads that point at themselves or out of the
        # sentence.
        head = arc.head if index < arc.head < len(arcs) else -1
        conjunct = head >= 0 and arc.kind != "D"
        bunsetsu.append(Bunsetsu(len(text), len(text) + len(arc.text), head, conjunct))
        text += arc.text
    return Tree(text, bunsetsu)
