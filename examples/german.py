"""A new language in one module: German, with a toy lexicon, for lists and for text."""

import re
from collections.abc import Iterator, Sequence
from itertools import combinations

from realizer_order import Orderer
from realizer_order.plugin import (
    Backend,
    Group,
    Language,
    PairScores,
    Passage,
    Request,
    hookimpl,
)

# Size, age, colour, origin, material.
RANKS = {
    "groß": 0,
    "klein": 0,
    "alt": 1,
    "neu": 1,
    "rot": 2,
    "grün": 2,
    "französisch": 3,
    "hölzern": 4,
}
ADJECTIVE = re.compile(rf"\b({'|'.join(RANKS)})e[mnrs]?\b")
NOUN_PHRASE = re.compile(rf"(?:{ADJECTIVE.pattern} ){{2,8}}(?P<head>[A-ZÄÖÜ]\w+)")


class German(Language):
    name = "de"
    default_backend = "de-classes"
    quotation_marks = (("„", "“"), ("»", "«"))

    def read(self, text: str, doc: object = None) -> Iterator[Passage]:
        for phrase in NOUN_PHRASE.finditer(text):
            words = list(ADJECTIVE.finditer(phrase[0]))
            request = Request(tuple(word[0] for word in words), phrase["head"])
            group = Group(request=request, spans=tuple(word.span() for word in words))
            yield Passage(start=phrase.start(), text=phrase[0], groups=[group])


class Classes:
    def score(self, requests: Sequence[Request]) -> list[PairScores]:
        return [
            PairScores([before(a, b) for a, b in combinations(request.modifiers, 2)])
            for request in requests
        ]


def before(a: str, b: str) -> float:
    first, second = ADJECTIVE.fullmatch(a), ADJECTIVE.fullmatch(b)
    if not (first and second) or RANKS[first[1]] == RANKS[second[1]]:
        return 0.5
    return 0.98 if RANKS[first[1]] < RANKS[second[1]] else 0.02


@hookimpl
def order_languages() -> list[Language]:
    return [German()]


@hookimpl
def order_backends() -> list[Backend]:
    return [
        Backend(
            name="de-classes",
            langs=("de",),
            summary="five classes",
            load=lambda lang, model: Classes(),
        )
    ]


if __name__ == "__main__":
    import sys

    # Installed with an entry point, the module would be found without `plugins`.
    orderer = Orderer("de", plugins=[sys.modules[__name__]])
    print(orderer.realize(["hölzerner", "alter"], "Tisch", determiner="ein"))
    print(
        orderer.reorder(
            "Sie kaufte einen roten großen Ball, keinen „roten großen Ball“."
        )
    )
