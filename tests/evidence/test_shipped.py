"""The shipped model."""

import subprocess
import sys
from collections import Counter

import pytest

from realizer_order import Orderer, order
from realizer_order.conformance import check_backend
from realizer_order.plugin import Example, Training, read_model
from realizer_order_data import FOLDER
from realizer_order_en.evidence.scorer import load
from realizer_order_en.evidence.training import train

SHIPPED = FOLDER / "en-evidence.model"
PHRASES = [
    (["big", "red", "wooden"], "box"),
    (["very old", "Wooden"], "table"),
    (["strong", "economic"], "growth"),
    (["largest", "steel"], "bridge"),
]


@pytest.mark.parametrize(("modifiers", "head"), PHRASES)
def test_everyday_phrases(modifiers, head):
    assert order(modifiers[::-1], head, backend="evidence") == modifiers


def test_it_keeps_the_promises_of_a_backend():
    check_backend("evidence", PHRASES, unknown=["qzxv", "vxzq"])


def test_it_is_small_and_loaded_once():
    assert SHIPPED.stat().st_size <= 5_000_000
    assert load(None) is load(SHIPPED)


def test_ordering_and_explaining_import_nothing_heavy():
    program = (
        "import sys, realizer_order; realizer_order.compute_order('big', 'red', backend='evidence')\n"
        "print([name for name in ('scipy', 'spacy', 'torch') if name in sys.modules])"
    )
    assert (
        subprocess.check_output([sys.executable, "-c", program], text=True).strip()
        == "[]"
    )


def test_a_house_habit_wins_against_general_usage():
    examples = Counter({Example(("wooden", "small"), "box", labels="JJ"): 300})
    adapted = Orderer(
        model=train(Training(lang="en", examples=examples, base=read_model(SHIPPED)))
    )
    assert adapted.order(["small", "wooden"], "box", min_confidence=0.99) == [
        "wooden",
        "small",
    ]
    assert adapted.order(["economic", "strong"], "growth") == ["strong", "economic"]
