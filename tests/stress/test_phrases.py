"""Records, trees and styles on the shipped models: odd characters, and each limit."""

import random
from functools import reduce

import pytest

from realizer_order import InputError, Orderer, Phrase

from .noise import ROUNDS, letters, noisy

RECORDS = {
    "en": {
        "Brand": "Acme",
        "size": "8-inch",
        "colour": "dark blue",
        "opinion": "very cheap",
        "material": "oak",
        "feature": "with drawers",
    },
    "ja": {
        "時": "昨日",
        "主語": "太郎は",
        "場所": "公園で",
        "相手": "友達と",
        "object": "テニスを",
    },
    "fr": {
        "taille": "vieille",
        "couleur": "rouge",
        "matière": "en {x}",
        "état": "(usée)",
    },
    "es": {"tamaño": "viejo", "color": "rojo", "material": "de %s", "estado": "(roto)"},
    "pt": {"tamanho": "velho", "cor": "azul", "material": "de {x}", "estado": "(roto)"},
}
HEADS = {"en": "table", "ja": "した", "fr": "table", "es": "libro", "pt": "livro"}
ROMANCE = ["fr:universal", "es:universal", "pt:universal"]
backends = pytest.mark.parametrize(
    "orderer",
    ["en:ranker", "en:evidence", "ja:neural", "ja:maxent", *ROMANCE],
    indirect=True,
)
languages = pytest.mark.parametrize(
    "orderer", ["en:ranker", "ja:neural", *ROMANCE], indirect=True
)


@pytest.fixture(scope="module")
def orderer(request):
    return Orderer(*request.param.split(":"))


def styles(orderer):
    return [None, *orderer.language.styles]


def noisy_record(lang, rng):
    entries = rng.sample([*RECORDS[lang].items()], rng.randint(1, 4))
    return {noisy(kind, rng): noisy(value, rng, 1) for kind, value in entries}


def noisy_tree(lang, rng, depth):
    """A phrase, and every string in it."""
    head = (
        noisy(HEADS[lang], rng, 1)
        if depth == 2
        else rng.choice([*RECORDS[lang].values()])
    )
    modifiers = [*noisy_record(lang, rng).values()][:2]
    strings = [head, *modifiers]
    if depth:
        below, more = noisy_tree(lang, rng, depth - 1)
        modifiers.append(below)
        strings += more
    return Phrase(head, modifiers), strings


def lost(strings, phrase):
    """A style may change capitals, white space and commas."""
    missing = letters("".join(strings)) - letters(phrase)
    return [each for each in missing if not each.isspace() and each not in ",、"]


@backends
def test_a_record_comes_back_whole_however_it_was_written(orderer):
    rng, answered = random.Random(0), 0
    for _ in range(100 * ROUNDS):
        record, head = noisy_record(orderer.lang, rng), HEADS[orderer.lang]
        try:
            ordered = orderer.order(record, head)
        except InputError:
            continue
        answered += 1
        assert ordered == record
        assert [*orderer.order(ordered, head)] == [*ordered], ascii(record)
        assert [*orderer.explain(record, head).ordering.modifiers] == [*ordered]
    assert answered > 60 * ROUNDS


@backends
def test_a_style_loses_nothing_of_a_record(orderer):
    rng, answered = random.Random(1), 0
    for _ in range(100 * ROUNDS):
        record = noisy_record(orderer.lang, rng)
        head = noisy(HEADS[orderer.lang], rng, 1)
        try:
            phrase = orderer.realize(record, head, style=rng.choice(styles(orderer)))
        except InputError:
            continue
        answered += 1
        assert lost([*record.values(), head], phrase) == [], ascii((record, head))
    assert answered > 60 * ROUNDS


@languages
def test_a_tree_loses_nothing(orderer):
    rng, answered = random.Random(2), 0
    for _ in range(50 * ROUNDS):
        tree, strings = noisy_tree(orderer.lang, rng, depth=2)
        try:
            phrase = orderer.realize(tree)
        except InputError:
            continue
        answered += 1
        assert lost(strings, phrase) == [], ascii(tree)
    assert answered > 20 * ROUNDS


def nested(word, depth):
    return reduce(lambda below, _: Phrase(word, [below]), range(depth), word)


def bushy(word, phrases):
    """So many phrases, in branches of 40."""
    leaves = [Phrase(word) for _ in range(phrases - 25)]
    return [Phrase(word, leaves[branch::25]) for branch in range(25)]


#: Each limit, with what makes modifiers of that size from a word and a number.
LIMITS = {
    "modifiers": (64, lambda word, n: [word] * n),
    "kinds": (64, lambda word, n: {f"kind {each}": word for each in range(n)}),
    "values of a kind": (64, lambda word, n: {"kind": [word] * n}),
    "characters of a value": (10_000, lambda word, n: {"a": (word * n)[:n], "b": word}),
    "characters of a kind": (10_000, lambda word, n: {"k" * n: word, "b": word}),
    "depth": (32, lambda word, n: [nested(word, n)]),
    "phrases": (1_000, bushy),
}


@pytest.mark.parametrize("limit", LIMITS)
@languages
def test_input_at_a_limit_is_answered_and_past_it_refused(orderer, limit):
    size, make = LIMITS[limit]
    word, head = "赤い" if orderer.lang == "ja" else "red", HEADS[orderer.lang]
    for style in styles(orderer):
        phrase = orderer.realize(make(word, size), head, style=style).lower()
        assert word in phrase and head in phrase
        if orderer.lang in ("en", "ja"):
            assert phrase.endswith(head)
    for past in (size + 1, 10 * size):
        with pytest.raises(InputError, match="limit"):
            orderer.realize(make(word, past), head)
