"""Properties that hold for any phrase: its casing, and the reasons for its order."""

import random
import re
from collections import Counter
from pathlib import Path

import pytest

from realizer_order import Orderer
from realizer_order.plugin import Example, Training, read_model
from realizer_order_en.ranker.scorer import SHIPPED
from realizer_order_en.ranker.training import train

WORDS = """
35-year-old obese diabetic white female big red wooden old hot fresh Nike XL 4K U.S.
first two left bottom high school running zorbly flimsh Women's chef's light blue little
open stainless_steel type_2 with_pockets Straße café 3-2 1950s iPhone
"""
MODIFIERS = [word.replace("_", " ") for word in WORDS.split()]
KINDS = ["brand", "size", "colour", "material", "age", "type", "zq"]
HEADS = ["patient", "box", "dog", "water", "Running Shoes", "edge", None]

#: Each way in which a reason says that one thing goes before another.
CLAIMS = [
    r"words like (?P<first>.+) come before words like .+",
    r"(?P<first>.+) was seen before .+, and after it .+",
    r"next to .+, .+ was seen .+ and (?P<first>['\"].+['\"]) .+",
    r"your own text favours (?P<first>.+) first",
    r"on balance, (?:the two words' usage favours )?(?P<first>['\"].+?['\"]) .*first.*",
    r".+ put the kind (?P<kind>.+) before the kind .+",
]


def phrases(count):
    chance = random.Random(0)
    for _ in range(count):
        modifiers = chance.sample(MODIFIERS, chance.randint(2, 4))
        kinds = chance.sample(KINDS, len(modifiers))
        yield modifiers, kinds, chance.choice(HEADS)


def adapted():
    examples = Counter()
    for modifiers, kinds, head in phrases(60):
        examples[Example(tuple(modifiers), head)] += 4
        examples[Example(tuple(modifiers), head, kinds=tuple(kinds))] += 1
    return train(Training(lang="en", examples=examples, base=read_model(SHIPPED)))


@pytest.mark.parametrize("casing", [str.upper, str.title, str.lower])
def test_the_casing_changes_no_order(casing):
    orderer = Orderer()
    for modifiers, kinds, head in phrases(300):
        cased, cased_head = list(map(casing, modifiers)), head and casing(head)
        expected = list(map(casing, orderer.order(modifiers, head)))
        assert orderer.order(cased, cased_head) == expected
        record = orderer.order(dict(zip(kinds, modifiers, strict=True)), head)
        shouted = dict(zip(map(casing, kinds), cased, strict=True))
        assert list(orderer.order(shouted, cased_head)) == list(map(casing, record))


@pytest.mark.parametrize(
    "model",
    [lambda: SHIPPED, adapted, lambda: Path(__file__).with_name("ranker-1.model")],
    ids=["shipped", "adapted", "format 1"],
)
def test_no_reason_contradicts_its_decision(model):
    orderer, checked = Orderer(model=model()), 0
    for modifiers, kinds, head in phrases(200):
        kind_of = dict(zip(modifiers, kinds, strict=True))
        for given in (modifiers, dict(zip(kinds, modifiers, strict=True))):
            for decision in orderer.explain(given, head).pairs:
                checked += check_reason(decision, kind_of)
    assert checked > 300


def check_reason(decision, kind_of):
    """The number of claims in the reason, all of which must favour the decision."""
    claims = [
        match.groupdict()
        for ground in decision.reason.split("; ")
        for claim in CLAIMS
        if (match := re.fullmatch(claim, ground))
    ]
    for claim in claims:
        if "kind" in claim:
            assert claim["kind"] == repr(kind_of[decision.first]), decision
        else:
            assert claim["first"] == repr(decision.first), decision
    if classes := re.search(r"(\w+) comes before (\w+)", decision.reason):
        step = 1 if decision.first == decision.pair[0] else -1
        assert [*classes.groups()] == decision.details["classes"][::step], decision
    if "was seen before" in decision.reason:
        forward, backward = decision.details["counts"]
        assert (forward > backward) == (decision.first == decision.pair[0]), decision
    return len(claims)
