import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order import Orderer, reorder

CASES = [
    json.loads(line)
    for line in Path(__file__)
    .with_name("cases.jsonl")
    .read_text(encoding="utf-8")
    .splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_no_case_gets_a_wrong_edit(case):
    assert reorder(case["text"]) in (case["text"], case["expected"])
    assert reorder(case["expected"]) == case["expected"]


def test_nine_in_ten_faulty_cases_are_mended():
    faulty = [case for case in CASES if case["text"] != case["expected"]]
    assert sum(
        reorder(case["text"]) == case["expected"] for case in faulty
    ) >= 0.9 * len(faulty)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("We sat at a wooden very old table.", "We sat at a very old wooden table."),
        ("She wore a pale green long dress.", "She wore a long pale green dress."),
        ("It is a ceramic hand-painted bowl.", "It is a hand-painted ceramic bowl."),
        ("Use a steel 8-inch pan.", "Use an 8-inch steel pan."),
        ("Use a steel 12 inch ruler.", "Use a 12 inch steel ruler."),
        ("He ate a greasy, big hot dog.", "He ate a big, greasy hot dog."),
        ("We had customer excellent service.", "We had excellent customer service."),
        (
            "The former French young minister spoke.",
            "The former young French minister spoke.",
        ),
    ],
)
def test_units_move_whole(text, expected):
    assert reorder(text, min_confidence=0.7) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("A Wooden Old Table for Sale", "An Old Wooden Table for Sale"),
        ("SHE BOUGHT A WOODEN OLD TABLE.", "SHE BOUGHT AN OLD WOODEN TABLE."),
        (
            "For sale: Wooden old chairs in good repair.",
            "For sale: Old wooden chairs in good repair.",
        ),
        (
            "- Wooden old chairs\n- Red big boxes\n",
            "- Old wooden chairs\n- Big red boxes\n",
        ),
        ("wooden old chairs\nred big boxes", "old wooden chairs\nbig red boxes"),
        ("Italian beautiful villas are dear.", "Beautiful Italian villas are dear."),
        ("She bought a\r\nwooden old table.", "She bought an\r\nold wooden table."),
        ("She bought a *wooden old* table.", "She bought a *wooden old* table."),
        ("She bought a (wooden old table).", "She bought an (old wooden table)."),
        ("The boys' red big truck isn't here.", "The boys' big red truck isn't here."),
    ],
)
def test_articles_capitals_and_layout(text, expected):
    assert reorder(text) == expected


@pytest.mark.parametrize(
    "text",
    [
        "He ordered a German hot dog.",
        "She works for the American Red Cross.",
        "He bought a French fake painting.",
        "They arrested a Russian alleged spy.",
        "She gave the dog small bones.",
        "After the war young men left.",
        "The oil gives the wood new life.",
        "On wood small scratches show.",
        "It has a velvet soft lining.",
        "She wore a cotton candy pink dress.",
        "Paint old wooden chairs white.",
        "Open small wooden boxes carefully.",
        "Police Probe New Claims",
        "The doctor prescribed the patient strong drugs.",
        "If you kill the boss rare new items drop.",
        "He slept on a rock hard bed.",
        "She has a squeaky clean image.",
        "Our state of the art new camera ships.",
        "It has a floor to ceiling large window.",
        "It has a cream or ivory large collar.",
        "Group A streptococcal acute infection is common.",
        "The committee met South\nAfrican young players.",
        "It is made of a dark\nblue old leather.",
        "> She bought a\n> wooden old table.",
        "Apple new phones sell well.",
        "We offer black, white, large, small mugs.",
        "The Chinese Great Wall",
        "It has a mother of pearl small button.",
        "She got a top of the line new phone.",
        "In the north of the city large new towers rose.",
        "It is a water resistant jacket.",
        "We sell sugar free gum.",
        "It is a family owned business.",
        "He is a world famous chef.",
        "She wore a blue light jacket.",
        "They met a 6 foot tall man.",
        "They built a steel and glass tall tower.",
        "It is the most French modern city.",
        "He said 'bring a wooden small spoon' to me.",
        "colour\tred\tbig\tbox",
        "Call #red big box now.",
        "Elle a acheté une belle table ancienne en bois rouge.",
        "Der kleine alte Mann hat ein rotes Auto.",
        "これは big ではない。",
        "",
        "🙂🙂",
    ],
)
def test_left_alone(text):
    assert reorder(text) == text


def test_quotations_are_edited_on_request():
    assert (
        reorder("It said “bring a wooden small spoon”.", quotes=True)
        == "It said “bring a small wooden spoon”."
    )


def test_a_phrase_that_may_start_on_the_line_above_is_left_alone():
    text = (
        "After a long search through the whole town he found a dark\nblue small car.\n"
    )
    assert reorder(text) == text


def test_a_rule_moves_a_name():
    orderer = Orderer(rules={"first": ["Acme"]})
    assert (
        orderer.reorder("She bought a red Acme box.") == "She bought an Acme red box."
    )


def test_a_document_past_spacys_limit_and_an_endless_line():
    filler = "x" * 1_100_000
    assert (
        reorder(f"A red big box.\n{filler}\nA red big box.")
        == f"A big red box.\n{filler}\nA big red box."
    )


WORDS = [
    "a",
    "An",
    "the",
    "red",
    "big",
    "Old",
    "wooden",
    "French",
    "very",
    "steel",
    "and",
    "box",
    "sold",
    "8",
    "ß",
]
PIECES = st.sampled_from(
    [*(f"{word} " for word in WORDS), ", ", ". ", "\n", '"', "\t", "("]
) | st.text(max_size=2)


@settings(derandomize=True, max_examples=400, deadline=None)
@given(st.lists(PIECES, max_size=14).map("".join))
def test_nothing_is_lost_and_a_second_run_changes_nothing(text):
    once = reorder(text, min_confidence=0.6)
    assert sorted(once.lower().replace("n", "")) == sorted(
        text.lower().replace("n", "")
    )
    assert reorder(once, min_confidence=0.6) == once


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.characters(exclude_categories=())))
def test_no_text_raises(noise):
    assert reorder(f"A red big box.\n\n{noise}") == f"A big red box.\n\n{noise}"
