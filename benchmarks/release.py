"""Runs a benchmark's function on the code of release 0.1.0, for ratios from one run.

    add_release_option(parser)
    ...
    with checkout(args.release) as release:
        before = call(measure, path, code=release)
    after = call(measure, path)

The function's module is imported beside the release's packages, so at its top level
it may import only what the release has.
"""

import argparse
import importlib
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

#: The commit of release 0.1.0.
RELEASE = "2f4883b"
REPOSITORY = Path(__file__).resolve().parents[1]

# Only the scripts' folders are made importable. The checkout as a whole would hide the
# code that is to be measured.
_CHILD = """
import sys, types
for name in ("benchmarks", "recipes"):
    sys.modules[name] = types.ModuleType(name)
    sys.modules[name].__path__ = [f"{sys.argv[1]}/{name}"]
from benchmarks.release import _answer
_answer(*sys.argv[2:])
"""


class NoRelease(Exception):
    """The revision is not in this checkout's history, or there is no history."""


def add_release_option(parser: argparse.ArgumentParser) -> None:
    """`--release` alone means 0.1.0. Without it, `args.release` is None."""
    parser.add_argument(
        "--release",
        nargs="?",
        const=RELEASE,
        metavar="REVISION_OR_FOLDER",
        help=f"also measure this code (default: {RELEASE}, release 0.1.0)",
    )


@contextmanager
def checkout(source: str | Path = RELEASE) -> Iterator[Path]:
    """The folder itself, or a temporary one with the files of a git revision."""
    if Path(source, "realizer_order").is_dir():
        yield Path(source).resolve()
        return
    with tempfile.TemporaryDirectory() as scratch:
        archive, folder = Path(scratch, "code.tar"), Path(scratch, "code")
        command = ["git", "archive", f"--output={archive}", "--end-of-options", source]
        try:
            subprocess.run(command, cwd=REPOSITORY, check=True, capture_output=True)
        except (OSError, subprocess.CalledProcessError) as error:
            raise NoRelease(
                f"{source} is neither a folder with the project's code nor a revision "
                f"that git finds in {REPOSITORY}"
            ) from error
        with tarfile.open(archive) as files:
            files.extractall(folder, filter="data")
        archive.unlink()
        yield folder


def environment(code: Path | None = None) -> dict[str, str]:
    """For a Python process that imports the project from the checkout `code`.

    With None it imports the same copy as this process.
    """
    if code is None:
        import realizer_order

        inherited = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        paths = [Path(realizer_order.__file__).parents[1]]
        paths += [Path(entry).resolve() for entry in inherited if entry]
    else:
        paths = [code, code / "plugins", code / "resources"]
    search_path = os.pathsep.join(map(str, paths))
    return {**os.environ, "PYTHONPATH": search_path, "PYTHONSAFEPATH": "1"}


def call(function: Callable[..., Any], *args: Any, code: Path | None = None) -> Any:
    """Call a top-level function of a benchmark in a new process, on the given code.

    The arguments and the result travel as JSON, so a path arrives as a string.
    """
    # Under `python -m`, the module's own name is "__main__".
    module = function.__globals__["__spec__"].name
    with tempfile.TemporaryDirectory() as scratch:
        result = Path(scratch, "result.json")
        names = [str(REPOSITORY), module, function.__name__, str(result)]
        subprocess.run(
            [sys.executable, "-c", _CHILD, *names],
            input=json.dumps(args, default=os.fspath).encode(),
            env=environment(code),
            check=True,
        )
        return json.loads(result.read_bytes())


def _answer(module: str, name: str, result: str) -> None:
    function = getattr(importlib.import_module(module), name)
    answer = function(*json.load(sys.stdin))
    Path(result).write_bytes(json.dumps(answer).encode())
