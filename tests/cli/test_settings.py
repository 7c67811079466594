"""`[tool.realizer-order]` in `pyproject.toml`."""

import json
import re
from pathlib import Path

import pytest

from realizer_order.review.folders import Folders

WRONG, RIGHT = "She bought a wooden old table.", "She bought an old wooden table."
TABLE, OVERRIDE = "[tool.realizer-order]\n", "[[tool.realizer-order.overrides]]\n"


def save(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding="utf-8")


def settings_of(name):
    path = Path(name).absolute()
    return Folders().project(path.parent).settings_for(path)


def test_each_path_has_its_language_and_fields(run):
    save(
        "pyproject.toml",
        f'{OVERRIDE}paths = ["docs/ja/"]\nlang = "ja"\n'
        f'{OVERRIDE}paths = ["*.csv"]\nfields = ["blurb"]\n'
        f'{OVERRIDE}paths = ["*.prompt"]\nformat = "markdown"\n',
    )
    before_and_after = {
        "docs/a.md": (WRONG, RIGHT),
        "docs/ja/a.md": ("テニスを太郎はした。", "太郎はテニスをした。"),
        "a.csv": (f"id,blurb\n{WRONG},{WRONG}\n", f"id,blurb\n{WRONG},{RIGHT}\n"),
        "a.prompt": (f"`{WRONG}`\n\n{WRONG}", f"`{WRONG}`\n\n{RIGHT}"),
    }
    for name, (before, _) in before_and_after.items():
        save(name, before)
    assert run("fix", "--in-place", ".").stderr == "4 edits made in 4 of 4 files.\n"
    for name, (_, after) in before_and_after.items():
        assert Path(name).read_text("utf-8") == after


def test_settings_are_found_from_the_file_and_name_files_from_their_own_folder(
    run, monkeypatch
):
    save("shop/pyproject.toml", f'{TABLE}rules = "house.toml"')
    save("shop/house.toml", 'first = ["wooden"]')
    save("shop/docs/pyproject.toml", '[project]\nname = "no table of ours"')
    save("shop/docs/deep/a.md", RIGHT)
    save("elsewhere/pyproject.toml", f"{TABLE}min-confidence = 1")
    monkeypatch.chdir("elsewhere")
    assert run("fix", "../shop/docs/deep/a.md").stdout == WRONG


def test_the_nearest_table_alone_counts():
    save("pyproject.toml", f"{TABLE}quotes = true")
    save("inner/pyproject.toml", f'{TABLE}lang = "ja"')
    inner = settings_of("inner/a.md")
    assert (inner.lang, inner.quotes, settings_of("a.md").quotes) == ("ja", False, True)


def test_a_later_override_wins_and_a_new_language_drops_the_model():
    save("house.model", "")
    save(
        "pyproject.toml",
        f'{TABLE}model = "house.model"\nquotes = true\n'
        f'{OVERRIDE}paths = ["ja/", "!ja/english.md"]\nlang = "ja"\nencoding = "cp932"\n'
        f'{OVERRIDE}paths = ["new*"]\nencoding = "utf-8"\nmodel = "maker/name"\n',
    )
    assert settings_of("ja/english.md").model == str(Path("house.model").absolute())
    old, new = settings_of("ja/old.md"), settings_of("ja/new.md")
    assert (old.lang, old.model, old.encoding, old.quotes) == (
        "ja",
        None,
        "cp932",
        True,
    )
    assert (new.lang, new.model, new.encoding) == ("ja", "maker/name", "utf-8")


def test_naming_a_judge_asks_for_it_and_a_new_language_drops_it():
    save("judge/config.json", "{}")
    save(
        "pyproject.toml",
        f'{TABLE}judge-model = "judge"\n{OVERRIDE}paths = ["ja/"]\nlang = "ja"',
    )
    english, japanese = settings_of("a.md"), settings_of("ja/a.md")
    assert (english.judge, english.judge_model) == (True, str(Path("judge").absolute()))
    assert (japanese.judge, japanese.judge_model) == (False, None)


def test_flags_win(run):
    quoted = f'"{WRONG}"'
    save("a.txt", quoted)
    save(
        "pyproject.toml",
        f'{OVERRIDE}paths = ["a.txt"]\nquotes = true\nmin-confidence = 1',
    )
    assert run("fix", "a.txt").stdout == quoted
    assert run("fix", "a.txt", "--min-confidence", 0).stdout == f'"{RIGHT}"'
    assert run("fix", "a.txt", "--min-confidence", 0, "--no-quotes").stdout == quoted


def test_standard_input_has_the_settings_of_its_name_or_the_working_folder(run):
    save(
        "pyproject.toml",
        f'{TABLE}quotes = true\n{OVERRIDE}paths = ["old/"]\nmin-confidence = 1',
    )
    assert run("fix", input=f'"{WRONG}"').stdout == f'"{RIGHT}"'
    assert run("fix", "--stdin-filename", "old/a.md", input=WRONG).stdout == WRONG
    named = run(
        "check", "--json", "--stdin-filename", "a.md", input=f"`{WRONG}`\n\n{WRONG}"
    )
    assert [(f["file"], f["line"]) for f in json.loads(named.stdout)] == [("a.md", 3)]


def test_config_and_isolated(run):
    save("pyproject.toml", f"{TABLE}min-confidence = 1")
    save("other.toml", TABLE)
    save("empty.toml", "")
    assert run("fix", input=WRONG).stdout == WRONG
    assert run("fix", "--isolated", input=WRONG).stdout == RIGHT
    assert run("fix", "--config", "other.toml", input=WRONG).stdout == RIGHT
    for flags in (["empty.toml"], ["missing.toml"], ["other.toml", "--isolated"]):
        assert run("fix", "--config", *flags, input=WRONG).exit_code == 2


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (f'{TABLE}language = "ja"', "unknown key 'language' (did you mean 'lang'?)"),
        (f"{TABLE}min_confidence = 0.9", "did you mean 'min-confidence'?"),
        (f'{TABLE}paths = ["a"]', "unknown key 'paths'"),
        (f"{TABLE}min-confidence = 90", "must be a number from 0 to 1"),
        (f"{TABLE}min-confidence = nan", "must be a number from 0 to 1"),
        (f'{TABLE}quotes = "no"', "must be true or false"),
        (f'{TABLE}exclude = "old/"', "must be a list of strings"),
        (f'{TABLE}exclude = ["!"]', "no valid pattern"),
        (f'{TABLE}format = ["yaml"]', "format must be one of text,"),
        (f'{TABLE}encoding = "klingon"', "must be a text encoding"),
        ('[tool.realizer-order.overrides]\nlang = "ja"', "[[tool.realizer-order."),
        (f'{OVERRIDE}lang = "ja"', "override 1: it needs paths"),
        (f'{OVERRIDE}paths = ["x"]\nexclude = []', "override 1: unknown key 'exclude'"),
        ('[tool.realizer_order]\nlang = "ja"', "with a hyphen"),
        ("[tool]\nrealizer-order = 1", "must be a table"),
        (f"{TABLE}lang = ja", "line 2"),
    ],
)
def test_bad_settings_are_an_error_before_any_edit(run, content, message):
    save("a.md", WRONG)
    save("sub/a.md", WRONG)
    save("sub/pyproject.toml", content)
    result = run("fix", "--in-place", ".")
    assert (result.exit_code, Path("a.md").read_text()) == (2, WRONG)
    assert "pyproject.toml" in result.stderr
    assert message in result.stderr


@pytest.mark.parametrize("line", ['lang = "xx"', 'rules = "xx"', 'model = "xx"'])
def test_a_path_whose_orderer_cannot_be_made_stops_all_edits(run, line):
    save("a.md", WRONG)
    save("z.md", WRONG)
    save("pyproject.toml", f'{OVERRIDE}paths = ["z.md"]\n{line}')
    result = run("fix", "--in-place", ".")
    assert (result.exit_code, Path("a.md").read_text()) == (2, WRONG)
    assert "xx" in result.stderr


def test_a_file_saved_on_windows_is_read_and_another_tools_fault_is_not_ours(run):
    Path("pyproject.toml").write_bytes(
        b"\xef\xbb\xbf[tool.realizer-order]\r\nquotes = true\r\n"
    )
    save("sub/pyproject.toml", "[tool.other\n")
    assert settings_of("sub/a.md").quotes is True
    Path("pyproject.toml").write_text(TABLE, "utf-16")
    assert "not TOML in UTF-8" in run("fix", input=WRONG).stderr


def test_the_settings_in_the_docs_do_what_they_say():
    page = Path(__file__).parents[2] / "docs/command-line.md"
    save(
        "pyproject.toml",
        re.search(r"```toml\n(.*?)```", page.read_text("utf-8"), re.S)[1],
    )
    assert settings_of("docs/ja/a.md").lang == "ja"
    assert settings_of("catalogue/a.csv").fields == ("title", "description")
