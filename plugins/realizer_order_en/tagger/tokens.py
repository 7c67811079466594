"""Words and sentences.

A hyphenated word, a contraction, a path and a URL are each one token.
"""

import re
from collections.abc import Iterator, Sequence

from realizer_order_en.words import word_list

_LETTERS = r"[\w\u0300-\u036f\u00ad]++"
_JOINER = r"(?:[-‐‑–'’./\\&@+=:]|(?<=\d),(?=\d))"
_PLURAL_GENITIVE = r"(?<=s)['’](?= \w)"
TOKEN = re.compile(
    rf"(?:https?://|www\.)\S*[\w/]|{_LETTERS}(?:{_JOINER}{_LETTERS})*+(?:{_PLURAL_GENITIVE})?|\S"
)
SENTENCE_END = r"(?<![.!?…])[.!?…]++[\"”’')\]]*+\s++"
_ABBREVIATION = re.compile(r"(?<![^\s(.])(?:[A-Za-z]|Mrs?|Ms|Dr|St|Mt|vs|No|Fig)\Z")


def is_abbreviation(text: str, stop: int) -> bool:
    """Whether the full stop at this offset ends an initial or a title, and so no
    sentence."""
    return (
        text[stop] == "."
        and _ABBREVIATION.search(text, max(stop - 3, 0), stop) is not None
    )


def sentences(paragraph: str) -> Iterator[str]:
    start = 0
    for match in re.finditer(SENTENCE_END, paragraph):
        if not is_abbreviation(paragraph, match.start()):
            yield paragraph[start : match.end()]
            start = match.end()
    if start < len(paragraph):
        yield paragraph[start:]


def uncapitalised(word: str) -> str:
    """Without a first capital, unless it has others: "Old" and "A" lose theirs, "DNA"
    and "V-neck" do not."""
    return word.lower() if word[1:] == word[1:].lower() and word[1:2] != "-" else word


def is_headline(tokens: Sequence[str]) -> bool:
    """Whether a sentence is in Title Case or ALL CAPS: three words or more, and only
    short ones without a capital."""
    capitals = 0
    for token in tokens:
        if token[0].islower() and token not in word_list("small"):
            return False
        capitals += token[0].isupper()
    return capitals >= 3
