import html
import json
import os
import re
import shutil
import subprocess
from pathlib import Path

import pytest

from realizer_order import Orderer

CHROMIUM = (
    shutil.which("chromium")
    or shutil.which("chromium-browser")
    or shutil.which("google-chrome")
)
MARKUP = '</pre><script>document.title = "ran"</script><img src=x> &amp; 日本語\n\n'

# The report allows no script, so a page around it looks at what the browser made of it.
OBSERVER = """<!DOCTYPE html><meta charset="utf-8"><output></output><iframe src="report.html"></iframe><script>
onload = () => {
  const page = frames[0].document, all = selector => [...page.querySelectorAll(selector)];
  const colour = element => frames[0].getComputedStyle(element).backgroundColor;
  document.querySelector("output").textContent = JSON.stringify({
    title: page.title,
    files: all("h2").map(element => element.innerText),
    text: all("pre").map(element => element.innerText),
    colours: all("pre, del, ins").map(colour),
    linked: all("td a").map(link => [link.innerText, page.querySelector(link.hash + " ins").innerText]),
    reasons: all("td:last-child").map(cell => cell.innerText),
    intruders: all("script, img").length,
  });
};
</script>"""


def observe(folder):
    (folder / "observer.html").write_text(OBSERVER)
    flags = [
        "headless",
        "disable-gpu",
        "disable-quic",
        "no-first-run",
        "disable-background-networking",
    ]
    flags += [
        "disable-component-update",
        "disable-sync",
        "allow-file-access-from-files",
        "dump-dom",
    ]
    flags += [f"user-data-dir={folder / 'profile'}"]
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags.append("no-sandbox")
    arguments = [
        CHROMIUM,
        *(f"--{flag}" for flag in flags),
        (folder / "observer.html").as_uri(),
    ]
    dom = subprocess.run(
        arguments, capture_output=True, check=True, timeout=180
    ).stdout.decode()
    return json.loads(
        html.unescape(re.search("<output>(.*?)</output>", dom, re.DOTALL)[1])
    )


@pytest.mark.skipif(not CHROMIUM, reason="needs Chromium on PATH")
def test_a_browser_shows_the_edits_highlighted_and_the_text_as_text(run, tmp_path):
    Path("a&amp;b.txt").write_bytes(
        f"\n{MARKUP}She bought a wooden old table.".encode()
    )
    Path("clean.txt").write_text("Nothing to mend.")
    result = run("fix", "a&amp;b.txt", "clean.txt", "--html", "report.html")
    assert "an old wooden table" in result.stdout
    (edit,) = Orderer().edits("She bought a wooden old table.")
    seen = observe(tmp_path)
    assert len(set(seen.pop("colours")) - {"rgba(0, 0, 0, 0)"}) == 3
    assert seen == {
        "title": "Modifier order",
        "files": ["a&amp;b.txt", "clean.txt"],
        "text": [f"\n{MARKUP}She bought a wooden oldan old wooden table."],
        "linked": [["4:12", "an old wooden"]],
        "reasons": [edit.reason],
        "intruders": 0,
    }


@pytest.mark.parametrize(
    ("name", "template"),
    [
        ("a.jsonl", '{"pin": "secret", "text": "GOOD", "x": "secret"}\n' * 2),
        ("a.csv", "pin,text,secret\n" + "secret,GOOD,secret\n" * 2),
        ("a.tsv", "text\n" + "GOOD\n" * 2),
    ],
)
def test_a_report_shows_only_the_edited_fields_and_to_no_more_readers(
    run, name, template
):
    Path(name).write_text(template.replace("GOOD", "She bought a wooden old table."))
    Path(name).chmod(0o600)
    assert run("fix", name, "--field", "text", "--html", "r.html").exit_code == 0
    page = Path("r.html").read_text()
    assert "secret" not in page
    assert page.count("She bought <span") == page.count("</span> table.") == 2
    assert Path("r.html").stat().st_mode & 0o077 == 0
