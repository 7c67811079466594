"""Many files on several cores."""

import os
from pathlib import Path

import pytest

from realizer_order import pool
from realizer_order.review.reviewer import worker_count
from realizer_order.review.settings import Settings
from realizer_order.review.sources import Source

WRONG = "She bought a wooden old table."


def test_workers_give_what_one_process_gives_in_the_same_order(run):
    # The first file takes longest, and there are more than may be under way at once.
    for number in range(24):
        Path(f"{number:02}.txt").write_text(f"{WRONG}\n" * (1 if number else 100))
    Path("03.json").write_text("{")
    Path("04.txt").write_bytes(b"\xff")
    Path("05.txt").write_text("テニスを太郎はした。", "utf-8")
    alone = run("fix", "--diff", ".", "-", "--jobs", 1, input=WRONG)
    before = os.times()
    shared = run("fix", "--diff", ".", "-", "--jobs", 2, input=WRONG)
    assert os.times().children_user > before.children_user
    assert (shared.exit_code, shared.output) == (2, alone.output)
    assert shared.stderr.endswith("122 edits shown in 23 of 24 files; 2 errors.\n")


@pytest.mark.parametrize(
    ("files", "size", "jobs", "workers"),
    [
        (0, 0, 4, 1),
        (3, 1_000_000, None, 1),
        (200, 100, None, 1),
        (200, 100_000, None, 6),
        (12, 1_000_000, None, 3),
        (200, 100_000, 1, 1),
        (3, 1, 16, 3),
    ],
)
def test_a_pool_starts_only_for_enough_work(monkeypatch, files, size, jobs, workers):
    monkeypatch.setattr(pool, "usable_cores", lambda: 6)
    Path("a.txt").write_bytes(b" " * size)
    assert worker_count([Source("a.txt", "a.txt", Settings())] * files, jobs) == workers


def test_a_worker_that_dies_is_an_error(run, monkeypatch):
    # A worker imports from the same path as its parent, so this is its NumPy.
    Path("numpy.py").write_text("import os; os._exit(9)")
    monkeypatch.syspath_prepend(Path.cwd())
    for name in ("a.txt", "b.txt"):
        Path(name).write_text(WRONG)
    result = run("fix", "--in-place", ".", "--jobs", 2)
    assert (result.exit_code, Path("a.txt").read_text()) == (2, WRONG)
    assert "a worker process died" in result.stderr
