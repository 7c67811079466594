"""From a text to its passages and their groups."""

import re
from collections.abc import Container, Iterator, Sequence
from itertools import islice
from typing import TYPE_CHECKING

from realizer_order.plugin import Group, Passage
from realizer_order_en.phrases import noun_phrases, tag
from realizer_order_en.tagger.network import Tagged
from realizer_order_en.tagger.tokens import TOKEN, is_headline, uncapitalised
from realizer_order_en.text.groups import Phrase, group
from realizer_order_en.text.lexicon import Lexicon, shipped_lexicon
from realizer_order_en.text.passages import Sentence, sentences
from realizer_order_en.text.units import Word

if TYPE_CHECKING:
    from spacy.tokens import Doc

_BATCH = 200
#: How many words before a phrase can bear on it.
_LOOK_BACK = 6
#: Entities that are no names, and move whole.
_NOT_NAMES = frozenset(
    {
        "NORP",
        "LANGUAGE",
        "CARDINAL",
        "ORDINAL",
        "QUANTITY",
        "DATE",
        "TIME",
        "PERCENT",
        "MONEY",
    }
)
_SEVERAL = re.compile("[iu]{2}h")


def read(text: str, doc: "Doc | None") -> Iterator[Passage]:
    entities = (
        entity
        for entity in (doc.ents if doc else ())
        if len(entity) > 1 and entity.label_ not in _NOT_NAMES
    )
    named = {token.idx for entity in entities for token in entity}
    lexicon = shipped_lexicon()
    remaining = sentences(text, lexicon.adjectives)
    while batch := list(islice(remaining, _BATCH)):
        for sentence, tagged in zip(
            batch,
            tag([TOKEN.findall(sentence.text) for sentence in batch]),
            strict=True,
        ):
            if _SEVERAL.search(tagged.roles) and (
                groups := list(_groups(sentence, tagged, named, lexicon))
            ):
                yield Passage(start=sentence.start, text=sentence.text, groups=groups)


def _groups(
    sentence: Sentence, tagged: Tagged, named: Container[int], lexicon: Lexicon
) -> Iterator[Group]:
    tokens = list(TOKEN.finditer(sentence.text))
    texts = [token[0] for token in tokens]
    headline = is_headline(texts)

    def word(at: int) -> Word:
        text, (start, end), lower = texts[at], tokens[at].span(), texts[at].lower()
        own_capital = (
            lower in lexicon.capitalised and lower not in ("a", "an", "the")
        ) or (tagged.tags[at] == "P" and lower not in lexicon.adjectives)
        if headline:
            text = lower.capitalize() if own_capital else lower
        elif (
            not own_capital
            and _may_open(texts, at)
            and not texts[min(at + 1, len(texts) - 1)].istitle()
        ):
            text = uncapitalised(text)
        entity = sentence.start + start in named
        name = entity or (text[0].isupper() and tagged.tags[at] != "D")
        return Word(text, lower, "E" if entity else tagged.tags[at], name, start, end)

    for start, head in noun_phrases(tagged):
        if head - start < 2:
            continue
        before = [word(at) for at in range(max(start - _LOOK_BACK, 0), start)]
        premodifiers = [word(at) for at in range(start, head)]
        first, begins = (
            premodifiers[0],
            not any(text[0].isalpha() for text in texts[:start]),
        )
        if sentence.wrapped and begins and first.text == texts[start]:
            # Its first words may be on the line above.
            continue
        opens = not headline and (
            first.text != texts[start]
            or (first.name and _may_open(texts, start) and begins)
        )
        sureness = float(tagged.premodifier[start:head].min())
        phrase = Phrase(
            sentence.text, before, premodifiers, word(head), sureness, headline, opens
        )
        if found := group(phrase, lexicon):
            yield found


def _may_open(texts: Sequence[str], at: int) -> bool:
    """Whether a capital here may be a sentence's: at the start, or after a colon, a
    bullet or an opening mark."""
    return at == 0 or not (
        texts[at - 1][-1].isalnum() or (at > 1 and texts[at - 1] in ",;&-/")
    )
