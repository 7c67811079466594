"""Whole phrases and sentences: the orders that generators need, trees and records."""

import json
from itertools import permutations
from pathlib import Path

import pytest

from realizer_order import Phrase, realize
from realizer_order_ja.morphology import with_stand_ins
from realizer_order_ja.phrase import describe

LINES = (Path(__file__).parent / "fixtures/phrases.jsonl").read_text("utf-8")
CASES = [json.loads(line) for line in LINES.splitlines()]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["expected"])
def test_a_case_comes_out_right_from_every_order(case):
    arguments = case["arguments"]
    for modifiers in permutations(arguments["modifiers"]):
        assert realize(**arguments | {"modifiers": modifiers}) == case["expected"]


def test_every_level_of_a_tree_is_ordered(orderer):
    umbrella = Phrase("傘を", ["赤い", Phrase("買った", ["駅で", "母が"])])
    sentence = orderer.realize([umbrella, "姉は"], "なくした")
    assert sentence == "姉は母が駅で買った赤い傘をなくした"


def test_a_record_leaves_out_its_empty_slots(orderer):
    slots = {"what": Phrase("傘を", ["赤い", "その"]), "where": None, "who": "姉は"}
    assert orderer.realize(slots, "なくした") == "姉はその赤い傘をなくした"


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("10個", "count"),
        ("12日", "time"),
        ("雪が降ったため", "為(接続)"),
        ("斧で", "で"),
        ("東京には", "には"),
    ],
)
def test_a_role_tells_apart_what_has_one_type(text, role):
    assert describe(text).role == role


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("Fox-7が", "Xが"),
        ("{name}は", "Xは"),
        ("{{ user.name }}に", "Xに"),
        ("%(file)sを", "Xを"),
        ("{count}個", "3個"),
        ("30kgの", "30kgの"),
        ("Pythonで", "Pythonで"),
    ],
)
def test_placeholders_and_identifiers_get_a_stand_in(text, plain):
    assert with_stand_ins(text) == plain


@pytest.mark.parametrize("subject", ["{player}が", "%sが", "user_42が", "R2-D2は"])
def test_a_placeholder_is_ordered_as_a_subject_and_kept_as_written(orderer, subject):
    sentence = orderer.realize(["扉を", "鍵で", subject], "開けた")
    assert sentence == f"{subject}鍵で扉を開けた"
