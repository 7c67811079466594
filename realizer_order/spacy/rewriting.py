"""A Doc in the new order, with all that the old one knew.

A new Doc inherits nothing by itself.
"""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import Any

import numpy as np
from numpy.typing import NDArray
from spacy.tokens import Doc, Span, SpanGroup, Token

from realizer_order.results import Edit

#: The source of a token that an edit added.
NEW = -1

_WORD = ("NORM", "LEMMA", "TAG", "POS", "MORPH")
_ENTITY = ("ENT_IOB", "ENT_TYPE", "ENT_KB_ID", "ENT_ID")
_CARRIED = ("sentiment", "has_unknown_spaces", "noun_chunks_iterator", "_context")
_COPIED = ("cats", "user_hooks", "user_span_hooks", "user_token_hooks")
_INSIDE, _OUTSIDE, _BEGIN = 1, 2, 3

_Columns = dict[str, NDArray[np.int64]]


def rewrite(old: Doc, edits: Sequence[Edit]) -> tuple[Doc, list[int]]:
    """The new Doc, and for each of its tokens the old one that it was, or `NEW`.

    Nothing is tagged or parsed again: the annotations move with the tokens.
    """
    words, spaces, sources = _tokens(old, edits)
    new = Doc(old.vocab, words=words, spaces=spaces)
    moves = _Moves(old, new, sources)
    columns = _words(moves) | _entities(moves) | _sentence_starts(moves)
    if old.has_annotation("DEP"):
        columns |= _parse(moves)
    table = np.column_stack(list(columns.values())).view(np.uint64)
    new.from_array(list(columns), table)  # type: ignore[arg-type]
    for key, group in old.spans.items():
        new.spans[key] = moves.carry(group)
    new.user_data = dict(_user_data(moves))
    new.tensor = _tensor(moves)
    for name in _CARRIED:
        setattr(new, name, getattr(old, name))
    for name in _COPIED:
        setattr(new, name, dict(getattr(old, name)))
    return new, sources


def _tokens(doc: Doc, edits: Sequence[Edit]) -> tuple[list[str], list[bool], list[int]]:
    """The Doc's own token boundaries are kept, whichever ones the language read by."""
    words: list[str] = []
    spaces: list[bool] = []
    sources: list[int] = []
    for source, run in groupby(_traced(doc, edits), key=lambda pair: pair[1]):
        letters = [letter for letter, _ in run]
        for text in letters if source == NEW else ["".join(letters)]:
            joins = source == NEW and bool(words) and not spaces[-1]
            if joins and text == " ":
                spaces[-1] = True
            # A new letter belongs to the word before it, as in "an". New punctuation
            # stands alone, and so does a particle in a script without case.
            elif joins and _is_cased_word(words[-1][-1] + text):
                words[-1] += text
            else:
                words.append(text)
                spaces.append(False)
                sources.append(source)
    return words, spaces, sources


def _traced(doc: Doc, edits: Sequence[Edit]) -> Iterator[tuple[str, int]]:
    """Each character of the new text, with the old token that it belonged to."""
    text, done = doc.text, 0
    owners = [NEW] * len(text)
    for index, (start, length) in enumerate(doc.to_array(["IDX", "LENGTH"]).tolist()):
        owners[start : start + length] = [index] * length
    for edit in edits:
        yield from zip(text[done : edit.start], owners[done : edit.start], strict=True)
        for character, origin in zip(edit.after, edit.origins, strict=True):
            is_new = origin < 0 or character.isspace() != text[origin].isspace()
            yield character, NEW if is_new else owners[origin]
        done = edit.end
    yield from zip(text[done:], owners[done:], strict=True)


def _is_cased_word(text: str) -> bool:
    return text.isalpha() and text.lower() != text.upper()


class _Moves:
    """Where each old token went.

    An edit may drop one, such as a comma, or cut one in two.
    """

    def __init__(self, old: Doc, new: Doc, sources: list[int]) -> None:
        self.old, self.new = old, new
        self.sources = np.array(sources)
        self.added: list[int] = np.flatnonzero(self.sources == NEW).tolist()
        self.places: list[list[int]] = [[] for _ in range(len(old))]
        for place, source in enumerate(sources):
            if source != NEW:
                self.places[source].append(place)

    def column(self, name: str) -> NDArray[np.int64]:
        return self.old.to_array([name]).view(np.int64)

    def moved(self, values: NDArray[np.int64]) -> NDArray[np.int64]:
        """Values of the old tokens in the new order, with 0 for a new token."""
        return np.where(self.sources == NEW, 0, values[self.sources])

    def span(self, span: Span) -> Span:
        """The shortest span that holds all of its tokens."""
        places = [
            place for held in self.places[span.start : span.end] for place in held
        ]
        if places:
            start, end = min(places), max(places) + 1
        else:
            following = (
                self.places[index] for index in range(span.start, len(self.old))
            )
            start = end = next((held[0] for held in following if held), len(self.new))
        return Span(
            self.new, start, end, label=span.label, kb_id=span.kb_id, span_id=span.id
        )

    def carry(self, value: Any) -> Any:
        """A value whose tokens and spans are the new Doc's.

        Plain containers are copied.
        """
        if isinstance(value, Token) and value.doc is self.old:
            return self.new[self.places[value.i][0]] if self.places[value.i] else None
        if isinstance(value, Span) and value.doc is self.old:
            return self.span(value)
        if isinstance(value, SpanGroup) and value.doc is self.old:
            spans = [self.span(span) for span in value]
            return SpanGroup(
                self.new, name=value.name, attrs=self.carry(value.attrs), spans=spans
            )
        if type(value) in (list, tuple):
            return type(value)(map(self.carry, value))
        if type(value) is dict:
            return {key: self.carry(item) for key, item in value.items()}
        return value


def _words(moves: _Moves) -> _Columns:
    before = {name: moves.column(name) for name in _WORD}
    columns = {name: moves.moved(values) for name, values in before.items()}
    # 0 gives a word its usual norm.
    lower = moves.new.to_array(["LOWER"]).view(np.int64)
    columns["NORM"][moves.moved(moves.column("LOWER")) != lower] = 0
    alike = {token.orth: token.i for token in moves.old} if moves.added else {}
    for place in moves.added:
        token = moves.new[place]
        guess = {
            "LEMMA": token.text,
            "POS": "PUNCT" if token.is_punct else "SPACE" if token.is_space else "X",
        }
        for name, values in before.items():
            if token.orth in alike:
                columns[name][place] = values[alike[token.orth]]
            elif name in guess and moves.old.has_annotation(name):
                columns[name][place] = _hash(moves.new, guess[name])
    return columns


def _entities(moves: _Moves) -> _Columns:
    """An entity whose tokens are now apart becomes one for each part."""
    columns = {name: moves.moved(moves.column(name)) for name in _ENTITY}
    before = moves.column("ENT_IOB")
    in_entity = np.isin(before, (_INSIDE, _BEGIN))
    numbers = moves.moved(np.where(in_entity, np.cumsum(before != _INSIDE) + 1, 0))
    for place in moves.added:
        following = next(
            (at for at in range(place, len(numbers)) if moves.sources[at] != NEW), None
        )
        if place and following and numbers[place - 1] == numbers[following]:
            for values in (numbers, *columns.values()):
                values[place] = values[following]
        elif moves.old.has_annotation("ENT_IOB"):
            columns["ENT_IOB"][place] = _OUTSIDE
    continued = np.diff(numbers, prepend=0) == 0
    marks = np.where(continued, _INSIDE, _BEGIN)
    return columns | {"ENT_IOB": np.where(numbers > 0, marks, columns["ENT_IOB"])}


def _sentence_starts(moves: _Moves) -> _Columns:
    """A sentence starts at whichever of its tokens now comes first."""
    before = moves.column("SENT_START")
    sentences = np.maximum.accumulate(
        np.maximum(moves.moved(np.cumsum(before == 1)), 1)
    )
    starts = moves.moved(before)
    # 0 is "unknown", and -1 "no start".
    starts[(starts == 1) | (moves.sources == NEW)] = -1 if (before == -1).any() else 0
    return {"SENT_START": np.where(np.diff(sentences, prepend=0) > 0, 1, starts)}


def _parse(moves: _Moves) -> _Columns:
    heads = (moves.column("HEAD") + np.arange(len(moves.old))).tolist()
    deps = moves.moved(moves.column("DEP"))
    offsets = np.zeros_like(deps)
    for source, places in enumerate(moves.places):
        head = heads[source]
        if places and not moves.places[head]:
            ancestors = (token.i for token in moves.old[source].ancestors)
            head = next((at for at in ancestors if moves.places[at]), source)
        for place in places:
            offsets[place] = moves.places[head][-1] - place
    for place in moves.added:
        anchor = place - 1 if place else int(np.argmax(moves.sources != NEW))
        offsets[place] = anchor - place
        deps[place] = _hash(moves.new, "punct" if moves.new[place].is_punct else "dep")
    return {"HEAD": offsets, "DEP": deps}


def _user_data(moves: _Moves) -> Iterator[tuple[Any, Any]]:
    """Extensions of tokens and spans are keyed by character offsets."""
    for key, value in moves.old.user_data.items():
        match key:
            case ("._.", name, int(start), int(end)):
                if (span := moves.old.char_span(start, end)) is not None:
                    span = moves.span(span)
                    new_key = "._.", name, span.start_char, span.end_char
                    yield new_key, moves.carry(value)
            case ("._.", name, int(start), None):
                span = moves.old.char_span(start, start + 1, alignment_mode="expand")
                # Merging tokens leaves keys behind at which no token starts.
                if not span or span.start_char != start:
                    continue
                for place in moves.places[span.start]:
                    yield ("._.", name, moves.new[place].idx, None), moves.carry(value)
            case _:
                yield key, moves.carry(value)


def _tensor(moves: _Moves) -> Any:
    tensor = moves.old.tensor
    if tensor is None or len(tensor) != len(moves.old):
        return tensor
    tensor = tensor[moves.sources]
    tensor[moves.added] = 0
    return tensor


def _hash(doc: Doc, text: str) -> np.int64:
    return np.uint64(doc.vocab.strings.add(text)).view(np.int64)
