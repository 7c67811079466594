"""The order rows of a bench folder, and the same rows as noun phrases of pyrealb and
SimpleNLG."""

import json
import random
from pathlib import Path
from typing import Any, NamedTuple


class Row(NamedTuple):
    """`given` is `attested`, shuffled."""

    attested: list[str]
    given: list[str]
    head: str


def read_rows(path: Path, limit: int | None) -> list[Row]:
    shuffle = random.Random(0)
    records = map(json.loads, path.read_text(encoding="utf-8").splitlines()[:limit])
    return [
        Row(
            r["modifiers"],
            shuffle.sample(r["modifiers"], len(r["modifiers"])),
            r["head"],
        )
        for r in records
    ]


def phrase_text(modifiers: list[str], head: str) -> str:
    return " ".join(["the", *modifiers, head])


def print_table(title: str, header: list[str], rows: list[list[str]]) -> None:
    lines = [header, ["---", *["--:"] * (len(header) - 1)], *rows]
    print(
        f"\n{title}\n",
        *(f"| {' | '.join(line)} |" for line in lines),
        sep="\n",
        flush=True,
    )


class Pyrealb:
    """A word is an adjective or a noun if the lexicon says so, and else canned text."""

    name = "pyrealb"

    def __init__(self) -> None:
        import pyrealb

        pyrealb.loadEn()
        self._host = pyrealb

    def build(self, row: Row) -> Any:
        modifiers = [self._word(modifier, "AN") for modifier in row.given]
        return self._host.NP(self._host.D("the"), modifiers, self._word(row.head, "N"))

    def in_clause(self, phrase: Any) -> Any:
        return self._host.S(
            self._host.Pro("I"), self._host.VP(self._host.V("see"), phrase)
        )

    def realize(self, phrase: Any) -> str:
        return phrase.realize()

    def adapt(self, orderer: Any) -> Any:
        from realizer_order_en.adapters import adapt_pyrealb

        return adapt_pyrealb(orderer)

    def _word(self, text: str, kinds: str) -> Any:
        entry = self._host.getLemma(text) or {}
        return getattr(
            self._host, next((kind for kind in kinds if kind in entry), "Q")
        )(text)


class SimpleNLG:
    """A modifier is a noun if the lexicon has it as one and not as an adjective, and
    else an adjective."""

    name = "SimpleNLG"

    def __init__(self) -> None:
        import simplenlg

        self._lexicon, self._kinds = (
            simplenlg.Lexicon.getDefaultLexicon(),
            simplenlg.LexicalCategory,
        )
        self._factory, self._realiser = (
            simplenlg.NLGFactory(self._lexicon),
            simplenlg.Realiser(self._lexicon),
        )
        self._realiser.setCommaSepPremodifiers(False)
        self._unknown = simplenlg.WordElement

    def build(self, row: Row) -> Any:
        phrase = self._factory.createNounPhrase(
            "the", self._word(row.head, self._kinds.NOUN)
        )
        for modifier in row.given:
            phrase.addPreModifier(
                self._word(modifier, self._kinds.ADJECTIVE, self._kinds.NOUN)
            )
        return phrase

    def _word(self, text: str, *kinds: Any) -> Any:
        # The factory would turn "planes" into "plane", and the phrase could not be
        # compared with the attested one.
        known = (word for kind in kinds for word in self._lexicon.getWords(text, kind))
        return next(known, None) or self._unknown(text, kinds[0])

    def in_clause(self, phrase: Any) -> Any:
        return self._factory.createClause("it", "see", phrase)

    def realize(self, phrase: Any) -> str:
        return self._realiser.realise(phrase).getRealisation()

    def adapt(self, orderer: Any) -> Any:
        from realizer_order_en.adapters import adapt_simplenlg

        return adapt_simplenlg(self._realiser, orderer)
