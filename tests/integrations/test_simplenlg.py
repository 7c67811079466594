import pytest
from simplenlg import Feature, Form, LexicalCategory, Lexicon, NLGFactory, Realiser

from realizer_order import InputError
from realizer_order_en.adapters import adapt_simplenlg, pin

LEXICON = Lexicon.getDefaultLexicon()
FACTORY = NLGFactory(LEXICON)


@pytest.fixture
def realiser():
    return Realiser(LEXICON)


def noun_phrase(*premodifiers, head="table", determiner="a"):
    phrase = FACTORY.createNounPhrase(determiner, head)
    for modifier in premodifiers:
        phrase.addPreModifier(modifier)
    return phrase


def featured(element, feature, value=True):
    element.setFeature(feature, value)
    return element


def adjective(word):
    return FACTORY.createWord(word, LexicalCategory.ADJECTIVE)


def very(word):
    phrase = FACTORY.createAdjectivePhrase(word)
    phrase.addPreModifier("very")
    return phrase


def table():
    return noun_phrase("wooden", "old")


def postmodified(phrase, *postmodifiers):
    for modifier in postmodifiers:
        phrase.addPostModifier(modifier)
    return phrase


def said(realiser, element):
    return realiser.realise(element).getRealisation()


ORDERED = {
    "an old, wooden table": table,
    "a big, old, red table": lambda: noun_phrase(
        *map(adjective, ["red", "old", "big"])
    ),
    "a very old, wooden table": lambda: noun_phrase("wooden", very("old")),
    "an old, steel table": lambda: noun_phrase(
        FACTORY.createNounPhrase("steel"), "old"
    ),
    "a broken, red table": lambda: noun_phrase(
        "red",
        featured(
            FACTORY.createWord("break", LexicalCategory.VERB),
            Feature.FORM,
            Form.PAST_PARTICIPLE,
        ),
    ),
    "the biggest, lovely table": lambda: noun_phrase(
        "lovely", featured(adjective("big"), Feature.IS_SUPERLATIVE), determiner="the"
    ),
    "the three, old, wooden table": lambda: noun_phrase(
        "three", "wooden", "old", determiner="the"
    ),
    "an old, red table": lambda: noun_phrase(
        "red", featured(adjective("big"), Feature.ELIDED), "old"
    ),
    "a big, red box on an old, wooden table": lambda: postmodified(
        noun_phrase("red", "big", head="box"),
        FACTORY.createPrepositionPhrase("on", table()),
    ),
    "an old, wooden table and a big, red box": lambda: FACTORY.createCoordinatedPhrase(
        table(), noun_phrase("red", "big", head="box")
    ),
    "Mary buys an old, wooden table": lambda: FACTORY.createClause(
        "Mary", "buy", table()
    ),
}

LEFT_ALONE = {
    "postmodifiers": lambda: postmodified(noun_phrase(), "wooden", "old"),
    "pinned": lambda: pin(table()),
    "ordering switched off": lambda: featured(
        table(), Feature.ADJECTIVE_ORDERING, False
    ),
    "possessive": lambda: noun_phrase(
        featured(FACTORY.createNounPhrase("box"), Feature.POSSESSIVE), "old"
    ),
    "too many": lambda: noun_phrase(*["wooden", "old"] * 33),
    "pronoun": lambda: featured(table(), Feature.PRONOMINAL),
}


@pytest.mark.parametrize("expected", ORDERED)
def test_premodifiers_are_ordered_before_inflection(realiser, orderer, expected):
    phrase = ORDERED[expected]()
    with adapt_simplenlg(realiser, orderer):
        assert said(realiser, phrase) == said(realiser, phrase) == expected


@pytest.mark.parametrize("case", LEFT_ALONE)
def test_left_alone(realiser, orderer, case):
    plain = said(realiser, LEFT_ALONE[case]())
    with adapt_simplenlg(realiser, orderer):
        assert said(realiser, LEFT_ALONE[case]()) == plain


def test_undoing_restores_the_host_and_its_own_sort(realiser, orderer):
    phrase = noun_phrase(
        FACTORY.createWord("red", LexicalCategory.NOUN),
        adjective("wooden"),
        adjective("old"),
    )
    adapter = adapt_simplenlg(realiser, orderer)
    assert said(realiser, phrase) == "an old, red, wooden table"
    adapter.undo()
    assert said(realiser, phrase) == "a wooden, old, red table"
    assert "realisePhraseElement" not in vars(realiser.syntax)


def test_a_numeral_or_a_coordination_is_ordered_as_one(realiser):
    both = noun_phrase("wooden", FACTORY.createCoordinatedPhrase("big", "heavy"))
    two = noun_phrase("red", "two", determiner="the")
    two.setPlural(True)
    with adapt_simplenlg(realiser, commas=True):
        assert said(realiser, both).replace(",", "") == "a big and heavy wooden table"
        assert said(realiser, two) == "the two red tables"


def test_min_confidence_keeps_an_unsure_order(realiser):
    with adapt_simplenlg(realiser, min_confidence=0.95):
        assert said(realiser, table()) == "an old, wooden table"
        for pair in (["rusty", "dusty"], ["dusty", "rusty"]):
            assert said(realiser, noun_phrase(*pair)) == "a {}, {} table".format(*pair)


def test_our_commas_replace_the_hosts(realiser):
    sock = noun_phrase("cotton", "soft", "breathable", head="sock")
    with adapt_simplenlg(realiser, commas=True):
        assert said(realiser, sock) == "a soft, breathable cotton sock"
        assert said(realiser, table()) == "an old wooden table"
        assert (
            said(realiser, noun_phrase("wooden", very("old")))
            == "a very old wooden table"
        )
    assert said(realiser, table()) == "a wooden, old table"


def test_only_the_given_realiser_is_adapted(realiser, orderer):
    with adapt_simplenlg(realiser, orderer):
        assert (
            realiser.realiseSentence(FACTORY.createClause(table(), "fall"))
            == "An old, wooden table falls."
        )
        assert said(Realiser(LEXICON), table()) == "a wooden, old table"


def test_an_adverb_moves_with_its_adjective(realiser, orderer):
    realiser.setCommaSepPremodifiers(False)
    phrase = noun_phrase(
        "wooden", FACTORY.createWord("incredibly", LexicalCategory.ADVERB), "old"
    )
    with adapt_simplenlg(realiser, orderer):
        assert said(realiser, phrase) == "an incredibly old wooden table"


def test_a_foreign_script_is_realised_as_given(realiser):
    with adapt_simplenlg(realiser):
        assert (
            said(realiser, noun_phrase("木の", "古い", determiner="the"))
            == "the 木の, 古い table"
        )
        assert said(realiser, table()) == "an old, wooden table"


def test_the_realiser_is_checked():
    with pytest.raises(InputError, match="not NLGFactory"):
        adapt_simplenlg(FACTORY)
