"""The tokens of a mended text, each traced to the token that it was."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

import numpy as np
from spacy.tokens import Doc

from realizer_order.results import Edit

NEW = -1


@dataclass(frozen=True)
class Tokens:
    """`words[k]` was the old Doc's token `sources[k]`, or is `NEW`."""

    words: list[str] = field(default_factory=list)
    spaces: list[bool] = field(default_factory=list)
    sources: list[int] = field(default_factory=list)

    def add(self, text: str, source: int) -> None:
        joins = bool(self.words) and not self.spaces[-1]
        if joins and source == NEW and text == " ":
            self.spaces[-1] = True
        # A new letter belongs to the word before it, as in "an"; new punctuation stands
        # alone.
        elif joins and (
            source == self.sources[-1]
            if source != NEW
            else _letters(self.words[-1][-1] + text)
        ):
            self.words[-1] += text
        else:
            self.words.append(text)
            self.spaces.append(False)
            self.sources.append(source)


def retokenize(doc: Doc, text: str, edits: Sequence[Edit]) -> Tokens:
    """The Doc's own token boundaries are kept, whichever ones the language used to find
    the edits."""
    owners = [NEW] * len(text)
    for index, (start, length) in enumerate(
        doc.to_array(["IDX", "LENGTH"]).astype(np.int64).tolist()
    ):
        owners[start : start + length] = [index] * length
    tokens = Tokens()
    done = 0
    for edit in edits:
        for part, source in _unchanged(text, owners, done, edit.start):
            tokens.add(part, source)
        for character, origin in zip(edit.after, edit.origins, strict=True):
            fresh = origin < 0 or character.isspace() != text[origin].isspace()
            tokens.add(character, NEW if fresh else owners[origin])
        done = edit.end
    for part, source in _unchanged(text, owners, done, len(text)):
        tokens.add(part, source)
    return tokens


def _unchanged(
    text: str, owners: Sequence[int], start: int, end: int
) -> Iterator[tuple[str, int]]:
    for owner, run in groupby(owners[start:end]):
        length = len(list(run))
        yield text[start : start + length], owner
        start += length


def _letters(text: str) -> bool:
    """Of a script with case: in one without spaces, a new particle is a token of its
    own."""
    return text.isalpha() and text.lower() != text.upper()
