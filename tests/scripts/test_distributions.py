"""CI's check of the wheel and the sdist refuses what it should."""

import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

CHECK = Path(__file__).parents[2] / ".ci/check_distributions.py"


def check(tmp_path, wheel_files, sdist_file):
    with zipfile.ZipFile(tmp_path / "a.whl", "w") as wheel:
        for name, size in wheel_files.items():
            wheel.writestr(name, bytes(size))
    with tarfile.open(tmp_path / "a.tar.gz", "w:gz") as sdist:
        sdist.addfile(tarfile.TarInfo(sdist_file))
    command = [sys.executable, CHECK, "a.whl", "a.tar.gz"]
    done = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    return done.returncode, done.stderr.splitlines()


def test_sound_distributions_pass(tmp_path):
    names = ["realizer_order_data/CREDITS.md", "realizer_order_data/py.typed"]
    assert check(tmp_path, dict.fromkeys(names, 0), "a/README.md") == (0, [])


def test_each_fault_is_named(tmp_path):
    faults = [
        "the wheel must stay under 55 MB",
        "realizer_order_data/CREDITS.md is not in the wheel",
        "data has no py.typed",
        "data/en.counts is in the wheel",
        "a/resources/counts/en.counts is in the sdist",
    ]
    wheel_files = {"data/en.counts": 55_000_000}
    assert check(tmp_path, wheel_files, "a/resources/counts/en.counts") == (1, faults)
