"""Odd characters, among words that do get reordered, through the entry points of every
shipped backend."""

import os
import random
from collections import Counter
from contextlib import suppress

import pytest
import spacy
from jinja2 import Environment

from realizer_order import InputError, Orderer

ROUNDS = int(os.environ.get("STRESS_ROUNDS", "1"))
ODD = [
    *"\0\t\n\r\v\x1c\x85\xa0\xad\u0301\u0345\u200b\u200d\u2028\u202e\u3000\u3099\ufe0f\ufeff\ufffc\uffff\ud800\U0010ffff",
    *"ßİıǅŉﬁΣςµ²½①٣〇ⅧªﷺＡｶﾞ㍿𠮷🔥_-‐'’\"“”「」()（）,、.。%&<>*/\\",
]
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


def noisy(text, rng, most=2):
    for _ in range(rng.randint(0, most)):
        at = rng.randint(0, len(text))
        text = (
            text[:at]
            + (rng.choice(ODD) if rng.random() < 0.8 else chr(rng.randrange(0x30000)))
            + text[at:]
        )
    return text


def texts(lang):
    rng = random.Random(0)
    return [
        noisy(rng.choice(SENTENCES[lang]), rng, 3)
        for _ in range(ROUNDS * (150 if lang == "en" else 15))
    ]


def content(text):
    """All but capitals, commas and the n of "an"."""
    return Counter(
        character for character in text.upper().casefold() if character not in "n,、"
    )


def test_a_group_comes_back_whole_or_is_refused(orderer):
    rng, (words, noun), answered = random.Random(0), WORDS[orderer.lang], 0
    for _ in range(100 * ROUNDS):
        modifiers = [
            noisy(word, rng) for word in rng.sample([*words, "", ""], rng.randint(1, 4))
        ]
        head, context = noisy(rng.choice([noun, ""]), rng), noisy("", rng)
        try:
            ordered = orderer.order(modifiers, head, context=context)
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
        phrase = orderer.realize(modifiers, head, determiner="a", context=context)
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
    "source", ["{{ text | reorder }}", "{{ text | reorder(markdown=true) }}"]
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
    template, rng = (
        environment.from_string("{{ words | realize('box', determiner='a') }}"),
        random.Random(0),
    )
    for _ in range(100 * ROUNDS):
        with suppress(InputError):
            assert "<" not in template.render(
                words=[noisy(word, rng) for word in ("<red>", "big", "")]
            )
