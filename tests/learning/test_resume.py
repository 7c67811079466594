import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest
from toy_language import Plugin

from realizer_order.learning.sources import BATCH_BYTES
from realizer_order.plugin import Model

BATCHES = 8
pytestmark = pytest.mark.skipif(not hasattr(signal, "SIGKILL"), reason="needs SIGKILL")


@pytest.fixture(autouse=True)
def corpus(in_empty_folder):
    lines = (
        f"A m{n % 7} n{n % 11} box{n}.".ljust(999, "-") + "\n"
        for n in range(BATCHES * BATCH_BYTES // 1000)
    )
    Path("house.txt").write_text("".join(lines))


def command(*arguments, **variables):
    """Run `train` with the toy language installed.

    It returns once the run and all its workers have ended.
    """
    info = Path("site/toy-1.dist-info")
    info.mkdir(parents=True, exist_ok=True)
    (info / "METADATA").write_text("Name: toy\nVersion: 1\n")
    (info / "entry_points.txt").write_text(
        "[realizer_order]\ntoy = toy_language:INSTALLED\n"
    )
    start = "import os; os.environ['TOY_RUN'] = str(os.getpid()); from realizer_order.cli import main; main()"
    paths = os.pathsep.join(["site", str(Path(__file__).parent)])
    return subprocess.run(
        [
            sys.executable,
            "-c",
            start,
            "train",
            "house.txt",
            "--lang",
            "toy",
            "-o",
            "model",
            *arguments,
        ],
        env=os.environ | {"PYTHONPATH": paths, "TOY_LOG": "log"} | variables,
        capture_output=True,
        text=True,
        timeout=120,
    )


def steps():
    logged = [line.split()[0] for line in Path("log").read_text().splitlines()]
    Path("log").unlink()
    return logged


def test_a_run_killed_while_counting_and_again_while_learning_resumes_to_the_same_model(
    train,
):
    train("house.txt", "unbroken")
    old = Model(backend="old", lang="toy")
    old.save("model")

    assert command(TOY_KILL_AT="4").returncode == -signal.SIGKILL
    assert steps() == ["extract"] * 4
    assert command(TOY_KILL_AT="6").returncode == -signal.SIGKILL
    assert steps() == ["extract"] * (BATCHES - 3) + ["learn"]
    assert Path("model").read_bytes() == old.to_bytes()

    last = command()
    assert (last.returncode, last.stdout) == (0, "")
    assert last.stderr.startswith("learnt from ")
    assert last.stderr.endswith(" distinct)\nwrote model\n")
    assert not Path("log").exists()
    assert Path("model").read_bytes() == Path("unbroken").read_bytes()
    assert not Path(".model.work").exists()


def test_workers_end_with_a_killed_run_and_one_job_resumes_it(train, monkeypatch):
    train("house.txt", "unbroken")
    assert command("--jobs", "2", TOY_KILL_AT="7").returncode == -signal.SIGKILL
    steps()
    monkeypatch.setenv("TOY_LOG", "log")
    train("house.txt", "model")
    assert steps().count("extract") < BATCHES
    assert Path("model").read_bytes() == Path("unbroken").read_bytes()


@pytest.fixture
def interrupted(corpus, train, monkeypatch):
    def stop(training):
        Plugin().order_backends()[0].train(training)
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        train("house.txt", "model", plugins=[Plugin(train=stop)])
    monkeypatch.setenv("TOY_LOG", "log")


def test_input_changed_in_place_is_not_mistaken_for_the_old(interrupted, train):
    house = Path("house.txt")
    before = house.stat()
    house.write_text(house.read_text().replace("A m0 n0", "A n0 m0", 1))
    os.utime(house, ns=(before.st_atime_ns, before.st_mtime_ns))
    train("house.txt", "model")
    assert steps() == ["extract", "learn"]
    train("house.txt", "unbroken")
    assert Path("model").read_bytes() == Path("unbroken").read_bytes()


def test_another_base_model_keeps_the_shards_but_not_the_checkpoints(
    interrupted, train
):
    train("house.txt", "base")
    steps()
    train("house.txt", "model", model="base")
    assert steps() == ["learn"]


def test_a_damaged_shard_is_made_again(interrupted, train):
    shard = next(Path(".model.work").glob("*.shard"))
    shard.write_bytes(shard.read_bytes()[:-20])
    train("house.txt", "model")
    assert steps() == ["extract"]
