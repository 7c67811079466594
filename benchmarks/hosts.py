"""A row of a development set as a noun phrase of pyrealb or of SimpleNLG."""

from typing import Any

from benchmarks.sets import Row


def phrase_text(modifiers: list[str], head: str) -> str:
    """What either host realizes for modifiers in this order."""
    return " ".join(["the", *modifiers, head])


class Pyrealb:
    """A word is an adjective or a noun if the lexicon says so, and else canned text."""

    name = "pyrealb"

    def __init__(self) -> None:
        import pyrealb

        pyrealb.loadEn()
        self._host = pyrealb

    def build(self, row: Row) -> Any:
        """The noun phrase, with its modifiers as given."""
        modifiers = [self._word(modifier, "AN") for modifier in row.given]
        return self._host.NP(self._host.D("the"), modifiers, self._word(row.head, "N"))

    def in_clause(self, phrase: Any) -> Any:
        """The phrase as the object of "see"."""
        predicate = self._host.VP(self._host.V("see"), phrase)
        return self._host.S(self._host.Pro("I"), predicate)

    def realize(self, phrase: Any) -> str:
        """The text."""
        return phrase.realize()

    def adapt(self, orderer: Any) -> Any:
        """A context in which the host's phrases are ordered."""
        from realizer_order_en.adapters import adapt_pyrealb

        return adapt_pyrealb(orderer)

    def _word(self, text: str, categories: str) -> Any:
        entry = self._host.getLemma(text) or {}
        category = next((each for each in categories if each in entry), "Q")
        return getattr(self._host, category)(text)


class SimpleNLG:
    """A modifier is an adjective, unless the lexicon has it only as a noun."""

    name = "SimpleNLG"

    def __init__(self) -> None:
        import simplenlg

        self._lexicon = simplenlg.Lexicon.getDefaultLexicon()
        self._factory = simplenlg.NLGFactory(self._lexicon)
        self._realiser = simplenlg.Realiser(self._lexicon)
        self._realiser.setCommaSepPremodifiers(False)
        self._adjective = simplenlg.LexicalCategory.ADJECTIVE
        self._noun = simplenlg.LexicalCategory.NOUN
        self._new_word = simplenlg.WordElement

    def build(self, row: Row) -> Any:
        """The noun phrase, with its modifiers as given."""
        phrase = self._factory.createNounPhrase("the", self._word(row.head, self._noun))
        for modifier in row.given:
            phrase.addPreModifier(self._word(modifier, self._adjective, self._noun))
        return phrase

    def in_clause(self, phrase: Any) -> Any:
        """The phrase as the object of "see"."""
        return self._factory.createClause("it", "see", phrase)

    def realize(self, phrase: Any) -> str:
        """The text."""
        return self._realiser.realise(phrase).getRealisation()

    def adapt(self, orderer: Any) -> Any:
        """A context in which the host's phrases are ordered."""
        from realizer_order_en.adapters import adapt_simplenlg

        return adapt_simplenlg(self._realiser, orderer)

    def _word(self, text: str, *categories: Any) -> Any:
        # The factory would turn "planes" into "plane", and the phrase could not be
        # compared with the attested one.
        for category in categories:
            if known := self._lexicon.getWords(text, category):
                return known[0]
        return self._new_word(text, categories[0])
