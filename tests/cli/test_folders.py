"""Which files a command reads."""

import json
import os
import random
import shutil
import subprocess
from pathlib import Path

import pytest

from realizer_order.review.folders import Folders

WRONG, RIGHT = "She bought a wooden old table.", "She bought an old wooden table."


def save(name, text=WRONG):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def save_all(names):
    for name in names.split():
        save(name)


@pytest.fixture
def checked(run):
    """The files in which `check` finds something."""

    def files(*arguments):
        result = run("check", "--json", *arguments)
        assert result.exit_code != 2, result.stderr
        return [finding["file"] for finding in json.loads(result.stdout)]

    return files


def test_a_folder_gives_the_known_formats_in_order(checked):
    save_all("docs/z.md docs/a/b.rst docs/A.TXT docs/page.html.j2 docs/.hidden/c.mdx")
    save_all("docs/code.py docs/NOTES docs/picture.png other/a.md")
    save("docs/data.json", json.dumps([WRONG]))
    assert checked("docs") == [
        "docs/A.TXT",
        "docs/data.json",
        "docs/page.html.j2",
        "docs/z.md",
        "docs/.hidden/c.mdx",
        "docs/a/b.rst",
    ]


def test_a_folder_does_not_give_backups_and_archives_of_known_formats(checked):
    save_all("a.md a.md.gz a.md.orig a.md~ .a.md.swp a.html.py a.txt.bak")
    assert checked(".") == ["a.md"]


def test_fix_mends_a_folder_and_nothing_else_in_it(run):
    save_all("docs/a.md docs/code.py")
    assert run("fix", "--in-place", "docs").stderr == "1 edit made in 1 of 1 file.\n"
    assert Path("docs/a.md").read_text() == RIGHT
    assert Path("docs/code.py").read_text() == WRONG


def test_a_file_is_read_once(checked):
    save("docs/a.md")
    assert checked("docs", "docs/a.md", ".") == ["docs/a.md"]


def test_a_folder_with_nothing_to_read_gets_a_warning(run):
    save("src/code.py")
    result = run("check", "src")
    assert (result.exit_code, "src has no file" in result.stderr) == (0, True)


@pytest.mark.parametrize("name", ["missing", "", "x" * 300])
def test_a_path_that_is_not_there_is_an_error(run, name):
    save("a.md")
    result = run("check", name)
    assert (result.exit_code, result.stdout) == (2, "")
    assert f"cannot read {name[:100]}" in result.stderr


def test_a_folder_that_cannot_be_listed_is_an_error_and_the_rest_is_done(
    run, monkeypatch
):
    def scandir(path, real=os.scandir):
        if str(path).endswith("locked"):
            raise PermissionError(13, "Permission denied", path)
        return real(path)

    save_all("docs/locked/a.md docs/open/a.md")
    monkeypatch.setattr(os, "scandir", scandir)
    result = run("check", "docs")
    assert (result.exit_code, result.stdout.count("docs/open/a.md")) == (2, 1)
    assert "cannot read docs/locked: Permission denied" in result.stderr


@pytest.mark.skipif(os.name != "posix", reason="needs links and pipes")
def test_links_and_pipes_in_a_folder_are_passed_over(checked):
    save_all("docs/a.md outside/b.md")
    Path("docs/up").symlink_to("..")
    Path("docs/loop.md").symlink_to("loop.md")
    Path("docs/b.md").symlink_to("../outside/b.md")
    os.mkfifo("docs/pipe.md")
    Path("named").symlink_to("docs")
    assert (checked("docs"), checked("named")) == (["docs/a.md"], ["named/a.md"])


def test_a_report_in_the_folder_is_no_input(run, checked):
    save("a.md")
    assert [run("fix", ".", "--html", "r.html").exit_code for _ in "ab"] == [0, 0]
    assert checked(".") == ["a.md"]


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
@pytest.mark.parametrize(
    "ignores",
    [
        {".gitignore": "gen/\n*.txt\n!keep.txt\n"},
        {".gitignore": "/a.md\ndocs/gen\n"},
        {".gitignore": "*.md\n", "docs/.gitignore": "!a.md\n"},
        {".gitignore": "gen/\n", "docs/.gitignore": "!gen/\n"},
        {".gitignore": "gen/\n!gen/a.md\n", "docs/gen/.gitignore": "!*\n"},
        {".gitignore": "*\n!*/\n!*.txt\n"},
        {".gitignore": "docs/**\n!docs/a.md\n"},
        {".gitignore": "docs/*\n!docs/gen\n"},
        {"docs/.gitignore": "/a.md\n**/b.txt\n"},
        {".gitignore": "\ufeff*.txt\r\n# a.md\r\n!\r\n[z-a]\r\nodd\\\r\ngen  \r\n"},
        {".gitignore": "gen/\n!docs/\n"},
        {".git/info/exclude": "*.txt\n", ".gitignore": "!keep.txt\n"},
    ],
    ids=ascii,
)
def test_the_files_are_those_that_git_does_not_ignore(checked, ignores):
    subprocess.run(["git", "init", "-q"], check=True)
    for folder in (".", "gen", "docs", "docs/gen", "docs/deep"):
        save_all(f"{folder}/a.md {folder}/b.txt {folder}/keep.txt")
    for name, text in ignores.items():
        save(name, text)
    git = ["git", "-c", "core.excludesFile=", "ls-files", "-o", "--exclude-standard"]
    for folder in (".", "docs"):
        listed = subprocess.check_output([*git, folder], text=True).split()
        expected = [name for name in listed if not name.endswith(".gitignore")]
        assert sorted(checked(folder)) == expected


@pytest.mark.skipif(not shutil.which("git"), reason="needs git")
def test_random_patterns_mean_what_they_do_to_git():
    subprocess.run(["git", "init", "-q"], check=True)
    for folder in (".", "a", "b", "a/a", "a/b", "b/a", "a/b/a"):
        save_all(f"{folder}/x.md {folder}/ab")
    parts = ["a", "a", "b", "*", "**", "?", "a*", "*.md", "x.md", "[!a]", "[a-b]b"]
    git = ["git", "-c", "core.excludesFile=", "ls-files", "-o", "--exclude-standard"]
    chance = random.Random(0)

    def pattern():
        body = "/".join(chance.choices(parts, k=chance.choice([1, 1, 2, 3])))
        start = chance.choice(["", "", "!", "/", "!/"])
        return start + body + chance.choice(["", "", "/", " "])

    for _ in range(150):
        ignores = [[pattern() for _ in range(size)] for size in (4, 1)]
        save(".gitignore", "\n".join(ignores[0]))
        save("a/.gitignore", "\n".join(ignores[1]))
        found = sorted(path.as_posix() for path in Folders().walk("."))
        assert found == subprocess.check_output(git, text=True).split(), ignores


def test_ignores_apply_from_the_repository_root_and_no_higher(checked, monkeypatch):
    save(".gitignore", "*.md")
    save("repo/.gitignore", "*.txt")
    save_all("repo/.git/HEAD repo/docs/a.md repo/docs/b.txt")
    monkeypatch.chdir("repo/docs")
    assert checked(".") == ["a.md"]
    assert checked(".", "--no-respect-gitignore") == ["a.md", "b.txt"]


def test_what_is_named_is_read_though_it_is_ignored_or_excluded(checked):
    save(".gitignore", "out/\n*.txt\n")
    save("pyproject.toml", '[tool.realizer-order]\nexclude = ["old/"]')
    save_all("out/a.md out/b.txt old/a.md node_modules/a.md")
    assert checked(".") == []
    assert checked("out", "old", "node_modules") == [
        "out/a.md",
        "old/a.md",
        "node_modules/a.md",
    ]
    assert checked("out/b.txt", "old/a.md") == ["out/b.txt", "old/a.md"]


def test_force_exclude_skips_named_paths_too(run, checked):
    save("pyproject.toml", '[tool.realizer-order]\nexclude = ["old/", "/NEWS.md"]')
    save_all("docs/old/x/a.md NEWS.md docs/NEWS.md node_modules/x/a.md b.md")
    names = ["docs/old/x/a.md", "docs/old", "NEWS.md", "node_modules/x/a.md", "b.md"]
    flags = ["--force-exclude", "--exclude", "b.*"]
    assert checked(*flags, *names, "docs/NEWS.md") == ["docs/NEWS.md"]
    result = run("fix", *flags, *names, input=WRONG)
    assert (result.exit_code, result.stdout) == (0, "")


def test_settings_add_to_the_default_excludes_or_take_them_back(checked):
    save_all(".venv/a.md dist/a.md requirements.txt NEWS.md a.md b.txt")
    assert checked(".") == ["NEWS.md", "a.md", "b.txt"]
    save(".gitignore", "b.txt")
    save(
        "pyproject.toml",
        '[tool.realizer-order]\nexclude = ["NEWS.md", "!dist/"]\nrespect-gitignore = false',
    )
    assert checked(".") == ["a.md", "b.txt", "dist/a.md"]
    assert checked(".", "--respect-gitignore") == ["a.md", "dist/a.md"]


@pytest.mark.parametrize("pattern", ["old", "docs/old/", "./docs/old", "{}/docs/old"])
def test_exclude_takes_a_pattern_or_a_path(checked, tmp_path, pattern):
    save_all("docs/a.md docs/old/a.md")
    assert checked("docs", "--exclude", pattern.format(tmp_path)) == ["docs/a.md"]


def test_exclude_applies_outside_the_working_folder(checked, monkeypatch):
    save_all("docs/a.md docs/b.txt work/c.md")
    monkeypatch.chdir("work")
    assert checked("../docs", "--exclude", "*.txt") == ["../docs/a.md"]


@pytest.mark.parametrize(
    ("name", "start", "warned"),
    [
        ("code.py", "", True),
        ("data.yaml", "", True),
        ("Makefile", "", True),
        ("deploy", "#!/bin/sh\n\n", True),
        ("README", "", False),
        ("a.txt", "", False),
    ],
)
def test_an_unknown_structure_is_read_as_text_with_a_warning(run, name, start, warned):
    save(name, start + WRONG)
    result = run("fix", name)
    assert (result.exit_code, result.stdout) == (0, start + RIGHT)
    assert (f"{name} is of no known format" in result.stderr) == warned
    assert "Warning" not in run("fix", name, "--format", "text").stderr
