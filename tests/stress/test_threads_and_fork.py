"""Threads and forked children get the answers of one thread with no cache."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

needs_fork = pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize("race", ["threads", pytest.param("fork", marks=needs_fork)])
def test_a_race_changes_no_answer(race, lang):
    command = [sys.executable, Path(__file__).with_name("racing.py"), race, lang]
    done = subprocess.run(command, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    assert int(done.stdout) == 600
