"""The text path, in the toy language."""

from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order import Edit
from realizer_order.plugin import Piece

from .toy import Toy, toy

ORDERER = toy()


def test_edits_give_offsets_confidence_source_and_reason():
    reason = '"a" usually comes before "b".'
    assert ORDERER.edits("🙂\r\nx <b  a> <a b>") == [
        Edit(6, 10, "b  a", "a  b", pytest.approx(0.9), "alphabet", True, reason)
    ]


def test_the_threshold_is_the_languages_unless_given():
    strict = toy(language=type("Strict", (Toy,), {"min_confidence": 0.95})())
    assert strict.reorder("<b a>") == "<b a>"
    assert strict.reorder("<b a>", min_confidence=0) == "<a b>"


def test_tentative_scores_order_but_never_edit():
    assert toy("guess").order(["b", "a"]) == ["a", "b"]
    assert toy("guess").reorder("<b a>", min_confidence=0) == "<b a>"


def test_what_order_refuses_is_skipped():
    refused = f"<ж a> <{'b a ' * 33}> <{'b' * 10_001} a>"
    assert ORDERER.reorder(f"{refused} <b a>") == f"{refused} <a b>"


@pytest.mark.parametrize(
    "quotation",
    [
        '"<b a>"',
        "“x “y” <b a>”",
        "「x「y」<b a>」",
        'は"<b a>"と',
        '"x\n<b a>"',
        '"x "y <b a>" z"',
        '"a 5" <b a>"',
        "'it's <b a>'",
        "'café's <b a>'",
        "'the dogs' <b a>'",
        '"never closed <b a>\r\n\r\n',
    ],
)
def test_quotations_are_left_alone_unless_asked(quotation):
    text = f"<d c> {quotation} <d c>"
    assert ORDERER.reorder(text) == text.replace("d c", "c d")
    assert ORDERER.reorder(text, quotes=True) == text.replace("d c", "c d").replace(
        "b a", "a b"
    )


@pytest.mark.parametrize(
    "text",
    [
        '5" <b a> 6"',
        "it's <b a> the dogs'",
        "café's <b a>",
        '"x" <b a> "y"',
        "'dogs' <b a> 'cats'",
        "” <b a>",
    ],
)
def test_other_marks_protect_nothing(text):
    assert ORDERER.reorder(text) == text.replace("b a", "a b")


@pytest.mark.parametrize(
    ("protected", "starts"),
    [
        ([(2, 3)], [7]),
        ([(0, 1), (4, 7), (10, 11)], [1, 7]),
        ([(0, 8), (1, 2)], []),
        ([(2, 2)], [1, 7]),
    ],
)
def test_protected_spans(protected, starts):
    assert [
        edit.start for edit in ORDERER.edits("<b a> <d c>", protected=protected)
    ] == starts


def test_a_nested_group_moves_with_its_modifier_in_one_edit():
    (edit,) = ORDERER.edits("<b a (<e (<g f>)>)>")
    assert edit.after == "(<(<f g>) e>) a b"
    assert edit.confidence == pytest.approx(0.9)


def test_an_inner_group_is_mended_where_the_outer_one_is_protected():
    assert ORDERER.reorder('<b (<d c> "x")>') == '<b (<c d> "x")>'


def grouping(**changes):
    class Changed(Toy):
        def group(self, request, spans):
            return replace(super().group(request, spans), **changes)

    return Changed()


def test_caution_raises_the_bar():
    orderer = toy(language=grouping(caution=2.0))
    assert orderer.reorder("<b a>\n<c b a>") == "<b a>\n<a b c>"


def test_only_a_rule_turns_a_pair_that_the_language_keeps():
    language = grouping(keep=[(0, 1)])
    assert toy(language=language).reorder("<b a>") == "<b a>"
    assert toy(language=language, rules={"first": ["a"]}).reorder("<b a>") == "<a b>"


def test_a_language_may_replace_and_insert_and_is_told_the_origins():
    told = []

    class Mending(Toy):
        def mend(self, passage, group, indices):
            return [Piece(3, 4, "A"), Piece(2, 2, ","), Piece(2, 3), Piece(1, 2)]

        def agrees(self, before, after, origins):
            told.append((before.text, [passage.text for passage in after], origins))
            return True

    assert toy(language=Mending()).reorder("x\n<b a>") == "x\n<A, b>"
    assert told == [("<b a>", ["<A, b>"], [0, 3, -1, 2, 1, 4])]


def test_verify_drops_the_edits_of_a_passage_that_now_says_something_else():
    class Doubting(Toy):
        def agrees(self, before, after, origins):
            return "!" not in before.text

    orderer = toy(language=Doubting())
    assert orderer.reorder("<b a>!\n<b a>") == "<b a>!\n<a b>"
    assert orderer.reorder("<b a>!", verify=False) == "<a b>!"


def test_verify_drops_an_edit_that_would_be_undone():
    class Fickle(Toy):
        def group(self, request, spans):
            return super().group(request._replace(modifiers=("b", "a")), spans)

    assert toy(language=Fickle()).reorder("<x y>") == "<x y>"
    assert toy(language=Fickle()).reorder("<x y>", verify=False) == "<y x>"


def test_passages_past_one_batch():
    assert ORDERER.reorder("<b a>\n" * 600) == "<a b>\n" * 600


PHRASES = st.recursive(
    st.sampled_from(
        [
            "a",
            "b",
            "c",
            "d",
            "s",
            "5",
            "ж",
            "🙂",
            "\ud800",
            '"',
            "'",
            "“",
            "”",
            "\n",
            "\n\n",
            "<",
            ")",
        ]
    ),
    lambda inner: st.lists(inner, max_size=4).map(
        lambda parts: f"(<{' '.join(parts)}>)"
    ),
)


@settings(derandomize=True, deadline=None, max_examples=200, database=None)
@given(
    st.lists(PHRASES, max_size=5).map(" ".join),
    st.sampled_from([ORDERER, toy("chaos")]),
)
def test_any_text_keeps_its_characters_and_is_mended_once(text, orderer):
    mended = orderer.reorder(text)
    assert sorted(mended) == sorted(text)
    assert orderer.reorder(mended) == mended
    edits = orderer.edits(text)
    assert all(
        text[edit.start : edit.end] == edit.before != edit.after for edit in edits
    )
    outside = [
        at
        for at in range(len(text))
        if not any(edit.start <= at < edit.end for edit in edits)
    ]
    assert [mended[at] for at in outside] == [text[at] for at in outside]
