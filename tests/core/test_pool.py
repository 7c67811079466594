import os
import signal
import subprocess
import sys
import time

import pytest

from realizer_order.pool import process_pool

# A worker imports this script again, and is slow about it.
SLOW_START = """
import sys, time
from realizer_order.pool import process_pool

if __name__ == "__main__":
    try:
        with process_pool(1) as submit:
            submit(time.sleep, 600).result()
    except KeyboardInterrupt:
        sys.exit(130)
else:
    print("starting", flush=True)
    time.sleep(0.5)
"""


def test_a_worker_has_one_thread_and_the_parent_keeps_its_settings(monkeypatch):
    monkeypatch.delenv("OMP_NUM_THREADS", raising=False)
    handler = signal.getsignal(signal.SIGINT)
    with process_pool(1) as submit:
        assert submit(os.getenv, "OMP_NUM_THREADS").result() == "1"
    assert "OMP_NUM_THREADS" not in os.environ
    assert signal.getsignal(signal.SIGINT) is handler


def test_an_error_in_the_parent_does_not_wait_for_the_workers():
    with pytest.raises(ZeroDivisionError), process_pool(1) as submit:
        future = submit(time.sleep, 600)
        while not future.running():
            time.sleep(0.01)
        raise ZeroDivisionError
    assert future.done()


@pytest.mark.skipif(os.name != "posix", reason="needs process groups")
@pytest.mark.parametrize("event", ["Ctrl-C", "the parent is killed"])
def test_workers_that_are_still_starting_end_quietly(tmp_path, event):
    script = tmp_path / "slow_start.py"
    script.write_text(SLOW_START)
    with subprocess.Popen(
        [sys.executable, script],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell's background job inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as parent:
        assert parent.stdout.readline() == "starting\n"
        if event == "Ctrl-C":
            os.killpg(parent.pid, signal.SIGINT)
        else:
            parent.kill()
        # The pipes close only when the worker has ended too.
        _, errors = parent.communicate(timeout=120)
    assert "Traceback" not in errors
    assert parent.returncode == (130 if event == "Ctrl-C" else -signal.SIGKILL)
