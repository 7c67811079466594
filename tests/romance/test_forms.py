"""The forms that order decides. A rule fixes each side, so no model has a say."""

import unicodedata

import pytest

from realizer_order import InputError, Orderer, Phrase, realize


def said(lang, written, **options):
    """`written` is "determiner | before, before | head | after, after"."""
    determiner, front, head, back = (part.strip() for part in written.split("|"))
    before, after = ([x for x in side.split(", ") if x] for side in (front, back))
    rules = {"before": before, "after": after}
    modifiers = before + after
    return Orderer(lang, rules=rules).realize(
        modifiers, head, determiner=determiner, pinned=range(len(modifiers)), **options
    )


FRENCH = {
    "la | | épée | rouillée": "l'épée rouillée",
    "le | ancien | roi |": "l'ancien roi",
    "de | | acier | trempé": "d'acier trempé",
    "d' | bon | acier |": "de bon acier",
    "l' | grande | épée |": "la grande épée",
    "l' | petit | arbre |": "le petit arbre",
    "l' | jeune | élève | sérieuse": "la jeune élève sérieuse",
    "l' | magnifique | armure |": "la magnifique armure",
    "l' | | voiture | ancienne": "la voiture ancienne",
    "l' | jeune | homme | en cotte de mailles": "le jeune homme en cotte de mailles",
    "L’ | grande | épée |": "La grande épée",
    "La | | épée |": "L'épée",
    "LE | | ANNEAU |": "L'ANNEAU",
    "le | | homme |": "l'homme",
    "la | | héroïne |": "l'héroïne",
    "le | | héros |": "le héros",
    "la | | hache |": "la hache",
    "le | haut | arbre |": "le haut arbre",
    "le | | heaume |": "le heaume",
    "la | | huître |": "l'huître",
    "le | huitième | étage |": "le huitième étage",
    "le | onzième | étage |": "le onzième étage",
    "le | | oui |": "le oui",
    "le | | yaourt |": "le yaourt",
    "de | | yeux | bleus": "d'yeux bleus",
    "le | | œuf |": "l'œuf",
    "ce | | arbre |": "cet arbre",
    "cet | grand | arbre |": "ce grand arbre",
    "ma | | épée |": "mon épée",
    "ta | ancienne | maison |": "ton ancienne maison",
    "son | belle | épée |": "sa belle épée",
    "mon | magnifique | épée |": "ma magnifique épée",
    "mon | | maison | ancienne": "ma maison ancienne",
    "mon | jeune | ami |": "mon jeune ami",
    "mon | | pull | dentelle": "mon pull dentelle",
    "mon | | parapluie |": "mon parapluie",
    "un | beau | arbre |": "un bel arbre",
    "un | très beau | homme |": "un très bel homme",
    "un | bel, grand | arbre |": "un beau grand arbre",
    "un | | arbre | vieil": "un arbre vieux",
    "le | nouveau | an |": "le nouvel an",
    "un | fou | espoir |": "un fol espoir",
    "un | mou | oreiller |": "un mol oreiller",
    "un | vieux | hibou |": "un vieux hibou",
    "| vieux | ours |": "vieil ours",
    "| vieux | amis |": "vieux amis",
    "les | vieux | ours |": "les vieux ours",
    "des | | voitures | rouges": "des voitures rouges",
    "des | belles | voitures |": "de belles voitures",
    "des | anciens | élèves |": "d'anciens élèves",
    "avec des | grandes | ailes |": "avec de grandes ailes",
    "des | petits | pois |": "des petits pois",
    "des | trois | rois |": "des trois rois",
    "un des | grands | rois |": "un des grands rois",
    "du | ancien | roi |": "de l'ancien roi",
    "de l' | grand | ours |": "du grand ours",
    "de l' | belle | eau |": "de la belle eau",
    "à l' | petit | arbre |": "au petit arbre",
    "au | | arbre |": "à l'arbre",
    "près de la | | eau |": "près de l'eau",
    "de le | | loup |": "du loup",
    "de le | | ours |": "de l'ours",
    "de les | grands | rois |": "des grands rois",
    "| la, ancienne | tour |": "l'ancienne tour",
    "les | toutes | épées |": "toutes les épées",
}
SPANISH = {
    "un | bueno | amigo |": "un buen amigo",
    "un | | amigo | buen": "un amigo bueno",
    "un | muy malo | día |": "un muy mal día",
    "el | primero, grande | amor |": "el primer gran amor",
    "el | | capítulo | tercer": "el capítulo tercero",
    "una | grande | casa |": "una gran casa",
    "una | | casa | gran": "una casa grande",
    "el | más grande | rey |": "el más grande rey",
    "la | primera | vez |": "la primera vez",
    "alguno | | libro |": "algún libro",
    "| | libro | ningún": "libro ninguno",
    "| cualquiera | mujer |": "cualquier mujer",
    "un | | día | cualquier": "un día cualquiera",
    "| ciento | años |": "cien años",
    "| Santo | Pedro |": "San Pedro",
    "| Santo | Tomás |": "Santo Tomás",
    "el | santo | remedio |": "el santo remedio",
    "la | | espada | del mal": "la espada del mal",
    "la | | agua | fría": "el agua fría",
    "el | fría | agua |": "la fría agua",
    "una | | hacha de guerra |": "un hacha de guerra",
    "un | grande | águila |": "una gran águila",
    "la | alta | torre |": "la alta torre",
    "la | | arena |": "la arena",
    "las | | aguas |": "las aguas",
    "el | viejo | árbol |": "el viejo árbol",
    "de la | | alma |": "del alma",
    "al | negra | ala |": "a la negra ala",
    "de el | | lobo |": "del lobo",
    "ninguna | | arma |": "ningún arma",
}
PORTUGUESE = {
    "um | grande | homem |": "um grande homem",
    "| Santo | Paulo |": "São Paulo",
    "| São | Antônio |": "Santo Antônio",
    "os | todos, meus | livros |": "todos os meus livros",
}
ALL = {"fr": FRENCH, "es": SPANISH, "pt": PORTUGUESE}


@pytest.mark.parametrize(("lang", "written"), [(x, y) for x in ALL for y in ALL[x]])
def test_a_word_takes_the_form_of_its_place(lang, written):
    assert said(lang, written) == ALL[lang][written]


@pytest.mark.parametrize(
    "written", ["l' | jeune | élève |", "de l' | pauvre | artiste |"]
)
def test_an_elided_article_needs_a_gender_to_open(written):
    with pytest.raises(InputError, match=r"nothing shows the noun's gender.*la'"):
        said("fr", written)


def test_decomposed_accents_change_nothing():
    noun = unicodedata.normalize("NFD", "héros")
    assert realize([], noun, determiner="le", lang="fr") == f"le {noun}"


@pytest.mark.parametrize(
    ("lang", "values", "expected"),
    [
        ("fr", ["bleu", "blanc", "rouge"], "bleu, blanc et rouge"),
        ("pt", ["azul", "índigo"], "azul e índigo"),
        ("es", ["índigo", "azul"], "índigo y azul"),
        ("es", ["azul", "índigo"], "azul e índigo"),
        ("es", ["azul", "hinojo"], "azul e hinojo"),
        ("es", ["azul", "hielo"], "azul y hielo"),
    ],
)
def test_values_of_one_kind_are_joined_by_and(lang, values, expected):
    assert realize({"colour": values}, "polo", lang=lang) == f"polo {expected}"


def test_a_separator_takes_its_form_too():
    assert said("es", "| | tela | roja, ocre", separator=" o ") == "tela roja u ocre"
    assert said("es", "| | tela | ocre, roja", separator=" u ") == "tela ocre o roja"


def test_no_short_form_stands_before_and():
    orderer = Orderer("fr", rules={"before": ["opinion"]})
    record = {"opinion": ["bel", "grand"]}
    assert orderer.realize(record, "arbre") == "beau et grand arbre"


def test_a_brand_keeps_its_form():
    assert realize({"marca": "Gran"}, "sofá", lang="es") == "sofá Gran"


def test_in_a_tree_des_is_de_les():
    kings = Phrase("rois", ["grands"], determiner="des")
    steel = Phrase("acier", ["trempé"], determiner="de")
    phrase = realize([kings, steel], "épée", determiner="la", lang="fr")
    assert phrase == "l'épée d'acier trempé des grands rois"
