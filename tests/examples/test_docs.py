import sys
from pathlib import Path

import pytest
from markdown_it import MarkdownIt

ROOT = Path(__file__).parents[2]
FINISHED = "every block has run"


def program(page):
    """The page's Python blocks, each at its own line, so that a traceback points into
    the page."""
    lines = []
    for token in MarkdownIt().parse(page.read_text(encoding="utf-8")):
        if token.type == "fence" and token.info.split()[:1] == ["python"]:
            lines += [""] * (token.map[0] + 1 - len(lines)) + token.content.splitlines()
    return "\n".join(lines)


PAGES = [
    page
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    if program(page)
]


def test_the_guides_have_blocks_to_run():
    assert {"generators.md", "plugins.md", "rules.md"} <= {page.name for page in PAGES}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_python_blocks_run(page, run, tmp_path_factory):
    script = tmp_path_factory.mktemp("page") / f"{page.stem}_md.py"
    script.write_text(f"{program(page)}\nprint({FINISHED!r})\n", encoding="utf-8")
    assert run(sys.executable, script)[-1].endswith(FINISHED)


# In a shell block, "# prints: X" after a command is its output.
COMMANDS = [
    line.split("# prints: ")
    for page in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
    for line in page.read_text(encoding="utf-8").splitlines()
    if "# prints: " in line
]


@pytest.mark.parametrize(("command", "output"), COMMANDS)
def test_the_commands_print_what_the_docs_say(command, output, run):
    assert run(
        "sh",
        "-c",
        command.replace("realizer-order", f"'{sys.executable}' -m realizer_order"),
    ) == [output]
