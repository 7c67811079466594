"""A style guide's advice. All sentences are model-written."""

import pytest

from realizer_order import Orderer

ORDERER = Orderer("ja")


@pytest.mark.parametrize(
    ("text", "after", "principle"),
    [
        (
            "ログを障害が発生したすべてのサーバーから収集します。",
            "障害が発生したすべてのサーバーからログを",
            "Clause before phrase",
        ),
        (
            "警告がディスクの残りの容量が減ると表示されます。",
            "ディスクの残りの容量が減ると警告が",
            "A subject far from its head",
        ),
        (
            "決して私は彼が言ったことを忘れない。",
            "私は彼が言ったことを決して",
            "A modifier far from its head",
        ),
    ],
)
def test_a_suggestion_names_its_principle(text, after, principle):
    (edit,) = ORDERER.edits(text, suggest=True)
    assert (edit.after, edit.safe) == (after, False)
    assert edit.reason.startswith(f"{principle}: ")
    assert ORDERER.reorder(text) == text


@pytest.mark.parametrize(("stop", "comma"), [("。", "、"), ("．", "，")])
def test_a_comma_is_suggested_after_a_subject_far_from_its_head(stop, comma):
    rest = f"血まみれになって逃げ出した犯人を駅前の商店街の外れまで全速力で追いかけた{stop}"
    (edit,) = ORDERER.edits(f"刑事は{rest}", suggest=True)
    assert (edit.before, edit.after, edit.safe) == ("刑事は", f"刑事は{comma}", False)
    assert "読点" in edit.reason
    assert ORDERER.edits(f"刑事は{comma}{rest}", suggest=True) == []


@pytest.mark.parametrize(
    "text",
    [
        "酒を飲んで運転していた男を警察官は逮捕した。",
        "駅前の店で買った傘を姉はなくした。",
        "ポインタが要素の外に移動したときに発火します。",
        "変数に型を付けはしません。",
    ],
)
def test_no_suggestion_moves_a_phrase_into_or_out_of_a_clause(text):
    assert ORDERER.edits(text, suggest=True) == []
