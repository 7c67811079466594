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
def test_an_edit_names_its_principle(text, after, principle):
    (edit,) = ORDERER.edits(text, suggest=True)
    assert edit.after == after
    assert edit.reason.startswith(f"{principle}: ")


@pytest.mark.parametrize(
    ("text", "expected", "principle"),
    [
        (
            "金曜日まで月曜日から開きます。",
            "月曜日から金曜日まで開きます。",
            "What belongs",
        ),
        (
            "順位が3位に5位から上がった。",
            "順位が5位から3位に上がった。",
            "What belongs",
        ),
        ("選択してください言語を。", "言語を選択してください。", "A phrase after"),
        (
            "ボタンを次の押してください。",
            "次のボタンを押してください。",
            "A phrase after",
        ),
        (
            "管理者にエラーが続く場合は連絡してください。",
            "エラーが続く場合は管理者に連絡してください。",
            "Clause before",
        ),
    ],
)
def test_what_translation_and_templates_leave_is_mended(text, expected, principle):
    (edit,) = ORDERER.edits(text, suggest=True)
    assert ORDERER.reorder(text, suggest=True) == expected
    assert edit.reason.startswith(principle)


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
