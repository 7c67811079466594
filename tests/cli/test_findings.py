"""What `check` prints, and how it exits."""

import json
from pathlib import Path

import pytest

from realizer_order import Edit, Orderer
from realizer_order.review import Finding

WRONG, RIGHT = "She bought a wooden old table.", "She bought an old wooden table."


def test_a_line_gives_the_place_the_change_and_the_reason(run):
    (edit,) = Orderer().edits(WRONG)
    assert edit.reason
    Path("a.txt").write_bytes(f"\ufeff{WRONG}\r\n\r\nVoilà. {WRONG}".encode())
    result = run("check", "a.txt")
    first, second = result.stdout.splitlines()
    change = '"a wooden old" -> "an old wooden"'
    assert (
        first
        == f"a.txt:1:12: {change} (confidence {edit.confidence:.3f}) {edit.reason}"
    )
    assert second.startswith(f"a.txt:3:19: {change}")
    assert result.exit_code == 1


@pytest.mark.parametrize("flags", [["--json"], ["--output-format", "json"]])
def test_json(run, flags):
    text = "# Sale\n\nShe bought a **wooden old** table."
    Path("a.md").write_text(text)
    (edit,) = Orderer().edits(text, format="markdown")
    result = run("check", *flags, "a.md")
    assert result.exit_code == 1
    assert json.loads(result.stdout) == [
        {"file": "a.md", "line": 3, "column": 12, "start": 19, "end": 33}
        | {"before": "a **wooden old", "after": "an **old wooden", "safe": True}
        | {"confidence": edit.confidence, "source": edit.source, "reason": edit.reason}
    ]
    clean = run("check", *flags, input=RIGHT)
    assert (clean.exit_code, json.loads(clean.stdout)) == (0, [])


def test_two_output_formats_are_an_error(run):
    assert run("check", "--json", "--output-format", "github", input="").exit_code == 2


def test_an_annotation_names_the_file_from_the_workspace(run, tmp_path, monkeypatch):
    Path("docs").mkdir()
    Path("docs/a.md").write_text(WRONG)
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    monkeypatch.chdir("docs")
    result = run("check", "--output-format", "github", ".")
    assert result.stdout.startswith(
        "::error title=Modifier order,file=docs/a.md,line=1,endLine=1,col=12,"
        'endColumn=24::"a wooden old" -> "an old wooden"'
    )
    assert result.exit_code == 1


def test_names_and_reasons_cannot_break_out_of_a_line(monkeypatch):
    monkeypatch.delenv("GITHUB_WORKSPACE", raising=False)
    edit = Edit(0, 3, "b\na", "a\nb", 0.5, "rules", False, "100%0A\r\n::stop, now")
    finding = Finding("a,b:c%\n.md", edit, 1, 5, 2, 2)
    change = r'"b\na" -> "a\nb" (confidence 0.500) [suggestion]'
    assert finding.as_annotation() == (
        "::warning title=Modifier order,file=a%2Cb%3Ac%25%0A.md,line=1,endLine=2"
        f"::{change} 100%250A%0D%0A::stop, now"
    )
    assert finding.as_text() == rf"a,b:c%\n.md:1:5: {change} 100%0A\r\n::stop, now"


def test_the_count_comes_last_on_standard_error(run):
    Path("a.txt").write_text(f"{WRONG} {WRONG}")
    Path("b.txt").write_text(RIGHT)
    assert run("check", ".").stderr == "2 findings in 1 of 2 files.\n"
    assert run("check", "b.txt").stderr == "0 findings in 1 file.\n"
    assert run("check", ".", "gone").stderr.endswith("of 2 files; 1 error.\n")
    assert run("fix", "--diff", ".").stderr == "2 edits shown in 1 of 2 files.\n"
    assert run("check", ".", "--quiet").stderr == ""
    assert run("fix", input=WRONG).stderr == run("check", input=RIGHT).stderr == ""


def test_exit_zero_forgives_findings_but_not_errors(run):
    result = run("check", "--exit-zero", input=WRONG)
    assert (result.exit_code, result.stdout.count("\n")) == (0, 1)
    assert run("check", "--exit-zero", "gone").exit_code == 2
