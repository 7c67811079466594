"""The one reader of CoNLL-U, and the noun phrases of Universal Dependencies."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from itertools import groupby
from typing import TYPE_CHECKING, Any

from realizer_order.errors import RecordError
from realizer_order.request import Example

if TYPE_CHECKING:
    from conllu import Token, TokenList


def conllu_sentences(text: str) -> Iterator["TokenList"]:
    """The sentences as `conllu` gives them.

    Each token also has its `line` in the text, for an error to name.
    """
    from conllu import TokenList, parser

    numbered = enumerate(text.split("\n"), 1)
    for filled, lines in groupby(numbered, key=lambda entry: bool(entry[1].strip())):
        if filled:
            sentence = TokenList()
            for number, line in lines:
                if line.startswith("#"):
                    sentence.metadata.update(parser.parse_comment_line(line))
                else:
                    sentence.append(_token(line.rstrip(), number))
            yield sentence


def _token(line: str, number: int) -> "Token":
    from conllu import Token, exceptions, parser

    columns = line.count("\t") + 1
    if columns != len(parser.DEFAULT_FIELDS):
        fault = f"a CoNLL-U word has 10 columns with tabs between them, not {columns}"
        raise RecordError(fault, number)
    try:
        token = parser.parse_line(line, parser.DEFAULT_FIELDS)
    except (exceptions.ParseException, ValueError) as error:
        raise RecordError(f"not a CoNLL-U word: {error}", number) from error
    if token["id"] is None:
        raise RecordError("a CoNLL-U word needs an ID", number)
    return Token(token, line=number)


def noun_phrases(text: str) -> Iterator[Example]:
    """The phrases of `phrases_of`, for a language's `treebank_readers`."""
    for sentence in conllu_sentences(text):
        yield from phrases_of(sentence)


def phrases_of(sentence: Iterable[Mapping[str, Any]]) -> Iterator[Example]:
    """Each common noun that has an adjective, with the modifiers that adjoin it.

    A modifier has one or two words: an adjective with its adverb, or a noun with its
    preposition. Anything else ends the phrase on that side.
    """
    words = {word["id"]: word for word in sentence if isinstance(word["id"], int)}
    children = defaultdict(list)
    for number, word in words.items():
        children[word["head"]].append(number)
    for noun in (number for number in words if words[number]["upos"] == "NOUN"):
        spans = [
            sorted([child, *children[child]])
            for child in children[noun]
            if _is_modifier(words[child], [words[x] for x in children[child]])
            and not any(children[x] for x in children[child])
        ]
        before, after = _adjoining(spans, noun, -1), _adjoining(spans, noun, 1)
        spans = [*reversed(before), *after]
        if any(words[x]["upos"] == "ADJ" for span in spans for x in span):
            modifiers = tuple(_spelt(words[x] for x in span) for span in spans)
            yield Example(modifiers, _spelt([words[noun]]), before=len(before))


def _is_modifier(word: Mapping[str, Any], own: list[Mapping[str, Any]]) -> bool:
    relation, *below = ((x["deprel"] or "").partition(":")[0] for x in (word, *own))
    if not word["form"][:1].isalpha():
        return False
    if relation == "amod":
        return word["upos"] in ("ADJ", "VERB") and below in ([], ["advmod"])
    return relation == "nmod" and word["upos"] == "NOUN" and below == ["case"]


def _adjoining(spans: list[list[int]], noun: int, step: int) -> list[list[int]]:
    """The spans that follow each other without a gap, from the noun outwards."""
    found, edge = [], noun
    for span in sorted(spans, reverse=step < 0):
        if span[::step] == [edge + step * k for k in range(1, len(span) + 1)]:
            found.append(span)
            edge = span[::step][-1]
    return found


def _spelt(words: Iterable[Mapping[str, Any]]) -> str:
    """In lower case, since a capital mostly shows where the sentence began."""
    text = ""
    for word in words:
        glued = (word["misc"] or {}).get("SpaceAfter") == "No"
        text += word["form"] if glued else f"{word['form']} "
    return text.strip().lower()
