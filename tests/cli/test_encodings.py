"""Bytes in, the same bytes out; and diffs that `patch` applies to them."""

import codecs
import difflib
import shutil
import subprocess
from pathlib import Path

import pytest

from realizer_order.io.decoding import Transcoder
from realizer_order.review.diffs import unified_diff

WRONG, RIGHT = "She bought a wooden old table.", "She bought an old wooden table."
TEMPLATE = "{0}\r\n\r\nCafé.\r{0}\n\n\n\n\n\n\n\n\n{0}"
needs_patch = pytest.mark.skipif(not shutil.which("patch"), reason="needs patch")

# What the user says, then how the file is really saved.
ENCODINGS = [
    ("utf-8", "", "utf-8"),
    ("utf-8", "\ufeff", "utf-8"),
    ("utf-8-sig", "\ufeff", "utf-8"),
    ("utf-8-sig", "", "utf-8"),
    ("cp1252", "", "cp1252"),
    ("utf-16", "\ufeff", "utf-16-le"),
    ("utf-16", "\ufeff", "utf-16-be"),
    ("utf-16-be", "\ufeff", "utf-16-be"),
    ("utf-16-le", "", "utf-16-le"),
    ("utf-32", "\ufeff", "utf-32-be"),
    ("iso2022_jp_2", "", "iso2022_jp_2"),
]


def patch(diff):
    subprocess.run(["patch", "--batch", "-p0"], input=diff, check=True)


@pytest.mark.parametrize(("flag", "bom", "codec"), ENCODINGS)
@pytest.mark.parametrize("name", ["a.txt", "a.md", "a.html"])
def test_bytes_outside_an_edit_survive(run, name, flag, bom, codec):
    old, new = ((bom + TEMPLATE.format(text)).encode(codec) for text in (WRONG, RIGHT))
    Path(name).write_bytes(old)
    piped = run("fix", "--stdin-filename", name, "--encoding", flag, input=old)
    assert piped.stdout_bytes == new
    assert run("fix", name, "--encoding", flag).stdout_bytes == new
    assert run("fix", name, "--encoding", flag, "--in-place").stdout == ""
    assert Path(name).read_bytes() == new


@pytest.mark.parametrize(
    ("encoding", "spellings"),
    [
        ("cp932", b"\xfb\xfc\xee\xe0\xfb\xfc"),  # 髙, as Windows and Python write it
        ("cp932", b"\x87\x90\x81\xe0\xfa\x4a\x87\x54"),  # ≒ and Ⅰ, twice each
        ("euc_jp", b"\x8f\xa2\xb7~"),
        ("big5", b"\xa2\xcc\xa4\x51"),
    ],
)
def test_a_character_with_two_spellings_keeps_the_one_it_had(run, encoding, spellings):
    assert spellings.decode(encoding).encode(encoding) != spellings
    old, new = (
        b"\n\n".join([spellings, text.encode(), spellings]) for text in (WRONG, RIGHT)
    )
    Path("a.txt").write_bytes(old)
    assert run("fix", "--encoding", encoding, input=old).stdout_bytes == new
    assert run("fix", "--encoding", encoding, "--in-place", "a.txt").exit_code == 0
    assert Path("a.txt").read_bytes() == new


def test_a_character_that_moves_takes_its_spelling_along():
    data = "本を".encode("cp932") + b"\xfb\xfc" + "橋は".encode("cp932")
    transcoder = Transcoder((bytes([byte]) for byte in data), "cp932", "a.txt")
    assert "".join(transcoder.pieces()) == "本を髙橋は"
    expected = b"\xfb\xfc" + "橋は、本を".encode("cp932")
    assert transcoder.encode("髙橋は、本を") == expected


def test_escape_sequences_that_would_change_are_refused(run):
    old = b'\x1b$@$"\x1b(J\n\n' + WRONG.encode()
    Path("a.txt").write_bytes(old)
    result = run("fix", "a.txt", "--in-place", "--encoding", "iso2022_jp")
    assert (result.exit_code, Path("a.txt").read_bytes()) == (2, old)
    assert "convert it to UTF-8" in result.stderr


@pytest.mark.parametrize("command", ["check", "fix"])
@pytest.mark.parametrize("codec", ["utf-16-le", "utf-16-be", "utf-32-le", "utf-16"])
def test_wide_characters_are_not_taken_for_utf_8(run, command, codec):
    Path("a.txt").write_bytes(WRONG.encode(codec))
    for result in run(command, "a.txt"), run(command, input=WRONG.encode(codec)):
        assert (result.exit_code, result.stdout) == (2, "")
        assert "--encoding" in result.stderr


def test_a_pipe_that_ends_inside_a_character_is_an_error(run):
    result = run("fix", input=WRONG.encode() + "é".encode()[:1])
    assert (result.exit_code, "--encoding" in result.stderr) == (2, True)


@pytest.mark.parametrize("encoding", ["klingon", "hex", ""])
def test_an_unknown_encoding_is_an_error(run, encoding):
    result = run("fix", "--encoding", encoding, input=WRONG)
    assert (result.exit_code, "--encoding must be" in result.stderr) == (2, True)


def test_an_undecodable_file_is_named_and_left_and_the_others_are_done(run):
    bad, good = Path("[red]bad.txt"), Path("good.txt")
    bad.write_text(f"Café. {WRONG}", "cp1252")
    good.write_text(WRONG)
    assert run("check", bad, good).exit_code == 2
    result = run("fix", "--in-place", bad, good)
    assert result.exit_code == 2
    assert "[red]bad.txt" in result.stderr
    assert "--encoding" in result.stderr
    assert (bad.read_text("cp1252"), good.read_text()) == (f"Café. {WRONG}", RIGHT)


def test_a_diff_shows_line_ends_as_they_are(run):
    Path("a.txt").write_bytes(f"One.\x0c\r\n{WRONG}".encode())
    end = "\n\\ No newline at end of file\n"
    expected = f"--- a.txt\n+++ a.txt\n@@ -1,2 +1,2 @@\n One.\x0c\r\n-{WRONG}{end}+{RIGHT}{end}"
    assert run("fix", "--diff", "a.txt").stdout_bytes == expected.encode()
    assert run("fix", "--diff", input=RIGHT).stdout == ""


def test_a_diff_has_a_hunk_for_each_distant_edit(run):
    old = [f"{WRONG}\n" if at in (1, 8, 20) else f"Line {at}.\n" for at in range(30)]
    new = [line.replace(WRONG, RIGHT) for line in old]
    Path("a.txt").write_text("".join(old))
    expected = difflib.unified_diff(old, new, "a.txt", "a.txt")
    assert run("fix", "--diff", "a.txt").stdout == "".join(expected)


@needs_patch
@pytest.mark.parametrize(("flag", "bom", "codec"), ENCODINGS)
def test_patch_applies_a_diff_in_any_encoding(run, flag, bom, codec):
    old, new = ((bom + TEMPLATE.format(text)).encode(codec) for text in (WRONG, RIGHT))
    paths = [Path("café.txt"), Path("b.txt")]
    for path in paths:
        path.write_bytes(old)
    patch(run("fix", "--diff", "--encoding", flag, *paths).stdout_bytes)
    assert [path.read_bytes() for path in paths] == [new, new]


@needs_patch
@pytest.mark.parametrize(
    "name",
    ["my notes.md", " a ", "tab\t.md", "line\n.md", '"a".md', "a\\b.md", "\udce9.md"],
    ids=ascii,
)
def test_patch_finds_a_file_of_any_name(run, name):
    Path(name).write_text(WRONG)
    patch(run("fix", "--diff", "--quiet", name).stdout_bytes)
    assert Path(name).read_text() == RIGHT


@needs_patch
@pytest.mark.parametrize("name", ["{}/a.md", "docs/../a.md", "link.md"])
def test_patch_finds_a_file_however_it_was_reached(run, tmp_path, name):
    Path("a.md").write_bytes(codecs.BOM_UTF8 + WRONG.encode())
    Path("docs").mkdir()
    Path("link.md").symlink_to("a.md")
    patch(run("fix", "--diff", name.format(tmp_path)).stdout_bytes)
    assert Path("a.md").read_bytes() == codecs.BOM_UTF8 + RIGHT.encode()


@needs_patch
def test_patch_applies_a_diff_that_joins_lines():
    old, new = b"\xe9\none\ntwo\nend", b"\xe9\ntwo one\nend"
    Path("a.txt").write_bytes(old)
    patch(unified_diff("a.txt", old, new))
    assert Path("a.txt").read_bytes() == new
