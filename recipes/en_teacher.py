"""Turns the teacher's parses into our tagger's labels, and adds badly ordered phrases
to them."""

import random
import re
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from spacy.tokens import DocBin
from spacy.vocab import Vocab

from realizer_order_en.tagger.tokens import TOKEN, sentences, uncapitalised

TAGS = {
    "DT": "D",
    "PRP$": "D",
    "WP$": "D",
    "POS": "G",
    "CD": "M",
    "RB": "R",
    "RBR": "R",
    "RBS": "R",
    "CC": "&",
}
TAGS |= {
    "JJ": "J",
    "JJR": "C",
    "JJS": "C",
    "VBN": "V",
    "VBG": "V",
    "NN": "N",
    "NNS": "S",
    "NNP": "P",
    "NNPS": "P",
}
PREMODIFYING = {"amod", "compound", "nmod"}
PERMUTED, PADDED = 0.3, 0.06


class Word(NamedTuple):
    text: str
    tag: str
    role: str


def labelled(path: Path) -> Iterator[list[Word]]:
    """The sentences of a DocBin, in our tokens."""
    for doc in DocBin().from_disk(path).get_docs(Vocab()):
        theirs = [(token.idx, token.tag_, token.head.i, token.dep_) for token in doc]
        offset = cursor = 0
        for sentence in sentences(doc.text):
            words, owner, parts = [], {}, []
            for match in TOKEN.finditer(sentence):
                start, end = offset + match.start(), offset + match.end()
                while cursor + 1 < len(theirs) and theirs[cursor + 1][0] <= start:
                    cursor += 1
                inside = [cursor]
                while inside[-1] + 1 < len(theirs) and theirs[inside[-1] + 1][0] < end:
                    inside.append(inside[-1] + 1)
                for index in inside:
                    owner.setdefault(index, len(words))
                root = next(
                    (i for i in reversed(inside) if theirs[i][2] not in inside),
                    inside[-1],
                )
                is_genitive = theirs[inside[-1]][1] == "POS"
                tag = "G" if is_genitive else _our_tag(*theirs[root][1::2])
                text = match[0] if words else uncapitalised(match[0])
                words.append(Word(text, "," if text == "," else tag, "-"))
                parts.append(theirs[root][2:])
            offset += len(sentence)
            yield with_roles(
                words,
                [owner.get(head, -1) for head, _ in parts],
                [dep for _, dep in parts],
            )


def _our_tag(tag: str, dep: str) -> str:
    # A past tense before a noun is a participle that the teacher mistook.
    return "V" if (tag, dep) == ("VBD", "amod") else TAGS.get(tag, "O")


def with_roles(words: list[Word], heads: list[int], deps: list[str]) -> list[Word]:
    """The words, each with its role in the noun phrase around it."""
    roles = ["-"] * len(words)
    for noun in reversed(range(len(words))):
        if words[noun].tag not in "NSP" or roles[noun] != "-":
            continue
        roles[noun], unit = "h", None
        for at in reversed(range(noun)):
            child = dependent_of(noun, at, heads)
            if child is not None and words[at].tag == "," and at < noun - 1:
                roles[at], unit = "i", None if child == at else unit
            elif (
                child is None
                or deps[child] not in PREMODIFYING
                or words[at].tag in "DGO"
            ):
                break
            else:
                roles[at], unit = "i" if child == unit else "u", child
        else:
            at = -1
        if words[at + 1].tag == ",":
            roles[at + 1] = "-"
    return [word._replace(role=role) for word, role in zip(words, roles, strict=True)]


def dependent_of(noun: int, at: int, heads: list[int]) -> int | None:
    """The noun's own dependent that this word is, or hangs from."""
    for _ in range(6):
        if heads[at] == noun:
            return at
        at = heads[at]
        if not 0 <= at < noun:
            break
    return None


def units(words: list[Word]) -> Iterator[list[slice]]:
    """For each noun phrase, the places of its units."""
    roles = "".join(
        "," if word.tag == "," and word.role == "i" else word.role for word in words
    )
    for phrase in re.finditer("[iu,]+h", roles):
        yield [
            slice(*unit.span())
            for unit in re.compile("(?:i[i,]*)?u").finditer(roles, *phrase.span())
        ]


def movable(unit: list[Word]) -> bool:
    """Whether a unit is a short attribute, which may be put elsewhere."""
    return (
        len(unit) <= 3
        and unit[-1].tag in "JVN"
        and all(word.tag not in "PMS" for word in unit)
    )


def disordered(
    words: list[Word], pool: list[list[Word]], chance: random.Random
) -> list[Word]:
    """The sentence as a careless generator would write it: more modifiers, in any
    order."""
    result = list(words)
    for slots in reversed(list(units(words))):
        slots = [slot for slot in slots if movable(words[slot])]
        fillers = [words[slot] for slot in slots]
        if slots and chance.random() < PADDED:
            extra = [chance.choice(pool) for _ in range(chance.choice([1, 1, 1, 2, 3]))]
            fillers[0] = [
                word
                for unit in chance.sample([fillers[0], *extra], len(extra) + 1)
                for word in unit
            ]
        elif len(slots) > 1 and chance.random() < PERMUTED:
            chance.shuffle(fillers)
        else:
            continue
        for slot, filler in reversed(list(zip(slots, fillers, strict=True))):
            result[slot] = filler
    return result
