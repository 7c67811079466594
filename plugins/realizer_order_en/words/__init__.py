"""Closed word lists. Each file names its source."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def word_list(name: str) -> frozenset[str]:
    lines = (
        Path(__file__).with_name(f"{name}.txt").read_text(encoding="utf-8").splitlines()
    )
    return frozenset(
        word for line in lines if not line.startswith("#") for word in line.split()
    )


@cache
def closed_class(name: str) -> frozenset[str]:
    """The words of a key in closed_classes.toml."""
    return frozenset(word_table("closed_classes")[name].split())


@cache
def word_table(name: str) -> dict[str, Any]:
    path = Path(__file__).with_name(f"{name}.toml")
    return tomllib.loads(path.read_text(encoding="utf-8"))
