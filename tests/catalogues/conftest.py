import pytest
from typer.testing import CliRunner

from realizer_order.cli import app


@pytest.fixture
def run(tmp_path, monkeypatch):
    """The command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)
    return lambda *args, input=None: CliRunner().invoke(
        app, list(map(str, args)), input, catch_exceptions=False
    )
