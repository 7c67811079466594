import os
import subprocess
import sys
from pathlib import Path

import pytest
from distributed import LocalCluster
from toy_language import Plugin

from realizer_order import (
    InputError,
    MissingExtraError,
    PluginError,
    RealizerOrderError,
)


@pytest.fixture(autouse=True)
def corpus(in_empty_folder, small_batches):
    Path("house.txt").write_text(
        "".join(f"A m{n % 7} n{n % 11} box.\n" for n in range(100))
    )
    Path("bad.jsonl").write_text('{"text": "A big red box."}\n' * 20 + "{\n")


def local_cluster(**options):
    return LocalCluster(
        host="127.0.0.1",
        dashboard_address="127.0.0.1:0",
        threads_per_worker=1,
        **options,
    )


def check_against_one_process(train, **options):
    train("house.txt", "here", counts="here.counts")
    train("house.txt", "there", counts="there.counts", **options)
    assert Path("there").read_bytes() == Path("here").read_bytes()
    assert Path("there.counts").read_bytes() == Path("here.counts").read_bytes()
    with pytest.raises(InputError, match=r"^bad.jsonl, line 21: malformed JSON"):
        train("bad.jsonl", "model", **options)


def test_local_cores_give_the_same_model_and_errors(train, monkeypatch):
    monkeypatch.setenv("TOY_LOG", "log")
    check_against_one_process(train, jobs=2)
    assert set(Path("log").read_text().split()) > {"extract", "learn", str(os.getpid())}


def test_a_dask_cluster_gives_the_same_model_and_errors(train, monkeypatch):
    monkeypatch.setenv("TOY_LOG", str(Path("log").absolute()))
    with local_cluster(n_workers=2) as cluster:
        check_against_one_process(train, scheduler=cluster.scheduler_address)
        workers = {str(nanny.pid) for nanny in cluster.workers.values()}
    assert workers <= set(Path("log").read_text().split())


def test_a_cluster_that_has_gone_is_told(train):
    import dask

    with local_cluster(n_workers=0) as cluster:
        address = cluster.scheduler_address
    with (
        dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}),
        pytest.raises(InputError, match="reach"),
    ):
        train("house.txt", "model", scheduler=address)


def test_a_missing_dask_gives_the_install_command(train, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(MissingExtraError, match=r"realizer-order\[dask\]"):
        train("house.txt", "model", scheduler="never used")


def test_a_worker_that_dies_is_told(train, monkeypatch):
    monkeypatch.setenv("TOY_LOG", "log")
    monkeypatch.setenv("TOY_KILL_AT", "3")
    with pytest.raises(RealizerOrderError, match="a worker process died"):
        train("house.txt", "model", jobs=2)


CTRL_C_FROM_A_STARTING_WORKER = """
import os, signal, time

if __name__ == "__main__":
    from realizer_order.cli import main

    signal.signal(signal.SIGINT, signal.default_int_handler)
    main()
else:
    os.killpg(0, signal.SIGINT)
    time.sleep(0.2)
"""


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
def test_ctrl_c_while_workers_start_ends_the_command_quietly():
    Path("start.py").write_text(CTRL_C_FROM_A_STARTING_WORKER)
    arguments = ["train", "house.txt", "--counts", "a.counts", "--jobs", "2"]
    result = subprocess.run(
        [sys.executable, "start.py", *arguments],
        capture_output=True,
        text=True,
        timeout=120,
        start_new_session=True,
    )
    assert (result.returncode, result.stderr.strip()) == (130, "")
    assert not Path("a.counts").exists()


def test_a_plugin_that_cannot_reach_a_worker_is_told(train):
    with pytest.raises(PluginError, match="must be picklable"):
        train("house.txt", "model", jobs=2, plugins=[Plugin(summary=lambda: None)])
