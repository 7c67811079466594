import json
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from realizer_order.cli.jsonl import MAX_LINE_BYTES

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
    assert answer == {"modifiers": ["big", "red"], "indices": [1, 0], "id": 7}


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
