import difflib
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

WRONG, RIGHT = "She bought a wooden old table.", "She bought an old wooden table."
posix = pytest.mark.skipif(
    os.name != "posix", reason="needs POSIX signals, links and permissions"
)


def save(name, text, encoding="utf-8"):
    Path(name).write_bytes(text.encode(encoding))
    return Path(name)


def test_fix_in_japanese(run):
    assert (
        run("fix", "--lang", "ja", input="テニスを太郎はした。").stdout
        == "太郎はテニスをした。"
    )


@pytest.mark.parametrize(
    ("lang", "text"), [("en", "テニスを太郎はした。"), ("ja", WRONG)]
)
def test_a_text_in_another_language_gets_a_warning(run, lang, text):
    result = run("check", "--lang", lang, input=text)
    assert (result.exit_code, "see --lang" in result.stderr) == (0, True)
    assert run("check", "--lang", lang, input="12 🙂").stderr == ""


def test_a_report_replaces_only_a_report(run):
    page, other = (
        save("a.html", f"<!DOCTYPE html>\n<p>{WRONG}</p>"),
        save("b.html", WRONG),
    )
    result = run("fix", "--html", page, other)
    assert (
        result.exit_code,
        "is not one" in result.stderr,
        WRONG in page.read_text(),
    ) == (2, True, True)
    assert [run("fix", "--html", "report.html", other).exit_code for _ in range(2)] == [
        0,
        0,
    ]


def test_fix_reads_standard_input_or_files(run):
    assert run("fix", input=WRONG).stdout == RIGHT
    assert run("fix", input="").stdout == ""
    first = save("a.txt", f"{WRONG}\n")
    assert (
        run("fix", first, "-", input=f"[/b] :smile:\n\n{WRONG}").stdout
        == f"{RIGHT}\n[/b] :smile:\n\n{RIGHT}"
    )
    assert first.read_text() == f"{WRONG}\n"


@pytest.mark.parametrize(
    ("bom", "encoding"),
    [
        ("", "utf-8"),
        ("\ufeff", "utf-8"),
        ("", "cp1252"),
        ("", "utf-16"),
        ("\ufeff", "utf-16-be"),
    ],
)
@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_bytes_outside_an_edit_survive(run, name, bom, encoding):
    template = bom + "{0}\r\n\r\nCafé.\r{0}\n"
    path, expected = (
        save(name, template.format(WRONG), encoding),
        template.format(RIGHT).encode(encoding),
    )
    assert run("fix", path, "--encoding", encoding).stdout_bytes == expected
    assert run("fix", path, "--encoding", encoding, "--in-place").stdout == ""
    assert path.read_bytes() == expected


def test_an_encoding_that_would_change_other_bytes_is_refused(run):
    path = save("a.txt", WRONG)
    result = run("fix", path, "--in-place", "--encoding", "utf-8-sig")
    assert (result.exit_code, path.read_text()) == (2, WRONG)
    assert "--encoding" in result.stderr


def test_an_undecodable_file_is_named_and_left_and_the_others_are_done(run):
    bad, good = (
        save("[red]bad.txt", f"Café. {WRONG}", "cp1252"),
        save("good.txt", WRONG),
    )
    assert run("check", bad, good).exit_code == 2
    result = run("fix", "--in-place", bad, good)
    assert result.exit_code == 2
    assert "[red]bad.txt" in result.stderr
    assert "--encoding" in result.stderr
    assert (bad.read_text("cp1252"), good.read_text()) == (f"Café. {WRONG}", RIGHT)


@pytest.mark.parametrize(
    ("name", "options", "kept"),
    [
        ("a.txt", [], False),
        ("A.MD", [], True),
        ("a.html.j2", [], True),
        ("a.txt", ["--format", "html"], True),
        ("a.md", ["--format", "text"], False),
    ],
)
def test_the_suffix_or_the_flag_gives_the_format(run, name, options, kept):
    result = run("fix", save(name, f"<code> {WRONG} </code>"), *options)
    assert result.stdout == f"<code> {WRONG if kept else RIGHT} </code>"


def test_quotes_min_confidence_and_rules(run):
    assert run("fix", input=f'"{WRONG}"').stdout == f'"{WRONG}"'
    assert run("fix", "--quotes", input=f'"{WRONG}"').stdout == f'"{RIGHT}"'
    assert run("fix", "--min-confidence", 1, input=WRONG).stdout == WRONG
    assert (
        run(
            "fix", "--rules", save("rules.toml", 'first = ["wooden"]'), input=RIGHT
        ).stdout
        == WRONG
    )


def test_diff(run):
    path = save("a.txt", f"One.\x0c\r\n{WRONG}")
    end = "\n\\ No newline at end of file\n"
    expected = f"--- a.txt\n+++ a.txt\n@@ -1,2 +1,2 @@\n One.\x0c\r\n-{WRONG}{end}+{RIGHT}{end}"
    assert run("fix", "--diff", path).stdout_bytes == expected.encode()
    assert run("fix", "--diff", input=RIGHT).stdout == ""


def test_a_diff_has_a_hunk_for_each_distant_edit(run):
    old = [f"{WRONG}\n" if at in (1, 8, 20) else f"Line {at}.\n" for at in range(30)]
    expected = difflib.unified_diff(
        old, [line.replace(WRONG, RIGHT) for line in old], "a.txt", "a.txt"
    )
    assert run("fix", "--diff", save("a.txt", "".join(old))).stdout == "".join(expected)


def test_check_gives_the_place_and_exits_with_1(run):
    result = run("check", save("a.txt", f"\ufeff{WRONG}\r\n\r\nVoilà. {WRONG}"))
    assert result.exit_code == 1
    assert [line.split(" (confidence ")[0] for line in result.stdout.splitlines()] == [
        'a.txt:1:12: "a wooden old" -> "an old wooden"',
        'a.txt:3:19: "a wooden old" -> "an old wooden"',
    ]


def test_check_as_json(run):
    result = run(
        "check", "--json", save("a.md", "# Sale\n\nIt is a **wooden old** table.")
    )
    (finding,) = json.loads(result.stdout)
    assert result.exit_code == 1
    assert 0.5 < finding.pop("confidence") <= 1
    place = {"file": "a.md", "line": 3, "column": 7, "start": 14, "end": 28}
    assert finding == place | {
        "before": "a **wooden old",
        "after": "an **old wooden",
        "source": "ranker",
    }
    clean = run("check", "--json", input=RIGHT)
    assert (clean.exit_code, json.loads(clean.stdout)) == (0, [])


@posix
def test_in_place_keeps_links_and_permissions_and_skips_a_clean_file(run):
    path, clean = save("a.txt", WRONG), save("clean.txt", RIGHT)
    path.chmod(0o640)
    Path("link.txt").symlink_to(path)
    inode = clean.stat().st_ino
    assert run("fix", "--in-place", "link.txt", clean).exit_code == 0
    assert (path.read_text(), path.stat().st_mode & 0o777, clean.stat().st_ino) == (
        RIGHT,
        0o640,
        inode,
    )
    assert sorted(map(str, Path().iterdir())) == ["a.txt", "clean.txt", "link.txt"]


@posix
def test_a_kill_in_the_middle_of_the_write_leaves_the_old_file(run):
    text = f"{WRONG}\n" * 100
    path = save("a.txt", text)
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
    assert (
        subprocess.run(
            [sys.executable, "-B", "-c", program, "fix", "--in-place", path]
        ).returncode
        == -signal.SIGXFSZ
    )
    assert path.read_text() == text
    assert [draft.stat().st_size for draft in Path().glob(".*.part")] == [1000]
    assert run("fix", "--in-place", path).exit_code == 0
    assert path.read_text() == f"{RIGHT}\n" * 100
