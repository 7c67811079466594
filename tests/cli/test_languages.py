"""Which language a file is read in."""

import subprocess
from pathlib import Path

import pytest

from realizer_order import Orderer
from realizer_order.ordering.registry import Registry

WRONG, RIGHT = "She bought a wooden old table.", "She bought an old wooden table."
JAPANESE = "テニスを太郎はした。", "太郎はテニスをした。"


def catalogue(lang, text):
    return f'msgid ""\nmsgstr "Language: {lang}\\n"\n\nmsgid "x"\nmsgstr "{text}"\n'


def test_a_po_files_header_chooses_its_language(run):
    before, after = (catalogue("ja_JP", text) for text in JAPANESE)
    Path("a.po").write_text(before, "utf-8")
    checked = run("check", "a.po")
    assert (checked.exit_code, checked.stderr) == (1, "1 finding in 1 of 1 file.\n")
    assert run("fix", "--format", "po", input=before).stdout == after


def test_only_the_flag_for_a_named_file_overrules_the_header(run):
    Path("a.po").write_text(catalogue("ja", WRONG))
    assert run("fix", "a.po", "--lang", "en").stdout == catalogue("ja", RIGHT)
    assert run("fix", ".", "--lang", "en").stdout == catalogue("ja", WRONG)


def test_with_no_language_in_the_header_the_settings_hold(run):
    assert run("fix", "--format", "po", input=catalogue("", WRONG)).stdout == (
        catalogue("", RIGHT)
    )


@pytest.mark.parametrize("paths", [["."], ["--force-exclude", "en.po", "x.po"]])
@pytest.mark.parametrize("lang", ["fr", "sv"])
def test_a_translation_that_we_cannot_read_is_skipped_and_counted(run, paths, lang):
    Path("en.po").write_text(catalogue("en_GB", RIGHT))
    Path("x.po").write_text(catalogue(lang, f"Är {WRONG}"), "latin-1")
    result = run("check", *paths)
    assert result.stderr == "0 findings in 1 file; 1 PO file skipped, with no reader.\n"
    assert result.exit_code == 0


def test_such_a_file_is_an_error_if_it_is_asked_for(run):
    Path("x.po").write_text(catalogue("sv", WRONG))
    result = run("check", "x.po")
    assert (result.exit_code, "x.po" in result.stderr) == (2, True)
    assert "the language 'sv' has no reader" in result.stderr


def test_with_no_language_in_the_header_gettexts_folder_gives_it(run):
    for locale in "en_GB", "sv":
        Path(locale, "LC_MESSAGES").mkdir(parents=True)
        Path(locale, "LC_MESSAGES/app.po").write_text(catalogue("", WRONG))
    assert run("fix", ".").stdout == catalogue("", RIGHT)


def test_untranslated_messages_cast_no_doubt_on_the_header(run):
    Path("a.po").write_text(catalogue("ja", "") + f'\nmsgid "{RIGHT}"\nmsgstr ""\n')
    assert run("check", ".").stderr == "0 findings in 1 file.\n"


def test_a_translation_whose_extra_is_missing_is_skipped_unless_asked_for(command):
    Path("a.po").write_text(catalogue("ja", JAPANESE[0]), "utf-8")
    # `python -m` imports from the working folder first.
    Path("sudachipy.py").write_text("raise ModuleNotFoundError(name='sudachipy')")
    for flags, status in ([], 0), (["--lang", "ja"], 2):
        arguments = [*command, "check", ".", *flags]
        result = subprocess.run(arguments, capture_output=True, text=True)
        assert result.returncode == status
        assert "pip install 'realizer-order[ja]'" in result.stderr


def test_the_model_gives_the_language_if_no_flag_does(run):
    model = Registry().backend("maxent", Orderer("ja").language).shipped
    words = ["テニスを", "太郎は", "--head", "した", "--model", model]
    assert run("order", *words).stdout == "太郎はテニスをした\n"
    assert run("explain", *words).stdout.startswith("太郎は < テニスを")
    assert run("order", *words, "--lang", "en").exit_code == 2
    assert run("fix", "--model", model, input=JAPANESE[0]).stdout == JAPANESE[1]
    Path("pyproject.toml").write_text(f"[tool.realizer-order]\nmodel = '{model}'")
    assert run("fix", input=JAPANESE[0]).stdout == JAPANESE[1]
