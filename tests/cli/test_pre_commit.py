"""The hooks, as pre-commit installs them from a git URL and `git commit` runs them."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

import pytest
from pre_commit.clientlib import load_manifest

from realizer_order.text.formats import SUFFIXES

ROOT = Path(__file__).parents[2]
WRONG, RIGHT = "She bought a wooden old table.", "She bought an old wooden table."


def run_in(folder, *command):
    return subprocess.run(command, cwd=folder, capture_output=True, text=True)


def commit_all(folder):
    assert run_in(folder, "git", "add", ".").returncode == 0
    return run_in(folder, "git", "commit", "-m", "Save")


@pytest.fixture
def offline(tmp_path, monkeypatch):
    """pip builds and installs our package, and borrows the others from this Python."""
    libraries = [sysconfig.get_path("purelib"), sysconfig.get_path("platlib")]
    Path("borrowed").mkdir()
    Path("borrowed/sitecustomize.py").write_text(
        f"import sys; sys.path += {libraries!r}"
    )
    Path("gitconfig").write_text("[user]\nname = Tester\nemail = tester@example.com\n")
    for name in [name for name in os.environ if name.startswith("GIT_")]:
        monkeypatch.delenv(name)
    settings = {
        "GIT_CONFIG_GLOBAL": tmp_path / "gitconfig",
        "GIT_CONFIG_NOSYSTEM": 1,
        "PRE_COMMIT_HOME": tmp_path / "cache",
        "VIRTUALENV_OVERRIDE_APP_DATA": tmp_path / "virtualenv",
        "VIRTUALENV_NO_PERIODIC_UPDATE": 1,
        "PYTHONPATH": tmp_path / "borrowed",
        "PIP_NO_INDEX": 1,
        "PIP_NO_DEPS": 1,
        "PIP_IGNORE_INSTALLED": 1,
        # pip reads this one backwards: 0 turns the isolation off.
        "PIP_NO_BUILD_ISOLATION": 0,
    }
    for name, value in settings.items():
        monkeypatch.setenv(name, str(value))


@pytest.fixture
def origin(offline, tmp_path):
    """A repository with what the wheel needs of the working tree."""
    origin = tmp_path / "origin"
    for folder in ("realizer_order", "plugins", "resources/realizer_order_data"):
        caches = shutil.ignore_patterns("__pycache__")
        shutil.copytree(ROOT / folder, origin / folder, ignore=caches)
    for name in (".pre-commit-hooks.yaml", "pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, origin)
    run_in(origin, "git", "init")
    assert commit_all(origin).returncode == 0
    run_in(origin, "git", "tag", "v0")
    return origin


def test_the_hooks_stop_a_commit_and_mend_it(origin, tmp_path):
    project = tmp_path / "project"
    (project / "old").mkdir(parents=True)
    files = {
        ".pre-commit-config.yaml": (
            f"repos:\n- repo: {origin.as_uri()}\n  rev: v0\n  hooks:\n"
            "  - id: realizer-order-check\n  - id: realizer-order-fix\n"
        ),
        "pyproject.toml": '[tool.realizer-order]\nexclude = ["old/"]\n',
        "my notes.md": WRONG,
        "old/notes.md": WRONG,
        "script.py": f"# {WRONG}",
    }
    for name, text in files.items():
        (project / name).write_text(text)
    run_in(project, "git", "init")
    run_in(project, sys.executable, "-m", "pre_commit", "install")

    stopped = commit_all(project)
    assert 'my notes.md:1:12: "a wooden old" -> "an old wooden"' in stopped.stderr
    assert "1 edit made in 1 of 1 file." in stopped.stderr
    assert stopped.returncode == 1
    now = {name: (project / name).read_text() for name in files}
    assert now == files | {"my notes.md": RIGHT}

    accepted = commit_all(project)
    assert (accepted.returncode, accepted.stderr.count("Passed")) == (0, 2)


def test_the_hooks_take_every_suffix_that_we_know():
    check, fix = load_manifest(ROOT / ".pre-commit-hooks.yaml")
    assert check["files"] == fix["files"]
    assert set(re.findall(r"\w\w+", check["files"])) == {name[1:] for name in SUFFIXES}
    assert re.search(check["files"], "docs/A.MD")
    assert not re.search(check["files"], "a.md.orig")
