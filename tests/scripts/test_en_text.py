def test_tagging_gives_a_letter_for_each_token(run_script, tmp_path):
    (tmp_path / "train").mkdir()
    (tmp_path / "train" / "a.txt").write_text("It is a big  box. We left.\n\n")
    run_script("recipes.en_tag", tmp_path)
    lines = (tmp_path / "tagged" / "train" / "a.tsv").read_text().splitlines()
    assert lines == ["It is a big box.\tOODJNO\t---uh-", "We left.\tOOO\t---"]
