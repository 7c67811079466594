"""House rules, against a backend that prefers the alphabet."""

import pickle
from pathlib import Path

import pytest

from realizer_order import RulesError

from .toy import toy

FIXTURE = Path(__file__).parent / "fixtures" / "rules-1.toml"


@pytest.mark.parametrize(
    ("given", "head", "expected"),
    [
        ("able,Acme", None, "Acme,able"),
        ("cotton,warm", None, "warm,cotton"),
        ("blue,small", None, "small,blue"),
        ("RED,Very  Large", None, "Very  Large,RED"),
        ("improved,new", None, "new,improved"),
        ("big,bad", "wolf", "big,bad"),
        ("tasty,hot", "dog", "tasty,hot"),
        ("tasty,hot", "pie", "hot,tasty"),
        ("cotton,hot", "dog", "cotton,hot"),
        ("big,bad,Acme", "wolf", "Acme,big,bad"),
        ("young,old,big,bad", "wolf", "old,young,big,bad"),
        ("blue,big,bad,small", "wolf", "big,bad,small,blue"),
    ],
)
def test_a_format_1_file(given, head, expected):
    assert toy(rules=FIXTURE).order(given.split(","), head) == expected.split(",")


def test_rules_edit_text_and_say_so():
    (edit,) = toy(rules=FIXTURE).edits("<blue small>", min_confidence=1)
    assert (edit.after, edit.confidence, edit.source) == ("small blue", 1, "rules")


def test_a_chain_holds_without_its_middle():
    assert toy(rules={"pairs": [["c", "b"], ["b", "a"]]}).order(["a", "c"]) == [
        "c",
        "a",
    ]


def test_nothing_gets_inside_a_phrase_to_keep():
    assert toy(rules={"keep": ["a c"]}).order(["a", "c", "b"]) == ["a", "c", "b"]
    assert toy(rules={"keep": ["a c"], "pairs": [["a", "b", "c"]]}).order(
        ["a", "c", "b"]
    ) == ["a", "c", "b"]


def test_a_phrase_to_keep_is_an_exception_to_a_rule():
    orderer = toy(rules={"keep": ["赤い 大きな"], "pairs": [["大きな", "赤い"]]})
    assert orderer.order(["赤い", "大きな"]) == ["赤い", "大きな"]
    assert orderer.order(["赤い", "x", "大きな"]) == ["x", "大きな", "赤い"]


def test_a_pickle_needs_no_rules_file(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_bytes(b"\xef\xbb\xbf" + FIXTURE.read_bytes().replace(b"\n", b"\r\n"))
    data = pickle.dumps(toy(rules=path))
    path.unlink()
    assert pickle.loads(data).order(["blue", "small"]) == ["small", "blue"]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (
            'pairs = [["a", "b", "c"], ["c", "a"]]',
            "cycle.*(a < b < c < a|b < c < a < b|c < a < b < c)",
        ),
        ('pairs = [["a", "A"]]', "cycle.*a < a"),
        ('pairs = [["x", "y"]]\n[classes]\nx = ["a"]\ny = ["a"]', "cycle.*a < a"),
        ('first = ["b"]\npairs = [["a", "b"]]', "cycle.*a < b"),
        ('last = ["a"]\npairs = [["a", "b"]]', "cycle.*a < b"),
        ('first = ["a"]\nlast = ["a"]', "'a' both first and last"),
        ('frist = ["a"]', "unknown key 'frist'"),
        ('[classes]\nx = ["a"]\nfirst = ["x"]', r"first is inside \[classes\]"),
        ('first = "a"', "first must be a list"),
        ('keep = [" "]', "keep must be a list"),
        ('pairs = ["a", "b"]', "each of pairs must be a list"),
        ('pairs = [["a"]]', "at least two"),
        ("classes = 3", "classes must be a table"),
        ("format = 2\nnovelty = 1", "upgrade"),
        ('format = "1"', "format must be a number"),
        ("first = [", "not TOML"),
        pytest.param("#" * 2**20 + "\n", "too large", id="large"),
    ],
)
def test_a_faulty_file_is_named_with_its_fault(tmp_path, content, cause):
    (tmp_path / "house.toml").write_text(content)
    with pytest.raises(RulesError, match=cause) as error:
        toy(rules=tmp_path / "house.toml")
    assert "house.toml" in str(error.value)


def test_a_missing_file(tmp_path):
    with pytest.raises(RulesError, match=r"cannot open .*house\.toml"):
        toy(rules=tmp_path / "house.toml")
