"""An edit of a heading changes its anchor, which other files may link to."""

import json
from pathlib import Path

import pytest

from realizer_order.review import Reviewer, links

WRONG, RIGHT = "She bought a wooden old table", "She bought an old wooden table"
SLUG = "she-bought-a-wooden-old-table"


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


@pytest.mark.parametrize("named", ["docs", "docs/a.md"])
@pytest.mark.parametrize(
    ("name", "link"),
    [
        ("docs/b.md", f"[Here](a.md#{SLUG})"),
        ("CHANGELOG.md", f"[here]: docs/a.md#{SLUG}-1"),
        ("site/index.html", f'<a href="/a/#{SLUG.replace("-", "_")}">Here</a>'),
        ("site/index.rst", f"`Here <a.html#{SLUG}>`_"),
        ("site/index.rst", f"See :ref:`here <docs/a:{WRONG}>`."),
        ("notes.md", f"[[a#{WRONG}|here]]"),
        ("mkdocs.yml", f"nav:\n  - a.md#{SLUG}"),
        ("src/app.py", f"HELP = 'https://example.com/#/a?id={SLUG}'"),
    ],
)
def test_a_linked_heading_stays_and_the_rest_is_mended(run, named, name, link):
    save("pyproject.toml", '[tool.realizer-order]\nexclude = ["CHANGELOG.md"]')
    save("docs/a.md", f"## {WRONG}\n\n{WRONG}.\n")
    save(name, link)
    assert run("fix", "--in-place", named).exit_code == 0
    assert Path("docs/a.md").read_text() == f"## {WRONG}\n\n{RIGHT}.\n"
    assert run("check", named).exit_code == 0


@pytest.mark.parametrize(
    ("name", "heading", "is_mended"),
    [
        ("a.md", "{}\n===", False),
        ("a.md", "## {} {{.wide}}", False),
        ("a.mdx", "<Tab>\n\n    ## {}\n\n</Tab>", False),
        ("a.md", "<h2 align=center>{}</h2>", False),
        ("a.html", "<h2><b>{}</b></h2>", False),
        ("a.html", f'<h2 id="{SLUG}">{{}}</h2>', True),
        ("a.md", "## {} {{#" + SLUG + "}}", True),
        ("a.md", "## {} today", True),
    ],
)
def test_a_heading_is_free_if_its_words_make_no_linked_anchor(
    run, name, heading, is_mended
):
    save(name, text := heading.format(WRONG))
    save("b.md", f"[Here](a#{SLUG})")
    expected = heading.format(RIGHT if is_mended else WRONG)
    assert run("fix", name).stdout == expected
    assert run("fix", "--stdin-filename", name, input=text).stdout == expected


def test_an_anchor_may_have_lost_its_accents(run):
    save("a.md", "# We saw a red big café")
    assert run("check", "a.md").exit_code == 1
    save("b.md", "[Here](a.md#we-saw-a-red-big-cafe)")
    assert run("check", "a.md").exit_code == 0


def test_the_edit_is_suggested_with_the_file_that_links(run):
    save("a.md", f"# {WRONG}")
    save("b.md", f"[Here](a.md#{SLUG})")
    (finding,) = json.loads(run("check", "a.md", "--suggest", "--json").stdout)
    assert not finding["safe"]
    assert finding["reason"].endswith("b.md links to this heading.")


def test_links_come_from_the_whole_repository_and_from_the_run(run, monkeypatch):
    save("repo/.git/HEAD", "")
    save("repo/docs/a.md", f"# {WRONG}")
    save("other/b.md", f"[Here](a.md#{SLUG})")
    monkeypatch.chdir("repo/docs")
    assert run("check", "a.md").exit_code == 1
    assert run("check", "a.md", "../../other").exit_code == 0
    save("../README.md", f"[Here](docs/a.md#{SLUG})")
    assert run("check", "a.md").exit_code == 0


def test_in_a_project_too_large_to_search_only_headings_stay(monkeypatch):
    monkeypatch.setattr(links, "MAX_FILES", 0)
    save("a.md", f"# {WRONG}\n\n{WRONG}.")
    (review,) = Reviewer().check("a.md")
    assert review.mended.decode() == f"# {WRONG}\n\n{RIGHT}."
