"""The examples and the manual of 0.1.0 run on today's code.

A release may change what the shipped models answer. So a program must run to its end
with today's models, and if it then prints or asserts another answer, it must give the
old one when the old models are put back.
"""

import ast
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

import realizer_order_data
from benchmarks.release import environment

from .saved import BACKENDS

EXAMPLES = [
    "german.py",
    "house_rules.py",
    "japanese_sports_reports.py",
    "own_plugin_manager.py",
    "product_descriptions.py",
    "with_jinja.py",
    "with_pyrealb.py",
    "with_simplenlg.py",
    "with_spacy.py",
]
PAGES = [
    "README.md",
    "docs/command-line.md",
    "docs/english.md",
    "docs/evidence.md",
    "docs/generators.md",
    "docs/japanese.md",
    "docs/plugins.md",
    "docs/rules.md",
    "docs/spacy.md",
    "docs/text.md",
    "docs/training.md",
]
#: 0.1.0 put 姉は before this clause, which could take it, and that was wrong.
CORRECTED = "駅前の店で買った傘を姉は"
FALSE = "false: "


class ReportAssertions(ast.NodeTransformer):
    """A false assertion is printed, so that the calls after it still run."""

    def visit_Assert(self, node):
        condition = ast.unparse(node.test)
        return ast.parse(f"({condition}) or print({FALSE + condition!r})").body[0]


def python_blocks(page):
    tokens = MarkdownIt().parse(page.read_text(encoding="utf-8"))
    return "".join(token.content for token in tokens if token.info == "python")


@pytest.fixture
def run(tmp_path_factory):
    def run(script, env):
        done = subprocess.run(
            [sys.executable, script],
            cwd=tmp_path_factory.mktemp("run"),
            env=env | {"PYTHONUTF8": "1"},
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    return run


@pytest.fixture(scope="module")
def old_models(release, tmp_path_factory):
    """An environment with today's code, which ships the four models of 0.1.0."""
    folder = tmp_path_factory.mktemp("old_models")
    data = shutil.copytree(realizer_order_data.FOLDER, folder / "realizer_order_data")
    for backend, lang in BACKENDS.items():
        name = f"{lang}-{backend}.model"
        assert (data / name).exists()
        shutil.copy(release / "resources/realizer_order_data" / name, data)
    env = environment()
    return env | {"PYTHONPATH": os.pathsep.join([str(folder), env["PYTHONPATH"]])}


def test_no_program_is_left_out(release):
    assert sorted(path.name for path in release.glob("examples/*.py")) == EXAMPLES
    pages = [release / "README.md", *sorted(release.glob("docs/*.md"))]
    with_code = [page.relative_to(release) for page in pages if python_blocks(page)]
    assert with_code == [*map(Path, PAGES)]


@pytest.mark.parametrize("name", EXAMPLES)
def test_an_example_prints_what_it_did(name, release, old_models, run):
    script = release / "examples" / name
    printed = run(script, environment(release))
    assert printed
    if run(script, environment()) != printed:
        assert run(script, old_models) == printed


@pytest.mark.parametrize("page", PAGES)
def test_the_assertions_of_a_page_hold(page, release, old_models, run, tmp_path):
    program = ReportAssertions().visit(ast.parse(python_blocks(release / page)))
    script = tmp_path / "page.py"
    script.write_text(ast.unparse(program), encoding="utf-8")

    def false_assertions(env):
        return [line for line in run(script, env) if line.startswith(FALSE)]

    if false_assertions(environment()):
        assert [
            line for line in false_assertions(old_models) if CORRECTED not in line
        ] == []


def test_a_false_assertion_is_reported(capsys):
    program = ReportAssertions().visit(ast.parse("assert 1 == 2\nassert 3"))
    exec(ast.unparse(program))
    assert capsys.readouterr().out == "false: 1 == 2\n"
