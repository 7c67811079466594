"""The shell commands in the manual of 0.1.0, its Node client and its backend package."""

import os
import re
import shlex
import shutil
import subprocess
import sys
import tomllib

import pytest
from markdown_it import MarkdownIt

from benchmarks.release import environment

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a POSIX shell")

WRONG, RIGHT = "She bought a wooden old table.\n", "She bought an old wooden table.\n"
#: The pages whose commands a test can run. Those of lm.md download a model.
PAGES = [
    "README.md",
    "docs/command-line.md",
    "docs/generators.md",
    "docs/japanese.md",
    "docs/text.md",
    "docs/training.md",
]
NEEDS_A_CLUSTER = "--scheduler"


def commands(page):
    """The lines of shell blocks that run our program, less any installing."""
    for token in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        for line in token.content.splitlines() if token.info == "sh" else ():
            if re.search(r"(^|\| )realizer-order ", line):
                yield re.sub(r"^pip install \S+ && ", "", line)


@pytest.fixture
def shell(tmp_path):
    """Runs a line in a folder that has the files and programs that the pages name."""
    programs = {
        "realizer-order": f'exec {shlex.quote(sys.executable)} -m realizer_order "$@"',
        "generate": f"echo {WRONG}",
    }
    for folder in ("bin", "docs", "archive"):
        (tmp_path / folder).mkdir()
    for name, body in programs.items():
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{body}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    (tmp_path / "docs/page.md").write_text(WRONG)
    house = "".join(f"We sold a wooden small box on day {n}.\n" for n in range(200))
    for name in ("house.txt", "held-back.txt", "this-week.txt", "archive/old.txt"):
        (tmp_path / name).write_text(house)
    env = environment() | {"PYTHONUTF8": "1"}
    env["PATH"] = os.pathsep.join([str(tmp_path / "bin"), env["PATH"]])
    env["PYTHONPATH"] += os.pathsep + str(tmp_path / "site")

    def run(line):
        done = subprocess.run(
            ["sh", "-c", line],
            cwd=tmp_path,
            env=env,
            input="",
            capture_output=True,
            encoding="utf-8",
        )
        assert done.returncode == 0, f"{line}\n{done.stderr}"
        return done.stdout

    return run


def test_no_page_is_left_out(release):
    pages = [release / "README.md", *sorted(release.glob("docs/*.md"))]
    found = {
        page.relative_to(release).as_posix() for page in pages if any(commands(page))
    }
    assert found == {*PAGES, "docs/lm.md"}


@pytest.mark.parametrize("page", PAGES)
def test_the_commands_of_a_page_run(page, release, shell, tmp_path):
    for line in commands(release / page):
        if NEEDS_A_CLUSTER in line:
            continue
        printed = shell(line)
        if promised := line.partition("# prints: ")[2]:
            assert printed == f"{promised}\n"
        if "--in-place" in line:
            assert (tmp_path / "docs/page.md").read_text() == RIGHT
        for output in re.findall(r" (?:-o|--plot|--html|--counts) (\S+)", line):
            assert (tmp_path / output).stat().st_size


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_the_node_client(release, shell):
    client = release / "examples/from_node.mjs"
    assert shell(shlex.join(["node", str(client)])).splitlines() == [
        "big red wooden",
        "refused: modifiers must be a list of strings",
        "wooden big red",
    ]


def test_the_backend_package(release, shell, tmp_path):
    site = shutil.copytree(release / "examples/backend_package", tmp_path / "site")
    project = tomllib.loads((site / "pyproject.toml").read_text())["project"]
    ((name, module),) = project["entry-points"]["realizer_order"].items()
    # All that an installer adds to the package's own files.
    record = site / "short_first-1.dist-info"
    record.mkdir()
    (record / "METADATA").write_text(f"Name: {project['name']}\nVersion: 1\n")
    (record / "entry_points.txt").write_text(f"[realizer_order]\n{name} = {module}\n")
    printed = shell(shlex.join([sys.executable, "site/check.py"]))
    assert printed == "['red', 'shiny', 'enormous']\n"
