"""Ctrl-C and SIGTERM end a command quietly, at any moment."""

import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs signals")

WRONG = "She bought a wooden old table."
# As the console script starts, but for a signal at an audit event. It comes twice, as
# from `timeout`, which also signals the process group.
PROGRAM = """
import os, signal, sys
number, event, detail = int(sys.argv.pop(1)), sys.argv.pop(1), sys.argv.pop(1)
signal.signal(signal.SIGINT, signal.default_int_handler)

def hook(name, arguments):
    if name in (event, "os.remove") and detail in str(arguments[0]):
        signal.raise_signal(number)

sys.addaudithook(hook)
from realizer_order.cli import main
main()
"""


@pytest.mark.parametrize(
    ("number", "event", "detail"),
    [
        (signal.SIGINT, "import", "typer"),
        (signal.SIGINT, "import", "numpy"),
        # NumPy's C code imports this, and turns any exception into an ImportError.
        (signal.SIGTERM, "import", "datetime"),
        (signal.SIGINT, "os.rename", ".part"),
        (signal.SIGTERM, "os.rename", ".part"),
    ],
)
def test_a_signal_leaves_no_traceback_and_no_draft(number, event, detail):
    Path("a.txt").write_text(WRONG)
    arguments = [str(int(number)), event, detail, "fix", "--in-place", "a.txt"]
    result = subprocess.run(
        [sys.executable, "-c", PROGRAM, *arguments], capture_output=True, text=True
    )
    assert (result.returncode, result.stderr.strip()) == (128 + number, "")
    assert [path.read_text() for path in Path().iterdir()] == [WRONG]
