"""Closed word lists. Each file names its source."""

from functools import cache
from pathlib import Path


@cache
def word_list(name: str) -> frozenset[str]:
    lines = (
        Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines()
    )
    return frozenset(
        word for line in lines if not line.startswith("#") for word in line.split()
    )
