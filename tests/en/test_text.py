import json
import re
import textwrap
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order import Orderer, reorder, train
from realizer_order_en.language import English
from realizer_order_en.text import rules

CASES = [
    json.loads(line)
    for line in Path(__file__)
    .with_name("cases.jsonl")
    .read_text(encoding="utf-8")
    .splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["text"])
def test_each_case_gets_its_right_text(case):
    text = case["text"]
    assert reorder(text) == case["expected"]
    assert reorder(case["expected"]) == case["expected"]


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
    assert reorder(text, min_confidence=0.7, suggest=True) == expected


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
        "The wood old builders preferred was oak.",
        "The steel Japanese smiths forge holds an edge.",
        "This is the clay local potters dig.",
        "Bound in leather old books smell wonderful.",
        "If you use wood long screws are best.",
        "Is wood good insulation?",
        "We need cotton rich socks.",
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
        "Group A streptococcal acute infection is common.",
        "The committee met South\nAfrican young players.",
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
        "I told her all stories have an end.",
        "It drove the neighbours crazy.",
        "Add an extra two eggs.",
        "You can open three windows at once.",
        "First some history.",
        "He had a face red with anger.",
        "It is the most French modern city.",
        "He said 'bring a wooden small spoon' to me.",
        "colour\tred\tbig\tbox",
        "Call #red big box now.",
        "I made a few last minute changes.",
        "Here are a few next steps.",
        "We agreed on two next steps.",
        "The two first class passengers left.",
        "The two next door neighbours argued.",
        "He read the Hebrew Old Testament.",
        "The Dutch Old Masters are on show.",
        "She made one/a wooden old table.",
        "Open the wooden old table.png first.",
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


@pytest.mark.parametrize("width", range(12, 80, 5))
def test_wrapped_text_is_read_whole_and_keeps_its_line_breaks(width):
    faulty = (
        "After a long search through the whole town he found a dark blue small car. "
        "She bought a wooden old table, and we need large another box."
    )
    wrapped = textwrap.fill(faulty, width)
    mended = reorder(wrapped)
    assert mended.split() == reorder(faulty).split() != faulty.split()
    assert Counter(re.findall(r"\s", mended)) == Counter(re.findall(r"\s", wrapped))


@pytest.mark.parametrize(
    "text",
    [
        "leather\nblack boots\nsteel\nsmall bolts",
        "We need:\ncotton\nlarge towels.",
        "Material: wooden\nOld tables sell well.",
        "Last year the committee met several South\nAfrican young players.",
    ],
)
def test_nothing_moves_between_the_items_of_a_list(text):
    assert reorder(text) == text


def test_an_article_that_moves_agrees_with_its_new_neighbour():
    assert reorder("She bought old a table.") == "She bought an old table."


def test_code_in_backticks_is_one_word_that_never_moves():
    text = "Call `a wooden old table` on a `wooden` old table."
    assert reorder(text) == text


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("We need large another box.", ["determiner", '"another"', '"large"']),
        ("We saw noisy six ducks.", ["number", '"six noisy"']),
        ("He pulled out rusty several nails.", ["quantity", '"several rusty"']),
        ("The two first chapters were hard.", ['"first two"']),
        ("Tighten the steel small bolt.", ['"steel"', '"bolt"', '"small"']),
        ("She bought a wooden old table.", ['"old" usually comes before "wooden"']),
    ],
)
def test_a_reason_names_the_words_and_the_principle(text, words):
    (edit,) = Orderer().edits(text)
    assert [word for word in words if word not in edit.reason] == []


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("The king wore a velvet purple robe.", "The king wore a purple velvet robe."),
        ("Tomorrow brings snow heavy showers.", "Tomorrow brings heavy snow showers."),
        ("My all friends came to the party.", "All my friends came to the party."),
        ("It was a such beautiful day.", "It was such a beautiful day."),
        ("We adopted small two dogs.", "We adopted two small dogs."),
        ("He lives in a house old near here.", "He lives in an old house near here."),
        ("I have a big car black, she said.", "I have a big black car, she said."),
    ],
)
def test_each_sort_of_move(text, expected):
    assert reorder(text) == expected


#: For each rule, a sentence that it alone keeps as it is, however low the bar.
KEPT_BY = {
    "term": "He is an American young adult author.",
    "name": "He kept a Danish Old Spice bottle.",
    "two phrases": "We built the dog small houses.",
    "choices": "We offer black, white, large, small mugs.",
    "foreign": "Zij kocht gisteren wooden old stoelen voor haar keuken.",
    "scope": "He was the French former president.",
    "title": "Iron Tall Hat",
    "ordinal": "They scored two last goals.",
    "opening phrase": "To the French good bread is a right.",
    "stray noun": "Apple new phones sell well.",
    "object": "It prints each field, indented four spaces.",
    "command": "Light small candles at dusk.",
    "after the noun": "It drove the neighbours crazy.",
}


@pytest.mark.parametrize("rule", [*rules.FORBIDDING, *rules.DOUBTING])
def test_each_rule_stops_a_harm(rule, monkeypatch):
    text = KEPT_BY[rule]
    assert reorder(text, min_confidence=0.51) == text
    monkeypatch.setattr(rules, "FORBIDDING", _without(rule, rules.FORBIDDING))
    monkeypatch.setattr(rules, "DOUBTING", _without(rule, rules.DOUBTING))
    (passage,) = English().read(text)
    proposals = [p for group in passage.groups for p in group.proposals]
    assert [p for p in proposals if p.safe or rule == "two phrases"]


def _without(rule, table):
    return {name: test for name, test in table.items() if name != rule}


@pytest.mark.parametrize(
    "text",
    [
        "The four first responders were honoured.",
        "La versión original no es compatible.",
        "The troops carried Russian small arms.",
        "Iron Broad Axe",
        "Steel Heavy Crossbow",
        "Steel Heavy Duty Shelf",
        "The attorney general resigned.",
        "She wore a steel blue dress.",
    ],
)
def test_a_term_is_not_even_doubted(text):
    assert Orderer().edits(text, suggest=True, min_confidence=0.6) == []


def test_a_rule_decides_on_which_side_an_adjective_stays():
    text = "I have a car black."
    assert reorder(text) == "I have a black car."
    assert Orderer(rules={"after": ["black"]}).reorder(text) == text


@pytest.mark.parametrize(
    "text", ["She painted the door red.", "In winter red berries feed the birds."]
)
def test_a_rule_moves_no_word_into_another_phrase(text):
    assert Orderer(rules={"first": ["red"]}).reorder(text) == text


def test_a_move_past_a_word_with_scope_is_only_suggested():
    text = "He was the French former president."
    assert reorder(text) == text
    (edit,) = Orderer().edits(text, suggest=True)
    assert (edit.after, edit.safe) == ("former French", False)


def test_a_wording_that_stood_earlier_is_the_authors():
    earlier, faulty = "He chose the Wooden Old Inn.", "We saw the wooden old table."
    mended = reorder(faulty)
    assert mended != faulty
    assert reorder(f"{earlier} {faulty}") == f"{earlier} {faulty}"
    assert reorder(f"{faulty} {earlier}") == f"{mended} {earlier}"
    assert reorder(f"{faulty} {faulty}") == f"{mended} {mended}"


def test_a_stream_gives_each_sentence_once_the_next_has_begun():
    def chunks():
        yield "Dr. Lee bought a wooden old table. She"
        raise AssertionError("the stream waited for more")

    assert next(Orderer().stream(chunks())) == "Dr. Lee bought an old wooden table. "


def test_a_mended_phrase_must_keep_its_head():
    english, text = English(), "We saw the wooden old table."
    (before,) = english.read(text)
    origins = [*range(11), 18, 19, 20, 17, *range(11, 17), *range(21, 28)]
    mended = "".join(text[at] for at in origins)
    assert mended == "We saw the old wooden table."
    assert english.agrees(before, list(english.read(mended)), origins)
    # Here "table" has become a modifier.
    other = list(english.read(mended.replace(".", " legs.")))
    assert not english.agrees(before, other, [*origins, *[-1] * 5])


def test_a_rule_for_a_name_leaves_the_common_word_alone():
    orderer = Orderer(rules={"first": ["Apple"]})
    assert orderer.edits("We sell fresh apple juice.") == []
    assert orderer.reorder("We sell new Apple phones.") == "We sell Apple new phones."


def test_a_rule_keeps_a_colour_with_its_shade():
    orderer = Orderer(rules={"first": ["blue"]})
    assert orderer.edits("He wore a dark blue shirt.") == []


def test_a_decade_opens_no_quotation():
    text = "It was the '90s. She bought a wooden old table."
    assert reorder(text) == "It was the '90s. She bought an old wooden table."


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


WORDS = ["a", "An", "the", "red", "big", "Old", "wooden", "French", "very", "steel"]
WORDS += ["and", "box", "sold", "8", "ß", "tin", "iron", "another", "green"]
PIECES = st.sampled_from(
    [*(f"{word} " for word in WORDS), ", ", ". ", "\n", '"', "\t", "("]
) | st.text(max_size=2)


FAULTS = st.sampled_from([case["text"] for case in CASES])
TEXTS = st.tuples(st.lists(PIECES, max_size=10), FAULTS, st.lists(PIECES, max_size=6))


def contents(text):
    """Every word and mark, whatever its case, and with "an" as "a"."""
    words = re.findall(r"\w+|\S", text.lower())
    return Counter("a" if word == "an" else word for word in words)


@settings(derandomize=True, max_examples=300, deadline=None)
@given(TEXTS)
def test_nothing_is_lost_and_a_second_run_changes_nothing(parts):
    text = " ".join(["".join(parts[0]), parts[1], "".join(parts[2])])
    once = reorder(text, min_confidence=0.6)
    assert contents(once) == contents(text)
    assert re.findall(r"[\s,]", once) == re.findall(r"[\s,]", text)
    assert reorder(once, min_confidence=0.6) == once
    assert "".join(Orderer().stream(text.splitlines(True))) == reorder(text)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(st.text(st.characters(exclude_categories=())))
def test_no_text_raises(noise):
    assert reorder(f"A red big box.\n\n{noise}") == f"A big red box.\n\n{noise}"


def test_a_trained_habit_and_a_rule_both_act_in_one_sentence(tmp_path):
    (tmp_path / "house.txt").write_text("She bought a wooden small box.\n" * 300)
    train(tmp_path / "house.txt", tmp_path / "model")
    house = Orderer(model=tmp_path / "model", rules={"first": ["Acme"]})
    mended = "We sell a wooden small box and Acme new tools."
    assert house.reorder("We sell a small wooden box and new Acme tools.") == mended
    assert house.reorder(mended) == mended
