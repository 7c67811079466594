import sys

import pytest
from typer.testing import CliRunner

from realizer_order.cli import app


@pytest.fixture(scope="session")
def run():
    """The command in this process.

    An exception that would be a traceback fails the test.
    """
    return lambda *args, input=None: CliRunner().invoke(
        app, list(map(str, args)), input, catch_exceptions=False
    )


@pytest.fixture(scope="session")
def command():
    return [sys.executable, "-m", "realizer_order"]


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
