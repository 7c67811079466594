"""Checks the size and the contents of a built wheel and sdist.

usage: check_distributions.py FILE...
"""

import sys
import tarfile
import zipfile
from collections.abc import Iterator
from pathlib import Path

#: In bytes.
MAX_WHEEL = 55_000_000
CREDITS = "realizer_order_data/CREDITS.md"


def sdist_faults(path: Path) -> Iterator[str]:
    """The counts are for rebuilding the models, and stay in the repository."""
    with tarfile.open(path) as sdist:
        for name in sdist.getnames():
            if "/resources/counts/" in name:
                yield f"{name} is in the sdist"


def wheel_faults(path: Path) -> Iterator[str]:
    """The wheel is small and typed, and carries the credits that its licence asks."""
    with zipfile.ZipFile(path) as wheel:
        names = wheel.namelist()
    size = path.stat().st_size
    print(f"The wheel has {size / 1e6:.1f} MB.")
    if size >= MAX_WHEEL:
        yield f"the wheel must stay under {MAX_WHEEL / 1e6:g} MB"
    if CREDITS not in names:
        yield f"{CREDITS} is not in the wheel"
    packages = {name.partition("/")[0] for name in names if ".dist-info" not in name}
    for package in sorted(packages):
        if f"{package}/py.typed" not in names:
            yield f"{package} has no py.typed"
    for name in names:
        if name.endswith(".counts"):
            yield f"{name} is in the wheel"


def main() -> None:
    faults = []
    for path in map(Path, sys.argv[1:]):
        faults += wheel_faults(path) if path.suffix == ".whl" else sdist_faults(path)
    if faults:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
