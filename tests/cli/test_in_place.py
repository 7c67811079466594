"""What `fix --in-place` must not lose."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from realizer_order import Orderer
from realizer_order.review import report

WRONG, RIGHT = "She bought a wooden old table.", "She bought an old wooden table."
posix = pytest.mark.skipif(os.name != "posix", reason="needs links, modes and signals")
as_root = pytest.mark.skipif(
    os.name != "posix" or os.geteuid() != 0, reason="only root can give a file away"
)


@pytest.fixture
def path():
    Path("a.txt").write_text(WRONG)
    return Path("a.txt")


def names():
    return sorted(map(str, Path().iterdir()))


def meanwhile(monkeypatch, owner, name, action):
    """Do `action` just before the first call of a function."""
    function = getattr(owner, name)

    def interrupted(*args, **keywords):
        monkeypatch.setattr(owner, name, function)
        action()
        return function(*args, **keywords)

    monkeypatch.setattr(owner, name, interrupted)


def append(path):
    with path.open("a") as file:
        file.write(" More.")


def rewrite_with_the_same_size_and_time(path):
    status = path.stat()
    path.write_text(WRONG.replace("She", "Sue"))
    os.utime(path, ns=(status.st_atime_ns, status.st_mtime_ns))


def save_as_editors_do(path):
    Path("draft").write_text("New.")
    Path("draft").replace(path)


@pytest.mark.parametrize("moment", [(Orderer, "edits"), (os, "fsync")], ids=str)
@pytest.mark.parametrize(
    ("change", "expected"),
    [
        (append, f"{WRONG} More."),
        (rewrite_with_the_same_size_and_time, WRONG.replace("She", "Sue")),
        (save_as_editors_do, "New."),
    ],
)
def test_a_file_that_changes_meanwhile_is_left_alone(
    run, path, monkeypatch, moment, change, expected
):
    Path("b.txt").write_text(WRONG)
    meanwhile(monkeypatch, *moment, lambda: change(path))
    result = run("fix", "--in-place", path, "b.txt")
    assert (result.exit_code, path.read_text()) == (2, expected)
    assert "a.txt: it changed after it was read" in result.stderr
    assert (Path("b.txt").read_text(), names()) == (RIGHT, ["a.txt", "b.txt"])


@pytest.mark.parametrize("moment", [(Orderer, "edits"), (os, "fsync")], ids=str)
def test_a_file_that_is_deleted_meanwhile_stays_deleted(run, path, monkeypatch, moment):
    meanwhile(monkeypatch, *moment, path.unlink)
    assert (run("fix", "--in-place", path).exit_code, names()) == (2, [])


@as_root
def test_the_owner_and_group_stay(run, path):
    os.chown(path, 1234, 5678)
    assert run("fix", "--in-place", path).exit_code == 0
    status = path.stat()
    assert (path.read_text(), status.st_uid, status.st_gid) == (RIGHT, 1234, 5678)


@as_root
def test_a_file_whose_owner_cannot_be_kept_is_left_alone(run, path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    os.chown(path, 1234, 5678)
    monkeypatch.setattr(os, "chown", refuse)
    result = run("fix", "--in-place", path)
    assert (result.exit_code, path.read_text(), names()) == (2, WRONG, ["a.txt"])
    assert "owner" in result.stderr


def test_a_read_only_file_is_refused_even_to_root(run, path):
    path.chmod(0o444)
    result = run("fix", "--in-place", path)
    assert (result.exit_code, path.read_text()) == (2, WRONG)
    assert "a.txt: it is read-only" in result.stderr


def test_extended_attributes_stay_and_the_time_is_new(run, path):
    try:
        os.setxattr(path, "user.note", b"kept")
    except (AttributeError, OSError):
        pytest.skip("the file system has no extended attributes")
    os.utime(path, (1, 1))
    run("fix", "--in-place", path)
    assert (path.read_text(), os.getxattr(path, "user.note")) == (RIGHT, b"kept")
    assert path.stat().st_mtime > 1


@posix
def test_links_and_permissions_stay_and_a_clean_file_is_not_written(run, path):
    clean = Path("clean.txt")
    clean.write_text(RIGHT)
    inode = clean.stat().st_ino
    path.chmod(0o640)
    Path("link.txt").symlink_to(path)
    result = run("fix", "--in-place", "link.txt", clean, path)
    assert (result.exit_code, result.stderr) == (0, "1 edit made in 1 of 2 files.\n")
    assert (path.read_text(), path.stat().st_mode & 0o777) == (RIGHT, 0o640)
    assert (Path("link.txt").is_symlink(), clean.stat().st_ino) == (True, inode)
    assert names() == ["a.txt", "clean.txt", "link.txt"]


@posix
def test_another_hard_link_keeps_the_old_text_with_a_warning(run, path):
    Path("backup.txt").hardlink_to(path)
    result = run("fix", "--in-place", path)
    assert (path.read_text(), Path("backup.txt").read_text()) == (RIGHT, WRONG)
    assert (result.exit_code, "hard links" in result.stderr) == (0, True)


@posix
@pytest.mark.parametrize(
    "arguments",
    [
        ["check", "loop"],
        ["check", "loop/a.txt", "--force-exclude"],
        ["fix", "loop", "--in-place"],
        ["fix", "loop", "--diff", "--html", "report.html"],
        *(
            ["fix", "a.txt", "--in-place", flag, "loop"]
            for flag in ("--html", "--rules", "--model", "--config")
        ),
    ],
    ids=" ".join,
)
def test_a_link_to_itself_is_an_error(run, path, arguments):
    Path("loop").symlink_to("loop")
    result = run(*arguments)
    assert (result.exit_code, path.read_text()) == (2, WRONG)
    assert "loop" in result.stderr


@pytest.mark.parametrize("name", ["missing/r.html", ".", "./a.txt", "read-only.html"])
def test_a_report_that_cannot_be_written_is_found_before_any_edit(run, path, name):
    Path("read-only.html").touch(0o444)
    result = run("fix", "--in-place", path, "--html", name)
    assert (result.exit_code, path.read_text()) == (2, WRONG)
    assert name in result.stderr


def test_a_report_that_fails_half_way_costs_no_edit(run, path, monkeypatch):
    def fill_the_disk():
        raise OSError(28, "No space left on device")

    meanwhile(monkeypatch, os, "fsync", fill_the_disk)
    result = run("fix", "--in-place", path, "--html", "r.html")
    assert (result.exit_code, path.read_text(), names()) == (2, WRONG, ["a.txt"])
    assert "cannot write r.html: No space" in result.stderr


def test_a_report_shows_only_the_edits_that_were_made(run, path):
    Path("locked.txt").write_text(WRONG)
    Path("locked.txt").chmod(0o444)
    result = run("fix", "--in-place", "locked.txt", path, "--html", "r.html")
    page = Path("r.html").read_text()
    assert (result.exit_code, "a.txt" in page, "locked" in page) == (2, True, False)
    assert report.is_report(Path("r.html"))


@posix
def test_a_kill_in_the_middle_of_the_write_leaves_the_old_file(run, path):
    text = f"{WRONG}\n" * 100
    path.write_text(text)
    # The kernel kills the process at the moment that a file of its own passes 1,000
    # bytes.
    program = """
import resource, signal
from realizer_order.cli import main
signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
resource.setrlimit(resource.RLIMIT_FSIZE, (1000, 1000))
main()
"""
    command = [sys.executable, "-B", "-c", program, "fix", "--in-place", path]
    assert subprocess.run(command).returncode == -signal.SIGXFSZ
    assert path.read_text() == text
    assert [draft.stat().st_size for draft in Path().glob(".*.part")] == [1000]
    assert run("fix", "--in-place", path).exit_code == 0
    assert path.read_text() == f"{RIGHT}\n" * 100
