"""The one reader of CoNLL-U."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from realizer_order.errors import RecordError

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
