"""The one reader of CoNLL-U."""

from collections.abc import Iterator
from itertools import groupby
from typing import TYPE_CHECKING

from realizer_order.errors import RecordError

if TYPE_CHECKING:
    from conllu import TokenList


def conllu_sentences(text: str) -> Iterator["TokenList"]:
    """The sentences as `conllu` gives them.

    Each token also has its `line` in the text, for an error to name.
    """
    from conllu import Token, TokenList, parser

    numbered = enumerate(text.split("\n"), 1)
    for filled, lines in groupby(numbered, key=lambda entry: bool(entry[1].strip())):
        if not filled:
            continue
        sentence = TokenList()
        for number, line in lines:
            if line.startswith("#"):
                sentence.metadata.update(parser.parse_comment_line(line))
                continue
            columns = line.rstrip().count("\t") + 1
            if columns != len(parser.DEFAULT_FIELDS):
                raise RecordError(
                    "a CoNLL-U word has 10 columns with tabs between them, "
                    f"not {columns}",
                    number,
                )
            try:
                token = parser.parse_line(line.rstrip(), parser.DEFAULT_FIELDS)
            except (parser.ParseException, ValueError) as error:  # type: ignore[attr-defined]
                raise RecordError(f"not a CoNLL-U word: {error}", number) from error
            if token["id"] is None:
                raise RecordError("a CoNLL-U word needs an ID", number)
            sentence.append(Token(token, line=number))
        yield sentence
