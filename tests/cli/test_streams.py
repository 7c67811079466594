"""Standard streams that are closed or full."""

import os
import subprocess
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs Linux")

WRONG, RIGHT = "She bought a wooden old table.", "She bought an old wooden table."
FULL = "Error: [Errno 28] No space left on device\n"


@pytest.fixture
def shell(command):
    def run_line(line, input=""):
        result = subprocess.run(
            ["sh", "-c", f'"$@" {line}', "sh", *command],
            input=input,
            capture_output=True,
            text=True,
        )
        return result.returncode, result.stdout, result.stderr

    return run_line


@pytest.mark.parametrize(
    "arguments", ["--help", "fix --help", "--version", "backends", "fix"]
)
def test_a_full_disk_is_an_error(shell, arguments):
    assert shell(f"{arguments} >/dev/full", "Text.") == (2, "", FULL)


@pytest.mark.parametrize(
    ("line", "stream"),
    [
        ("fix <&-", "input"),
        ("check <&-", "input"),
        ("order --jsonl <&-", "input"),
        ("fix >&-", "output"),
        ("order red big >&-", "output"),
        ("--help >&-", "output"),
    ],
)
def test_a_closed_stream_is_named(shell, line, stream):
    status, output, errors = shell(line, "Text.")
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert f"standard {stream} is closed" in errors


def test_a_command_that_needs_no_stream_works_without_any(shell):
    Path("a.txt").write_text(WRONG)
    assert shell("fix --in-place a.txt <&- >&- 2>&-") == (0, "", "")
    assert Path("a.txt").read_text() == RIGHT


@pytest.mark.parametrize("redirection", ["2>&-", "2>/dev/full"])
def test_a_warning_with_nowhere_to_go_is_dropped(shell, redirection):
    text = "テニスを太郎はした。"
    assert shell(f"fix {redirection}", text) == (0, text, "")


def test_bad_usage_keeps_its_status_when_it_cannot_be_told(shell):
    assert shell("fix --no-such-flag 2>/dev/full") == (2, "", "")


@pytest.mark.parametrize(
    "arguments", [["fix"], ["check"], ["order", "--jsonl"], ["--help"]]
)
def test_a_closed_pipe_ends_quietly(command, arguments):
    reading, writing = os.pipe()
    os.close(reading)
    result = subprocess.run(
        [*command, *arguments],
        input=WRONG.encode(),
        stdout=writing,
        stderr=subprocess.PIPE,
    )
    os.close(writing)
    assert (result.returncode, result.stderr) == (141, b"")
