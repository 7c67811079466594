"""The CPU time and the peak memory of a process, on Linux."""

import json
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

FIRST_PHRASE = {
    "en": (["wooden", "old"], "table"),
    "ja": (["テニスを", "太郎は"], "した"),
}
_REPORT = """
import time
seconds = time.process_time()
import json, sys
heavy = [name for name in ("spacy", "torch", "scipy") if name in sys.modules]
print(json.dumps([seconds, open("/proc/self/status").read(), heavy]))
"""


class Start(NamedTuple):
    """CPU time, peak memory, and which of spaCy, PyTorch and SciPy were imported."""

    seconds: float
    megabytes: float
    heavy_imports: list[str]


def first_answer(lang: str, backend: str | None = None) -> str:
    """A program that orders one phrase."""
    modifiers, head = FIRST_PHRASE[lang]
    arguments = f"{modifiers!a}, {head!a}, lang={lang!r}, backend={backend!r}"
    return f"import realizer_order; realizer_order.order({arguments})"


def measure_start(program: str, repeats: int) -> Start:
    """The fastest of several runs."""
    command = [sys.executable, "-c", program + _REPORT]
    runs = []
    for _ in range(repeats):
        output = subprocess.check_output(command)
        seconds, status, heavy = json.loads(output.splitlines()[-1])
        runs.append(Start(seconds, _peak(status), heavy))
    return min(runs)


def peak_megabytes() -> float:
    """The peak memory of this process."""
    return _peak(Path("/proc/self/status").read_text())


def _peak(status: str) -> float:
    # `getrusage` would give the parent's peak, if that is higher.
    kibibytes = status.partition("VmHWM:")[2].split()[0]
    return int(kibibytes) * 1024 / 1e6
