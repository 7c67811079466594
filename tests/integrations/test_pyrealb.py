import re

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from pyrealb import (
    AP,
    CP,
    NO,
    NP,
    PP,
    SP,
    VP,
    A,
    Adv,
    C,
    Constituent,
    D,
    N,
    P,
    Pro,
    Q,
    S,
    V,
    comp,
    coord,
    det,
    loadEn,
    loadFr,
    mod,
    root,
    subj,
)
from pyrealb.DependentEn import DependentEn
from pyrealb.PhraseEn import PhraseEn

from realizer_order import InputError, Orderer
from realizer_order_en.adapters import adapt_pyrealb, pin


@pytest.fixture(autouse=True)
def english(monkeypatch):
    loadEn()
    monkeypatch.setattr(Constituent, "exceptionOnWarning", True)


def table():
    return NP(D("a"), A("wooden"), A("old"), N("table"))


def dependent_table(relation=comp):
    return relation(N("table"), det(D("a")), mod(A("wooden")), mod(A("old")))


def very_old():
    return mod(A("old"), mod(Adv("very")).pos("pre")).pos("pre")


ORDERED = {
    "an old wooden table": table,
    "a big old table": lambda: NP(D("a"), A("old"), A("big"), N("table")),
    "two old wooden tables": lambda: NP(NO(2).nat(), A("wooden"), A("old"), N("table")),
    "the biggest lovely table": lambda: NP(
        D("the"), A("lovely"), A("big").f("su"), N("table")
    ),
    "a very old wooden table": lambda: NP(
        D("a"), A("wooden"), AP(Adv("very"), A("old")), N("table")
    ),
    "a really old red table": lambda: NP(
        D("a"), A("red"), Adv("really"), A("old"), N("table")
    ),
    "a very old red table": lambda: NP(
        D("a"), A("red"), Q("very"), A("old"), N("table")
    ),
    "a broken red table": lambda: NP(D("a"), A("red"), V("break").t("pp"), N("table")),
    "a dark-blue wooden table": lambda: NP(
        D("a"), A("wooden"), A("dark").lier(), A("blue"), N("table")
    ),
    "a 14-inch wooden table": lambda: NP(
        D("a"), A("wooden"), Q("14").lier(), Q("inch"), N("table")
    ),
    "the very old steel table": lambda: NP(
        D("the"), N("steel"), AP(Adv("very"), A("old")), N("table")
    ),
    "the dark-blue steel table": lambda: NP(
        D("the"), N("steel"), Q("dark-blue"), N("table")
    ),
    "an old, wooden table": lambda: NP(
        D("a"), A("wooden").a(","), A("old"), N("table")
    ),
    "an <b>old</b> wooden table": lambda: NP(
        D("a"), A("wooden"), A("old").tag("b"), N("table")
    ),
    "an old wooden iPad": lambda: NP(D("a"), A("wooden"), A("old"), Q("iPad")),
    "an old French table": lambda: NP(D("a"), Q("French"), Q(""), A("old"), N("table")),
    "old wooden tables and chairs": lambda: NP(
        A("wooden"), A("old"), CP(C("and"), N("table").n("p"), N("chair").n("p"))
    ),
    "a big red box on an old wooden table": lambda: NP(
        D("a"), A("red"), A("big"), N("box"), PP(P("on"), table())
    ),
    "a big red box that hides an old wooden table": lambda: NP(
        D("a"), A("red"), A("big"), N("box"), SP(Pro("that"), VP(V("hide"), table()))
    ),
    "an old wooden table and a big red box": lambda: CP(
        C("and"), table(), NP(D("a"), A("red"), A("big"), N("box"))
    ),
    "He buys an old wooden table. ": lambda: S(Pro("I").g("m"), VP(V("buy"), table())),
    "An old wooden table. ": lambda: dependent_table(root),
    "An old wooden table falls. ": lambda: root(V("fall"), dependent_table(subj)),
    "A very old wooden table. ": lambda: root(
        N("table"), det(D("a")), mod(A("wooden")), very_old()
    ),
    "An old steel table. ": lambda: root(
        N("table"), det(D("a")), mod(N("steel")).pos("pre"), mod(A("old"))
    ),
    "An old, red table. ": lambda: root(
        N("table"), det(D("a")), mod(A("red")).a(","), mod(A("old"))
    ),
    "A big red box on an old wooden table. ": lambda: root(
        N("box"),
        det(D("a")),
        mod(A("red")),
        comp(P("on"), dependent_table()),
        mod(A("big")),
    ),
    "An old wooden table and an old wooden table. ": lambda: root(
        Q(""), coord(C("and"), dependent_table(), dependent_table())
    ),
}

ROUND = {
    "the two red tables": lambda: NP(D("the"), A("red"), NO(2).nat(), N("table")),
    "the third red table": lambda: NP(
        D("the"), A("red"), NO(3).dOpt({"ord": True}), N("table")
    ),
    "the twenty-two big red tables": lambda: NP(
        D("the"), A("red"), Q("twenty-two"), A("big"), N("table").n("p")
    ),
    "two hundred red tables": lambda: NP(
        A("red"), Q("two"), Q("hundred"), N("table").n("p")
    ),
    "2 red tables. ": lambda: root(N("table"), mod(A("red")), det(NO(2))),
    "a big and heavy wooden table": lambda: NP(
        D("a"), A("wooden"), CP(C("and"), A("big"), A("heavy")), N("table")
    ),
    "the big and heavy wooden table": lambda: NP(
        D("the"), A("wooden"), A("big"), C("and"), A("heavy"), N("table")
    ),
    "Big and heavy wooden table. ": lambda: root(
        N("table"),
        mod(A("wooden")),
        coord(C("and"), mod(A("big")), mod(A("heavy"))).pos("pre"),
    ),
}

LEFT_ALONE = {
    "flat coordination": lambda: NP(
        D("a"), A("wooden").a(","), A("red"), C("and"), A("big"), N("table")
    ),
    "postmodifiers": lambda: NP(
        D("a"), N("table"), A("wooden").pos("post"), A("old").pos("post")
    ),
    "pinned": lambda: pin(table()),
    "pinned, cloned": lambda: pin(table()).clone(),
    "pinned, converted": lambda: pin(table()).toDependent(),
    "possessive": lambda: NP(
        D("the"), A("French"), N("king").poss(), Q("old"), N("table")
    ),
    "canned possessive": lambda: NP(
        D("the"), A("French"), Q("king's"), A("old"), N("table")
    ),
    "label": lambda: NP(A("wooden"), Q("type"), Q("2"), A("big"), N("table")),
    "measure": lambda: NP(D("a"), NO(5), Q("inch"), A("wooden"), N("table")),
    "apposition": lambda: NP(D("a"), A("old"), N("box").a(","), N("steel"), N("table")),
    "canned link": lambda: NP(
        D("a"), N("box"), Q("containing"), Q("old"), Q("big"), N("steel")
    ),
    "canned text": lambda: NP(Q("red"), Q("big"), Q("Smith")),
    "too many": lambda: NP([A("wooden"), A("old")] * 33, N("table")),
    "dependent coordination": lambda: root(
        N("table"), coord(C("and"), mod(A("wooden")), mod(A("old")))
    ),
    "dependent postmodifiers": lambda: root(
        N("table"), mod(A("wooden")).pos("post"), mod(A("old")).pos("post")
    ),
    "dependent pinned": lambda: pin(dependent_table(root)),
    "modifiers of a verb": lambda: root(
        V("fall"), mod(Q("wooden")).pos("pre"), mod(Q("old")).pos("pre")
    ),
    "pronoun": lambda: S(Pro("I"), VP(V("buy"), table().pro())),
}


@pytest.mark.parametrize("expected", ORDERED)
def test_premodifiers_are_ordered_before_inflection(orderer, expected):
    with adapt_pyrealb(orderer):
        assert ORDERED[expected]().realize() == expected


@pytest.mark.parametrize("expected", ORDERED)
def test_realizing_twice_gives_the_same_and_undoing_restores_the_host(
    orderer, expected
):
    phrase, plain = ORDERED[expected](), ORDERED[expected]().realize()
    with adapt_pyrealb(orderer):
        assert phrase.realize() == phrase.realize() == expected != plain
    assert phrase.realize() == plain


@pytest.mark.parametrize("case", LEFT_ALONE)
def test_left_alone(orderer, case):
    plain = LEFT_ALONE[case]().realize()
    with adapt_pyrealb(orderer):
        assert LEFT_ALONE[case]().realize() == plain


ELEMENTS = [
    *(lambda word=word: A(word) for word in ("big", "old", "red", "wooden")),
    *(
        lambda text=text: Q(text)
        for text in ("", " ", "very", "-", "French", "of", "and", "3")
    ),
    lambda: A("lovely").a(","),
    lambda: A("old").f("co").en("("),
    lambda: A("dark").lier(),
    lambda: Adv("really"),
    lambda: AP(Adv("very"), A("old")).a(","),
    lambda: AP(),
    lambda: V("break").t("pp"),
    lambda: N("box"),
    lambda: N("king").poss(),
    lambda: NO(1),
    lambda: NP(A("red"), A("big"), N("box")),
    lambda: CP(C("and"), A("red"), A("big")),
    lambda: PP(P("on"), Q("it")),
]


@settings(
    derandomize=True,
    max_examples=300,
    deadline=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(makers=st.lists(st.sampled_from(ELEMENTS), max_size=7))
def test_any_phrase_keeps_its_words_and_its_tree(orderer, makers):
    def tokens(phrase):
        return sorted(re.findall(r"\w+|[,()]", phrase.realize()))

    phrase, plain = (
        NP(D("the"), [make() for make in makers], N("table")) for _ in range(2)
    )
    elements = list(phrase.elements)
    with adapt_pyrealb(orderer):
        adapted = tokens(phrase)
    assert adapted == tokens(plain)
    assert phrase.elements == elements


@pytest.mark.parametrize("expected", ROUND)
def test_a_numeral_or_a_coordination_is_ordered_as_one(expected):
    with adapt_pyrealb():
        assert ROUND[expected]().realize() == expected


def test_min_confidence_keeps_an_unsure_order():
    unsure = (
        NP(A("rusty"), A("dusty"), N("table")),
        NP(A("dusty"), A("rusty"), N("table")),
    )
    with adapt_pyrealb(min_confidence=0.95):
        assert table().realize() == "an old wooden table"
        assert [phrase.realize()[:5] for phrase in unsure] == ["rusty", "dusty"]
    with pytest.raises(InputError, match="min_confidence"):
        adapt_pyrealb(min_confidence=2)


def test_our_commas_replace_the_authors():
    sock = NP(D("a"), Q("cotton").a(","), A("soft"), Q("breathable"), N("sock"))
    with adapt_pyrealb(commas=True):
        assert sock.realize() == "a soft, breathable cotton sock"
    assert sock.realize() == "a cotton, soft breathable sock"


def test_a_pin_does_not_reach_nested_phrases(orderer):
    with adapt_pyrealb(orderer):
        phrase = pin(NP(A("red"), A("big"), N("box"), PP(P("on"), table())))
        assert phrase.realize() == "red big box on an old wooden table"


def test_a_french_adjective_with_a_position_is_left_alone(orderer, scale):
    loadFr()
    phrases = [
        NP(
            D("un"),
            Q("wooden"),
            Q("old"),
            A("petit").pos("pre"),
            A("beau").pos("pre"),
            N("table"),
        ),
        root(
            N("table"),
            det(D("un")),
            mod(A("petit")).pos("pre"),
            mod(A("beau")).pos("pre"),
        ),
    ]
    with adapt_pyrealb(orderer):
        realized = [phrase.realize() for phrase in phrases]
    assert realized == ["une wooden old petite belle table", "Une petite belle table. "]
    assert scale.requests == []


FRENCH = {
    "une belle voiture rouge": lambda: NP(D("un"), A("rouge"), N("voiture"), A("beau")),
    "un vieil arbre": lambda: NP(D("un"), N("arbre"), A("vieux")),
    "la grande épée": lambda: NP(D("le"), N("épée"), A("grand")),
    "un très bel homme": lambda: NP(D("un"), N("homme"), AP(Adv("très"), A("beau"))),
    "de belles voitures": lambda: NP(D("un"), N("voiture").n("p"), A("beau")),
    "d'anciens élèves": lambda: NP(D("un"), N("élève").n("p"), A("ancien")),
    "de petits chats": lambda: PP(P("de"), NP(D("un"), N("chat").n("p"), A("petit"))),
    "le parti politique français": lambda: NP(D("le"), N("parti"), A("français"), A("politique")),
    "un petit homme grand": lambda: NP(D("un"), N("homme"), A("grand").pos("post"), A("petit")),
    "une petite machine à laver blanche": lambda: NP(D("un"), N("machine"), Q("à laver"), A("blanc"), A("petit")),
    "le parti français politique": lambda: pin(NP(D("le"), N("parti"), A("français"), A("politique"))),
    "Un arc long. ": lambda: root(N("arc"), det(D("un")), mod(A("long"))),
    "Une belle voiture rouge. ": lambda: root(N("voiture"), det(D("un")), mod(A("rouge")), mod(A("beau"))),
    "De belles voitures. ": lambda: root(N("voiture").n("p"), det(D("un")), mod(A("beau"))),
}  # fmt: skip


@pytest.mark.parametrize("expected", FRENCH)
def test_french_adjectives_are_placed(expected):
    loadFr()
    phrase = FRENCH[expected]()
    with adapt_pyrealb():
        assert phrase.realize() == expected


def test_a_french_orderer_rules_french_and_the_tree_stays_as_built():
    loadFr()
    phrase = root(N("mort"), det(D("le")), mod(A("rouge")))
    source = phrase.toSource()
    with adapt_pyrealb(Orderer("fr", rules={"before": ["rouge"]})):
        assert "rouge mort" in phrase.realize()
    assert phrase.toSource() == source and "mort rouge" in phrase.realize()


def test_the_backend_gets_whole_units_and_the_last_noun_as_head(orderer, scale):
    with adapt_pyrealb(orderer):
        NP(D("a"), AP(Adv("very"), A("old")), N("kitchen"), N("table")).realize()
        NP(D("a"), A("old"), N("table")).realize()
    assert [(each.modifiers, each.head) for each in scale.requests] == [
        (("very old", "kitchen"), "table")
    ]


def test_a_foreign_script_is_realized_as_given():
    with adapt_pyrealb():
        assert NP(Q("木の"), Q("古い"), N("table")).realize() == "木の 古い table"
        assert table().realize() == "an old wooden table"


def test_adapters_are_undone_in_any_order(orderer, scale):
    house = Orderer(backend="scale", plugins=[scale], rules={"first": ["wooden"]})
    first, second = adapt_pyrealb(orderer), adapt_pyrealb(house)
    phrase = NP(A("old"), A("wooden"), A("big"), N("table"))
    assert phrase.realize() == "wooden big old table"
    first.undo()
    first.undo()
    assert phrase.realize() == "wooden big old table"
    second.undo()
    assert phrase.realize() == "old wooden big table"
    assert "real" not in vars(PhraseEn) | vars(DependentEn)


def test_bad_arguments_are_named():
    with pytest.raises(InputError, match="English Orderer"):
        adapt_pyrealb("ranker")
    with pytest.raises(InputError, match="not str"):
        pin("a table")
