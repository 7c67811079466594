import os
import subprocess
import sysconfig

import pytest


@pytest.fixture
def run(tmp_path):
    """Runs a command in an empty folder, with this environment's scripts on the path,
    and returns its lines."""

    def run(*command, packages=None, stdin="", status=0):
        environment = os.environ | {"PYTHONUTF8": "1"}
        environment["PATH"] = os.pathsep.join(
            [sysconfig.get_path("scripts"), os.environ["PATH"]]
        )
        if packages:
            environment["PYTHONPATH"] = str(packages)
        done = subprocess.run(
            command,
            cwd=tmp_path,
            env=environment,
            input=stdin,
            capture_output=True,
            encoding="utf-8",
            timeout=600,
        )
        assert done.returncode == status, done.stdout + done.stderr
        return [
            line.rstrip()
            for line in (done.stderr if status else done.stdout).splitlines()
        ]

    return run
