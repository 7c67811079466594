"""`fix` and `check` on each kind of input."""

import json
import subprocess
import threading
from pathlib import Path

import pytest

WRONG, RIGHT = "She bought a wooden old table.", "She bought an old wooden table."
JAPANESE = "テニスを太郎はした。"


def save(name, text):
    Path(name).write_bytes(text.encode())
    return Path(name)


def test_fix_in_japanese(run):
    assert run("fix", "--lang", "ja", input=JAPANESE).stdout == "太郎はテニスをした。"


@pytest.mark.parametrize("command", ["check", "fix"])
@pytest.mark.parametrize(
    ("lang", "text", "warned"),
    [
        ("en", JAPANESE, True),
        ("en", "新しいiPhoneをAppleが発表した。", True),
        ("en", f"<title>Release notes</title>\n\n{JAPANESE * 900}", True),
        ("en", "Она купила старый стол в IKEA.", True),
        ("en", "The shop in 東京 sells tables and chairs of every kind.", False),
        ("en", "The naïve β-blocker café.", False),
        ("en", "12 🙂", False),
        ("ja", WRONG, True),
        ("ja", f"{WRONG} {WRONG} It came from 東京 by sea.", True),
        ("ja", "新しいiPhoneをAppleが発表した。", False),
        ("ja", "12 🙂", False),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_text_in_another_language_gets_a_warning(run, command, lang, text, warned):
    result = run(command, "--lang", lang, "--min-confidence", 1, input=text)
    assert (result.exit_code, result.stderr.count("see --lang")) == (0, warned)
    assert result.stdout == (text if command == "fix" else "")


def test_fix_reads_standard_input_or_files(run):
    assert run("fix", input=WRONG).stdout == RIGHT
    assert run("fix", input="").stdout == ""
    first = save("a.txt", f"{WRONG}\n")
    result = run("fix", first, "-", input=f"[/b] :smile:\n\n{WRONG}")
    assert result.stdout == f"{RIGHT}\n[/b] :smile:\n\n{RIGHT}"
    assert first.read_text() == f"{WRONG}\n"


def test_fix_answers_while_its_pipe_is_still_open(command):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*command, "fix"], **pipes) as process:
        deadline = threading.Timer(120, process.kill)
        deadline.start()
        process.stdin.write(f"{WRONG}\n\nIt was cheap. And then".encode())
        process.stdin.flush()
        first = process.stdout.read(len(RIGHT))
        deadline.cancel()
        assert first == RIGHT.encode()
        process.stdin.write(b" she left.")
        process.stdin.close()
        assert process.stdout.read() == b"\n\nIt was cheap. And then she left."
    assert process.returncode == 0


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
    result = run("fix", save(name, f"<pre>\n\n{WRONG}\n\n</pre>"), *options)
    assert result.stdout == f"<pre>\n\n{WRONG if kept else RIGHT}\n\n</pre>"


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.json", '{"KEPT": "MENDED"}'),
        ("a.jsonl", '{"KEPT": "MENDED"}\n["MENDED"]\n'),
        ("a.csv", 'id,text\r\n1,"MENDED"\r\n'),
        ("a.tsv", "id\ttext\n1\tMENDED\n"),
        ("a.po", 'msgid "KEPT"\nmsgstr "MENDED"\n'),
        ("a.rst", "MENDED Thus::\n\n    KEPT\n"),
        ("a.mdx", "{/* KEPT\n*/}\n\nMENDED\n"),
    ],
)
def test_each_format_is_checked_and_mended(run, name, template):
    template = template.replace("KEPT", WRONG)
    old, new = (template.replace("MENDED", text) for text in (WRONG, RIGHT))
    findings = json.loads(run("check", "--json", save(name, old)).stdout)
    assert len(findings) == template.count("MENDED")
    assert run("fix", name, "--quotes").stdout_bytes == new.encode()
    piped = run("fix", "--format", Path(name).suffix[1:], input=old.encode())
    assert piped.stdout_bytes == new.encode()


def test_field_chooses_columns_and_keys_and_leaves_prose_whole(run):
    save("a.csv", f"x,y,z\n{WRONG},{WRONG},{WRONG}\n")
    save("b.json", json.dumps(dict.fromkeys("xyz", WRONG)))
    save("c.md", WRONG)
    assert run("fix", "--in-place", "--field", "x", "--column", "z", ".").exit_code == 0
    assert Path("a.csv").read_text() == f"x,y,z\n{RIGHT},{WRONG},{RIGHT}\n"
    assert json.loads(Path("b.json").read_text()) == {
        "x": RIGHT,
        "y": WRONG,
        "z": RIGHT,
    }
    assert Path("c.md").read_text() == RIGHT


def test_a_field_that_nothing_has_is_an_error(run):
    table = f"title\n{WRONG}\n"
    missing = run("check", "--field", "titel", save("a.csv", table))
    assert missing.exit_code == 2
    assert "a.csv" in missing.stderr and "titel" in missing.stderr
    as_text = run("fix", "--field", "title", input=table)
    assert (as_text.exit_code, as_text.stdout) == (2, "")
    assert "--format" in as_text.stderr


def test_a_malformed_data_file_is_named_with_its_line(run):
    result = run("check", save("a.json", '{\n"a": }'), save("b.txt", WRONG))
    assert (result.exit_code, result.stdout.count("b.txt")) == (2, 1)
    assert "a.json: line 2" in result.stderr


def test_a_comment_silences_a_line(run):
    text = f"<!-- realizer-order: ignore-next-line -->\n{WRONG}\n\n{WRONG}\n"
    (line,) = run("check", save("a.md", text)).stdout.splitlines()
    assert line.startswith("a.md:4:")


def test_quotes_min_confidence_and_rules(run):
    assert run("fix", input=f'"{WRONG}"').stdout == f'"{WRONG}"'
    assert run("fix", "--quotes", input=f'"{WRONG}"').stdout == f'"{RIGHT}"'
    assert run("fix", "--min-confidence", 1, input=WRONG).stdout == WRONG
    rules = save("rules.toml", 'first = ["wooden"]')
    assert run("fix", "--rules", rules, input=RIGHT).stdout == WRONG


def test_a_report_replaces_only_a_report(run):
    page = save("a.html", f"<!DOCTYPE html>\n<p>{WRONG}</p>")
    other = save("b.html", WRONG)
    result = run("fix", "--html", page, other)
    assert (result.exit_code, "is not one" in result.stderr) == (2, True)
    assert WRONG in page.read_text()
    for _ in range(2):
        assert run("fix", "--html", "report.html", other).exit_code == 0
