"""Check the size and the contents of a built wheel and sdist.

usage: check_distributions.py FILE...
"""

import sys
import tarfile
import zipfile
from pathlib import Path

MAX_WHEEL, MAX_MODELS = 45_000_000, 40_000_000


def faults(path: Path) -> list[str]:
    if path.suffix != ".whl":
        with tarfile.open(path) as sdist:
            return [
                f"{name} is in the sdist"
                for name in sdist.getnames()
                if "/resources/counts/" in name
            ]
    with zipfile.ZipFile(path) as wheel:
        sizes = {member.filename: member.file_size for member in wheel.infolist()}
    models = sum(size for name, size in sizes.items() if name.endswith(".model"))
    packages = {name.partition("/")[0] for name in sizes if ".dist-info" not in name}
    print(f"wheel {path.stat().st_size / 1e6:.1f} MB, models {models / 1e6:.1f} MB")
    found = [
        f"{package} has no py.typed"
        for package in packages
        if f"{package}/py.typed" not in sizes
    ]
    found += [f"{name} is in the wheel" for name in sizes if name.endswith(".counts")]
    found += ["the wheel is too large"] * (path.stat().st_size > MAX_WHEEL)
    return found + ["the models are too large"] * (models > MAX_MODELS)


if __name__ == "__main__":
    sys.exit(
        "\n".join(fault for name in sys.argv[1:] for fault in faults(Path(name))) or 0
    )
