"""The word lists of grammar.toml."""

import tomllib
from pathlib import Path

LISTS: dict[str, tuple[str, ...]] = {
    name: tuple(entries)
    for name, entries in tomllib.loads(
        Path(__file__).with_suffix(".toml").read_text("utf-8")
    ).items()
}
