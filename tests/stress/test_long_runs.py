"""A long run of one mark, space or word is left as it is, and the sentence before it is
still mended."""

import pytest
from jinja2 import Environment

from realizer_order import reorder

# A new sentence is begun, because white space after a full stop counts towards the
# length of the one before.
GIVEN, MENDED = (
    "She bought a wooden old table.\n\nThen ",
    "She bought an old wooden table.\n\nThen ",
)
RUNS = [
    *" .-a\n\r\t'\"“(!\u0301",
    "a-",
    "A. ",
    " \n",
    "a\n",
    "www.",
    "http://-",
    "1,",
    "old ",
    "old, ",
    "very ",
    "s' ",
]
MARKUP = [
    *"[`<>{&|\\",
    "![",
    "*a ",
    "<a ",
    "<!--",
    "{{",
    "{% ",
    "$$",
    "- ",
    "[a](",
    "<b>",
    "&amp;",
    "a://",
]


@pytest.mark.parametrize(
    "length", [9_000, 50_000], ids=["within a sentence's limit", "past it"]
)
@pytest.mark.parametrize("unit", RUNS, ids=ascii)
def test_a_run_in_text(unit, length):
    run = unit * (length // len(unit))
    assert reorder(GIVEN + run) == MENDED + run


@pytest.mark.parametrize("unit", MARKUP)
def test_a_run_in_markdown(unit):
    environment = Environment(extensions=["realizer_order.jinja.OrderExtension"])
    template, run = (
        environment.from_string("{{ text | reorder(format='markdown') }}"),
        unit * (3_000 // len(unit)),
    )
    assert template.render(text=GIVEN + run) == MENDED + run
