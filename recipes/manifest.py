"""Checks a folder of corpora or of development sets against `manifest.toml`.

usage: python -m recipes.manifest corpora CORPORA
       python -m recipes.manifest bench BENCH

It lists each file that is missing, differs or is unknown, and then exits with 1.
"""

import argparse
import hashlib
import tomllib
from collections.abc import Iterator
from pathlib import Path
from typing import Any

MANIFEST = Path(__file__).with_name("manifest.toml")


def sources(part: str) -> list[dict[str, Any]]:
    """The entries for "corpora" or "bench"."""
    return tomllib.loads(MANIFEST.read_text(encoding="utf-8"))[part]


def checksum(path: Path) -> str:
    """SHA-256, as `sha256sum` prints it."""
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def faults(part: str, folder: Path) -> Iterator[str]:
    """An unknown file counts, since recipes read all that a language's folder holds."""
    listed = set()
    for source in sources(part):
        for name, expected in source["sha256"].items():
            listed.add(folder / name)
            if not (folder / name).is_file():
                yield f"missing: {name}, from {source['name']}"
            elif checksum(folder / name) != expected:
                yield f"differs: {name}, from {source['name']}"
    for path in sorted(folder.glob("*/**/*")):
        if path.is_file() and path not in listed:
            yield f"unknown: {path.relative_to(folder).as_posix()}"


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("part", choices=["corpora", "bench"])
    parser.add_argument("folder", type=Path)
    args = parser.parse_args()
    if not args.folder.is_dir():
        parser.error(f"{args.folder} is not a folder")
    if found := list(faults(args.part, args.folder)):
        print(*found, sep="\n")
        raise SystemExit(1)
    count = sum(len(source["sha256"]) for source in sources(args.part))
    print(f"all {count} files are as in the manifest")


if __name__ == "__main__":
    main()
