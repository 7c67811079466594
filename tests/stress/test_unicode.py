"""Odd characters, among words that do get reordered, through the entry points of every
shipped backend."""

import random

import pytest
import spacy
from jinja2 import Environment

from realizer_order import InputError, Orderer

from .noise import ROUNDS, content, noisy

WORDS = {
    "en": (["wooden", "old", "red", "big", "Italian", "very cheap", "8-inch"], "table"),
    "ja": (["テニスを", "太郎は", "昨日", "公園で", "友達と"], "した"),
}
SENTENCES = {
    "en": [
        "She bought a wooden old table.",
        "Wooden old tables sell. An iron big key",
        "A RED BIG BOX FOR SALE",
    ],
    "ja": ["テニスを太郎はした。", "本を、友達に花子は、昨日送った。"],
}


@pytest.fixture(
    scope="module", params=["en:ranker", "en:evidence", "ja:neural", "ja:maxent"]
)
def orderer(request):
    return Orderer(*request.param.split(":"))


def texts(lang):
    rng = random.Random(0)
    return [
        noisy(rng.choice(SENTENCES[lang]), rng, 3)
        for _ in range(ROUNDS * (150 if lang == "en" else 15))
    ]


def test_only_an_articles_n_is_forgiven():
    assert content("An old, wooden pan") == content("A wooden old pan")
    assert content("a wooden pan") != content("a woode pan")
    assert content("a wooden pan") != content("a wooden pa")


def test_a_group_comes_back_whole_or_is_refused(orderer):
    rng, (words, noun), answered = random.Random(0), WORDS[orderer.lang], 0
    for _ in range(100 * ROUNDS):
        modifiers = [
            noisy(word, rng) for word in rng.sample([*words, "", ""], rng.randint(1, 4))
        ]
        head, context = noisy(rng.choice([noun, ""]), rng), noisy("", rng)
        try:
            ordered = orderer.order(modifiers, head, context=context)
            phrase = orderer.realize(modifiers, head, determiner="a", context=context)
        except InputError:
            continue
        answered += 1
        explanation = orderer.explain(modifiers, head, context=context)
        assert sorted(ordered) == sorted(modifiers)
        assert ordered == orderer.order(ordered, head, context=context)
        assert (
            ordered
            == explanation.ordering.modifiers
            == orderer.rank(modifiers, head, context=context)[0].modifiers
        )
        assert 0 < explanation.ordering.probability <= 1 and isinstance(
            str(explanation), str
        )
        assert all(modifier.strip() in phrase for modifier in modifiers)
    assert answered > 40 * ROUNDS


def test_a_text_keeps_its_characters_and_a_second_run_changes_nothing(orderer):
    changed = 0
    for text in texts(orderer.lang):
        once = orderer.reorder(text)
        changed += once != text
        assert content(once) == content(text), ascii(text)
        assert orderer.edits(once) == [], ascii(text)
    assert changed


def test_the_rewritten_doc_has_the_mended_text():
    nlp, orderer = spacy.blank("en"), Orderer()
    nlp.add_pipe("modifier_order", config={"rewrite": True})
    for text in texts("en"):
        # spaCy's own tokenizer refuses a lone surrogate.
        text = text.encode(errors="replace").decode()
        doc = nlp(text)
        assert doc.text == doc._.reordered_text == orderer.reorder(text), ascii(text)


@pytest.mark.parametrize(
    "source", ["{{ text | reorder }}", "{{ text | reorder(format='markdown') }}"]
)
def test_jinja_keeps_the_characters_of_a_text(source):
    template = Environment(
        extensions=["realizer_order.jinja.OrderExtension"]
    ).from_string(source)
    for text in texts("en"):
        assert content(template.render(text=text)) == content(text), ascii(text)


def test_jinja_escapes_the_attributes_of_a_phrase():
    environment = Environment(
        extensions=["realizer_order.jinja.OrderExtension"], autoescape=True
    )
    template = environment.from_string("{{ words | realize('box', determiner='a') }}")
    rng, answered = random.Random(0), 0
    for _ in range(100 * ROUNDS):
        words = [noisy(word, rng) for word in ("<red>", "big", "")]
        try:
            page = template.render(words=words)
        except InputError:
            continue
        answered += 1
        assert "<" not in page and "&lt;" in page
    assert answered > 40 * ROUNDS
