"""Runs recipes and benchmarks on tiny input.

The folders are shared by all tests: write to `tmp_path`, not to them.
"""

import importlib
import sys
from pathlib import Path

import pytest

from . import tiny_english, tiny_japanese, tiny_romance


@pytest.fixture(scope="session")
def scripts_alone(tmp_path_factory):
    """A folder from which a new process imports the scripts, and not the checkout's
    packages, which would hide the installed wheel."""
    folder = tmp_path_factory.mktemp("scripts")
    for name in ("benchmarks", "recipes"):
        (folder / name).symlink_to(Path(__file__).parents[2] / name)
    return folder


@pytest.fixture
def run_script(monkeypatch, capsys, scripts_alone):
    """`run_script("benchmarks.NAME", *args)` calls its `main` and gives its output."""
    monkeypatch.syspath_prepend(scripts_alone)

    def run(name, *args):
        monkeypatch.setattr(sys, "argv", [name, *map(str, args)])
        capsys.readouterr()
        try:
            importlib.import_module(name).main()
        except SystemExit as stop:
            if stop.code:
                raise
        return capsys.readouterr().out

    return run


@pytest.fixture(scope="session")
def corpora(tmp_path_factory):
    """A CORPORA folder, with a tiny file in place of each real one."""
    folder = tmp_path_factory.mktemp("corpora")
    tiny_english.write_corpora(folder / "en")
    tiny_japanese.write_corpora(folder / "ja")
    tiny_romance.write_corpora(folder)
    return folder


@pytest.fixture(scope="session")
def bench(tmp_path_factory):
    """A BENCH folder, with a tiny file in place of each real one."""
    folder = tmp_path_factory.mktemp("bench")
    tiny_english.write_bench(folder / "en")
    tiny_japanese.write_bench(folder / "ja")
    tiny_romance.write_bench(folder)
    return folder


@pytest.fixture(scope="session")
def ja_trees(tmp_path_factory):
    """A TREES folder, as `recipes.ja_parse` writes it, with two shards of each genre."""
    folder = tmp_path_factory.mktemp("trees")
    tiny_japanese.write_trees(folder)
    return folder
