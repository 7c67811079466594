"""House rules, against a backend that prefers the alphabet."""

import pickle
import tracemalloc
from pathlib import Path

import pytest

from realizer_order import Orderer, RulesError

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


@pytest.mark.parametrize(
    "expected",
    ["USB-C,able", "5*,50-inch", "wool,waterproofed", "9x9 cm,blue", "a?,b"],
)
def test_a_format_2_file(expected):
    orderer = toy(rules=FIXTURE.with_name("rules-2.toml"))
    assert orderer.order(expected.split(",")[::-1]) == expected.split(",")
    assert orderer.order(["5-star", "4-star"]) == ["4-star", "5-star"]


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("rules", "expected"),
    [
        ({"pairs": [["colour", "size"]]}, {"Colour": "red", "SIZE": "big"}),
        ({"first": ["brand name"]}, {"brand_name": "Zed", "x": "able"}),
        ({"last": ["screenSize"]}, {"x": "b", "Screen Size": "a"}),
        ({"pairs": [["p", "q", "r"]]}, {"p": "z", "r": "a"}),
        ({"pairs": [["Zed", "size"]]}, {"x": "zed", "size": 9}),
        ({"first": ["colour"], "classes": {"colour": ["red"]}}, {"colour": "teal", "x": "a"}),
        ({"first": ["colour"], "classes": {"colour": ["Color"]}}, {"color": "teal", "x": "a"}),
        # Where two rules meet in one record, the more exact one wins.
        ({"pairs": [["size", "colour"], ["red", "big"]]}, {"colour": "red", "size": "big"}),
        ({"pairs": [["size", "colour"]], "last": ["*-inch"]}, {"colour": "red", "size": "9-inch"}),
        ({"first": ["size"], "last": ["big"]}, {"colour": "red", "size": "big"}),
    ],
)  # fmt: skip
def test_rules_name_kinds(rules, expected):
    record = dict(reversed(expected.items()))
    assert list(toy(rules=rules).order(record)) == list(expected)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("pair", "expected"),
    [
        (["*を", "*に"], ["花を、", "机に"]),
        (["red", "*-inch"], ["red", "65-Inch"]),
        (["dark *", "*[a]"], ["dark red", "b[a]"]),
    ],
)
def test_rules_name_patterns(pair, expected):
    assert toy().order(expected) != expected
    assert toy(rules={"pairs": [pair]}).order(expected) == expected


def test_a_pattern_matches_a_whole_modifier():
    orderer = toy(rules={"last": ["*-inch"]})
    assert orderer.order(["b", "9-inch-long"]) == ["9-inch-long", "b"]


@pytest.mark.parametrize(
    ("item", "other"), [("5*", "50-inch"), ("E*Trade", "Earth trade"), ("*NEW*", "new")]
)
def test_a_star_in_a_modifier_of_format_1_stays_a_star(item, other):
    with pytest.warns(UserWarning, match="is taken literally: write format = 2"):
        orderer = toy(rules={"last": [item]})
    assert orderer.order([item, "z"]) == ["z", item]
    assert orderer.order(["z", other]) == [other, "z"]


def test_kinds_with_no_class_are_told_once_where_there_are_no_kinds(recwarn):
    orderer = toy(rules={"pairs": [["colour", "size"], ["fresh", "organic"]]})
    orderer.order({"colour": "red", "brand": "Acme"})
    assert not recwarn
    orderer.order(["red", "big"])
    orderer.reorder("<red big>")
    (warning,) = recwarn
    assert "no class is named 'colour' or 'size'" in str(warning.message)


@pytest.mark.parametrize("kind", ["Color", "colour_name"])
def test_a_kind_that_a_rule_just_misses_is_told(kind):
    with pytest.warns(UserWarning, match=f"'colour' does not match .* '{kind}'"):
        toy(rules={"first": ["colour"]}).order({kind: "red", "size": "big"})


def test_in_a_text_a_name_does_not_match_a_common_word():
    orderer = toy(rules={"first": ["Zed", "zinc"]})
    assert orderer.reorder("<able zed>") == "<able zed>"
    assert orderer.reorder("<able ZED> <able Zinc>") == "<ZED able> <Zinc able>"
    assert orderer.order(["able", "zed"]) == ["zed", "able"]


def test_a_brand_does_not_move_the_fruit_of_its_name():
    text = "We sell fresh apple juice."
    assert Orderer(rules={"first": ["Apple"]}).reorder(text) == text


def test_a_class_named_by_many_pairs_is_held_once():
    def peak(size):
        pairs = [["many", f"b{n}"] for n in range(size)]
        pairs += [[f"y{n}", "many"] for n in range(size)]
        rules = {"pairs": pairs, "classes": {"many": [f"m{n}" for n in range(size)]}}
        tracemalloc.start()
        try:
            orderer = toy(rules=rules)
            assert orderer.order(["b1", "m2", "y3"]) == ["y3", "m2", "b1"]
            return tracemalloc.get_traced_memory()[1]
        finally:
            tracemalloc.stop()

    assert peak(1000) < 15 * peak(100)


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
        ("format = 3\nnovelty = 1", "upgrade"),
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
