"""From a text to its passages and their groups."""

import re
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import islice
from typing import TYPE_CHECKING, NamedTuple

from realizer_order.kit.reader import Thresholds
from realizer_order.plugin import Passage
from realizer_order_data import FOLDER
from realizer_order_en.text.groups import Grouper
from realizer_order_en.text.model import EnglishReader, shipped_reader
from realizer_order_en.text.passages import Sentence, sentences
from realizer_order_en.text.repairs import FLOOR, repairs
from realizer_order_en.text.words import WORD

if TYPE_CHECKING:
    from spacy.tokens import Doc

_BATCH = 200
#: Labels of entities that are no names.
_NOT_NAMES = frozenset(
    {"CARDINAL", "DATE", "MONEY", "ORDINAL", "PERCENT", "QUANTITY", "TIME"}
)
_MODIFIER = re.compile("[iu](?=[iuh])")


class Roles(NamedTuple):
    """A passage's notes: its words, and a letter of `ROLES` for each."""

    tokens: Sequence[re.Match[str]]
    letters: str

    def heads(self) -> Iterator[int]:
        """The offsets of the words that head a noun phrase."""
        words = zip(self.tokens, self.letters, strict=True)
        return (token.start() for token, role in words if role == "h")


@cache
def shipped_thresholds() -> Thresholds:
    """Those that were fitted for the shipped reader and ranker."""
    return Thresholds.load(FOLDER / "en-reader.toml")


def read(text: str, doc: "Doc | None") -> Iterator[Passage[Roles]]:
    """The sentences that hold a noun phrase."""
    entities = doc.ents if doc else ()
    names = (entity for entity in entities if entity.label_ not in _NOT_NAMES)
    # A pipeline may take a faulty phrase for a name, so only capitals are believed.
    inner = {token.idx for name in names for token in name[1:] if not token.is_lower}
    return read_with(shipped_reader(), shipped_thresholds(), text, inner)


def read_with(
    reader: EnglishReader, thresholds: Thresholds, text: str, named: set[int]
) -> Iterator[Passage[Roles]]:
    """The words that start at an offset in `named` go on with a name."""
    remaining = sentences(text)
    while batch := list(islice(remaining, _BATCH)):
        yield from _passages(reader, thresholds, batch, named)


def agrees(
    before: Passage[Roles], after: Sequence[Passage[Roles]], origins: Sequence[int]
) -> bool:
    """Whether each phrase that changed is still read as a phrase with the same head."""
    heads = {
        origins[part.start + head] for part in after for head in part.notes.heads()
    }
    kept = {old: new for new, old in enumerate(origins)}
    for group in before.groups:
        places = [kept.get(start, -1) for start, _ in group.spans]
        if places != sorted(places) and group.notes.head not in heads:
            return False
    return True


def _passages(
    reader: EnglishReader,
    thresholds: Thresholds,
    batch: Sequence[Sentence],
    named: set[int],
) -> Iterator[Passage[Roles]]:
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
        grouper = Grouper(
            sentence.text,
            tokens,
            words,
            sentence.doubtful,
            in_names,
            reader.lexicon,
            thresholds,
        )
        yield Passage(
            start=sentence.start,
            text=sentence.text,
            groups=grouper.groups(analysis, found),
            terms=[grouper.span(at, at + 2) for at in modifiers],
            notes=Roles(tokens, analysis.roles),
        )
