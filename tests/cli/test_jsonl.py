import io
import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order import Orderer, hookimpl
from realizer_order.jsonl import MAX_LINE_BYTES, answers

GOOD = b'{"modifiers": ["red", "big"], "head": "box", "id": 7}'


@pytest.fixture(scope="session")
def ask(run):
    def ask(*lines):
        result = run("order", "--jsonl", input=b"\n".join(lines))
        assert result.exit_code == 0
        return [json.loads(line) for line in result.stdout.splitlines()]

    return ask


def test_an_answer_has_the_order_its_probability_and_the_id(ask):
    (answer,) = ask(GOOD)
    assert 0.5 < answer.pop("probability") <= 1
    assert answer == {
        "modifiers": ["big", "red"],
        "indices": [1, 0],
        "before": 2,
        "id": 7,
    }


@pytest.mark.parametrize(
    ("request_", "indices"),
    [
        ({"modifiers": ["wooden", "red", "big"], "pinned": [0]}, [0, 2, 1]),
        (
            {
                "modifiers": ["テニスを", "太郎は"],
                "head": "した",
                "lang": "ja",
                "context": "晴れた。",
            },
            [1, 0],
        ),
        (
            {
                "modifiers": ["red", "big"],
                "head": None,
                "lang": None,
                "context": None,
                "pinned": None,
            },
            [1, 0],
        ),
        ({"modifiers": []}, []),
    ],
)
def test_optional_keys(ask, request_, indices):
    (answer,) = ask(json.dumps(request_, ensure_ascii=False).encode())
    assert answer["indices"] == indices
    assert "id" not in answer


@pytest.fixture
def reply(ask):
    return lambda **request: ask(json.dumps(request).encode())[0]


@pytest.mark.parametrize("key", ["attributes", "modifiers"])
def test_a_record_comes_back_in_order_with_its_phrase(reply, key):
    record = {"material": "wooden", "colour": None, "age": "old"}
    answer = reply(**{key: record}, head="table", determiner="a")
    assert list(answer[key].items()) == [("age", "old"), ("material", "wooden")]
    assert (answer["indices"], answer["phrase"]) == ([2, 0], "an old wooden table")


def test_a_tree_is_ordered_at_every_level(reply):
    umbrella = {"head": "傘を", "modifiers": ["赤い", "その"]}
    answer = reply(modifiers=[umbrella, "姉は"], head="なくした", lang="ja")
    assert answer["phrase"] == "姉はその赤い傘をなくした"
    assert answer["modifiers"] == ["姉は", umbrella]
    record = {"何を": umbrella, "誰が": "姉は"}
    in_record = reply(attributes=record, head="なくした", lang="ja")
    assert in_record["phrase"] == answer["phrase"]


def test_any_key_of_wording_asks_for_the_phrase(reply):
    assert reply(modifiers=["red", "big"], style=None)["phrase"] == "big red"
    assert reply(modifiers=["red", "big"], separator="/")["phrase"] == "big/red"


def test_an_unsure_change_is_not_made(reply):
    kept = reply(modifiers=["red", "big"], min_confidence=1, style=None)
    assert (kept["indices"], kept["phrase"]) == ([0, 1], "red big")
    assert kept["probability"] is None
    made = reply(modifiers=["red", "big"], min_confidence=0.5)
    assert made == reply(modifiers=["red", "big"])


def test_ranks_and_reasons_are_those_of_python(reply):
    words, orderer = ["wooden", "red", "big"], Orderer()
    answer = reply(modifiers=words, k=2, explain=True)
    assert [(rank["modifiers"], rank["probability"]) for rank in answer["ranks"]] == [
        (rank.modifiers, rank.probability) for rank in orderer.rank(words, k=2)
    ]
    assert [(pair["first"], pair["reason"]) for pair in answer["pairs"]] == [
        (pair.first, pair.reason) for pair in orderer.explain(words).pairs
    ]


@pytest.mark.parametrize("caution", [{}, {"min_confidence": 0.1}])
def test_an_answer_says_how_many_precede_the_head(reply, caution):
    words = ["with pockets", "cotton", "red"]
    answer = reply(modifiers=words, head="dress", k=1, explain=True, **caution)
    assert (answer["indices"], answer["before"]) == ([2, 1, 0], 2)
    assert answer["ranks"][0]["before"] == 2
    assert answer["probability"] == answer["ranks"][0]["probability"]
    sides = {side["modifier"]: side["before"] for side in answer["sides"]}
    assert sides == {"with pockets": False, "cotton": True, "red": True}


def test_the_style_bears_on_the_order_and_on_its_reasons():
    class Titles:
        @hookimpl
        def order_modifiers(self, modifiers, style):
            return [0, 1] if style == "title" else None

    request = {"modifiers": ["red", "big"], "style": "title", "k": 1, "explain": True}
    stream = io.BytesIO(json.dumps(request).encode())
    (answer,) = map(json.loads, answers(stream, Orderer(plugins=[Titles()]), None))
    assert answer["indices"] == answer["ranks"][0]["indices"] == [0, 1]
    assert answer["pairs"][0]["first"] == "red"


def test_true_says_its_kind_and_max_length_leaves_attributes_out(reply):
    assert reply(attributes={"cursed": True}, head="sword")["phrase"] == "cursed sword"
    record = {"brand": "Acme", "material": "stoneware"}
    assert reply(attributes=record, head="mug", max_length=9)["phrase"] == "Acme mug"


def test_a_text_is_mended_in_its_format(reply):
    sentence = "She bought a wooden old table."
    text = f"Hi 🙂.\n\n```\n{sentence}\n```\n\n{sentence}\n"
    answer = reply(text=text, format="markdown", suggest=True, id=3)
    assert answer["text"] == text.removesuffix(f"{sentence}\n") + (
        "She bought an old wooden table.\n"
    )
    (edit,) = answer["edits"]
    assert text[edit["start"] : edit["end"]] == edit["before"]
    assert edit["utf16"] == [edit["start"] + 1, edit["end"] + 1]
    assert edit["safe"] is True and edit["reason"] and answer["id"] == 3


def test_any_value_under_any_key_gets_an_answer(ask):
    atoms = [None, True, -1, 0.5, "", "a"]
    values = [*atoms, [], {}, [[0, 1]], [{"head": 1}], {"a": {"modifiers": None}}]
    values += [[atom] for atom in atoms] + [{"a": atom} for atom in atoms]
    keys = "modifiers attributes head pinned min_confidence determiner separator style"
    requests = [
        {"modifiers": ["red", "big"], "explain": True} | {key: value}
        for key in [*keys.split(), "k", "context", "max_length"]
        for value in values
    ]
    requests += [
        {"text": "{}", "format": "json"} | {key: value}
        for key in ["text", "format", "fields", "protected", "min_confidence"]
        for value in values
    ]
    assert len(ask(*(json.dumps(request).encode() for request in requests))) == len(
        requests
    )


def test_a_bom_and_crlf_change_nothing(ask):
    assert ask(b"\xef\xbb\xbf" + GOOD + b"\r", GOOD + b"\r\n") == ask(GOOD, GOOD)


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (b"", "not JSON"),
        (b"{", "not JSON"),
        (b"\xff\xfe", "UTF-8"),
        pytest.param(b"[" * 100_000, "not JSON", id="deep"),
        pytest.param(GOOD + b" " * 3 * MAX_LINE_BYTES + GOOD, "too long", id="long"),
        (b'["red"]', "must be an object"),
        (b"{}", "list of strings"),
        (b'{"modifiers": "red"}', "list of strings"),
        (b'{"modifiers": [1]}', "list of strings"),
        (b'{"modifiers": [], "haed": "box"}', "'haed'"),
        (b'{"modifiers": [], "head": 1}', "head"),
        (b'{"modifiers": [], "lang": []}', "lang"),
        (b'{"modifiers": [], "lang": "xx"}', "unknown language"),
        (b'{"modifiers": ["red"], "pinned": [[0]]}', "pinned"),
        (b'{"attributes": ["red"]}', "attributes must be an object"),
        (b'{"attributes": {}, "modifiers": []}', "not both"),
        (b'{"attributes": {"size": {"width": 1}}}', "'size' is a nested mapping"),
        (b'{"modifiers": [{"haed": "box"}]}', "'haed' in a phrase"),
        pytest.param(b'{"modifiers": [' * 99 + b"]}" * 99, "too deep", id="tree"),
        (b'{"modifiers": [], "style": "poem"}', "unknown style"),
        (b'{"modifiers": [], "k": 0}', "k must be"),
        (b'{"modifiers": [], "suggest": true}', "'suggest': without text"),
        (b'{"text": "", "head": "box"}', "'head': with text"),
        (b'{"text": null}', "text must be a string"),
        (b'{"text": "", "suggest": "no"}', "true or false"),
        (b'{"text": "", "format": "doc"}', "unknown format"),
        (b'{"modifiers": [], "id": NaN}', "finite"),
        (b'{"modifiers": [], "id": 1e999}', "finite"),
    ],
)
def test_a_bad_line_gets_one_error_and_the_stream_goes_on(ask, line, cause):
    error, answer = ask(line, GOOD)
    assert cause in error["error"]
    assert answer["modifiers"] == ["big", "red"]


def test_an_error_carries_the_id(ask):
    assert ask(b'{"modifiers": [" "], "id": {"row": 0}}') == [
        {"error": "modifier 0 is blank", "id": {"row": 0}}
    ]


@settings(derandomize=True, deadline=None, max_examples=10, database=None)
@given(
    st.lists(
        st.lists(
            st.text(st.characters() | st.sampled_from("ab\ud800\u2028")), max_size=4
        ),
        min_size=20,
    )
)
def test_any_text_comes_back_permuted_or_refused(ask, groups):
    answers = ask(
        *(json.dumps({"modifiers": group, "id": group}).encode() for group in groups)
    )
    for group, answer in zip(groups, answers, strict=True):
        assert answer["id"] == group
        if "error" not in answer:
            assert sorted(answer["indices"]) == list(range(len(group)))
            assert answer["modifiers"] == [group[index] for index in answer["indices"]]


def test_each_line_is_answered_before_the_next_is_sent(command, monkeypatch):
    monkeypatch.delenv("PYTHONUNBUFFERED", raising=False)
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with (
        ThreadPoolExecutor(1) as reader,
        subprocess.Popen([*command, "order", "--jsonl"], **pipes) as process,
    ):
        try:
            for line, key in ((GOOD, "indices"), (b"?", "error"), (GOOD, "indices")):
                process.stdin.write(line + b"\n")
                process.stdin.flush()
                assert key in json.loads(
                    reader.submit(process.stdout.readline).result(timeout=120)
                )
        finally:
            process.stdin.close()
    assert process.returncode == 0
