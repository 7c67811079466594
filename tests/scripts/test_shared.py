"""The table printer, and the Japanese parse that several recipes read."""

import numpy as np
import pytest

from benchmarks.tables import print_table
from recipes import ja_parse

from .tiny_files import write_text


def test_a_table_is_markdown(capsys):
    rows = [["a|b", 1234, 0.126], ["c", np.int64(7), None]]
    print_table("Sizes", ["Name", "Rows", "Share"], rows, decimals=2)
    assert capsys.readouterr().out.splitlines() == [
        "",
        "Sizes",
        "",
        "| Name | Rows | Share |",
        "| --- | --: | --: |",
        r"| a\|b | 1,234 | 0.13 |",
        "| c | 7 |  |",
    ]


def test_a_row_of_another_width_is_refused():
    with pytest.raises(ValueError, match="2 columns, but 1 cells"):
        print_table("", ["a", "b"], [["a"]])


def test_the_parse_keeps_whole_trees_and_resumes(
    run_script, corpora, tmp_path, monkeypatch
):
    monkeypatch.setattr(ja_parse, "HELD_BACK_FROM", {"chat": 1, "tanaka": 2})
    monkeypatch.setattr(ja_parse, "SHARD_SIZE", 2)
    arguments = (corpora / "ja/raw", tmp_path, "--sentences", 3)
    run_script("recipes.ja_parse", *arguments)
    shards = ja_parse.shards(tmp_path)
    held = {shard.stem: ja_parse.is_held_back(shard) for shard in shards}
    assert [name for name in held if held[name]] == ["chat-001"] and len(held) == 4
    sentences = ja_parse.sample(corpora / "ja/raw/chat.txt.xz", 2)
    assert list(ja_parse.read_trees(shards[0])) == list(ja_parse.parse(sentences))

    lost = shards[1].read_bytes()
    shards[1].unlink()
    written = run_script("recipes.ja_parse", *arguments)
    assert written.splitlines() == [str(shards[1])]
    assert shards[1].read_bytes() == lost


def test_the_sample_has_each_sentence_once_and_no_code(tmp_path):
    raw = tmp_path / "manuals.txt.xz"
    write_text(raw, "短い文です。`open()`を呼ぶとファイルが開きます。\n" * 2)
    assert ja_parse.sample(raw, 10) == ["Xを呼ぶとファイルが開きます。"]
