"""From a text to its passages and their groups."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from realizer_order.plugin import Passage
from realizer_order_en.text.groups import Grouper
from realizer_order_en.text.model import EnglishReader, shipped_reader
from realizer_order_en.text.passages import SentenceText, sentences
from realizer_order_en.text.repairs import FLOOR, repairs
from realizer_order_en.text.surface import WORD

if TYPE_CHECKING:
    from spacy.tokens import Doc

_BATCH = 200
#: Labels of entities that are no names.
_FIGURES = {"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"}
_MODIFIER = re.compile("[iu](?=[iuh])")


class WordRoles(NamedTuple):
    """A passage's notes: its words, and a letter of `ROLES` for each."""

    tokens: Sequence[re.Match[str]]
    letters: str


def read(text: str, doc: "Doc | None") -> Iterator[Passage[WordRoles]]:
    """The sentences that hold a noun phrase."""
    entities = doc.ents if doc else ()
    names = (entity for entity in entities if entity.label_ not in _FIGURES)
    # A pipeline may take a faulty phrase for a name, so only capitals are believed.
    inner = {token.idx for name in names for token in name[1:] if not token.is_lower}
    reader, remaining = shipped_reader(), sentences(text)
    while batch := list(islice(remaining, _BATCH)):
        yield from _passages(reader, batch, inner)


def agrees(
    before: Passage[WordRoles],
    after: Sequence[Passage[WordRoles]],
    origins: Sequence[int],
) -> bool:
    """Whether each phrase that changed is still read as a phrase with the same head."""
    heads = {
        origins[part.start + token.start()]
        for part in after
        for token, role in zip(*part.notes, strict=True)
        if role == "h"
    }
    kept = {old: new for new, old in enumerate(origins)}
    for group in before.groups:
        places = [kept.get(start, -1) for start, _ in group.spans]
        if places != sorted(places) and group.notes.head not in heads:
            return False
    return True


def _passages(
    reader: EnglishReader, batch: Sequence[SentenceText], named: set[int]
) -> Iterator[Passage[WordRoles]]:
    """The words that start at an offset in `named` go on with a name."""
    tokenised = [list(WORD.finditer(sentence.text)) for sentence in batch]
    worded = [[token[0] for token in tokens] for tokens in tokenised]
    analyses = reader.analyse(worded, FLOOR)
    repaired = repairs(reader, worded, analyses)
    for sentence, tokens, words, analysis, found in zip(
        batch, tokenised, worded, analyses, repaired, strict=True
    ):
        if "h" not in analysis.roles and not found:
            continue
        modifiers = (match.start() for match in _MODIFIER.finditer(analysis.roles))
        starts = (token.start() for token in tokens) if named else ()
        in_names = {start for start in starts if sentence.start + start in named}
        grouper = Grouper(sentence, tokens, words, analysis, in_names, reader.usage)
        yield Passage(
            start=sentence.start,
            text=sentence.text,
            groups=grouper.groups(found),
            terms=[grouper.span(at, at + 2) for at in modifiers],
            notes=WordRoles(tokens, analysis.roles),
        )
